#include "scenes/model/assimp/materials.h"

#include "scenes/limits.h"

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

// Assimp names an embedded image "*N", or by the file that it came from.
static const struct aiTexture *find_embedded(const Import *import, const struct aiScene *scene,
                                             const char *path) {
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        if (string_equal(path, string_format(import->arena, "*%u", i)) ||
            string_equal(path, scene->mTextures[i]->mFilename.data))
            return scene->mTextures[i];
    return NULL;
}

static bool add_texture(Import *import, const struct aiScene *scene, const Slot *slot, TextureUse use,
                        int32_t *index) {
    if (!slot->present)
        return true;
    TextureRequest request = {slot->path.data, .use = use};
    for (int axis = 0; axis < 2; axis++)
        request.sampler.wrap[axis] = slot->wrap[axis] == aiTextureMapMode_Clamp    ? WRAP_CLAMP
                                     : slot->wrap[axis] == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                                                                   : WRAP_REPEAT;
    const struct aiTexture *embedded = find_embedded(import, scene, request.path);
    // An image with a height is raw texels, which neither FBX nor OBJ holds.
    const Text encoded = embedded && embedded->mHeight == 0
                             ? (Text){.bytes = (char *)embedded->pcData, .length = embedded->mWidth}
                             : (Text){0};
    request.encoded = encoded.bytes ? &encoded : NULL;
    // Some tools quote a name that has spaces.
    if (!embedded && slot->path.length > 2 && request.path[0] == '"' &&
        request.path[slot->path.length - 1] == '"')
        request.path = string_format(import->arena, "%.*s", (int)slot->path.length - 2, request.path + 1);
    return import_texture(import, request, index);
}

static void omit_unused_features(Import *import, const struct aiMaterial *source) {
    static const char *const maps[] = {[aiTextureType_SPECULAR] = "specular maps",
                                       [aiTextureType_HEIGHT] = "bump maps",
                                       [aiTextureType_SHININESS] = "shininess maps",
                                       [aiTextureType_DISPLACEMENT] = "displacement maps",
                                       [aiTextureType_LIGHTMAP] = "occlusion maps",
                                       [aiTextureType_REFLECTION] = "reflection maps",
                                       [aiTextureType_AMBIENT_OCCLUSION] = "occlusion maps"};
    for (size_t type = 0; type < COUNT_OF(maps); type++)
        if (maps[type] && aiGetMaterialTextureCount(source, (enum aiTextureType)type) > 0)
            import_omit(import, "%s", maps[type]);
}

static void read_alpha(Import *import, const struct aiMaterial *source, const Slot *color,
                       AssimpMaterial *out) {
    const float opacity = number_or(source, AI_MATKEY_OPACITY, 1);
    const Slot mask = read_slot(source, aiTextureType_OPACITY);
    const bool masked = opacity < 1 || (mask.present && string_equal(mask.path.data, color->path.data));
    if (opacity < 1)
        import_omit_blending(import);
    else if (mask.present && !masked)
        import_omit(import, "opacity maps that are not the colour texture's alpha");
    out->invisible = masked && !import_mask(import, BLENDED_CUTOFF, opacity, &out->material);
}

// Some exporters write black under an emissive map.
static bool read_emission(Import *import, const struct aiScene *scene, const struct aiMaterial *source,
                          const Slot *map, Material *material) {
    struct aiColor4D glow = {0};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &glow);
    const float channels[3] = {glow.r, glow.g, glow.b};
    for (int i = 0; i < 3; i++)
        material->emissive.raw[i] = channels[i] > 0 ? MIN(channels[i], (float)MAX_BRIGHTNESS) : 0;
    if (!add_texture(import, scene, map, TEXTURE_SURFACE_COLOR, &material->emissive_map))
        return false;
    if (map->present && material->emissive_map == NO_TEXTURE)
        material->emissive = VEC3(0, 0, 0);
    else if (map->present && !material_emits(material))
        material->emissive = VEC3(1, 1, 1);
    if (material_emits(material))
        assets_mark_corrected(import->assets);
    return true;
}

static void read_factors(const Import *import, const struct aiMaterial *source, bool textured,
                         Material *material) {
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    // In FBX a texture replaces the colour; in OBJ some exporters write black under one.
    const bool replaced = textured && (string_ends_with_nocase(import->model->path, ".fbx") ||
                                       color.r + color.g + color.b == 0);
    if (!replaced)
        material->color = VEC3(clamp01(color.r), clamp01(color.g), clamp01(color.b));
    material->params.metallic =
        clamp01(number_or(source, AI_MATKEY_METALLIC_FACTOR, material->params.metallic));
    const float roughness =
        clamp01(number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, material->params.roughness));
    // Assimp reports a roughness that the file lacks as 0 or 1.
    if (roughness > 0 && roughness < 1)
        material->params.roughness = roughness;
    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->two_sided = two_sided != 0;
}

// A vertex has one uv for all its maps: the first map's.
static void read_uv(Import *import, const Slot *const slots[3], AssimpMaterial *out) {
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

bool assimp_material(Import *import, const struct aiScene *scene, unsigned index, AssimpMaterial *material) {
    const struct aiMaterial *source = scene->mMaterials[index];
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    *material = (AssimpMaterial){DEFAULT_MATERIAL, .uv_transform.mScaling = {1, 1}};
    // Assimp makes one up for meshes that have none.
    material->made_up = string_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
    if (material->made_up)
        return true;
    const Slot color = read_either_slot(source, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
    const Slot normal = read_either_slot(source, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA);
    const Slot glow = read_either_slot(source, aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR);
    if (read_either_slot(source, aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS).present)
        import_omit(import, "metallic and roughness maps (only glTF's combined map is read)");
    read_factors(import, source, color.present, &material->material);
    read_alpha(import, source, &color, material);
    read_uv(import, (const Slot *const[]){&color, &normal, &glow}, material);
    omit_unused_features(import, source);
    return material->invisible ||
           (add_texture(import, scene, &color, TEXTURE_SURFACE_COLOR, &material->material.texture) &&
            add_texture(import, scene, &normal, TEXTURE_SURFACE_DATA, &material->material.normal_map) &&
            read_emission(import, scene, source, &glow, &material->material));
}
