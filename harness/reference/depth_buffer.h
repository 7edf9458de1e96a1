// Positions and normals reconstructed from the depth buffer.
#pragma once

#include "harness/reference/depth_errors.h"
#include "harness/reference/fragment.h"

// The position in the depth buffer under the sample, and the normal that quad derivatives give it.
LANEWISE V3 depth_point(ShadingContext *context);
LANEWISE V3 depth_quad_normal(ShadingContext *context);
LANEWISE QuadSteps depth_quad_steps(ShadingContext *context);
LANEWISE V3 quad_normal(const ShadingContext *context, const QuadSteps *steps);

// The depth at an offset from the first lane; past the edge of the buffer, the edge's.
LANEWISE DepthTap depth_tap(ShadingContext *context, int32_t dx, int32_t dy);
LANEWISE V3 depth_point_beside(ShadingContext *context, int32_t dx, int32_t dy);

// With x to the right and y down, this order always faces the eye.
static inline V3 facing_normal(V3 along_x, V3 along_y) {
    return v3_unit(v3_cross(along_y, along_x));
}
