// The cases of a run, in the order in which they are run.
#pragma once

#include "harness/run/devices.h"
#include "scenes/load.h"

enum { MAX_PIXELS = 8192 * 8192 };

#define MIN_COVERAGE 1e-6
#define MAX_COVERAGE 1000.0

typedef struct Size {
    uint32_t width, height; // zero for the default
} Size;

// A scene with its sweep values, at a list of sizes.
typedef struct SceneChoice {
    SceneRequest request;
    Size *sizes;
    size_t size_count;
    SceneSummary summary; // filled in by selection_summarize
} SceneChoice;

typedef struct Selection {
    SceneChoice *scenes;
    size_t scene_count;
    Variant *variants;
    size_t variant_count;
    Devices devices;
    Strings globs;
    uint32_t shard, shard_count; // from 1; 0 for no sharding
    bool with_baselines;
} Selection;

#define NO_BASELINE SIZE_MAX

typedef struct BatchCase {
    const char *name;
    Variant variant;
    size_t baseline; // in its batch
    bool listed;     // else it is a baseline that is timed for others, and gets no rows
} BatchCase;

// What one worker takes: a scene at one size, on one device and backend.
typedef struct Batch {
    const SceneChoice *choice;
    const Device *device;
    Size size;
    BatchCase *cases;
    size_t case_count;
} Batch;

typedef struct Batches {
    Batch *items;
    size_t count;
} Batches;

size_t batch_listed_count(const Batch *batch);

#define HARDWARE_SIZE ((Size){1920, 1080})
#define SOFTWARE_SIZE ((Size){384, 216})

// The first of the three that is not zero.
Size size_or_default(Size asked, Size scenes_own, Size fallback);

// Reads each scene far enough to name its cases.
bool selection_summarize(Arena *arena, Selection *selection, Error *error);
// Fails if there are none.
bool cases_list(Arena *arena, const Selection *selection, Batches *batches, Error *error);
