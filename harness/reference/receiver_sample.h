// The receiver as a decal sees it: through its triangle, or rebuilt from the depth buffer.
#pragma once

#include "harness/reference/fragment.h"

typedef struct ReceiverSample {
    const Fragment *fragment;
    V3 point;
    V3 cover_point; // what is tested against the box; differs for a multisampled clipped decal
    // Only under a deviation: how far the point may be off along the view ray, and sideways.
    V3 ray_error;
    double side_error;
    bool on_edge; // of its triangle, within snapping

    // Worked out by receiver_sample_complete, once a box is found to hold the point.
    bool complete;
    V3 normal;
    QuadSteps steps;     // of the point
    V3 neighbours[2][2]; // for corrected mips: the steps to each side, along x and y
    double step_error;
} ReceiverSample;

LANEWISE void receiver_sample_start(ShadingContext *context, const Fragment *fragment,
                                    ReceiverSample *receiver);
LANEWISE void receiver_sample_complete(ShadingContext *context, ReceiverSample *receiver);

// The position in the depth buffer under the sample, and the normal that quad derivatives give it.
LANEWISE V3 depth_point(ShadingContext *context);
LANEWISE V3 depth_quad_normal(ShadingContext *context);

typedef struct DepthTap {
    double depth;
    double noise; // how far it may differ from its neighbours' for no reason
} DepthTap;

// The depth at an offset from the first lane; past the edge of the buffer, the edge's.
LANEWISE DepthTap depth_tap(ShadingContext *context, int32_t dx, int32_t dy);
LANEWISE V3 depth_point_beside(ShadingContext *context, int32_t dx, int32_t dy);

// With x to the right and y down, this order always faces the eye.
static inline V3 facing_normal(V3 along_x, V3 along_y) {
    return v3_unit(v3_cross(along_y, along_x));
}
