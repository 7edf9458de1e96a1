// One batch, from its pipelines to its rows: draws and times its cases in workers, and judges their images.
#pragma once

#include "harness/measure/sensor_log.h"
#include "harness/run/case_result.h"
#include "harness/run/scene_cache.h"

typedef struct BatchRun {
    Record *record;
    SceneCache *cache; // with the batch's scene and size
    const Batch *batch;
    Timer timer;
    const Rates *rates;     // null if there are to be no floors
    const Sensors *sensors; // null if the device has none
} BatchRun;

// A case that --expect skips is done already.
bool batch_make_task(Arena *arena, const BatchRun *run, const BatchCase *which, Task *task, Error *error);
// Adds the listed cases to the record. `results` gets one for each of the batch's cases, in `arena`.
bool batch_run(Arena *arena, const BatchRun *run, const CaseResult **results, Error *error);
