#include "harness/reference/neighbours.h"

// A corrected mip level on tile may be this many times the decal plane's own footprint.
#define PLANE_STEP_LIMIT 2.0

// How badly one side continues to the centre: its step with one tap, its extrapolation with two.
static DepthTap side_miss(ShadingContext *context, int axis, int32_t side) {
    const int32_t reach = (int32_t)context->model->normal_reach;
    const int32_t size =
        (int32_t)(axis == 0 ? context->at.visibility->drawn_width : context->at.visibility->drawn_height);
    const int32_t last = (axis == 0 ? context->at.x : context->at.y) + side * reach;
    // A side that leaves the buffer loses to any that stays in it, or leaves it by less.
    const int32_t overhang = MAX(-last, last - size + 1);
    if (overhang > 0)
        return (DepthTap){4.0 * overhang};
    const int32_t dx = axis == 0 ? side : 0;
    const int32_t dy = side - dx;
    const DepthTap center = depth_tap(context, 0, 0);
    const DepthTap near = depth_tap(context, dx, dy);
    if (reach == 1)
        return (DepthTap){fabs(near.depth - center.depth), near.noise + center.noise};
    const DepthTap far = depth_tap(context, 2 * dx, 2 * dy);
    return (DepthTap){fabs(2 * near.depth - far.depth - center.depth),
                      2 * near.noise + far.noise + center.noise};
}

static V3 tapped_step(ShadingContext *context, const NeighbourSteps *neighbours, int axis) {
    const DepthTap before = side_miss(context, axis, -1);
    const DepthTap after = side_miss(context, axis, 1);
    const double tie = error_share(&context->errors, axis == 0 ? TOLERANCE_SIDE_X : TOLERANCE_SIDE_Y) *
                       (before.noise + after.noise);
    const bool takes_after = after.depth + tie <= before.depth;
    trace_branch(&context->errors, takes_after);
    return neighbours->along[axis][takes_after];
}

void read_neighbours(ShadingContext *context, V3 point, NeighbourSteps *neighbours, V3 *normal) {
    const Model *model = context->model;
    if (model->normal_reach > 0 || (model->corrected_mips && !model->depth_on_tile)) {
        for (int32_t axis = 0; axis < 2; axis++) {
            neighbours->along[axis][0] = v3_sub(point, depth_point_beside(context, axis - 1, -axis));
            neighbours->along[axis][1] = v3_sub(depth_point_beside(context, 1 - axis, axis), point);
        }
    }
    if (model->normal_reach > 0) {
        const V3 along_x = tapped_step(context, neighbours, 0);
        *normal = facing_normal(along_x, tapped_step(context, neighbours, 1));
    }
}

// A near tie may go either way; the other choice then stands second.
static void shorter_first(UV a, UV b, UV choices[2]) {
    const double a_length = hypot(a.u, a.v);
    const double b_length = hypot(b.u, b.v);
    choices[0] = a_length <= b_length ? a : b;
    choices[1] = choices[0];
    if (fabs(a_length - b_length) < 0.01 * a_length)
        choices[1] = a_length <= b_length ? b : a;
}

void neighbours_correct_steps(const ShadingContext *context, const DecalBox *box, V3 point,
                              const NeighbourSteps *neighbours, int axis, UV steps[2]) {
    if (!context->model->depth_on_tile) {
        shorter_first(uv_step(box, neighbours->along[axis][0]), uv_step(box, neighbours->along[axis][1]),
                      steps);
        return;
    }
    const V3 on_plane = pixel_step_on_plane(&context->at.visibility->projection, point, box->axes[1], axis);
    const UV limit = uv_step(box, v3_scale(on_plane, PLANE_STEP_LIMIT));
    const double longest = hypot(limit.u, limit.v);
    // The reference takes its own row or column, as it does for the normal.
    const int own = (axis == 0 ? context->at.y : context->at.x) & 1;
    const UV quad[2] = {steps[own], steps[!own]};
    for (int i = 0; i < 2; i++) {
        const double length = hypot(quad[i].u, quad[i].v);
        const double shrink = length > longest ? longest / length : 1;
        steps[i] = (UV){quad[i].u * shrink, quad[i].v * shrink};
    }
}
