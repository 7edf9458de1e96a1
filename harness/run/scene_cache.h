// A loaded scene, with what its batches share.
#pragma once

#include "harness/conformance/reference_cache.h"
#include "harness/run/cases.h"
#include "harness/run/worker.h"

typedef struct SceneCache {
    Arena arena;
    Scene scene;
    const Assets *assets;
    const Bvh *bvh; // built when a technique first needs it
    ReferenceCache references;
    Arena spirv_arena; // outlasts each scene
    SpirvCache spirv;
} SceneCache;

// Frees the scene that it held before; a zeroed one holds nothing.
bool scene_cache_load(SceneCache *cache, const SceneRequest *request, const Faults *faults, Error *error);
void scene_cache_set_view(SceneCache *cache, Size size, double seconds);
void scene_cache_free(SceneCache *cache);

// The request's size and platform are filled in here.
bool scene_cache_task(Arena *arena, SceneCache *cache, const DeviceInfo *device, PipelineRequest request,
                      Task *task, Error *error);

// Which timer a device deserves.
bool audit_device(const DeviceInfo *device, Audit *audit, Error *error);
