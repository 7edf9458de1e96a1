// Whether the specifications allow a device a pixel that differs from the reference image.
#pragma once

#include "harness/reference/context.h"

#include <stdlib.h>

// A conversion to 8 bits may give either neighbouring level.
enum { FINAL_ROUNDING = 1 };

static inline int level_distance(const uint8_t a[3], const uint8_t b[3]) {
    return MAX(abs(a[0] - b[0]), MAX(abs(a[1] - b[1]), abs(a[2] - b[2])));
}

// Whether neighbouring depths may differ, for no reason, by so much of a pixel's width that a normal rebuilt
// from them can point anywhere. No colour under a decal's box can then be ruled out.
static inline bool depth_is_too_coarse(const Projection *projection) {
    const double noise = FLOAT_ERROR / 4 * (projection->perspective ? 1 : projection->far - projection->near);
    return noise > projection->pixel_size / 4;
}

// Whether any colour from `from` to `to`, channel by channel, is allowed.
bool pixel_is_allowed(const VisibilityBuffer *visibility, const Model *model, const Precision *precision,
                      int32_t x, int32_t y, const uint8_t from[3], const uint8_t to[3]);
