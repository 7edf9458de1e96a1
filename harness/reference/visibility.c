#include "harness/reference/visibility.h"

SamplePattern sample_pattern_standard(uint32_t count) {
    if (count == 1)
        return (SamplePattern){1, {{0.5F, 0.5F}}};
    return (SamplePattern){4, {{0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}}};
}

// Counts into starts[cell + 1] while `items` is null; then fills, moving each start to its list's end.
static void grid_visit(Grid *grid, const Rectangle *rectangles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Rectangle r = rectangles[i];
        if (r.left >= r.right || r.top >= r.bottom)
            continue;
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

Grid grid_make(Arena *arena, const VisibilityBuffer *visibility, uint32_t cell_size,
               const Rectangle *rectangles, size_t count) {
    Grid grid = {cell_size, (visibility->drawn_width + cell_size - 1) / cell_size,
                 (visibility->drawn_height + cell_size - 1) / cell_size};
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

const VisibilityBuffer *visibility_buffer_make(Arena *arena, const Scene *scene, uint32_t width,
                                               uint32_t height, SamplePattern samples, double seconds) {
    VisibilityBuffer *visibility = ARENA_NEW(arena, VisibilityBuffer, 1);
    *visibility = (VisibilityBuffer){.scene = scene,
                                     .projection = projection_make(&scene->camera, width, height),
                                     .width = width,
                                     .height = height,
                                     .drawn_width = width + width % 2,
                                     .drawn_height = height + height % 2,
                                     .samples = samples,
                                     .srgb = srgb_table()};
    for (int level = 0; level < 256; level++)
        visibility->linear_from_level[level] = linear_from_srgb((float)level / 255);
    visibility_rasterize(arena, visibility);
    visibility_place_decals(arena, visibility, seconds);
    return visibility;
}
