#include "harness/run/scene_cache.h"

#include "harness/conformance/verdict.h"
#include "harness/render/fault_edits.h"

#define AUDIT_SIZE ((Size){512, 512})

static void free_scene(SceneCache *cache) {
    reference_cache_free(&cache->references);
    arena_free(&cache->arena);
    *cache = (SceneCache){.spirv_arena = cache->spirv_arena, .spirv = cache->spirv};
}

void scene_cache_free(SceneCache *cache) {
    free_scene(cache);
    arena_free(&cache->spirv_arena);
    *cache = (SceneCache){0};
}

bool scene_cache_load(SceneCache *cache, const SceneRequest *request, const Faults *faults, Error *error) {
    free_scene(cache);
    cache->spirv.entries.arena = &cache->spirv_arena;
    if (!scene_load(&cache->arena, request, &cache->scene, error))
        return false;
    cache->assets = assets_make(&cache->arena, faults_edit_textures(&cache->arena, faults, &cache->scene));
    return true;
}

void scene_cache_set_view(SceneCache *cache, Size size, double seconds) {
    if (cache->references.width == size.width && cache->references.height == size.height &&
        cache->references.seconds == seconds)
        return;
    reference_cache_free(&cache->references);
    cache->references = (ReferenceCache){&cache->scene, size.width, size.height, seconds};
}

static bool choose_dropped_decal(SceneCache *cache, const Variant *variant, const DeviceInfo *device,
                                 View *view, Error *error) {
    Model model = *model_ideal();
    if (variant->technique->model && !model_of_variant(variant, &model, error))
        return false;
    const CachedReference *reference =
        reference_cache_get(&cache->references, &model, samples_of_variant(variant, device));
    view->dropped_decal =
        smallest_visible_decal(reference->visibility, &reference->model, &reference->picture);
    return true;
}

bool scene_cache_task(Arena *arena, SceneCache *cache, const DeviceInfo *device, PipelineRequest request,
                      Task *task, Error *error) {
    request.platform = device->platform;
    request.width = cache->references.width;
    request.height = cache->references.height;
    PipelineSet *pipeline_set = ARENA_NEW(arena, PipelineSet, 1);
    if (!pipeline_set_make(arena, &cache->scene, &request, pipeline_set, error))
        return false;
    faults_edit_pipelines(arena, pipeline_set);
    if (!pipeline_set_compile(arena, pipeline_set, &cache->spirv, error))
        return false;
    if (!cache->bvh && pipeline_set_clips(pipeline_set))
        cache->bvh = bvh_build(&cache->arena, &cache->scene);
    *task = (Task){pipeline_set,
                   {cache->scene.camera, cache->references.seconds, cache->bvh, device->subpixel_bits,
                    NO_DROPPED_DECAL}};
    return !request.faults.on[FAULT_DROP_DECAL] ||
           choose_dropped_decal(cache, request.variant, device, &task->view, error);
}

// An empty scene with a synthetic load, in one render pass and in two: a driver that bins its work can stamp
// the end of a pass rightly and still be wrong about the start of a frame.
bool audit_device(const DeviceInfo *device, Audit *audit, Error *error) {
    static const char *const techniques[] = {"none-forward", "none-deferred"};
    SceneCache cache = {0};
    Variant variants[COUNT_OF(techniques)];
    Task tasks[COUNT_OF(techniques)];
    bool audited = scene_cache_load(&cache, &(SceneRequest){"timer audit", "{}"}, &(Faults){0}, error);
    scene_cache_set_view(&cache, AUDIT_SIZE, 0);
    for (size_t i = 0; i < COUNT_OF(techniques) && audited; i++)
        audited = variant_parse(&cache.arena, techniques[i], &variants[i], error) &&
                  scene_cache_task(&cache.arena, &cache, device,
                                   (PipelineRequest){&variants[i], .synthetic_load = true}, &tasks[i], error);
    audited = audited && worker_audit(&(Job){device, backend_of(device->backend), cache.assets,
                                             .tasks = tasks, .task_count = COUNT_OF(tasks)},
                                      audit, error);
    scene_cache_free(&cache);
    return audited;
}
