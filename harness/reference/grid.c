#include "harness/reference/grid.h"

#include <assert.h>

// Counts into starts[cell + 1] while `items` is null; then fills, moving each start to its list's end.
static void grid_visit(Grid *grid, const Rectangle *rectangles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Rectangle r = rectangles[i];
        if (r.left >= r.right || r.top >= r.bottom)
            continue;
        assert(r.left >= 0 && r.top >= 0 && (uint32_t)r.right <= grid->columns * grid->cell_size &&
               (uint32_t)r.bottom <= grid->rows * grid->cell_size);
        for (size_t row = (uint32_t)r.top / grid->cell_size; row * grid->cell_size < (size_t)r.bottom;
             row++) {
            for (size_t column = (uint32_t)r.left / grid->cell_size;
                 column * grid->cell_size < (size_t)r.right; column++) {
                const size_t place = grid->starts[row * grid->columns + column + 1]++;
                if (grid->items)
                    grid->items[place] = (uint32_t)i;
            }
        }
    }
}

Grid grid_make(Arena *arena, uint32_t width, uint32_t height, uint32_t cell_size, const Rectangle *rectangles,
               size_t count) {
    Grid grid = {cell_size, (width + cell_size - 1) / cell_size, (height + cell_size - 1) / cell_size};
    const size_t cells = (size_t)grid.columns * grid.rows;
    grid.starts = ARENA_NEW(arena, size_t, cells + 1);
    grid_visit(&grid, rectangles, count);
    size_t total = 0;
    for (size_t cell = 1; cell <= cells; cell++) {
        const size_t length = grid.starts[cell];
        grid.starts[cell] = total;
        total += length;
    }
    grid.items = ARENA_NEW(arena, uint32_t, total);
    grid_visit(&grid, rectangles, count);
    return grid;
}
