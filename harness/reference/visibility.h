// A scene rasterized once for one view: the triangle and depth at every sample, and for each screen tile the
// triangles and decals that may reach it. Every model shades from this.
#pragma once

#include "harness/reference/decal_boxes.h"
#include "harness/reference/triangle.h"

enum { BIN_SIZE = 64, MAX_SAMPLES = 4 };

typedef struct SamplePattern {
    uint32_t count;
    float offsets[MAX_SAMPLES][2]; // from the pixel's top left corner
} SamplePattern;

// The centre for 1, and Vulkan's standard locations for 4.
SamplePattern sample_pattern_standard(uint32_t count);

typedef struct VisibilityBuffer {
    const Scene *scene; // at the frame's time
    Projection projection;
    uint32_t width, height;
    // Rounded up to even: a GPU takes derivatives over whole 2x2 quads.
    uint32_t drawn_width, drawn_height;
    SamplePattern samples;
    uint32_t *triangles; // at sample_index
    float *depths;
    Rectangle *triangle_bounds;
    _Atomic size_t triangles_in_view;
    Grid triangle_bins;
    DecalBoxes decals;
    // The blended triangles that show at each sample, in the order in which they are drawn. Null if the scene
    // has none.
    size_t *blended_starts; // at sample_index, and one more
    uint32_t *blended_triangles;
    uint32_t *blend_ranks; // for each blended object, its place in that order
    float linear_from_level[256];
    SrgbTable srgb;
} VisibilityBuffer;

static inline size_t sample_index(const VisibilityBuffer *visibility, int32_t x, int32_t y, uint32_t sample) {
    return ((size_t)sample * visibility->drawn_height + (size_t)y) * visibility->drawn_width + (size_t)x;
}

// One sample of a pixel, or of each pixel of a quad; see lanes.h.
typedef struct SampleLocation {
    const VisibilityBuffer *visibility;
    int32_t x, y; // of the first lane
    uint32_t sample;
    Mask idle; // lanes that show another triangle
} SampleLocation;

static inline IndexList blended_at(const SampleLocation *at) {
    const VisibilityBuffer *visibility = at->visibility;
    if (!visibility->blended_starts)
        return (IndexList){0};
    const size_t *start = &visibility->blended_starts[sample_index(visibility, at->x, at->y, at->sample)];
    return (IndexList){visibility->blended_triangles + start[0], start[1] - start[0]};
}

static inline double sample_x(const SampleLocation *at) {
    return at->x + (double)at->visibility->samples.offsets[at->sample][0];
}

static inline double sample_y(const SampleLocation *at) {
    return at->y + (double)at->visibility->samples.offsets[at->sample][1];
}
