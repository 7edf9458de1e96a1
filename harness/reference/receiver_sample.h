// The receiver as a decal sees it: through its triangle, or rebuilt from the depth buffer.
#pragma once

#include "harness/reference/geometry_errors.h"
#include "harness/reference/neighbours.h"

typedef struct ReceiverSample {
    const Fragment *fragment;
    V3 point;
    V3 cover_point;      // what is tested against the box; differs for a multisampled clipped decal
    PositionError error; // set only under a deviation

    // Worked out by receiver_sample_complete, once a box is found to hold the point.
    bool complete;
    V3 normal;
    QuadSteps steps;           // of the point
    NeighbourSteps neighbours; // for corrected mips
    double step_error;
} ReceiverSample;

LANEWISE void receiver_sample_start(ShadingContext *context, const Fragment *fragment,
                                    ReceiverSample *receiver);
LANEWISE void receiver_sample_complete(ShadingContext *context, ReceiverSample *receiver);
