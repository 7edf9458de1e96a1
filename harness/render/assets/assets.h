// A scene's buffers and textures, in the form in which every backend uploads them.
#pragma once

#include "harness/render/assets/layout.h"
#include "harness/render/assets/opaque_bounds.h"
#include "harness/render/assets/patches.h"
#include "harness/render/assets/records.h"
#include "harness/render/plan/format.h"
#include "scenes/scene.h"

#include <math.h>
#include <string.h>

typedef enum TextureShape { SHAPE_2D, SHAPE_ARRAY, SHAPE_3D } TextureShape;

// Each level holds all layers, tightly packed.
typedef struct TextureAsset {
    const char *name;
    TextureShape shape;
    Format format;
    uint32_t width, height, depth; // depth counts layers or slices
    TextureSampler sampler;
    uint32_t level_count;
    const void *levels[MAX_TEXTURE_LEVELS];
} TextureAsset;

// The first four are bound for the whole frame, from BINDING_DECAL_COLORS.
enum {
    ASSET_DECAL_COLORS,
    ASSET_DECAL_NORMALS,
    ASSET_LIGHTMAP,
    ASSET_PROBES,
    ASSET_WHITE,
    FRAME_TEXTURES = ASSET_WHITE
};
enum { MATERIAL_TEXTURES = 4 };

// Indices of texture assets, bound from BINDING_COLOR_MAP.
typedef struct TextureSet {
    uint32_t textures[MATERIAL_TEXTURES];
} TextureSet;

// Where a decal texture lies in its array, as decal_records.glsl has it. Zeroes stand for white.
typedef struct MapHandle {
    uint32_t extent;
    uint16_t place;
} MapHandle;

typedef struct DecalArrays {
    TextureAsset colors, linear;
} DecalArrays;

static inline bool is_in_decal_array(const Texture *texture, bool colors) {
    return texture_is_decals(texture) && colors == (texture->use == TEXTURE_DECAL_COLOR);
}

typedef struct Assets {
    const Scene *scene;
    Bytes buffers[FIRST_FRAME_BUFFER];
    Patches patches;
    TextureAsset *textures;
    size_t texture_count;
    TextureSet *sets; // the first is all white
    size_t set_count;
    uint32_t *set_of_material;
    MapHandle *places;           // for each of the scene's textures
    OpaqueBounds *opaque_bounds; // likewise; of decals' colours alone
} Assets;

// The scene must outlive them.
const Assets *assets_make(Arena *arena, const Scene *scene);

ObjectData object_record(const Scene *scene, uint32_t object);

// Rounds to nearest, and saturates at the largest finite half.
static inline uint16_t half_from_float(float value) {
    const float magnitude = MIN(fabsf(value), 65504.0F);
    uint32_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    // A mantissa that rounds up carries into the exponent, whose bias falls from 127 to 15.
    bits = magnitude < 0x1p-14F ? (uint32_t)(magnitude * 0x1p24F + 0.5F)
                                : ((bits + 0x1000) >> 13) - ((127 - 15) << 10);
    return (uint16_t)(bits | (value < 0 ? 0x8000 : 0));
}

uint32_t texture_level_side(uint32_t side, uint32_t level);
size_t texture_level_bytes(const TextureAsset *texture, uint32_t level);
