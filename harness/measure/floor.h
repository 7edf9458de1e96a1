// The least time that a render pass could take on a device: a model. It counts only what the scene needs, at
// the device's fill, blend, texture and triangle rates, so that a wasteful shader cannot raise it.
#pragma once

#include "harness/measure/rates.h"
#include "harness/reference/picture.h"

typedef struct Floor {
    double milliseconds; // 0 for compute passes; NAN for multisampled ones, whose rates are not measured
    const char *unit;    // "fill", "blend", "texture" or "triangles": what sets most of it
} Floor;

// The floor's unit, if that unit is busy for at least half of the measured time. Else "other".
const char *floor_bound_by(Floor least, double measured_ms);

Floor floor_of(const PipelineSet *pipeline_set, const RenderPass *render_pass, const WorkCounts *counts,
               const Rates *rates);
