#include "harness/reference/receiver_sample.h"

static void complete_from_depth(ShadingContext *context, ReceiverSample *receiver) {
    receiver->steps = depth_quad_steps(context);
    receiver->normal = quad_normal(context, &receiver->steps);
    if (ONE_LANE)
        read_neighbours(context, receiver->point, &receiver->neighbours, &receiver->normal);
    receiver->normal =
        v3_add_scaled(receiver->normal, error_shares(&context->errors, TOLERANCE_NORMAL_X), DIRECTION_ERROR);
}

static void complete_from_triangle(const ShadingContext *context, ReceiverSample *receiver) {
    const Fragment *fragment = receiver->fragment;
    const ScreenTriangle *triangle = fragment->triangle;
    receiver->normal = fragment->smooth_normal;
    if (context->model->exact || context->model->clipped) {
        const V3 plane = v3_of(triangle_normal(triangle));
        const V3 along_x =
            pixel_step_on_plane(&context->at.visibility->projection, receiver->point, plane, 0);
        const V3 along_y =
            pixel_step_on_plane(&context->at.visibility->projection, receiver->point, plane, 1);
        receiver->steps = (QuadSteps){{along_x, along_x}, {along_y, along_y}};
        return;
    }
    const QuadSteps weights =
        barycentric_quad_steps(&context->at, &context->errors, triangle, fragment->x, fragment->y);
    for (int i = 0; i < 2; i++) {
        receiver->steps.along_x[i] = triangle_point(triangle, weights.along_x[i]);
        receiver->steps.along_y[i] = triangle_point(triangle, weights.along_y[i]);
    }
    if (deviates(&context->errors))
        receiver->step_error = quad_step_error(&context->errors, triangle, fragment->x, fragment->y);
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
        receiver->cover_point =
            triangle_point(fragment->triangle,
                           triangle_barycentric(fragment->triangle, sample_x(&context->at) + LANE_COLUMNS,
                                                sample_y(&context->at) + LANE_ROWS));
    if (deviates(&context->errors))
        receiver->error = position_error(&context->at, &context->errors, fragment->triangle);
}
