// The reference's camera. Points are relative to the eye, screen positions are in pixels from the top left
// corner, and depth runs from 1 at the near plane to 0 at the far one, linearly on screen.
#pragma once

#include "harness/reference/vector.h"

typedef struct Projection {
    Uniform3 eye, right, down, forward;
    bool perspective;
    double near, far;
    double pixel_size; // in metres, at a distance of 1 in perspective
    double center_x, center_y;
} Projection;

// Homogeneous: the screen position is (x / w, y / w), and the depth z / w.
typedef struct ClipPosition {
    double x, y, z, w;
} ClipPosition;

Projection projection_make(const Camera *camera, uint32_t width, uint32_t height);
ClipPosition project_point(const Projection *projection, Uniform3 point);

static inline V3 unproject_point(const Projection *projection, Real x, Real y, Real depth) {
    const V3 sideways =
        v3_add_scaled(v3_scale(v3_of(projection->right), (x - projection->center_x) * projection->pixel_size),
                      v3_of(projection->down), (y - projection->center_y) * projection->pixel_size);
    const Real span = depth * (projection->far - projection->near);
    if (!projection->perspective)
        return v3_add_scaled(sideways, v3_of(projection->forward), projection->far - span);
    return v3_scale(v3_add(sideways, v3_of(projection->forward)),
                    projection->near * projection->far / (projection->near + span));
}

// Not normalised.
static inline V3 toward_eye(const Projection *projection, V3 point) {
    return v3_scale(projection->perspective ? point : v3_of(projection->forward), -1);
}

// The width of a pixel at a point.
static inline Real pixel_width_at(const Projection *projection, V3 point) {
    return projection->pixel_size *
           (projection->perspective ? v3_dot(point, v3_of(projection->forward)) : REAL(1));
}

// How a point moves over a plane through it, for one pixel along the screen's x (axis 0) or y.
static inline V3 pixel_step_on_plane(const Projection *projection, V3 point, V3 normal, int axis) {
    const V3 sideways =
        v3_scale(v3_of(axis == 0 ? projection->right : projection->down), pixel_width_at(projection, point));
    const V3 ray = v3_unit(toward_eye(projection, point));
    const Real facing = v3_dot(normal, ray);
    // A plane seen edge-on has no finite step.
    const Real bounded = CHOOSE(facing < 0, at_most(facing, -1e-4), at_least(facing, 1e-4));
    return v3_add_scaled(sideways, ray, -v3_dot(normal, sideways) / bounded);
}
