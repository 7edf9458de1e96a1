#include "harness/render/assets/decal_atlas.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// A directory entry has 12 bits for each of x and y, and 8 for the layer. Sides are powers of two, so that a
// texel's centre is exact in a float and a clamped fetch takes nothing from the next rectangle.
enum {
    MIN_SIDE = 16,
    MAX_SIDE = 4096,
    MAX_LAYERS = 256,
    MAX_ENTRIES_OF_ARRAY = ATLAS_ENTRY_STEP * UINT16_MAX / 2
};

typedef struct Tile {
    const Image *level;
    uint32_t source_x, source_y, width, height;
    uint32_t entry;
    uint32_t x, y, layer;
} Tile;

// One array's tiles, and where they lie.
typedef struct Packing {
    uint32_t side, layers;
    Tile *tiles;
    size_t tile_count;
    uint32_t *first_entries; // for each of the scene's textures
    uint32_t entry_end;
} Packing;

static uint32_t tiles_across(uint32_t texels, uint32_t side) {
    return (texels - 1) / (side - 1) + 1;
}

// Every level has as many entries as the first, so that the shader can find one by multiplying.
static void add_tiles(Arena *arena, const Texture *texture, Packing *packing) {
    const uint32_t side = packing->side;
    const uint32_t columns = tiles_across(texture->levels[0].width, side);
    const uint32_t rows = tiles_across(texture->levels[0].height, side);
    for (uint32_t l = 0; l < texture->level_count; l++) {
        const Image *level = &texture->levels[l];
        for (uint32_t row = 0; row < tiles_across(level->height, side); row++) {
            for (uint32_t column = 0; column < tiles_across(level->width, side); column++) {
                const uint32_t x = column * (side - 1);
                const uint32_t y = row * (side - 1);
                ARENA_PUSH(arena, packing->tiles, packing->tile_count,
                           (Tile){level, x, y, MIN(level->width - x, side), MIN(level->height - y, side),
                                  packing->entry_end + (l * rows + row) * columns + column});
            }
        }
    }
    const uint32_t entries = texture->level_count * rows * columns;
    packing->entry_end += (entries + ATLAS_ENTRY_STEP - 1) / ATLAS_ENTRY_STEP * ATLAS_ENTRY_STEP;
}

static int by_falling_size(const void *a, const void *b) {
    const Tile *first = a;
    const Tile *second = b;
    if (first->height != second->height)
        return first->height > second->height ? -1 : 1;
    if (first->width != second->width)
        return first->width > second->width ? -1 : 1;
    return first->entry < second->entry ? -1 : 1;
}

// A row of tiles, as high as its first.
typedef struct Shelf {
    uint32_t x, y, layer; // where the next tile goes
} Shelf;

// First-fit decreasing height (Coffman, Garey, Johnson and Tarjan, 1980), below the first `taken_rows` rows.
// False if the layers run out.
static bool place_tiles(Arena *arena, Packing *packing, uint32_t taken_rows) {
    const uint32_t side = packing->side;
    uint32_t used_rows[MAX_LAYERS] = {0};
    packing->layers = MAX((taken_rows + side - 1) / side, 1);
    if (packing->layers > MAX_LAYERS)
        return false;
    for (uint32_t layer = 0; layer < packing->layers; layer++)
        used_rows[layer] = MIN(taken_rows - layer * side, side);
    if (packing->tile_count > 0)
        qsort(packing->tiles, packing->tile_count, sizeof *packing->tiles, by_falling_size);
    Shelf *shelves = ARENA_NEW(arena, Shelf, packing->tile_count);
    size_t shelf_count = 0;
    for (size_t i = 0; i < packing->tile_count; i++) {
        Tile *tile = &packing->tiles[i];
        Shelf *shelf = shelves;
        while (shelf < shelves + shelf_count && shelf->x + tile->width > side)
            shelf++;
        if (shelf == shelves + shelf_count) {
            uint32_t layer = 0;
            while (layer < MAX_LAYERS && used_rows[layer] + tile->height > side)
                layer++;
            if (layer == MAX_LAYERS)
                return false;
            shelves[shelf_count++] = (Shelf){0, used_rows[layer], layer};
            used_rows[layer] += tile->height;
            packing->layers = MAX(packing->layers, layer + 1);
        }
        tile->x = shelf->x;
        tile->y = shelf->y;
        tile->layer = shelf->layer;
        shelf->x += tile->width;
    }
    return true;
}

static size_t texels_of(const Packing *packing) {
    return (size_t)packing->side * packing->side * packing->layers;
}

// Takes the side that wastes least. The linear array also holds every entry, its own included.
static Packing pack(Arena *arena, const Scene *scene, bool colors, uint32_t first_entry) {
    Packing best = {0};
    for (uint32_t side = MAX_SIDE; side >= MIN_SIDE; side /= 2) {
        Packing packing = {side, .first_entries = ARENA_NEW(arena, uint32_t, scene->texture_count),
                           .entry_end = first_entry};
        for (size_t i = 0; i < scene->texture_count; i++) {
            packing.first_entries[i] = packing.entry_end;
            if (is_in_decal_array(&scene->textures[i], colors))
                add_tiles(arena, &scene->textures[i], &packing);
        }
        if (packing.entry_end - first_entry > MAX_ENTRIES_OF_ARRAY ||
            !place_tiles(arena, &packing, colors ? 0 : (packing.entry_end + side - 1) / side))
            break;
        if (best.side == 0 || texels_of(&packing) < texels_of(&best))
            best = packing;
    }
    assert(best.side > 0 && "a scene's limits on textures leave room in the largest layers");
    return best;
}

// Returns the array's texels.
static uint8_t *fill_array(Arena *arena, const Packing *packing, TextureAsset *array) {
    const size_t side = packing->side;
    uint8_t *texels = arena_alloc(arena, texels_of(packing), 4);
    for (size_t i = 0; i < packing->tile_count; i++) {
        const Tile *tile = &packing->tiles[i];
        for (size_t y = 0; y < tile->height; y++)
            memcpy(texels + 4 * ((tile->layer * side + tile->y + y) * side + tile->x),
                   tile->level->rgba + 4 * ((tile->source_y + y) * tile->level->width + tile->source_x),
                   (size_t)4 * tile->width);
    }
    array->width = array->height = packing->side;
    array->depth = packing->layers;
    array->level_count = 1;
    array->levels[0] = texels;
    return texels;
}

static void write_entries(const Packing *packing, uint8_t *directory) {
    for (size_t i = 0; i < packing->tile_count; i++) {
        const Tile *tile = &packing->tiles[i];
        const uint32_t bits = tile->x | tile->y << 12 | tile->layer << 24;
        for (size_t byte = 0; byte < 4; byte++)
            directory[(size_t)4 * tile->entry + byte] = (uint8_t)(bits >> 8 * byte);
    }
}

void decal_atlas_make(Arena *arena, const Scene *scene, DecalArrays *arrays, MapHandle *handles) {
    Arena scratch = {0};
    // A handle of zeroes means no texture, so no entry is the first.
    const Packing of_colors = pack(&scratch, scene, true, ATLAS_ENTRY_STEP);
    const Packing of_linear = pack(&scratch, scene, false, of_colors.entry_end);
    fill_array(arena, &of_colors, &arrays->colors);
    uint8_t *directory = fill_array(arena, &of_linear, &arrays->linear);
    write_entries(&of_colors, directory);
    write_entries(&of_linear, directory);
    for (size_t i = 0; i < scene->texture_count; i++) {
        const Texture *texture = &scene->textures[i];
        if (!texture_is_decals(texture))
            continue;
        const Packing *packing = is_in_decal_array(texture, true) ? &of_colors : &of_linear;
        handles[i] =
            (MapHandle){texture->levels[0].width | (texture->sampler.magnifies_nearest ? ATLAS_NEAREST : 0) |
                            texture->levels[0].height << 16,
                        (uint16_t)(packing->first_entries[i] / ATLAS_ENTRY_STEP)};
    }
    arena_free(&scratch);
}
