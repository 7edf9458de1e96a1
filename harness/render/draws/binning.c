#include "harness/render/draws/binning.h"

#include "harness/render/draws/screen_bounds.h"

#include <assert.h>
#include <cglm/struct.h>

// Tiles that are tested side by side, in a loop of fixed length that compilers vectorise.
enum { LANES = 4 };

enum { MOST_SLICE_BITS = 12 };

// Half-open, in tiles.
typedef struct TileRange {
    uint32_t first[2], end[2];
} TileRange;

typedef struct Grid {
    uint32_t shift; // a tile's side is 1 << shift pixels
    uint32_t counts[2];
    TileRange *ranges; // of each decal
    size_t room;       // the sum of their areas, which no lists can outgrow
} Grid;

static void fit_grid(const DrawListBuilder *builder, const ScreenBounds *bounds, Grid *grid) {
    const float per_pixel = 1 / (float)(1U << grid->shift);
    grid->room = 0;
    for (int axis = 0; axis < 2; axis++)
        grid->counts[axis] = (((uint32_t)builder->frame->size[axis] - 1) >> grid->shift) + 1;
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        TileRange *range = &grid->ranges[i];
        for (int axis = 0; axis < 2; axis++) {
            const float count = (float)grid->counts[axis];
            range->first[axis] = (uint32_t)glm_clamp(bounds[i].min[axis] * per_pixel, 0, count);
            range->end[axis] =
                (uint32_t)glm_clamp(bounds[i].max[axis] * per_pixel + 1, (float)range->first[axis], count);
        }
        grid->room += (size_t)(range->end[0] - range->first[0]) * (range->end[1] - range->first[1]);
    }
}

static size_t mask_words(const DrawListBuilder *builder, const Grid *grid) {
    return (size_t)(grid->counts[0] + grid->counts[1]) * ((builder->visible_count + 127) / 128 * 4);
}

static size_t tile_count(const Grid *grid) {
    return (size_t)grid->counts[0] * grid->counts[1];
}

static size_t header_words(const Grid *grid) {
    return LIST_HEADER_WORDS * tile_count(grid);
}

// Tiles grow until the lists fit their buffer, so no decal is ever dropped. The slices span only the depths
// at which there are decals.
static Grid make_grid(const DrawListBuilder *builder, size_t most_words) {
    FrameData *frame = builder->frame;
    ScreenBounds *bounds = ARENA_NEW(builder->arena, ScreenBounds, builder->visible_count);
    float nearest = frame->range[1];
    float farthest = 0;
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        bounds[i] = screen_bounds(frame, builder->visible[i].center, builder->visible[i].half_axes);
        nearest = MIN(nearest, bounds[i].nearest);
        farthest = MAX(farthest, bounds[i].farthest);
    }
    // The slices get the bits of an entry that the index leaves.
    const uint32_t bits = MIN((uint32_t)__builtin_clz(builder->visible_count | 1) / 2, MOST_SLICE_BITS);
    const uint32_t last = (1U << bits) - 1;
    memcpy(frame->entries, (const uint32_t[]){bits, 2 * bits, last, last << bits}, sizeof frame->entries);
    depth_slices_place(frame->decal_slices, nearest, MIN(farthest, frame->range[1]), last + 1);
    Grid grid = {(uint32_t)__builtin_ctz(builder->pipeline_set->technique->tile_size),
                 .ranges = ARENA_NEW(builder->arena, TileRange, builder->visible_count)};
    fit_grid(builder, bounds, &grid);
    while (BINNING_HEADER_WORDS + mask_words(builder, &grid) + header_words(&grid) + grid.room > most_words &&
           tile_count(&grid) > 1) {
        grid.shift++;
        fit_grid(builder, bounds, &grid);
    }
    frame->tiles[0] = grid.counts[0];
    frame->tiles[1] = grid.counts[1];
    frame->tiles[2] = grid.shift;
    return grid;
}

// The buffer: a cursor and the room; for every 32 decals, a mask for each column and each row; and, for the
// GPU to fill, each tile's header and then the lists.
static void prepare_for_gpu(const DrawListBuilder *builder, const Grid *grid) {
    const size_t cells = grid->counts[0] + grid->counts[1];
    const size_t uploaded = BINNING_HEADER_WORDS + mask_words(builder, grid);
    uint32_t *buffer = ARENA_NEW(builder->arena, uint32_t, uploaded);
    buffer[1] = (uint32_t)grid->room;
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        uint32_t *masks = buffer + BINNING_HEADER_WORDS + i / 32 * cells;
        for (int axis = 0; axis < 2; masks += grid->counts[axis++])
            for (uint32_t cell = grid->ranges[i].first[axis]; cell < grid->ranges[i].end[axis]; cell++)
                masks[cell] |= 1U << i % 32;
    }
    builder->frame->tiles[3] = (uint32_t)uploaded;
    builder->draw_list->buffers[BUFFER_LISTS] =
        (Bytes){buffer, uploaded * sizeof *buffer, (header_words(grid) + grid->room + 1) * sizeof *buffer};
}

// One pair of a box's faces as the tiles see it. See clip_to_slab in techniques/shaders/binning.comp.
typedef struct Slab {
    float along_x, along_y, along_view, offset;
    float spread;
} Slab;

static Slab slab_make(const FrameData *frame, const float row[4], float side) {
    const Slab slab = {glms_vec3_dot(vec3_at(row), vec3_at(frame->right)),
                       glms_vec3_dot(vec3_at(row), vec3_at(frame->down)),
                       glms_vec3_dot(vec3_at(row), vec3_at(frame->forward)), row[3]};
    return (Slab){slab.along_x, slab.along_y, slab.along_view, slab.offset,
                  (fabsf(slab.along_x) + fabsf(slab.along_y)) * 0.5F * (side + 1)};
}

typedef struct DepthRanges {
    float low[LANES], high[LANES];
} DepthRanges;

// `x` and `y` are the centres of the tiles, in pixels from the picture's.
static void clip_to_slab(const Slab *slab, const float x[LANES], float y, float perspective,
                         DepthRanges *restrict depths) {
    const Slab own = *slab;
    for (int face = -1; face <= 1; face += 2) {
        for (int lane = 0; lane < LANES; lane++) {
            const float across = own.along_x * x[lane] + own.along_y * y;
            const float offset = own.offset + across * (1 - perspective);
            const float room =
                0.501F + 4e-6F * (fabsf(own.offset) + fabsf(offset)) + own.spread * (1 - perspective);
            const float slope =
                (float)face * (own.along_view + across * perspective) - own.spread * perspective;
            const float limit = (room - (float)face * offset) / (fabsf(slope) + 1e-20F);
            const float high = slope >= 0 ? limit : FLT_MAX;
            const float low = slope >= 0 ? 0 : -limit;
            depths->high[lane] = MIN(depths->high[lane], high);
            depths->low[lane] = MAX(depths->low[lane], low);
        }
    }
}

static void list_decal(const DrawListBuilder *builder, const Grid *grid, uint32_t index, uint32_t *buffer) {
    const FrameData *frame = builder->frame;
    const DecalRecord *record = &builder->records[index];
    const TileRange *range = &grid->ranges[index];
    const uint32_t slice_bits = frame->entries[0];
    const uint32_t slice_count = 1U << slice_bits;
    const float side = (float)(1U << grid->shift);
    const Slab slabs[3] = {slab_make(frame, record->box_x, side), slab_make(frame, record->box_y, side),
                           slab_make(frame, record->box_z, side)};
    for (uint32_t row = range->first[1]; row < range->end[1]; row++) {
        for (uint32_t column = range->first[0]; column < range->end[0]; column += LANES) {
            float x[LANES];
            DepthRanges depths;
            for (int lane = 0; lane < LANES; lane++) {
                x[lane] = ((float)((int)column + lane) + 0.5F) * side - frame->right[3];
                depths.low[lane] = 0;
                depths.high[lane] = 1e38F;
            }
            for (int axis = 0; axis < 3; axis++)
                clip_to_slab(&slabs[axis], x, ((float)row + 0.5F) * side - frame->down[3], frame->forward[3],
                             &depths);
            uint32_t first[LANES];
            uint32_t last[LANES];
            for (int lane = 0; lane < LANES; lane++) {
                depths.low[lane] *= 0.9999F;
                depths.high[lane] *= 1.0001F;
                first[lane] = depth_slice(depths.low[lane], frame->decal_slices, slice_count);
                last[lane] = depth_slice(depths.high[lane], frame->decal_slices, slice_count) << slice_bits;
            }
            uint32_t *header = buffer + LIST_HEADER_WORDS * ((size_t)row * grid->counts[0] + column);
            for (size_t lane = 0; lane < MIN(LANES, range->end[0] - column);
                 lane++, header += LIST_HEADER_WORDS) {
                if (depths.low[lane] > depths.high[lane])
                    continue;
                header[2] = MIN(header[2] & -slice_count, last[lane]) |
                            MAX(header[2] & (slice_count - 1), first[lane]);
                buffer[header[1]++] = index << 2 * slice_bits | last[lane] | first[lane];
            }
        }
    }
}

// Each tile gets room for every decal whose range holds it, counted through a summed-area table (Crow, 1984).
static void bin_on_cpu(const DrawListBuilder *builder, const Grid *grid) {
    const size_t stride = grid->counts[0] + 1;
    int32_t *sums = ARENA_NEW(builder->arena, int32_t, stride * (grid->counts[1] + 1));
    for (const TileRange *range = grid->ranges; range < grid->ranges + builder->visible_count; range++) {
        sums[range->first[1] * stride + range->first[0]]++;
        sums[range->first[1] * stride + range->end[0]]--;
        sums[range->end[1] * stride + range->first[0]]--;
        sums[range->end[1] * stride + range->end[0]]++;
    }
    const size_t words = header_words(grid) + grid->room + 1;
    uint32_t *buffer = ARENA_NEW(builder->arena, uint32_t, words);
    uint32_t start = (uint32_t)header_words(grid);
    for (size_t row = 0, tile = 0; row < grid->counts[1]; row++) {
        int32_t room = 0;
        for (size_t column = 0; column < grid->counts[0]; column++, tile++) {
            sums[(row + 1) * stride + column] += sums[row * stride + column];
            room += sums[row * stride + column];
            uint32_t *header = buffer + LIST_HEADER_WORDS * tile;
            header[0] = header[1] = start;
            header[2] = builder->frame->entries[3];
            start += (uint32_t)room;
        }
    }
    assert(start + 1 == words);
    for (uint32_t i = 0; i < builder->visible_count; i++)
        list_decal(builder, grid, i, buffer);
    builder->draw_list->buffers[BUFFER_LISTS] = (Bytes){buffer, words * sizeof *buffer};
}

void bin_decals(const DrawListBuilder *builder, size_t most_words) {
    const Grid grid = make_grid(builder, most_words);
    if (builder->pipeline_set->technique->lists == LISTS_OF_TILES)
        bin_on_cpu(builder, &grid);
    else
        prepare_for_gpu(builder, &grid);
}
