// Where a box lies on the screen and in depth, for sorting decals and lights into cells.
#pragma once

#include "harness/render/assets/records.h"

#include <string.h>

typedef struct ScreenBounds {
    float min[2], max[2];    // in pixels, a pixel wider each way; they may lie off the screen
    float nearest, farthest; // along the view, no nearer than the near plane
} ScreenBounds;

// The box is relative to the eye, and `half_axes` run from its centre to its faces. If it lies wholly before
// the near plane, `min` is above `max`.
ScreenBounds screen_bounds(const FrameData *frame, vec3s center, const vec3s half_axes[3]);

// Fills in a record's field for depth_slice, so that `count` slices span those depths.
void depth_slices_place(float slices[4], float nearest, float farthest, uint32_t count);

static inline int32_t float_bits(float value) {
    int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// As in techniques/shaders/common.glsl.
static inline uint32_t depth_slice(float depth, const float slices[4], uint32_t count) {
    const float slice = (float)(float_bits(MAX(depth, 1e-30F)) - float_bits(slices[0])) * slices[1];
    return (uint32_t)(int32_t)MIN(MAX(slice, 0.0F), (float)(count - 1));
}
