#include "harness/render/draws/binning.h"

#include <cglm/struct.h>

// Relative; keeps rounding in the shader from picking a cluster that lacks a decal.
#define SLICE_MARGIN 1e-3F

typedef struct Range {
    int first, last;
} Range;

typedef struct Clusters {
    const DrawListBuilder *builder;
    int columns, rows;
    float slice_starts[CLUSTER_SLICES + 1]; // distances
    DecalLists lists;
} Clusters;

static void distance_range(const DrawListBuilder *builder, const VisibleDecal *visible, float *nearest,
                           float *farthest) {
    const Camera *camera = &builder->view->camera;
    const float middle = glms_vec3_dot(visible->center, camera->forward);
    const float reach = box_reach(visible->half_axes, camera->forward);
    *nearest = glm_clamp(middle - reach, camera->near, camera->far) * (1 - SLICE_MARGIN);
    *farthest = glm_clamp(middle + reach, camera->near, camera->far) * (1 + SLICE_MARGIN);
}

// The slices span only the distances at which there are decals, evenly in the logarithm.
static void place_slices(Clusters *clusters) {
    const DrawListBuilder *builder = clusters->builder;
    float low = builder->view->camera.far;
    float high = 0;
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        float nearest = 0;
        float farthest = 0;
        distance_range(builder, &builder->visible[i], &nearest, &farthest);
        low = fminf(low, nearest);
        high = fmaxf(high, farthest);
    }
    const float scale = CLUSTER_SLICES / log2f(fmaxf(high / low, 1.1F));
    record_set(builder->frame->clusters, vec3_of((float)clusters->columns, scale, -log2f(low) * scale), 0);
    for (int slice = 0; slice <= CLUSTER_SLICES; slice++)
        clusters->slice_starts[slice] = low * exp2f((float)slice / scale);
}

static Range cells_between(float low, float high, int count) {
    return (Range){(int)glm_clamp(low, 0, (float)count - 1), (int)glm_clamp(high, 0, (float)count - 1)};
}

// The tiles along one axis of the screen that a box's corners span.
static Range tile_range(const FrameData *frame, const VisibleDecal *visible, const float row[4], float pixels,
                        int count) {
    float low = INFINITY;
    float high = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        vec3s point = visible->center;
        for (int axis = 0; axis < 3; axis++)
            point = glms_vec3_muladds(visible->half_axes[axis], corner >> axis & 1 ? 1 : -1, point);
        const float w = glms_vec3_dot(vec3_at(frame->clip_w), point) + frame->clip_w[3];
        if (w <= 0)
            return (Range){0, count - 1};
        const float pixel = ((glms_vec3_dot(vec3_at(row), point) + row[3]) / w + 1) * 0.5F * pixels;
        low = fminf(low, pixel);
        high = fmaxf(high, pixel);
    }
    return cells_between((low - 1) / CLUSTER_PIXELS, (high + 1) / CLUSTER_PIXELS, count);
}

// Whether a cluster can reach between both faces of the box along one of its axes. Along that axis a point
// of the cluster lies at distance x per_distance + fixed, and each of the two varies across the tile.
static bool overlaps_slab(const Clusters *clusters, const float row[4], int column, int line, int slice) {
    const FrameData *frame = clusters->builder->frame;
    const vec3s axis = vec3_at(row);
    const float along_x = glms_vec3_dot(axis, vec3_at(frame->from_x));
    const float along_y = glms_vec3_dot(axis, vec3_at(frame->from_y));
    const float along_view = glms_vec3_dot(axis, vec3_at(frame->forward));
    const float across =
        (along_x * ((float)column + 0.5F) + along_y * ((float)line + 0.5F)) * CLUSTER_PIXELS +
        glms_vec3_dot(axis, vec3_at(frame->from_one));
    const float spread = (fabsf(along_x) + fabsf(along_y)) * (0.5F * CLUSTER_PIXELS + 1);
    float low = INFINITY;
    float high = -INFINITY;
    for (int end = 0; end < 2; end++) {
        const float distance =
            clusters->slice_starts[slice + end] * (end ? 1 + SLICE_MARGIN : 1 - SLICE_MARGIN);
        const bool perspective = frame->forward[3] != 0;
        const float middle =
            perspective ? across * distance : across + along_view * (distance - frame->range[1]);
        const float reach = perspective ? spread * distance : spread;
        low = fminf(low, middle - reach);
        high = fmaxf(high, middle + reach);
    }
    return low + row[3] <= 0.5F && high + row[3] >= -0.5F;
}

static void bin_decal(Clusters *clusters, uint32_t index) {
    const DrawListBuilder *builder = clusters->builder;
    const FrameData *frame = builder->frame;
    const VisibleDecal *visible = &builder->visible[index];
    const DecalData *record = &builder->records[index];
    float nearest = 0;
    float farthest = 0;
    distance_range(builder, visible, &nearest, &farthest);
    const Range columns = tile_range(frame, visible, frame->clip_x, frame->size[0], clusters->columns);
    const Range lines = tile_range(frame, visible, frame->clip_y, frame->size[1], clusters->rows);
    const Range slices =
        cells_between(log2f(nearest) * frame->clusters[1] + frame->clusters[2],
                      log2f(farthest) * frame->clusters[1] + frame->clusters[2], CLUSTER_SLICES);
    for (int line = lines.first; line <= lines.last; line++)
        for (int column = columns.first; column <= columns.last; column++)
            for (int slice = slices.first; slice <= slices.last; slice++)
                if (overlaps_slab(clusters, record->box_y, column, line, slice) &&
                    overlaps_slab(clusters, record->box_x, column, line, slice) &&
                    overlaps_slab(clusters, record->box_z, column, line, slice))
                    lists_add(&clusters->lists,
                              ((size_t)line * (size_t)clusters->columns + (size_t)column) * CLUSTER_SLICES +
                                  (size_t)slice,
                              index);
}

bool bin_decals(DrawListBuilder *builder) {
    Clusters clusters = {builder,
                         (int)(builder->pipeline_set->drawn_width + CLUSTER_PIXELS - 1) / CLUSTER_PIXELS,
                         (int)(builder->pipeline_set->drawn_height + CLUSTER_PIXELS - 1) / CLUSTER_PIXELS};
    clusters.lists = lists_start(builder, (size_t)clusters.columns * (size_t)clusters.rows * CLUSTER_SLICES);
    place_slices(&clusters);
    for (uint32_t i = 0; i < builder->visible_count; i++)
        bin_decal(&clusters, i);
    if (!lists_lay_out(builder, &clusters.lists))
        return false;
    for (uint32_t i = 0; i < builder->visible_count; i++)
        bin_decal(&clusters, i);
    return true;
}
