// What goes into and comes out of a texture fetch.
#pragma once

#include "harness/reference/vector.h"

typedef struct UV {
    Real u, v;
} UV;

// The change of uv over one pixel, along the screen's x and y. A device may take either row or column of a
// quad; the first of each is the reference's, and the second is set only under a deviation.
typedef struct Footprint {
    UV along_x[2], along_y[2];
    double error; // relative, from snapping
} Footprint;

typedef struct Texel {
    V3 rgb;
    Real alpha;
} Texel;

// A texel's four channels, worked on together.
typedef float Channels __attribute__((vector_size(4 * sizeof(float))));

static inline UV in_texels(const Texture *texture, UV step) {
    return (UV){real_abs(step.u) * (double)texture->levels[0].width,
                real_abs(step.v) * (double)texture->levels[0].height};
}
