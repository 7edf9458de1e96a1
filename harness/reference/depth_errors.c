#include "harness/reference/depth_errors.h"

#include "harness/reference/geometry_errors.h"

static uint32_t triangle_at(const ShadingContext *context, int32_t dx, int32_t dy, size_t index) {
    if (dx == 0 && dy == 0)
        return context->triangle->id;
    for (size_t i = 0; i < context->override_count; i++)
        if (context->overrides[i].dx == dx && context->overrides[i].dy == dy)
            return context->overrides[i].triangle_id;
    return context->at.visibility->triangles[index];
}

DepthTap deviating_tap(ShadingContext *context, int32_t x, int32_t y) {
    const VisibilityBuffer *visibility = context->at.visibility;
    const size_t index = sample_index(visibility, x, y, context->at.sample);
    const uint32_t triangle_id = triangle_at(context, x - context->at.x, y - context->at.y, index);
    if (triangle_id == NO_TRIANGLE)
        return (DepthTap){0};
    const ScreenTriangle triangle =
        triangle_id == context->triangle->id
            ? *context->triangle
            : triangle_make(visibility->scene, &visibility->projection, triangle_id);
    const double depth = plane_at(triangle.depth, sample_x(&context->at) + (x - context->at.x),
                                  sample_y(&context->at) + (y - context->at.y));
    const double noise = depth_noise(&context->at, &context->errors, &triangle, depth);
    // Alternating signs are the worst case for a difference between neighbours.
    const double step = error_share(&context->errors, TOLERANCE_DEPTH_STEP_X) * (x & 1 ? 1 : -1) +
                        error_share(&context->errors, TOLERANCE_DEPTH_STEP_Y) * (y & 1 ? 1 : -1);
    const double share = error_share(&context->errors, TOLERANCE_DEPTH);
    const double offset =
        share != 0 ? share * depth_error(&context->at, &context->errors, &triangle, depth) : 0;
    return (DepthTap){clamp(depth + offset + step * noise, 0, 1), noise};
}
