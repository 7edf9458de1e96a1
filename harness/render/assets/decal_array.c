// One instanced draw must reach every decal texture, without bindless. Each lies in the top left corner of a
// layer with its edges continued, so the sampler filters and clamps it as if it stood alone.
#include "harness/render/assets/assets.h"

#include <string.h>

static uint32_t power_of_two_from(uint32_t side, uint32_t least) {
    while (side < least)
        side *= 2;
    return side;
}

static void fill_layer(const TextureAsset *array, const Texture *texture, uint32_t level, uint8_t *layer) {
    const Image *source = &texture->levels[MIN(level, texture->level_count - 1)];
    for (uint32_t y = 0; y < texture_level_side(array->height, level); y++) {
        const uint8_t *texels = source->rgba + (size_t)4 * source->width * MIN(y, source->height - 1);
        for (uint32_t x = 0; x < texture_level_side(array->width, level); x++, layer += 4)
            memcpy(layer, texels + (size_t)4 * MIN(x, source->width - 1), 4);
    }
}

TextureAsset decal_array_make(Arena *arena, const Scene *scene, TextureUse use, ArrayPlace *places) {
    const bool colors = use == TEXTURE_DECAL_COLOR;
    TextureAsset array = {colors ? "decal colours" : "decal normals",
                          SHAPE_ARRAY,
                          colors ? FORMAT_RGBA8_SRGB : FORMAT_RGBA8,
                          1,
                          1,
                          1};
    for (size_t i = 0; i < scene->texture_count; i++) {
        if (scene->textures[i].use != use)
            continue;
        array.width = power_of_two_from(array.width, scene->textures[i].levels[0].width);
        array.height = power_of_two_from(array.height, scene->textures[i].levels[0].height);
        places[i].layer = (float)array.depth++;
    }
    while (MAX(array.width, array.height) >> array.level_count)
        array.level_count++;
    for (uint32_t level = 0; level < array.level_count; level++) {
        const size_t layer_bytes = texture_level_bytes(&array, level) / array.depth;
        uint8_t *layers = arena_alloc(arena, array.depth, layer_bytes);
        array.levels[level] = memset(layers, 255, layer_bytes);
        for (size_t i = 0; i < scene->texture_count; i++) {
            const Texture *texture = &scene->textures[i];
            if (texture->use != use)
                continue;
            fill_layer(&array, texture, level, layers + (size_t)places[i].layer * layer_bytes);
            places[i].share_u = (float)texture->levels[0].width / (float)array.width;
            places[i].share_v = (float)texture->levels[0].height / (float)array.height;
        }
    }
    return array;
}
