#include "harness/reference/receiver_sample.h"

#include "harness/reference/geometry_errors.h"
#include "harness/reference/neighbours.h"

DepthTap depth_tap(ShadingContext *context, int32_t dx, int32_t dy) {
    const VisibilityBuffer *visibility = context->visibility;
    const int32_t x = MIN(MAX(context->x + dx, 0), (int32_t)visibility->drawn_width - 1);
    const int32_t y = MIN(MAX(context->y + dy, 0), (int32_t)visibility->drawn_height - 1);
    return context_deviates(context)
               ? deviating_tap(context, x, y)
               : (DepthTap){visibility->depths[sample_index(visibility, x, y, context->sample)]};
}

V3 depth_point_beside(ShadingContext *context, int32_t dx, int32_t dy) {
    return unproject_point(&context->visibility->projection, REAL(sample_x(context) + dx),
                           REAL(sample_y(context) + dy), REAL(depth_tap(context, dx, dy).depth));
}

V3 depth_point(ShadingContext *context) {
    Real depth = {0};
    FOR_ALL_LANES (lane)
        LANE(depth, lane) = depth_tap(context, lane % 2, lane / 2).depth;
    return unproject_point(&context->visibility->projection, sample_x(context) + LANE_COLUMNS,
                           sample_y(context) + LANE_ROWS, depth);
}

static QuadSteps depth_quad_steps(ShadingContext *context) {
    V3 quad[2][2];
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++)
            quad[row][column] =
                depth_point_beside(context, column - (context->x & 1), row - (context->y & 1));
    return (QuadSteps){{v3_sub(quad[0][1], quad[0][0]), v3_sub(quad[1][1], quad[1][0])},
                       {v3_sub(quad[1][0], quad[0][0]), v3_sub(quad[1][1], quad[0][1])}};
}

static V3 quad_normal(const ShadingContext *context, const QuadSteps *steps) {
    const Mask upper = (context->y & 1) + LANE_ROWS == (double)context->other_row;
    const Mask left = (context->x & 1) + LANE_COLUMNS == (double)context->other_column;
    return facing_normal(v3_choose(upper, steps->along_x[0], steps->along_x[1]),
                         v3_choose(left, steps->along_y[0], steps->along_y[1]));
}

V3 depth_quad_normal(ShadingContext *context) {
    const QuadSteps steps = depth_quad_steps(context);
    return quad_normal(context, &steps);
}

static void complete_from_depth(ShadingContext *context, ReceiverSample *receiver) {
    receiver->steps = depth_quad_steps(context);
    receiver->normal = quad_normal(context, &receiver->steps);
    if (ONE_LANE)
        neighbours_complete(context, receiver);
    receiver->normal =
        v3_add_scaled(receiver->normal, error_shares(context, TOLERANCE_NORMAL_X), DIRECTION_ERROR);
}

static void complete_from_triangle(const ShadingContext *context, ReceiverSample *receiver) {
    const Fragment *fragment = receiver->fragment;
    const ScreenTriangle *triangle = fragment->triangle;
    receiver->normal = fragment->smooth_normal;
    if (context->model->exact || context->model->clipped) {
        const V3 plane = v3_of(triangle_normal(triangle));
        const V3 along_x = pixel_step_on_plane(&context->visibility->projection, receiver->point, plane, 0);
        const V3 along_y = pixel_step_on_plane(&context->visibility->projection, receiver->point, plane, 1);
        receiver->steps = (QuadSteps){{along_x, along_x}, {along_y, along_y}};
        return;
    }
    const QuadSteps weights = barycentric_quad_steps(context, triangle, fragment->x, fragment->y);
    for (int i = 0; i < 2; i++) {
        receiver->steps.along_x[i] = triangle_point(triangle, weights.along_x[i]);
        receiver->steps.along_y[i] = triangle_point(triangle, weights.along_y[i]);
    }
    if (context_deviates(context))
        receiver->step_error = quad_step_error(context, triangle, fragment->x, fragment->y);
}

void receiver_sample_complete(ShadingContext *context, ReceiverSample *receiver) {
    if (receiver->complete)
        return;
    receiver->complete = true;
    if (context->model->boxes)
        complete_from_depth(context, receiver);
    else
        complete_from_triangle(context, receiver);
}

void receiver_sample_start(ShadingContext *context, const Fragment *fragment, ReceiverSample *receiver) {
    receiver->fragment = fragment;
    receiver->complete = false;
    receiver->step_error = 0;
    receiver->point = context->model->boxes ? depth_point(context) : fragment->point;
    receiver->cover_point = receiver->point;
    if (context->model->clipped)
        receiver->cover_point = triangle_point(
            fragment->triangle, triangle_barycentric(fragment->triangle, sample_x(context) + LANE_COLUMNS,
                                                     sample_y(context) + LANE_ROWS));
    if (context_deviates(context))
        receiver_sample_add_errors(context, receiver);
}
