#include "scenes/model/gltf/material.h"

#include "scenes/limits.h"

#include <string.h>

// glTF takes these numbers from OpenGL.
enum {
    GLTF_NEAREST = 9728,
    GLTF_LINEAR,
    GLTF_NEAREST_MIPMAP_NEAREST = 9984,
    GLTF_LINEAR_MIPMAP_NEAREST,
    GLTF_NEAREST_MIPMAP_LINEAR,
    GLTF_LINEAR_MIPMAP_LINEAR,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP_TO_EDGE = 33071,
    GLTF_MIRRORED_REPEAT = 33648,
};

static bool read_wrap(const Gltf *gltf, const Json *sampler, const char *key, TextureWrap *wrap) {
    size_t mode = GLTF_REPEAT;
    if (!gltf_size(gltf, sampler, key, &mode))
        return false;
    *wrap = mode == GLTF_CLAMP_TO_EDGE     ? WRAP_CLAMP
            : mode == GLTF_MIRRORED_REPEAT ? WRAP_MIRROR
                                           : WRAP_REPEAT;
    if (*wrap == WRAP_REPEAT && mode != GLTF_REPEAT)
        import_omit(gltf->import, "the wrap mode %zu, which glTF lacks (the texture repeats)", mode);
    return true;
}

static bool read_sampler(const Gltf *gltf, Json index, TextureSampler *sampler) {
    Json json = {0};
    size_t magnify = GLTF_LINEAR;
    size_t minify = GLTF_LINEAR_MIPMAP_LINEAR;
    if ((index.value && !gltf_follow(gltf, &gltf->lists[GLTF_SAMPLERS], index, &json)) ||
        !read_wrap(gltf, &json, "wrapS", &sampler->wrap[0]) ||
        !read_wrap(gltf, &json, "wrapT", &sampler->wrap[1]) ||
        !gltf_size(gltf, &json, "magFilter", &magnify) || !gltf_size(gltf, &json, "minFilter", &minify))
        return false;
    sampler->magnifies_nearest = magnify == GLTF_NEAREST;
    sampler->minifies_nearest = minify == GLTF_NEAREST || minify == GLTF_NEAREST_MIPMAP_NEAREST ||
                                minify == GLTF_NEAREST_MIPMAP_LINEAR;
    if (minify == GLTF_NEAREST || minify == GLTF_LINEAR)
        sampler->mips = MIPS_NONE;
    else if (minify == GLTF_NEAREST_MIPMAP_NEAREST || minify == GLTF_LINEAR_MIPMAP_NEAREST)
        sampler->mips = MIPS_NEAREST;
    return true;
}

static bool read_image(Gltf *gltf, Json index, TextureRequest request, int32_t *texture) {
    Json image;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_IMAGES], index, &image))
        return false;
    const Json uri = json_member(&image, "uri");
    ByteRange data = {0};
    if (uri.value ? !gltf_uri(gltf, uri, &data, &request.path) : !gltf_view(gltf, &image, &data, NULL)) {
        import_omit(gltf->import, "the texture %s", gltf->error->message);
        return true;
    }
    const Text encoded = {.bytes = (char *)data.bytes, .length = data.length};
    if (data.bytes) {
        request.path = string_format(gltf->arena, "images[%zu]", image.index);
        request.encoded = &encoded;
    }
    return import_texture(gltf->import, request, texture);
}

// `info` names a texture, which takes the first of its images that can be decoded.
static bool read_texture(Gltf *gltf, const Json *info, TextureUse use, int32_t *index) {
    static const char *const extensions[] = {NULL, "EXT_texture_webp", "KHR_texture_basisu",
                                             "MSFT_texture_dds", "EXT_texture_avif"};
    Json texture;
    TextureRequest request = {.use = use};
    if (!info->value)
        return true;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_TEXTURES], json_member(info, "index"), &texture) ||
        !read_sampler(gltf, json_member(&texture, "sampler"), &request.sampler))
        return false;
    bool has_image = false;
    for (size_t i = 0; i < COUNT_OF(extensions) && *index == NO_TEXTURE; i++) {
        const Json owner = extensions[i] ? gltf_extension(&texture, extensions[i]) : texture;
        const Json source = json_member(&owner, "source");
        has_image |= source.value != NULL;
        if (source.value && !read_image(gltf, source, request, index))
            return false;
    }
    if (!has_image)
        import_omit(gltf->import, "textures[%zu], which has no image", texture.index);
    if (*index != NO_TEXTURE && !sampler_equal(request.sampler, CLAMPING_SAMPLER) &&
        !sampler_equal(request.sampler, REPEATING_SAMPLER))
        assets_mark_corrected(gltf->import->assets);
    return true;
}

// KHR_texture_transform scales, turns counter-clockwise as the image is seen, then moves.
static bool read_mapping(const Gltf *gltf, const Json *info, UvMapping *mapping) {
    const Json transform = gltf_extension(info, "KHR_texture_transform");
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    double radians = 0;
    size_t set = 0;
    if (!gltf_size(gltf, info, "texCoord", &set))
        return false;
    const size_t plain_set = set;
    if (!gltf_size(gltf, &transform, "texCoord", &set) ||
        !json_to_floats(json_member(&transform, "offset"), 2, -FLT_MAX, FLT_MAX, offset, gltf->error) ||
        !json_to_floats(json_member(&transform, "scale"), 2, -FLT_MAX, FLT_MAX, scale, gltf->error) ||
        !json_to_number(json_member(&transform, "rotation"), -FLT_MAX, FLT_MAX, &radians, gltf->error))
        return false;
    const float sine = (float)sin_degrees(radians * 180 / GLM_PI);
    const float cosine = (float)cos_degrees(radians * 180 / GLM_PI);
    *mapping = (UvMapping){
        set,
        {{cosine * scale[0], sine * scale[1], offset[0]}, {-sine * scale[0], cosine * scale[1], offset[1]}}};
    if (radians != 0 || set != plain_set)
        assets_mark_corrected(gltf->import->assets);
    return true;
}

static bool mapping_equal(const UvMapping *a, const UvMapping *b) {
    bool equal = a->set == b->set;
    for (int i = 0; i < 6; i++)
        equal &= a->rows[i / 3][i % 3] == b->rows[i / 3][i % 3];
    return equal;
}

enum { MAP_COLOR, MAP_NORMAL, MAP_PARAMS, MAP_EMISSIVE, MAP_COUNT };

// A vertex has one uv for all its maps: the first map's. Only the emissive map can take the lightmap's place.
static bool read_maps(Gltf *gltf, const Json infos[MAP_COUNT], GltfMaterial *out) {
    static const TextureUse uses[] = {TEXTURE_SURFACE_COLOR, TEXTURE_SURFACE_DATA, TEXTURE_SURFACE_DATA,
                                      TEXTURE_SURFACE_COLOR};
    Material *material = &out->material;
    int32_t *const indices[] = {&material->texture, &material->normal_map, &material->material_map,
                                &material->emissive_map};
    bool first = true;
    for (int map = 0; map < MAP_COUNT; map++) {
        UvMapping mapping;
        if (!infos[map].value)
            continue;
        if (!read_mapping(gltf, &infos[map], &mapping) ||
            !read_texture(gltf, &infos[map], uses[map], indices[map]))
            return false;
        if (first)
            out->uvs[UV_MAPS] = mapping;
        first = false;
        if (mapping_equal(&mapping, &out->uvs[UV_MAPS]) || *indices[map] == NO_TEXTURE)
            continue;
        if (map == MAP_EMISSIVE) {
            out->uvs[UV_SECOND] = mapping;
            material->emits_by_second_uv = true;
        } else {
            import_omit(gltf->import,
                        "different uvs for the maps of one material (all take the colour texture's)");
        }
    }
    // Without its map, the whole surface would glow.
    if (infos[MAP_EMISSIVE].value && material->emissive_map == NO_TEXTURE)
        material->emissive = VEC3(0, 0, 0);
    return true;
}

// Exporters write factors a little outside their range.
static bool read_shares(const Gltf *gltf, Json json, size_t count, float *shares) {
    const bool read = count == 1 ? json_to_float(json, -FLT_MAX, FLT_MAX, shares, gltf->error)
                                 : json_to_floats(json, count, -FLT_MAX, FLT_MAX, shares, gltf->error);
    for (size_t i = 0; i < count; i++)
        shares[i] = clamp01(shares[i]);
    return read;
}

static bool read_alpha(const Gltf *gltf, const Json *json, float opacity, GltfMaterial *out) {
    enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND };
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    size_t mode = ALPHA_OPAQUE;
    float cutoff = 0.5F;
    if (!json_to_choice(json_member(json, "alphaMode"), "mode", modes, COUNT_OF(modes), &mode, gltf->error) ||
        !json_to_float(json_member(json, "alphaCutoff"), -FLT_MAX, FLT_MAX, &cutoff, gltf->error))
        return false;
    if (mode == ALPHA_BLEND) {
        assets_mark_corrected(gltf->import->assets);
        out->material.blending = BLENDING_BY_ALPHA;
        out->material.opacity = opacity;
    }
    out->invisible = mode == ALPHA_MASK && !import_mask(gltf->import, cutoff, opacity, &out->material);
    return true;
}

static bool read_emission(const Gltf *gltf, const Json *json, Material *material) {
    const Json extension = gltf_extension(json, "KHR_materials_emissive_strength");
    float strength = 1;
    if (!json_to_floats(json_member(json, "emissiveFactor"), 3, 0, FLT_MAX, material->emissive.raw,
                        gltf->error) ||
        !json_to_float(json_member(&extension, "emissiveStrength"), 0, FLT_MAX, &strength, gltf->error))
        return false;
    material->emissive =
        glms_vec3_clamp(glms_vec3_scale(material->emissive, strength), 0, (float)MAX_BRIGHTNESS);
    return true;
}

// The older workflow of specular colour and glossiness becomes a non-metal.
static bool read_factors(const Gltf *gltf, const Json *pbr, bool glossy, float color[4],
                         MaterialParams *params) {
    params->metallic = glossy ? 0 : 1;
    params->roughness = 1;
    if (!read_shares(gltf, json_member(pbr, glossy ? "diffuseFactor" : "baseColorFactor"), 4, color) ||
        !read_shares(gltf, json_member(pbr, "metallicFactor"), 1, &params->metallic) ||
        !read_shares(gltf, json_member(pbr, glossy ? "glossinessFactor" : "roughnessFactor"), 1,
                     &params->roughness))
        return false;
    if (glossy) {
        params->roughness = 1 - params->roughness;
        import_omit(gltf->import, "specular colours and glossiness maps");
        assets_mark_corrected(gltf->import->assets);
    }
    return true;
}

bool gltf_material_read(Gltf *gltf, const Json *json, GltfMaterial *material) {
    *material =
        (GltfMaterial){true, .material = DEFAULT_MATERIAL, .uvs = {{0, {{1}, {0, 1}}}, {1, {{1}, {0, 1}}}}};
    // glTF's own default is a metal, which would be black here.
    if (!json->value)
        return true;
    Material *ours = &material->material;
    const Json glossy = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const Json pbr = glossy.value ? glossy : json_member(json, "pbrMetallicRoughness");
    float color[4] = {1, 1, 1, 1};
    if (!read_factors(gltf, &pbr, glossy.value, color, &ours->params) ||
        !read_alpha(gltf, json, color[3], material) || !read_emission(gltf, json, ours) ||
        !json_to_bool(json_member(json, "doubleSided"), &ours->two_sided, gltf->error))
        return false;
    ours->color = vec3_from(color);
    const Json infos[MAP_COUNT] = {json_member(&pbr, glossy.value ? "diffuseTexture" : "baseColorTexture"),
                                   json_member(json, "normalTexture"),
                                   json_member(&pbr, "metallicRoughnessTexture"),
                                   material_emits(ours) ? json_member(json, "emissiveTexture") : (Json){0}};
    const json_t *strength = json_object_get(infos[MAP_NORMAL].value, "scale");
    if (strength && json_number_value(strength) != 1)
        import_omit(gltf->import, "the strength of normal maps");
    if (json_member(json, "occlusionTexture").value)
        import_omit(gltf->import, "occlusion maps");
    if (!material->invisible && !read_maps(gltf, infos, material))
        return false;
    if (!material->invisible && material_emits(ours))
        assets_mark_corrected(gltf->import->assets);
    return true;
}
