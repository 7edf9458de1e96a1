// Screen-space binning.
#pragma once

#include "harness/reference/coverage.h"

// Lists of indices, one list a cell of a grid over the screen.
typedef struct Grid {
    uint32_t cell_size, columns, rows;
    size_t *starts; // one a cell, and one more
    uint32_t *items;
} Grid;

typedef struct IndexList {
    const uint32_t *items;
    size_t count;
} IndexList;

// Lists every index, in order, in each cell that its rectangle touches. The rectangles lie on screen.
Grid grid_make(Arena *arena, uint32_t width, uint32_t height, uint32_t cell_size, const Rectangle *rectangles,
               size_t count);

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
