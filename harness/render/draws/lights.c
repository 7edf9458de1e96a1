#include "harness/render/draws/lights.h"

#include "harness/render/draws/screen_bounds.h"

#include <cglm/struct.h>

static ScreenBounds light_bounds(const FrameData *frame, vec3s center, float range) {
    const vec3s half_axes[3] = {glms_vec3_scale_as(vec3_at(frame->right), range),
                                glms_vec3_scale_as(vec3_at(frame->down), range),
                                glms_vec3_scale(vec3_at(frame->forward), range)};
    return screen_bounds(frame, center, half_axes);
}

static void mark_cells(FrameData *frame, int axis, uint32_t first, uint32_t last, size_t light) {
    for (uint32_t cell = first; cell <= last; cell++)
        frame->light_masks[(uint32_t)axis * LIGHT_CELLS + cell][light / 32] |= 1U << light % 32;
}

static void fill_point_lights(const Scene *scene, vec3s eye, FrameData *frame) {
    ScreenBounds bounds[MAX_POINT_LIGHTS];
    float nearest = frame->range[1];
    float farthest = 0;
    for (size_t i = 0; i < scene->light_count; i++) {
        const PointLight *light = &scene->lights[i];
        const vec3s center = glms_vec3_sub(light->position, eye);
        record_set(frame->lights[2 * i], center, 1 / (light->range * light->range));
        record_set(frame->lights[2 * i + 1], light->color, 0);
        bounds[i] = light_bounds(frame, center, light->range);
        nearest = MIN(nearest, bounds[i].nearest);
        farthest = MAX(farthest, bounds[i].farthest);
    }
    // The first slice is not spent on the few centimetres before the eye.
    depth_slices_place(frame->light_slices, MAX(nearest, farthest / 64), farthest, LIGHT_CELLS);
    for (size_t i = 0; i < scene->light_count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            const float low = bounds[i].min[axis] / frame->size[axis] * LIGHT_CELLS;
            const float high = bounds[i].max[axis] / frame->size[axis] * LIGHT_CELLS;
            const float last = LIGHT_CELLS - 1;
            if (low < LIGHT_CELLS && high >= 0)
                mark_cells(frame, axis, (uint32_t)MAX(low, 0), (uint32_t)MIN(high, last), i);
        }
        mark_cells(frame, 2,
                   depth_slice(bounds[i].nearest == frame->range[0] ? 0 : bounds[i].nearest,
                               frame->light_slices, LIGHT_CELLS),
                   depth_slice(bounds[i].farthest, frame->light_slices, LIGHT_CELLS), i);
    }
}

void lights_fill_frame(const Scene *scene, vec3s eye, FrameData *frame) {
    record_set(frame->to_sun, glms_vec3_negate(scene->sun_direction), 0);
    record_set(frame->sun_color, scene->sun_color, 0);
    record_set(frame->ambient, scene->ambient, 0);
    if (scene->light_count > 0)
        fill_point_lights(scene, eye, frame);
    const ProbeGrid *grid = &scene->probe_grid;
    for (int i = 0; i < 3 && grid->probes; i++) {
        frame->probe_counts[i] = (float)grid->counts[i];
        frame->probe_scale[i] =
            (frame->probe_counts[i] - 1) / (grid->bounds.max.raw[i] - grid->bounds.min.raw[i]);
        frame->probe_offset[i] = (eye.raw[i] - grid->bounds.min.raw[i]) * frame->probe_scale[i];
    }
}
