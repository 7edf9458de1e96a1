// A loaded scene, with what its batches share.
#pragma once

#include "harness/conformance/reference_cache.h"
#include "harness/run/cases.h"
#include "harness/run/worker.h"

typedef struct SceneCache {
    Snapshot snapshot; // holds the scene's arrays and the assets, for workers to map
    Arena arena;
    Scene scene;
    const Assets *assets;
    const Bvh *bvh; // built by the process that first makes a draw list which needs it
    ReferenceCache references;
    Arena spirv_arena; // outlasts each scene
    SpirvCache spirv;
} SceneCache;

// Frees the scene that it held before; a zeroed one holds nothing.
bool scene_cache_load(SceneCache *cache, const SceneRequest *request, const Faults *faults, Error *error);
// In a worker, from its parent's snapshot.
bool scene_cache_open(SceneCache *cache, int file, Error *error);
void scene_cache_set_view(SceneCache *cache, Size size, double seconds);
void scene_cache_free(SceneCache *cache);

// The request's size and platform are filled in here.
bool scene_cache_task(Arena *arena, SceneCache *cache, const DeviceInfo *device, PipelineRequest request,
                      Task *task, Error *error);
// The pipelines of a whole request, with its faults, compiled.
bool scene_cache_pipelines(Arena *arena, SceneCache *cache, const PipelineRequest *request,
                           PipelineSet *pipeline_set, Error *error);
// Completes the task's view, for a draw list that is to be built in this process.
void scene_cache_add_bvh(SceneCache *cache, Task *task);
// A job that only draws images, and has no time-out yet.
Job scene_cache_job(const SceneCache *cache, const DeviceInfo *device, Task *tasks, size_t count);
