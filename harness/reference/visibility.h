// A scene rasterized once for one view: the triangle and depth at every sample, and for each screen tile the
// triangles and decals that may reach it. Every model shades from this.
#pragma once

#include "harness/reference/coverage.h"
#include "harness/reference/triangle.h"

enum { TILE_SIZE = 16, BIN_SIZE = 64, MAX_SAMPLES = 4, DECALS_PER_OBJECT = 8 };

typedef struct SamplePattern {
    uint32_t count;
    float offsets[MAX_SAMPLES][2]; // from the pixel's top left corner
} SamplePattern;

// The centre for 1, and Vulkan's standard locations for 4.
SamplePattern sample_pattern_standard(uint32_t count);

// A decal at the frame's time, relative to the eye.
typedef struct DecalBox {
    const Decal *decal;
    Uniform3 center;
    double distance; // of the centre
    Uniform3 axes[3];
    Uniform3 box_from_world[3]; // rows, for offsets from the centre
    double cos_start, cos_end;
    bool in_view;
} DecalBox;

// Lists of indices, one list a cell of a grid over the screen.
typedef struct Grid {
    uint32_t cell_size, columns, rows;
    size_t *starts; // one a cell, and one more
    uint32_t *items;
} Grid;

typedef struct VisibilityBuffer {
    const Scene *scene;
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
    DecalBox *decal_boxes; // one a decal
    Grid decal_tiles;
    uint32_t *last_paired; // for each object, the last decal among its first DECALS_PER_OBJECT
    float linear_from_level[256];
    SrgbTable srgb;
} VisibilityBuffer;

const VisibilityBuffer *visibility_buffer_make(Arena *arena, const Scene *scene, uint32_t width,
                                               uint32_t height, SamplePattern samples, double seconds);

static inline size_t sample_index(const VisibilityBuffer *visibility, int32_t x, int32_t y, uint32_t sample) {
    return ((size_t)sample * visibility->drawn_height + (size_t)y) * visibility->drawn_width + (size_t)x;
}

typedef struct IndexList {
    const uint32_t *items;
    size_t count;
} IndexList;

// Lists every index, in order, in each cell that its rectangle touches.
Grid grid_make(Arena *arena, const VisibilityBuffer *visibility, uint32_t cell_size,
               const Rectangle *rectangles, size_t count);

static inline IndexList grid_at(const Grid *grid, int32_t x, int32_t y) {
    const size_t cell =
        (size_t)((uint32_t)y / grid->cell_size) * grid->columns + (uint32_t)x / grid->cell_size;
    return (IndexList){grid->items + grid->starts[cell], grid->starts[cell + 1] - grid->starts[cell]};
}

static inline Rectangle grid_cell(const Grid *grid, size_t cell, uint32_t width, uint32_t height) {
    const uint32_t left = (uint32_t)(cell % grid->columns) * grid->cell_size;
    const uint32_t top = (uint32_t)(cell / grid->columns) * grid->cell_size;
    return (Rectangle){(int32_t)left, (int32_t)top, (int32_t)MIN(left + grid->cell_size, width),
                       (int32_t)MIN(top + grid->cell_size, height)};
}

// The two halves of visibility_buffer_make.
void visibility_rasterize(Arena *arena, VisibilityBuffer *visibility);
void visibility_place_decals(Arena *arena, VisibilityBuffer *visibility, double seconds);
