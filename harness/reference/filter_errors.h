// How far a conforming device's texture filtering may be from the exact one. For one lane.
#pragma once

#include "harness/reference/texel.h"
#include "harness/reference/tolerance.h"

// The range of each channel over the texels that were read.
typedef struct TexelRange {
    Channels low, high;
} TexelRange;

static inline TexelRange texel_range_widened(TexelRange range, const Channels texels[4]) {
    for (int i = 0; i < 4; i++) {
        for (int channel = 0; channel < 4; channel++) {
            range.low[channel] = MIN(range.low[channel], texels[i][channel]);
            range.high[channel] = MAX(range.high[channel], texels[i][channel]);
        }
    }
    return range;
}

// A texture with no mips is still minified, which may choose another filter.
static inline double highest_level(const Texture *texture) {
    return texture->sampler.mips == MIPS_NONE ? 1 : texture->level_count - 1;
}

// Under the deviation: how far a coordinate moves, in texels, and what becomes of a level and a
// result.
double texel_shift(DeviceErrors *errors, Tolerance axis, uint32_t decal);
double deviating_level(DeviceErrors *errors, const Texture *texture, const Footprint *footprint, double ideal,
                       Tolerance mip, uint32_t decal);
Texel deviating_texel(DeviceErrors *errors, const Texture *texture, Texel texel, const TexelRange *range,
                      uint32_t decal);
