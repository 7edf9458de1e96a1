#include "harness/reference/geometry_errors.h"

#include <float.h>

// In pixels.
#define WIDEST_SLIVER 0.25

double snap_tolerance(const ShadingContext *context, const ScreenTriangle *triangle) {
    const Projection *projection = &context->visibility->projection;
    const double depth = clamp(plane_at(triangle->depth, sample_x(context), sample_y(context)), 0, 1);
    const double pixel =
        pixel_width_at(projection, unproject_point(projection, context->x, context->y, depth));
    return subpixel_step(context) + FLOAT_ERROR / 4 * triangle_extent(triangle) / pixel;
}

// Snapping moves a corner and the opposite edge, so the width between them changes by up to two steps.
double quad_step_error(const ShadingContext *context, const ScreenTriangle *triangle, Real x, Real y) {
    return 2 * subpixel_step(context) / triangle_thickness(triangle, x, y);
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
UV deviating_uv(ShadingContext *context, const ScreenTriangle *triangle, UV uv) {
    const VisibilityBuffer *visibility = context->visibility;
    const Rectangle bounds = visibility->triangle_bounds[triangle->id];
    const bool cut = bounds.left == 0 || bounds.top == 0 ||
                     bounds.right == (int32_t)visibility->drawn_width ||
                     bounds.bottom == (int32_t)visibility->drawn_height;
    const double width =
        cut ? fmax(triangle_inset(triangle, sample_x(context), sample_y(context)), subpixel_step(context))
            : INFINITY;
    if (width > WIDEST_SLIVER)
        return uv;
    const double length = MAX(bounds.right - bounds.left, bounds.bottom - bounds.top);
    const double error =
        FLT_EPSILON / 2.0 * length / width * relative_w_range(&visibility->projection, triangle);
    return (UV){uv.u * (1 + error_share(context, TOLERANCE_CUT_U) * error),
                uv.v * (1 + error_share(context, TOLERANCE_CUT_V) * error)};
}

static double depth_slope(const ScreenTriangle *triangle) {
    return fabs(triangle->depth.x) + fabs(triangle->depth.y);
}

// In perspective, depth is a difference of two terms, and errs in proportion to their sum.
static double depth_magnitude(const Projection *projection, double depth) {
    return projection->perspective ? depth + projection->near / (projection->far - projection->near) : 1;
}

// The part that can differ between neighbouring pixels of one triangle, which a device may have cut up.
static double depth_noise(const ShadingContext *context, const ScreenTriangle *triangle, double depth) {
    return subpixel_step(context) * depth_slope(triangle) +
           FLOAT_ERROR / 4 * depth_magnitude(&context->visibility->projection, depth);
}

double depth_error(const ShadingContext *context, const ScreenTriangle *triangle, double depth) {
    const Projection *projection = &context->visibility->projection;
    const double scale = projection->perspective
                             ? fabs(v3_dot(triangle_normal(triangle), triangle->corners[0]))
                             : projection->far - projection->near;
    return subpixel_step(context) * depth_slope(triangle) +
           FLOAT_ERROR * depth_magnitude(projection, depth) * (1 + triangle_extent(triangle) / scale);
}

static uint32_t triangle_at(const ShadingContext *context, int32_t dx, int32_t dy, size_t index) {
    if (dx == 0 && dy == 0)
        return context->triangle->id;
    for (size_t i = 0; i < context->override_count; i++)
        if (context->overrides[i].dx == dx && context->overrides[i].dy == dy)
            return context->overrides[i].triangle_id;
    return context->visibility->triangles[index];
}

DepthTap deviating_tap(ShadingContext *context, int32_t x, int32_t y) {
    const VisibilityBuffer *visibility = context->visibility;
    const size_t index = sample_index(visibility, x, y, context->sample);
    const uint32_t triangle_id = triangle_at(context, x - context->x, y - context->y, index);
    if (triangle_id == NO_TRIANGLE)
        return (DepthTap){0};
    const ScreenTriangle triangle =
        triangle_id == context->triangle->id
            ? *context->triangle
            : triangle_make(visibility->scene, &visibility->projection, triangle_id);
    const double depth =
        plane_at(triangle.depth, sample_x(context) + (x - context->x), sample_y(context) + (y - context->y));
    const double noise = depth_noise(context, &triangle, depth);
    // Alternating signs are the worst case for a difference between neighbours.
    const double step = error_share(context, TOLERANCE_DEPTH_STEP_X) * (x & 1 ? 1 : -1) +
                        error_share(context, TOLERANCE_DEPTH_STEP_Y) * (y & 1 ? 1 : -1);
    const double share = error_share(context, TOLERANCE_DEPTH);
    const double offset = share != 0 ? share * depth_error(context, &triangle, depth) : 0;
    return (DepthTap){clamp(depth + offset + step * noise, 0, 1), noise};
}

void receiver_sample_add_errors(const ShadingContext *context, ReceiverSample *receiver) {
    const Projection *projection = &context->visibility->projection;
    const ScreenTriangle *triangle = receiver->fragment->triangle;
    const double x = sample_x(context);
    const double y = sample_y(context);
    const double depth = clamp(plane_at(triangle->depth, x, y), 0, 1);
    const V3 exact = unproject_point(projection, x, y, depth);
    receiver->ray_error = v3_sub(
        unproject_point(projection, x, y, fmax(depth - depth_error(context, triangle, depth), 0)), exact);
    receiver->side_error =
        subpixel_step(context) * pixel_width_at(projection, exact) * sqrt(2) + FLOAT_ERROR * v3_length(exact);
    receiver->on_edge = triangle_inset(triangle, x, y) <= snap_tolerance(context, triangle);
}

uint32_t deviating_coverage(ShadingContext *context, uint32_t decal, const ReceiverSample *receiver) {
    const DecalBox *box = &context->visibility->decal_boxes[decal];
    const V3 offset = v3_sub(receiver->cover_point, box->center);
    const double side_error = receiver->side_error + FLOAT_ERROR * box->distance;
    bool on_face = false;
    for (int i = 0; i < 3; i++) {
        const V3 row = box->box_from_world[i];
        const double inset = 0.5 - fabs(v3_dot(row, offset));
        const double error = fabs(v3_dot(row, receiver->ray_error)) +
                             fabs(v3_dot(row, box->axes[i])) * side_error + FLOAT_ERROR;
        if (inset < -error ||
            (inset < error && inset + decal_error_share(context, TOLERANCE_BOX, decal) * error < 0))
            return 0;
        on_face |= inset < error;
    }
    if (context->model->clipped && (on_face || receiver->on_edge))
        return (uint32_t)lrint(1 + decal_error_share(context, TOLERANCE_SEAM, decal));
    return 1;
}
