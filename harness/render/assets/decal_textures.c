#include "harness/render/assets/decal_textures.h"

#include "harness/render/assets/decal_atlas.h"

#include <string.h>

// Every API grants this many layers. Layers may take this many times the textures' own bytes, or a few MiB.
enum { MAX_LAYERS = 256, MAX_GROWTH = 2, ALWAYS_ALLOWED_BYTES = 16 << 20 };

static uint32_t power_of_two_from(uint32_t side, uint32_t least) {
    while (side < least)
        side *= 2;
    return side;
}

// A white layer 0, then one for each texture. It has no texels yet.
static TextureAsset layered_array(const Scene *scene, bool colors) {
    TextureAsset array = {colors ? "decal colours" : "decal normals",
                          SHAPE_ARRAY,
                          colors ? FORMAT_RGBA8_SRGB : FORMAT_RGBA8,
                          1,
                          1,
                          1};
    for (size_t i = 0; i < scene->texture_count; i++) {
        if (!is_in_decal_array(&scene->textures[i], colors))
            continue;
        array.width = power_of_two_from(array.width, scene->textures[i].levels[0].width);
        array.height = power_of_two_from(array.height, scene->textures[i].levels[0].height);
        array.depth++;
    }
    while (MAX(array.width, array.height) >> array.level_count)
        array.level_count++;
    return array;
}

bool decal_textures_need_atlas(const Scene *scene) {
    const TextureAsset arrays[] = {layered_array(scene, true), layered_array(scene, false)};
    size_t layered_bytes = 0;
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        if (arrays[i].depth > MAX_LAYERS)
            return true;
        for (uint32_t level = 0; level < arrays[i].level_count; level++)
            layered_bytes += texture_level_bytes(&arrays[i], level);
    }
    size_t own_bytes = 0;
    for (size_t i = 0; i < scene->texture_count; i++) {
        const Texture *texture = &scene->textures[i];
        if (!texture_is_decals(texture))
            continue;
        // An array has one sampler for all its layers.
        if (texture->sampler.magnifies_nearest)
            return true;
        for (uint32_t level = 0; level < texture->level_count; level++)
            own_bytes += (size_t)4 * texture->levels[level].width * texture->levels[level].height;
    }
    return layered_bytes > MAX(MAX_GROWTH * own_bytes, ALWAYS_ALLOWED_BYTES);
}

// The texture lies in the top left corner with its edges continued, so the sampler filters and clamps it as
// if it stood alone.
static void fill_layer(const TextureAsset *array, const Texture *texture, uint32_t level, uint8_t *layer) {
    const Image *source = &texture->levels[MIN(level, texture->level_count - 1)];
    for (uint32_t y = 0; y < texture_level_side(array->height, level); y++) {
        const uint8_t *texels = source->rgba + (size_t)4 * source->width * MIN(y, source->height - 1);
        for (uint32_t x = 0; x < texture_level_side(array->width, level); x++, layer += 4)
            memcpy(layer, texels + (size_t)4 * MIN(x, source->width - 1), 4);
    }
}

static void fill_layers(Arena *arena, const Scene *scene, bool colors, TextureAsset *array,
                        MapHandle *handles) {
    for (uint32_t level = 0; level < array->level_count; level++) {
        const size_t layer_bytes = texture_level_bytes(array, level) / array->depth;
        uint8_t *layers = arena_alloc(arena, array->depth, layer_bytes);
        array->levels[level] = memset(layers, 255, layer_bytes);
        for (size_t i = 0, layer = 1; i < scene->texture_count; i++) {
            const Texture *texture = &scene->textures[i];
            if (!is_in_decal_array(texture, colors))
                continue;
            fill_layer(array, texture, level, layers + layer * layer_bytes);
            handles[i] = (MapHandle){texture->levels[0].width * FRACTION_ONE / array->width |
                                         texture->levels[0].height * FRACTION_ONE / array->height << 16,
                                     half_from_float((float)layer++)};
        }
    }
}

DecalArrays decal_textures_make(Arena *arena, const Scene *scene, MapHandle *handles) {
    DecalArrays arrays = {layered_array(scene, true), layered_array(scene, false)};
    if (decal_textures_need_atlas(scene)) {
        decal_atlas_make(arena, scene, &arrays, handles);
    } else {
        fill_layers(arena, scene, true, &arrays.colors, handles);
        fill_layers(arena, scene, false, &arrays.linear, handles);
    }
    return arrays;
}
