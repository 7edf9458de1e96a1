// Runs the cases of one scene on one device in a child process, under a watchdog. A crash, hang or lost
// device costs the case that was running; a new process takes the rest.
#pragma once

#include "base/snapshot.h"
#include "harness/measure/geometry.h"
#include "harness/measure/sampling.h"
#include "harness/measure/sensor_log.h"
#include "reports/row.h"

// A timeline's fixed frames, its slowest, and one over garbage.
enum { MAX_TASK_IMAGES = FIXED_CHECKED_FRAMES + 2 };

// What the GPU did. Of a timeline, the counts are the mean frame's.
// Plain data, so that it can cross between processes.
typedef struct TaskResult {
    Status status; // STATUS_PASS means only that it ran: the images are still to be checked
    char note[1024];
    double decals_in_view, decals_drawn;
    double build_ms, cache_bytes;                                                        // as in DrawList
    PassGeometry geometry[MAX_TECHNIQUE_PASSES];                                         // by pass
    uint64_t vs_invocations[MAX_TECHNIQUE_PASSES], fs_invocations[MAX_TECHNIQUE_PASSES]; // by render pass
    size_t round_count;
    double prepare_ms;
    double synthetic_load; // under which it was timed
    bool settled;
    size_t image_count;
    size_t statistic_count;
    // If it played a timeline.
    uint32_t frames;
    uint32_t image_frames[MAX_TASK_IMAGES];
    double upload_bytes;
} TaskResult;

typedef struct Task {
    const PipelineSet *pipeline_set; // the worker makes it again from its request
    View view;
    bool done;
    TaskResult result;
    bool plays_timeline; // and not only the instant of its view; the scene must have one
    Reading *rounds;
    FrameTimes *plays;           // as in Series
    ShaderStatistic *statistics; // if the job times or only builds, and the device has them
    // The checked frame, then the last timed one if it differs. Of a timeline, those of `image_frames`,
    // with the middle frame first.
    Image images[MAX_TASK_IMAGES];
} Task;

typedef struct Job {
    const DeviceInfo *device;
    const Snapshot *scene;   // from scene_snapshot_make
    const SpirvCache *spirv; // so that the worker compiles no GLSL again
    bool validate;
    bool builds_only;             // the pipelines, on a device that has shader statistics
    double timeout_seconds;       // for any one step of a case
    const SamplingRule *sampling; // null to draw images only
    Task *tasks;
    size_t task_count;
    // The caller's own work, done while shaders compile. Nothing is timed until it returns. May be null.
    void (*meanwhile)(void *context);
    void *context;
    SensorLog *sensors; // polled while cases are timed; may be null
} Job;

// Every task is done afterwards, with its rounds and images in `arena`. If the sampling rule is for a process
// after the first, the tasks that have passed so far gain rounds, and keep their images.
bool worker_run(Arena *arena, const Job *job, Error *error);

#define WHOLE_FRAME SIZE_MAX
// The time of a render pass or of the whole frame, in each round.
double *task_times(Arena *arena, const Task *task, size_t render_pass);
