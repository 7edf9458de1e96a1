// A texture with its mip levels, made once on the CPU so that every renderer filters the same texels.
#pragma once

#include "base/image.h"

enum { MAX_TEXTURE_LEVELS = 15 };

typedef enum TextureUse {
    TEXTURE_SURFACE_COLOR,  // sRGB, straight alpha
    TEXTURE_SURFACE_DATA,   // linear: a normal or metallic-roughness map
    TEXTURE_DECAL_COLOR,    // sRGB of the linear colour times alpha
    TEXTURE_DECAL_NORMAL,   // linear
    TEXTURE_DECAL_MATERIAL, // linear
} TextureUse;

typedef enum TextureWrap { WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR } TextureWrap;
typedef enum MipFilter { MIPS_LINEAR, MIPS_NEAREST, MIPS_NONE } MipFilter;

typedef struct TextureSampler {
    TextureWrap wrap[2]; // along u and v
    bool magnifies_nearest, minifies_nearest;
    MipFilter mips;
} TextureSampler;

// Both are trilinear.
#define CLAMPING_SAMPLER ((TextureSampler){{WRAP_CLAMP, WRAP_CLAMP}})
#define REPEATING_SAMPLER ((TextureSampler){{WRAP_REPEAT, WRAP_REPEAT}})

bool sampler_equal(TextureSampler a, TextureSampler b);

// Levels are box-filtered in linear space, down to 1x1, unless the sampler takes no mips.
// A surface's level k has max(1, size >> k) texels a side, which span uv 0..1, as in the graphics APIs.
// A decal's has ceil(size / 2^k), each the mean of the 2^k x 2^k source texels that it covers (fewer in the
// last row and column), so uv 0..1 spans size / 2^k of them. Decal textures of any size can then share one
// array texture and still be filtered by the hardware.
typedef struct Texture {
    const char *name;
    TextureUse use;
    TextureSampler sampler; // a decal's clamps
    uint32_t level_count;
    Image levels[MAX_TEXTURE_LEVELS];
} Texture;

// `source` has straight alpha, and is copied.
Texture texture_make(Arena *arena, const char *name, const Image *source, TextureUse use,
                     TextureSampler sampler);

static inline bool texture_is_decals(const Texture *texture) {
    return texture->use != TEXTURE_SURFACE_COLOR && texture->use != TEXTURE_SURFACE_DATA;
}

static inline bool texture_use_is_srgb(TextureUse use) {
    return use == TEXTURE_SURFACE_COLOR || use == TEXTURE_DECAL_COLOR;
}
