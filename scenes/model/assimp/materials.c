#include "scenes/model/assimp/import.h"

#include "base/file.h"

#include <assimp/GltfMaterial.h>
#include <string.h>

static const float BLENDED_CUTOFF = 0.5F;

typedef struct Slot {
    bool present;
    struct aiString path;
    unsigned uv_set;
    enum aiTextureMapMode wrap[3];
    struct aiUVTransform uv_transform;
} Slot;

static Slot read_slot(const struct aiMaterial *source, enum aiTextureType type) {
    Slot slot = {.uv_transform.mScaling = {1, 1}};
    slot.present = aiGetMaterialTexture(source, type, 0, &slot.path, NULL, &slot.uv_set, NULL, NULL,
                                        slot.wrap, NULL) == aiReturn_SUCCESS &&
                   slot.path.length > 0;
    aiGetMaterialUVTransform(source, AI_MATKEY_UVTRANSFORM(type, 0), &slot.uv_transform);
    return slot;
}

static Slot read_either_slot(const struct aiMaterial *source, enum aiTextureType first,
                             enum aiTextureType second) {
    const Slot slot = read_slot(source, first);
    return slot.present ? slot : read_slot(source, second);
}

static float number_or(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                       float fallback) {
    float number = fallback;
    aiGetMaterialFloatArray(source, key, type, index, &number, NULL);
    return number;
}

static const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Assimp names an embedded image "*N", or by the file that it came from.
static const struct aiTexture *find_embedded(const Import *import, const char *path) {
    for (unsigned i = 0; i < import->source->mNumTextures; i++) {
        const struct aiTexture *texture = import->source->mTextures[i];
        if (string_equal(path, string_format(import->arena, "*%u", i)) ||
            (!import->is_gltf && string_equal(path, import_plain_path(import, texture->mFilename.data))))
            return texture;
    }
    return NULL;
}

static bool is_unreadable_format(const char *name) {
    static const char *const endings[] = {"dds", "ktx", "ktx2", "kx2", "webp", "tif", "tiff", "exr", "basis"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (string_ends_with_nocase(name, endings[i]))
            return true;
    return false;
}

static bool add_embedded(Import *import, const struct aiTexture *embedded, TextureRequest request,
                         int32_t *index) {
    request.path = string_format(import->arena, "%s#%s", import->model->path, request.path);
    request.encoded = &(Text){.bytes = (char *)embedded->pcData, .length = embedded->mWidth};
    return assets_texture(import->assets, request, index, import->error);
}

static bool add_texture(Import *import, const Slot *slot, TextureUse use, int32_t *index) {
    if (!slot->present)
        return true;
    if (slot->wrap[0] != slot->wrap[1] || slot->wrap[0] == aiTextureMapMode_Mirror)
        import_omit(import, "mirrored or one-way texture wrapping (the texture repeats)");
    const char *name = import_plain_path(import, slot->path.data);
    TextureRequest request = {name, .use = use,
                              .repeats = slot->wrap[0] != aiTextureMapMode_Clamp ||
                                         slot->wrap[1] != aiTextureMapMode_Clamp};
    const struct aiTexture *embedded = find_embedded(import, name);
    if (embedded ? embedded->mHeight != 0 || is_unreadable_format(embedded->achFormatHint)
                 : is_unreadable_format(name)) {
        import_omit(import,
                    string_format(import->arena, "the texture '%s' (not PNG, JPEG, TGA or BMP)", name));
        return true;
    }
    if (embedded)
        return add_embedded(import, embedded, request, index);
    // Exporters often write the path that a texture had on the artist's machine.
    const char *folder = path_folder(import->arena, import->model->path);
    request.path = path_join(import->arena, folder, name);
    if (!file_exists(request.path))
        request.path = path_join(import->arena, folder, file_name_of(name));
    if (file_exists(request.path))
        return assets_texture(import->assets, request, index, import->error);
    import_omit(import, string_format(import->arena, "the texture '%s' (no such file)", name));
    return true;
}

static void omit_unused_features(Import *import, const struct aiMaterial *source) {
    static const char *const maps[] = {[aiTextureType_SPECULAR] = "specular maps",
                                       [aiTextureType_EMISSIVE] = "emissive maps",
                                       [aiTextureType_HEIGHT] = "bump maps",
                                       [aiTextureType_SHININESS] = "shininess maps",
                                       [aiTextureType_DISPLACEMENT] = "displacement maps",
                                       [aiTextureType_LIGHTMAP] = "occlusion maps",
                                       [aiTextureType_REFLECTION] = "reflection maps",
                                       [aiTextureType_EMISSION_COLOR] = "emissive maps",
                                       [aiTextureType_AMBIENT_OCCLUSION] = "occlusion maps"};
    for (size_t type = 0; type < COUNT_OF(maps); type++)
        if (maps[type] && aiGetMaterialTextureCount(source, (enum aiTextureType)type) > 0)
            import_omit(import, maps[type]);
    struct aiColor4D glow = {0};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &glow);
    if (glow.r > 0 || glow.g > 0 || glow.b > 0)
        import_omit(import, "emissive colours");
    if (number_or(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1) != 1)
        import_omit(import, "the strength of normal maps");
}

// Decals land on opaque surfaces only, so a blended material becomes a mask.
static void read_alpha(Import *import, const struct aiMaterial *source, const Slot *color,
                       ImportedMaterial *out) {
    struct aiString mode = {0};
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    const float opacity = number_or(source, AI_MATKEY_OPACITY, 1);
    const Slot mask = read_slot(source, aiTextureType_OPACITY);
    float cutoff = 0;
    if (import->is_gltf ? string_equal(mode.data, "BLEND") : opacity < 1) {
        import_omit(import,
                    "blending (a blended material is solid where its alpha is at least 0.5, and absent "
                    "elsewhere)");
        cutoff = BLENDED_CUTOFF;
    } else if (string_equal(mode.data, "MASK") ||
               (mask.present && string_equal(mask.path.data, color->path.data))) {
        cutoff = number_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, BLENDED_CUTOFF);
    } else if (mask.present) {
        import_omit(import, "opacity maps that are not the colour texture's alpha");
    }
    out->invisible = cutoff > 0 && !(opacity >= cutoff);
    if (out->invisible)
        import_omit(import, "meshes whose material is transparent all over");
    else if (cutoff > 0)
        out->material.alpha_cutoff = cutoff / opacity;
}

static void read_factors(const Import *import, const struct aiMaterial *source, bool textured,
                         Material *material) {
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    // In FBX a texture replaces the colour; in OBJ some exporters write black under one.
    const bool replaced =
        textured && !import->is_gltf &&
        (string_ends_with_nocase(import->model->path, ".fbx") || color.r + color.g + color.b == 0);
    if (!replaced)
        material->color = VEC3(clamp01(color.r), clamp01(color.g), clamp01(color.b));
    material->params.metallic =
        clamp01(number_or(source, AI_MATKEY_METALLIC_FACTOR, material->params.metallic));
    const float roughness =
        clamp01(number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, material->params.roughness));
    // For other formats, assimp reports a roughness that the file lacks as 0 or 1.
    if (import->is_gltf || (roughness > 0 && roughness < 1))
        material->params.roughness = roughness;
    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->two_sided = two_sided != 0;
}

// A vertex has one uv for all its maps: the first map's.
static void read_uv(Import *import, const Slot *const slots[3], ImportedMaterial *out) {
    const Slot *first = NULL;
    for (int i = 0; i < 3; i++) {
        if (!slots[i]->present)
            continue;
        first = first ? first : slots[i];
        const struct aiUVTransform *a = &first->uv_transform;
        const struct aiUVTransform *b = &slots[i]->uv_transform;
        if (first->uv_set != slots[i]->uv_set || a->mScaling.x != b->mScaling.x ||
            a->mScaling.y != b->mScaling.y || a->mTranslation.x != b->mTranslation.x ||
            a->mTranslation.y != b->mTranslation.y)
            import_omit(import, "different uvs for the maps of one material (all take the colour texture's)");
        if (b->mRotation != 0)
            import_omit(import, "the rotation of textures");
    }
    if (first) {
        out->uv_set = first->uv_set;
        out->uv_transform = first->uv_transform;
    }
}

// Assimp makes one up for meshes that have none. glTF's would be a black metal here.
static bool is_made_up(const Import *import, unsigned index) {
    struct aiString name = {0};
    aiGetMaterialString(import->source->mMaterials[index], AI_MATKEY_NAME, &name);
    return import->is_gltf ? index + 1 == import->source->mNumMaterials
                           : string_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
}

bool import_material(Import *import, unsigned index, ImportedMaterial *material) {
    *material = (ImportedMaterial){DEFAULT_MATERIAL, .uv_transform.mScaling = {1, 1}};
    material->made_up = is_made_up(import, index);
    if (material->made_up)
        return true;
    const struct aiMaterial *source = import->source->mMaterials[index];
    const Slot color = read_either_slot(source, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
    const Slot normal = read_either_slot(source, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA);
    Slot params = read_either_slot(source, aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS);
    if (params.present && !import->is_gltf) {
        import_omit(import, "metallic and roughness maps (only glTF's combined map is read)");
        params.present = false;
    }
    read_factors(import, source, color.present, &material->material);
    read_alpha(import, source, &color, material);
    read_uv(import, (const Slot *const[]){&color, &normal, &params}, material);
    omit_unused_features(import, source);
    return material->invisible ||
           (add_texture(import, &color, TEXTURE_SURFACE_COLOR, &material->material.texture) &&
            add_texture(import, &normal, TEXTURE_SURFACE_DATA, &material->material.normal_map) &&
            add_texture(import, &params, TEXTURE_SURFACE_DATA, &material->material.material_map));
}
