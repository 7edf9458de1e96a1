#include "harness/reference/depth_buffer.h"

DepthTap depth_tap(ShadingContext *context, int32_t dx, int32_t dy) {
    const VisibilityBuffer *visibility = context->at.visibility;
    const int32_t x = MIN(MAX(context->at.x + dx, 0), (int32_t)visibility->drawn_width - 1);
    const int32_t y = MIN(MAX(context->at.y + dy, 0), (int32_t)visibility->drawn_height - 1);
    if (deviates(&context->errors))
        return deviating_tap(context, x, y);
    return (DepthTap){visibility->depths[sample_index(visibility, x, y, context->at.sample)]};
}

V3 depth_point_beside(ShadingContext *context, int32_t dx, int32_t dy) {
    return unproject_point(&context->at.visibility->projection, REAL(sample_x(&context->at) + dx),
                           REAL(sample_y(&context->at) + dy), REAL(depth_tap(context, dx, dy).depth));
}

V3 depth_point(ShadingContext *context) {
    Real depth = {0};
    FOR_ALL_LANES (lane)
        LANE(depth, lane) = depth_tap(context, lane % 2, lane / 2).depth;
    return unproject_point(&context->at.visibility->projection, sample_x(&context->at) + LANE_COLUMNS,
                           sample_y(&context->at) + LANE_ROWS, depth);
}

QuadSteps depth_quad_steps(ShadingContext *context) {
    V3 quad[2][2];
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++)
            quad[row][column] =
                depth_point_beside(context, column - (context->at.x & 1), row - (context->at.y & 1));
    return (QuadSteps){{v3_sub(quad[0][1], quad[0][0]), v3_sub(quad[1][1], quad[1][0])},
                       {v3_sub(quad[1][0], quad[0][0]), v3_sub(quad[1][1], quad[0][1])}};
}

V3 quad_normal(const ShadingContext *context, const QuadSteps *steps) {
    const Mask upper = (context->at.y & 1) + LANE_ROWS == (double)context->other_row;
    const Mask left = (context->at.x & 1) + LANE_COLUMNS == (double)context->other_column;
    return facing_normal(v3_choose(upper, steps->along_x[0], steps->along_x[1]),
                         v3_choose(left, steps->along_y[0], steps->along_y[1]));
}

V3 depth_quad_normal(ShadingContext *context) {
    const QuadSteps steps = depth_quad_steps(context);
    return quad_normal(context, &steps);
}
