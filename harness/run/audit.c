#include "harness/run/audit.h"

#include "harness/run/scene_cache.h"

#define AUDIT_SIZE ((Size){512, 512})

static bool audit_technique(SceneCache *cache, const DeviceInfo *device, Gpu *gpu, const char *technique,
                            Audit *audit, Error *error) {
    Variant variant;
    Task task;
    if (!variant_parse(&cache->arena, technique, &variant, error) ||
        !scene_cache_task(&cache->arena, cache, device, (PipelineRequest){&variant, .synthetic_load = true},
                          &task, error))
        return false;
    Runner runner = {backend_of(device->backend), NULL, cache->assets, task.pipeline_set, task.view};
    return runner.backend->prepare(gpu, task.pipeline_set, &runner.prepared, error) &&
           timing_audit(&runner, device, audit, error);
}

// An empty scene under a synthetic load, in one render pass and in two: a driver that bins its work can stamp
// the end of a pass rightly and still be wrong about the start of a frame. The process ends with the answer,
// so nothing is freed.
static bool answer(const void *request, void *reply, Error *error) {
    const DeviceInfo *device = request;
    Audit *audit = reply;
    SceneCache cache = {0};
    Gpu *gpu = NULL;
    if (!scene_cache_load(&cache, &(SceneRequest){"timer audit", "{}"}, &(Faults){0}, error) ||
        !backend_of(device->backend)->open(device, cache.assets, false, &gpu, error))
        return false;
    scene_cache_set_view(&cache, AUDIT_SIZE, 0);
    return audit_technique(&cache, device, gpu, "none-forward", audit, error) &&
           (audit->timer == TIMER_CPU || audit_technique(&cache, device, gpu, "none-deferred", audit, error));
}

const Query audit_query = {"audit", sizeof(DeviceInfo), sizeof(Audit), AUDIT_TIMEOUT_SECONDS, answer};

bool audit_device(const DeviceInfo *device, double timeout_seconds, Audit *audit, Error *error) {
    Query query = audit_query;
    query.timeout_seconds = timeout_seconds;
    return query_ask(&query, device, audit, error);
}
