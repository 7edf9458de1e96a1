#include "harness/conformance/verdict.h"

#include "base/parallel.h"
#include "harness/conformance/pixel_search.h"
#include "harness/reference/resolve.h"
#include "harness/reference/shade.h"

#include <stdlib.h>
#include <string.h>

// Once a tile has this many bad pixels, its other misses count as bad unexamined. The image has failed by
// then, and examining a wholly wrong one would take minutes.
enum { EXAMINED_BAD_PIXELS = 6, REGIONS_NAMED = 3, MAX_SUSPECTED_DECALS = 8 };

typedef struct Check {
    const VisibilityBuffer *visibility;
    const Model *model;
    const Precision *precision;
    const Picture *reference;
    const Image *actual;
    uint8_t *pixels;
    uint32_t *owners; // of bad pixels
} Check;

// The decal whose absence would best explain the pixel, else the topmost.
static uint32_t find_owner(const Check *check, int32_t x, int32_t y, size_t pixel) {
    const uint8_t *actual = &check->actual->rgba[4 * pixel];
    const uint32_t triangle_id = check->visibility->triangles[sample_index(check->visibility, x, y, 0)];
    uint32_t owner = check->reference->top_decals[pixel];
    if (owner == NO_DECAL || triangle_id == NO_TRIANGLE)
        return owner;
    const ScreenTriangle triangle =
        triangle_make(check->visibility->scene, &check->visibility->projection, triangle_id);
    ShadingContext context = {.at = {check->visibility, x, y}, .model = check->model, .triangle = &triangle};
    shade(&context);
    int least = level_distance(actual, &check->reference->image.rgba[4 * pixel]) / 2;
    for (uint32_t back = 1; back <= MIN(context.trace.decal_count, MAX_SUSPECTED_DECALS); back++) {
        const uint32_t suspect = context.trace.decals[(context.trace.decal_count - back) % MAX_TRACED_DECALS];
        uint8_t without[4];
        resolve_pixel(check->visibility, check->model, x, y, (Mutation){MUTATION_DROP_DECAL, suspect},
                      without);
        if (level_distance(actual, without) < least) {
            least = level_distance(actual, without);
            owner = suspect;
        }
    }
    return owner;
}

static void check_tile(void *context, size_t index) {
    const Check *check = context;
    const VisibilityBuffer *visibility = check->visibility;
    const uint32_t *top_decals = check->reference->top_decals;
    const Rectangle tile = grid_cell(&visibility->decals.tiles, index, visibility->width, visibility->height);
    size_t last_examined = 0;
    int bad = 0;
    for (int32_t y = tile.top; y < tile.bottom; y++) {
        for (int32_t x = tile.left; x < tile.right; x++) {
            const size_t pixel = (size_t)y * visibility->width + (size_t)x;
            const uint8_t *actual = &check->actual->rgba[4 * pixel];
            if (level_distance(actual, &check->reference->image.rgba[4 * pixel]) <= FINAL_ROUNDING)
                continue;
            const bool examined = bad < EXAMINED_BAD_PIXELS;
            const bool allowed = examined && pixel_is_allowed(visibility, check->model, check->precision, x,
                                                              y, actual, actual);
            check->pixels[pixel] = allowed ? PIXEL_IN_DOUBT : PIXEL_BAD;
            if (allowed)
                continue;
            bad++;
            if (examined) {
                check->owners[pixel] = find_owner(check, x, y, pixel);
                last_examined = pixel;
            } else {
                check->owners[pixel] = top_decals[pixel] == top_decals[last_examined]
                                           ? check->owners[last_examined]
                                           : top_decals[pixel];
            }
        }
    }
}

typedef struct Region {
    uint64_t pixels;
    size_t first; // its first pixel
    Rectangle bounds;
    uint32_t decal;
} Region;

static int larger_first(const void *left, const void *right) {
    const Region *a = left;
    const Region *b = right;
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

static void describe_region(const Check *check, const Region *region, Text *text) {
    const uint8_t *actual = &check->actual->rgba[4 * region->first];
    const uint8_t *expected = &check->reference->image.rgba[4 * region->first];
    text_add(text, "; %llu ", (unsigned long long)region->pixels);
    if (region->decal == NO_DECAL)
        text_add(text, "under no decal");
    else
        text_add(text, "under decal %u", check->visibility->scene->decals[region->decal].place);
    text_add(text, " in x %d-%d y %d-%d (pixel %zu %zu is #%02x%02x%02x, not #%02x%02x%02x)",
             region->bounds.left, region->bounds.right, region->bounds.top, region->bounds.bottom,
             region->first % check->visibility->width, region->first / check->visibility->width, actual[0],
             actual[1], actual[2], expected[0], expected[1], expected[2]);
}

static const char *describe_failure(Arena *arena, const Check *check, uint64_t bad_pixels) {
    const VisibilityBuffer *visibility = check->visibility;
    const size_t count = visibility->scene->decal_count + 1;
    Arena scratch = {0};
    Region *regions = ARENA_NEW(&scratch, Region, count);
    for (size_t pixel = 0; pixel < (size_t)visibility->width * visibility->height; pixel++) {
        if (check->pixels[pixel] != PIXEL_BAD)
            continue;
        const int32_t x = (int32_t)(pixel % visibility->width);
        const int32_t y = (int32_t)(pixel / visibility->width);
        Region *region = &regions[MIN(check->owners[pixel], count - 1)];
        if (region->pixels == 0)
            *region = (Region){0, pixel, {x, y, x, y}, check->owners[pixel]};
        region->pixels++;
        region->bounds =
            (Rectangle){MIN(region->bounds.left, x), region->bounds.top, MAX(region->bounds.right, x), y};
    }
    qsort(regions, count, sizeof *regions, larger_first);
    Text text = {.arena = arena};
    text_add(&text, "%llu bad pixels", (unsigned long long)bad_pixels);
    size_t failing = 0;
    for (; failing < count && regions[failing].pixels > 0; failing++)
        if (failing < REGIONS_NAMED)
            describe_region(check, &regions[failing], &text);
    if (failing > REGIONS_NAMED)
        text_add(&text, "; and %zu more regions", failing - REGIONS_NAMED);
    arena_free(&scratch);
    return text.bytes;
}

Verdict verdict_of(Arena *arena, const VisibilityBuffer *visibility, const Model *model,
                   const Precision *precision, const Picture *reference, const Image *actual) {
    const size_t count = (size_t)visibility->width * visibility->height;
    Arena scratch = {0};
    Verdict verdict = {.pixels = ARENA_NEW(arena, uint8_t, count), .reason = ""};
    Check check = {visibility,
                   model,
                   precision,
                   reference,
                   actual,
                   verdict.pixels,
                   ARENA_NEW(&scratch, uint32_t, count)};
    parallel_for((size_t)visibility->decals.tiles.columns * visibility->decals.tiles.rows, check_tile,
                 &check);
    for (size_t pixel = 0; pixel < count; pixel++) {
        verdict.bad_pixels += verdict.pixels[pixel] == PIXEL_BAD;
        verdict.doubt_pixels += verdict.pixels[pixel] == PIXEL_IN_DOUBT;
        verdict.decal_doubt_pixels +=
            verdict.pixels[pixel] == PIXEL_IN_DOUBT && reference->top_decals[pixel] != NO_DECAL;
    }
    if (verdict.bad_pixels > 0)
        verdict.reason = describe_failure(arena, &check, verdict.bad_pixels);
    arena_free(&scratch);
    return verdict;
}

bool image_is_rejected(const VisibilityBuffer *visibility, const Model *model, const Precision *precision,
                       const Picture *reference, const Image *actual) {
    for (size_t pixel = 0; pixel < (size_t)actual->width * actual->height; pixel++) {
        const uint8_t *rgb = &actual->rgba[4 * pixel];
        if (level_distance(rgb, &reference->image.rgba[4 * pixel]) > FINAL_ROUNDING &&
            !pixel_is_allowed(visibility, model, precision, (int32_t)(pixel % actual->width),
                              (int32_t)(pixel / actual->width), rgb, rgb))
            return true;
    }
    return false;
}

Image verdict_picture(Arena *arena, const Verdict *verdict, const Image *reference) {
    const Image picture = image_new(arena, reference->width, reference->height);
    for (size_t pixel = 0; pixel < (size_t)picture.width * picture.height; pixel++) {
        const uint8_t grey = reference->rgba[4 * pixel + 1] / 3;
        const uint8_t colors[][4] = {[PIXEL_MATCHES] = {grey, grey, grey, 255},
                                     [PIXEL_IN_DOUBT] = {0, 114, 178, 255},
                                     [PIXEL_BAD] = {255, 170, 0, 255}};
        memcpy(&picture.rgba[4 * pixel], colors[verdict->pixels[pixel]], 4);
    }
    return picture;
}
