// A window on a scene, until the user closes it.
#pragma once

#include "harness/measure/timing.h"
#include "harness/run/cases.h"

typedef struct ViewerOptions {
    const SceneRequest *scene;
    const Variant *variants; // to go round, from the first
    size_t variant_count;
    const DeviceInfo *device;
    Timer timer;
    Size size;
    bool validate;
    double timeout_seconds; // of one call on the driver, after which the process exits
} ViewerOptions;

bool viewer_run(Arena *arena, const ViewerOptions *options, Error *error);
