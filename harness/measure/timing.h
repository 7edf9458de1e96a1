// One reading of a case's frame and pass times, by either timer.
#pragma once

#include "harness/gpu/backend.h"

typedef enum Timer { TIMER_GPU, TIMER_CPU } Timer;

// A case that is ready on a device. All that follows `view` starts as zero.
typedef struct Runner {
    const Backend *backend;
    GpuCase *prepared;
    const Assets *assets;
    const PipelineSet *pipeline_set;
    View view;
    Arena arena;
    DrawList draw_list;
    DecalCache cache;
} Runner;

// Does the CPU's work for a frame.
bool runner_build(Runner *runner, Error *error);
// The same, and uploads it.
bool runner_load(Runner *runner, Error *error);
// Releases the case and its memory.
void runner_release(Runner *runner);
bool runner_run(const Runner *runner, BurstKind kind, uint32_t frames, BurstResult *result, Error *error);

typedef struct Reading {
    double frame_ms;
    double pass_ms[MAX_TECHNIQUE_PASSES]; // by render pass; NAN if they were not timed
    double submit_ms;                     // the CPU's, for one frame
    bool cpu_bound;
    uint32_t process; // which of those that timed the case, from 0
} Reading;

bool timing_read(const Runner *runner, Timer timer, bool times_passes, uint32_t frames, Reading *reading,
                 Error *error);

// For the CPU's timer: the time of each pass of the loaded frame, alone between fences.
bool timing_fence_passes(const Runner *runner, Reading *reading, Error *error);

// Sets the view's synthetic load so that a frame takes `percent` longer, and loads it.
bool timing_add_synthetic_load(Runner *runner, Timer timer, uint32_t frames, double percent, Error *error);

typedef struct Audit {
    Timer timer;
    double ratio; // of timestamps to the wall clock, at their closest; NAN without timestamps
} Audit;

// Holds timestamps against the wall clock on GPU-bound work. The last pass must take a synthetic load.
bool timing_audit(Runner *runner, const DeviceInfo *device, Audit *audit, Error *error);
// Whether timestamps that gave this share of the wall clock's time can be believed.
bool audit_accepts(double ratio);

// Reorders the values.
double middle_mean(double *values, size_t count);
