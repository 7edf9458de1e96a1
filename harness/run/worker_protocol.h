// What a worker and its parent say to each other. Nothing here holds a pointer that the other side may
// follow.
#pragma once

#include "harness/run/worker.h"

#define WORKER_ROLE "draw"

// To the worker: this, the SPIR-V cache, and a TaskOrder for each task that is not done.
typedef struct JobOrder {
    DeviceInfo device;
    bool validate;
    bool timed;
    SamplingRule sampling;
    size_t spirv_length;
    size_t task_count;
    bool builds_only;
} JobOrder;

// Followed by the text that gives the variant.
typedef struct TaskOrder {
    uint32_t task;           // in the parent's job
    PipelineRequest request; // with no variant
    uint64_t revision;       // that the worker's own pipelines must have
    View view;               // with no BVH
    double earlier_ms;       // as in Series
    size_t variant_length;
    bool plays_timeline;
} TaskOrder;

typedef enum MessageKind {
    MESSAGE_STARTING, // a step of the task
    MESSAGE_TIMING,   // the same, for a step that keeps the device busy
    MESSAGE_DONE,     // followed by its TaskResult, rounds, plays, statistics and images
} MessageKind;

// To the parent.
typedef struct Message {
    MessageKind kind;
    uint32_t task;
} Message;
