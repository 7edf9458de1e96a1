#include "harness/reference/geometry_errors.h"

#include <float.h>

// In pixels.
#define WIDEST_SLIVER 0.25

double snap_tolerance(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle) {
    const Projection *projection = &at->visibility->projection;
    const double depth = clamp(plane_at(triangle->depth, sample_x(at), sample_y(at)), 0, 1);
    const double pixel = pixel_width_at(projection, unproject_point(projection, at->x, at->y, depth));
    return subpixel_step(errors) + FLOAT_ERROR / 4 * triangle_extent(triangle) / pixel;
}

// Snapping moves a corner and the opposite edge, so the width between them changes by up to two steps.
double quad_step_error(const DeviceErrors *errors, const ScreenTriangle *triangle, Real x, Real y) {
    return 2 * subpixel_step(errors) / triangle_thickness(triangle, x, y);
}

// How much 1 / w changes over the triangle, as a share of its largest.
static double relative_w_range(const Projection *projection, const ScreenTriangle *triangle) {
    double nearest = INFINITY;
    double farthest = 0;
    for (int i = 0; i < 3; i++) {
        const double w = fmax(project_point(projection, triangle->corners[i]).w, 0);
        nearest = fmin(nearest, w);
        farthest = fmax(farthest, w);
    }
    return 1 - nearest / farthest;
}

// Cutting a triangle at the screen's edge can leave a sliver along one of its own edges, just wide enough for
// the sample. The terms of a sliver's gradients cancel, which multiplies a float's rounding by its length
// over its width.
UV deviating_uv(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle, UV uv) {
    const VisibilityBuffer *visibility = at->visibility;
    const Rectangle bounds = visibility->triangle_bounds[triangle->id];
    const bool cut = bounds.left == 0 || bounds.top == 0 ||
                     bounds.right == (int32_t)visibility->drawn_width ||
                     bounds.bottom == (int32_t)visibility->drawn_height;
    const double width =
        cut ? fmax(triangle_inset(triangle, sample_x(at), sample_y(at)), subpixel_step(errors)) : INFINITY;
    if (width > WIDEST_SLIVER)
        return uv;
    const double length = MAX(bounds.right - bounds.left, bounds.bottom - bounds.top);
    const double error =
        FLT_EPSILON / 2.0 * length / width * relative_w_range(&visibility->projection, triangle);
    return (UV){uv.u * (1 + error_share(errors, TOLERANCE_CUT_U) * error),
                uv.v * (1 + error_share(errors, TOLERANCE_CUT_V) * error)};
}

static double depth_slope(const ScreenTriangle *triangle) {
    return fabs(triangle->depth.x) + fabs(triangle->depth.y);
}

// In perspective, depth is a difference of two terms, and errs in proportion to their sum.
static double depth_magnitude(const Projection *projection, double depth) {
    return projection->perspective ? depth + projection->near / (projection->far - projection->near) : 1;
}

double depth_noise(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle,
                   double depth) {
    return subpixel_step(errors) * depth_slope(triangle) +
           FLOAT_ERROR / 4 * depth_magnitude(&at->visibility->projection, depth);
}

double depth_error(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle,
                   double depth) {
    const Projection *projection = &at->visibility->projection;
    const double scale = projection->perspective
                             ? fabs(v3_dot(triangle_normal(triangle), triangle->corners[0]))
                             : projection->far - projection->near;
    return subpixel_step(errors) * depth_slope(triangle) +
           FLOAT_ERROR * depth_magnitude(projection, depth) * (1 + triangle_extent(triangle) / scale);
}

PositionError position_error(const SampleLocation *at, const DeviceErrors *errors,
                             const ScreenTriangle *triangle) {
    const Projection *projection = &at->visibility->projection;
    const double x = sample_x(at);
    const double y = sample_y(at);
    const double depth = clamp(plane_at(triangle->depth, x, y), 0, 1);
    const V3 exact = unproject_point(projection, x, y, depth);
    const double error = depth_error(at, errors, triangle, depth);
    return (PositionError){
        .along_ray = v3_sub(unproject_point(projection, x, y, fmax(depth - error, 0)), exact),
        .sideways = subpixel_step(errors) * pixel_width_at(projection, exact) * sqrt(2) +
                    FLOAT_ERROR * v3_length(exact),
        .on_edge = triangle_inset(triangle, x, y) <= snap_tolerance(at, errors, triangle) ||
                   depth + DEPTH_BIAS_REACH * error > 1};
}

uint32_t deviating_coverage(DeviceErrors *errors, const DecalBox *box, uint32_t decal, V3 point,
                            const PositionError *position, bool clipped) {
    const V3 p = to_box(box, point);
    const double side_error = position->sideways + FLOAT_ERROR * box->distance;
    bool on_face = false;
    for (int i = 0; i < 3; i++) {
        const V3 row = box->box_from_world[i];
        const double inset = 0.5 - fabs(v3_channel(p, i));
        const double error =
            fabs(v3_dot(row, position->along_ray)) + v3_length(row) * side_error + FLOAT_ERROR;
        if (inset < -error ||
            (inset < error && inset + decal_error_share(errors, TOLERANCE_BOX, decal) * error < 0))
            return 0;
        on_face |= inset < error;
    }
    if (clipped && (on_face || position->on_edge))
        return (uint32_t)lrint(1 + decal_error_share(errors, TOLERANCE_SEAM, decal));
    return 1;
}
