#include "harness/reference/rasterize.h"

#include "base/parallel.h"
#include "harness/reference/fragment.h"
#include "scenes/blending.h"
#include "scenes/motion/instant.h"

#include <assert.h>
#include <string.h>

enum { TRIANGLES_PER_JOB = 8192, SAMPLES_PER_JOB = 1 << 18 };

// The coarsest sub-pixel grid that the APIs allow, so that the bins hold whatever any device could draw.
enum { COARSEST_SNAP = SUBPIXELS / 16 };

static ClippedPolygon clipped_polygon(const VisibilityBuffer *visibility, const Object *object,
                                      uint32_t triangle_id) {
    vec3s points[3];
    object_triangle_corners(visibility->scene, object, triangle_id, points);
    ClipPosition corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] =
            project_point(&visibility->projection, v3_sub(v3_from(points[i]), visibility->projection.eye));
    return clip_triangle(corners);
}

static void bound_triangles(void *context, size_t job) {
    VisibilityBuffer *visibility = context;
    size_t in_view = 0;
    const Rectangle screen = {0, 0, (int32_t)visibility->drawn_width, (int32_t)visibility->drawn_height};
    const int64_t margin = COARSEST_SNAP + 1 + (visibility->samples.count > 1 ? SUBPIXELS / 2 : 0);
    const size_t end = MIN((job + 1) * TRIANGLES_PER_JOB, visibility->scene->triangle_count);
    const uint32_t first = (uint32_t)(job * TRIANGLES_PER_JOB);
    const Object *object = &visibility->scene->objects[scene_object_of_triangle(visibility->scene, first)];
    for (uint32_t triangle_id = first; triangle_id < end; triangle_id++) {
        object += triangle_id == object->first_triangle + object->triangle_count;
        const ClippedPolygon clipped = clipped_polygon(visibility, object, triangle_id);
        visibility->triangle_bounds[triangle_id] = polygon_bounds(&clipped, margin, screen);
        const Rectangle touched = polygon_bounds(&clipped, SUBPIXELS / 2, screen);
        in_view += touched.left < touched.right && touched.top < touched.bottom &&
                   !object_is_blended(visibility->scene, object);
    }
    visibility->triangles_in_view += in_view;
}

static bool is_hole(const VisibilityBuffer *visibility, const ScreenTriangle *triangle, int32_t x,
                    int32_t y) {
    const SampleLocation at = {visibility, x, y};
    return alpha_test_margin(&at, &(DeviceErrors){0}, triangle) < 0;
}

// Without branches, so that the compiler can vectorise it.
static void fill_span(const ScreenTriangle *triangle, double offset_x, double y, int32_t left, int32_t right,
                      float *restrict depths, uint32_t *restrict triangles) {
    const Uniform3 plane = triangle->depth;
    const uint32_t triangle_id = triangle->id;
    for (int32_t x = left; x < right; x++) {
        const float depth = (float)plane_at(plane, x + offset_x, y);
        const uint32_t wins = -(uint32_t)(depth >= depths[x]);
        triangles[x] = (triangle_id & wins) | (triangles[x] & ~wins);
        const float nearer = MAX(depth, depths[x]);
        depths[x] = MIN(nearer, 1);
    }
}

// It is tested against the opaque depth, and writes none. The first round counts, and the second stores.
static void list_span(const VisibilityBuffer *visibility, const ScreenTriangle *triangle,
                      const float offset[2], int32_t y, int32_t left, int32_t right, size_t row) {
    for (int32_t x = left; x < right; x++) {
        if ((float)plane_at(triangle->depth, x + (double)offset[0], y + (double)offset[1]) <
            visibility->depths[row + (size_t)x])
            continue;
        size_t *cursor = &visibility->blended_starts[row + (size_t)x + 1];
        if (visibility->blended_triangles)
            visibility->blended_triangles[*cursor] = triangle->id;
        ++*cursor;
    }
}

static void fill(const VisibilityBuffer *visibility, const ScreenTriangle *triangle, const Edges *edges,
                 Rectangle area, uint32_t sample) {
    const float *offset = visibility->samples.offsets[sample];
    const bool masked = triangle->material->alpha_cutoff > 0;
    for (int32_t y = area.top; y < area.bottom; y++) {
        int32_t left = area.left;
        int32_t right = area.right;
        edges_span(edges, y, &left, &right);
        const size_t row = sample_index(visibility, 0, y, sample);
        const int32_t length = masked ? 1 : right - left;
        for (int32_t x = left; x < right; x += length) {
            if (masked && is_hole(visibility, triangle, x, y))
                continue;
            if (triangle->material->blending != BLENDING_NONE)
                list_span(visibility, triangle, offset, y, x, x + length, row);
            else
                fill_span(triangle, offset[0], y + (double)offset[1], x, x + length, visibility->depths + row,
                          visibility->triangles + row);
        }
    }
}

static void draw_triangle(const VisibilityBuffer *visibility, uint32_t triangle_id, Rectangle area,
                          bool blended) {
    const Scene *scene = visibility->scene;
    const Object *object = &scene->objects[scene_object_of_triangle(scene, triangle_id)];
    if (object_is_blended(scene, object) != blended)
        return;
    const ClippedPolygon clipped = clipped_polygon(visibility, object, triangle_id);
    const bool two_sided = scene->materials[object->material].two_sided;
    ScreenTriangle triangle;
    triangle.id = NO_TRIANGLE; // until a side of it is found to face the eye
    for (uint32_t sample = 0; sample < visibility->samples.count; sample++) {
        const float *offset = visibility->samples.offsets[sample];
        const FixedPoint fixed = {lrintf(offset[0] * SUBPIXELS), lrintf(offset[1] * SUBPIXELS)};
        for (int i = 2; i < clipped.count; i++) {
            Edges edges;
            if (!edges_make(clipped.corners[0], clipped.corners[i - 1], clipped.corners[i], two_sided, fixed,
                            &edges))
                continue;
            if (triangle.id == NO_TRIANGLE)
                triangle = triangle_make(scene, &visibility->projection, triangle_id);
            if (!triangle.degenerate)
                fill(visibility, &triangle, &edges, area, sample);
        }
    }
}

// Depth is 0 already, but fresh memory that is read before it is written is mapped twice.
static void clear_samples(void *context, size_t job) {
    const VisibilityBuffer *visibility = context;
    const size_t count = sample_index(visibility, 0, 0, visibility->samples.count);
    const size_t first = job * SAMPLES_PER_JOB;
    const size_t length = MIN(SAMPLES_PER_JOB, count - first);
    memset(visibility->depths + first, 0, length * sizeof *visibility->depths);
    for (size_t i = first; i < first + length; i++)
        visibility->triangles[i] = NO_TRIANGLE;
}

static void draw_bin(void *context, size_t job) {
    const VisibilityBuffer *visibility = context;
    const Rectangle bin =
        grid_cell(&visibility->triangle_bins, job, visibility->drawn_width, visibility->drawn_height);
    const IndexList triangles = grid_at(&visibility->triangle_bins, bin.left, bin.top);
    for (size_t i = 0; i < triangles.count; i++) {
        const Rectangle bounds = visibility->triangle_bounds[triangles.items[i]];
        draw_triangle(visibility, triangles.items[i],
                      (Rectangle){MAX(bounds.left, bin.left), MAX(bounds.top, bin.top),
                                  MIN(bounds.right, bin.right), MIN(bounds.bottom, bin.bottom)},
                      false);
    }
}

static void rasterize(Arena *arena, VisibilityBuffer *visibility) {
    const size_t count = visibility->scene->triangle_count;
    const size_t samples = sample_index(visibility, 0, 0, visibility->samples.count);
    visibility->triangles = ARENA_NEW(arena, uint32_t, samples);
    visibility->depths = ARENA_NEW(arena, float, samples);
    parallel_for((samples + SAMPLES_PER_JOB - 1) / SAMPLES_PER_JOB, clear_samples, visibility);
    visibility->triangle_bounds = ARENA_NEW(arena, Rectangle, count);
    parallel_for((count + TRIANGLES_PER_JOB - 1) / TRIANGLES_PER_JOB, bound_triangles, visibility);
    visibility->triangle_bins = grid_make(arena, visibility->drawn_width, visibility->drawn_height, BIN_SIZE,
                                          visibility->triangle_bounds, count);
    parallel_for((size_t)visibility->triangle_bins.columns * visibility->triangle_bins.rows, draw_bin,
                 visibility);
}

static void draw_blended(const VisibilityBuffer *visibility, BlendOrder order) {
    for (size_t i = 0; i < order.count; i++) {
        const Object *object = &visibility->scene->objects[order.objects[i]];
        visibility->blend_ranks[order.objects[i]] = (uint32_t)i;
        for (uint32_t id = object->first_triangle; id < object->first_triangle + object->triangle_count; id++)
            draw_triangle(visibility, id, visibility->triangle_bounds[id], true);
    }
}

static void list_blended(Arena *arena, VisibilityBuffer *visibility) {
    const BlendOrder order = blend_order(arena, visibility->scene, &visibility->scene->camera);
    if (order.count == 0)
        return;
    const size_t samples = sample_index(visibility, 0, 0, visibility->samples.count);
    visibility->blend_ranks = ARENA_NEW(arena, uint32_t, visibility->scene->object_count);
    visibility->blended_starts = ARENA_NEW(arena, size_t, samples + 1);
    draw_blended(visibility, order);
    size_t total = 0;
    for (size_t *cursor = visibility->blended_starts + 1; cursor <= visibility->blended_starts + samples;
         cursor++) {
        const size_t count = *cursor;
        *cursor = total;
        total += count;
    }
    visibility->blended_triangles = ARENA_NEW(arena, uint32_t, total);
    draw_blended(visibility, order);
}

const VisibilityBuffer *visibility_buffer_make(Arena *arena, const Scene *scene, uint32_t width,
                                               uint32_t height, SamplePattern samples, double seconds) {
    assert(width > 0 && height > 0 && samples.count > 0 && samples.count <= MAX_SAMPLES);
    scene = scene_at(arena, scene, seconds);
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
    rasterize(arena, visibility);
    list_blended(arena, visibility);
    visibility->decals = decal_boxes_make(arena, scene, &visibility->projection, width, height, seconds);
    return visibility;
}
