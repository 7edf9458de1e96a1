#include "harness/render/draws/screen_bounds.h"

#include <cglm/struct.h>

// x and y in clip space, and the depth along the view.
static vec3s projected(const FrameData *frame, vec3s vector) {
    return vec3_of(glms_vec3_dot(vec3_at(frame->clip_x), vector),
                   glms_vec3_dot(vec3_at(frame->clip_y), vector),
                   glms_vec3_dot(vec3_at(frame->forward), vector));
}

static void add_point(const FrameData *frame, vec3s point, ScreenBounds *bounds) {
    const float scale = frame->forward[3] != 0 ? 1 / point.z : 1;
    for (int axis = 0; axis < 2; axis++) {
        const float pixel = (point.raw[axis] * scale + 1) * 0.5F * frame->size[axis];
        bounds->min[axis] = MIN(bounds->min[axis], pixel - 1);
        bounds->max[axis] = MAX(bounds->max[axis], pixel + 1);
    }
}

ScreenBounds screen_bounds(const FrameData *frame, vec3s center, const vec3s half_axes[3]) {
    vec3s corners[8] = {
        glms_vec3_add(projected(frame, center), vec3_of(frame->clip_x[3], frame->clip_y[3], 0))};
    for (int axis = 0; axis < 3; axis++) {
        const vec3s half = projected(frame, half_axes[axis]);
        for (int i = 0; i < 1 << axis; i++) {
            corners[i + (1 << axis)] = glms_vec3_add(corners[i], half);
            corners[i] = glms_vec3_sub(corners[i], half);
        }
    }
    ScreenBounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, INFINITY, 0};
    for (int i = 0; i < 8; i++) {
        bounds.nearest = MIN(bounds.nearest, corners[i].z);
        bounds.farthest = MAX(bounds.farthest, corners[i].z);
    }
    const float near = frame->range[0];
    const bool cut = frame->forward[3] != 0 && bounds.nearest < near;
    bounds.nearest = MAX(bounds.nearest, near);
    bounds.farthest = MAX(bounds.farthest, near);
    // Floats could not place the cut through a box so much larger than the near plane's distance.
    if (cut && bounds.farthest > 1e3F * near)
        return (ScreenBounds){{0, 0}, {frame->size[0], frame->size[1]}, bounds.nearest, bounds.farthest};
    const float plane = cut ? 0.5F * near : -INFINITY;
    for (int i = 0; i < 8; i++) {
        if (corners[i].z < plane)
            continue;
        add_point(frame, corners[i], &bounds);
        for (int axis = 0; axis < 3 && cut; axis++) {
            const vec3s other = corners[i ^ 1 << axis];
            if (other.z < plane)
                add_point(
                    frame,
                    glms_vec3_lerp(corners[i], other, (corners[i].z - plane) / (corners[i].z - other.z)),
                    &bounds);
        }
    }
    return bounds;
}

void depth_slices_place(float slices[4], float nearest, float farthest, uint32_t count) {
    slices[0] = nearest;
    slices[1] = (float)count / (float)(float_bits(MAX(farthest, 1.1F * nearest)) - float_bits(nearest));
}
