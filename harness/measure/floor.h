// The least time that a render pass could take on a device: a model. It counts only what the scene needs, at
// the device's fill, blend and triangle rates, so that a wasteful shader cannot raise it.
#pragma once

#include "harness/measure/rates.h"
#include "harness/reference/picture.h"

typedef struct Floor {
    double milliseconds; // NAN for multisampled passes, whose rates are not measured
    const char *unit;    // "fill", "blend" or "triangles": what sets most of it
} Floor;

Floor floor_of(const PipelineSet *pipeline_set, const RenderPass *render_pass, const WorkCounts *counts,
               const Rates *rates);
