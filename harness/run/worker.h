// Runs the cases of one scene on one device in a child process, under a watchdog. A crash, hang or lost
// device costs the case that was running; a new process takes the rest.
#pragma once

#include "harness/measure/geometry.h"
#include "harness/measure/sampling.h"
#include "reports/row.h"

// What the GPU did. Plain data, so that it can cross between processes.
typedef struct TaskResult {
    Status status; // STATUS_PASS means only that it ran: the images are still to be checked
    char note[1024];
    uint32_t decals_in_view, decals_drawn;
    PassGeometry geometry[MAX_TECHNIQUE_PASSES];                                         // by pass
    uint64_t vs_invocations[MAX_TECHNIQUE_PASSES], fs_invocations[MAX_TECHNIQUE_PASSES]; // by render pass
    size_t round_count;
    uint32_t frames_a_round;
    double prepare_ms;
    bool settled;
    size_t image_count;
} TaskResult;

typedef struct Task {
    const PipelineSet *pipeline_set;
    View view;
    bool done;
    TaskResult result;
    Reading *rounds;
    // The checked frame, then the last timed one if it differs.
    Image images[2];
} Task;

typedef struct Job {
    const DeviceInfo *device;
    const Backend *backend;
    const Assets *assets;
    bool validate;
    double timeout_seconds;       // for any one step of a case
    const SamplingRule *sampling; // null to draw images only
    Task *tasks;
    size_t task_count;
    // The caller's own work, done while shaders compile. Nothing is timed until it returns. May be null.
    void (*meanwhile)(void *context);
    void *context;
} Job;

// Every task is done afterwards, with its rounds and images in `arena`.
bool worker_run(Arena *arena, const Job *job, Error *error);
// Audits the device's timer, in a process of its own. Every task takes ballast, and must pass.
bool worker_audit(const Job *job, Audit *audit, Error *error);
