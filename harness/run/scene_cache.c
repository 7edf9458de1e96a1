#include "harness/run/scene_cache.h"

#include "harness/conformance/verdict.h"
#include "harness/render/draws/fault_edits.h"
#include "harness/run/scene_snapshot.h"
#include "scenes/motion/instant.h"

static void free_scene(SceneCache *cache) {
    reference_cache_free(&cache->references);
    arena_free(&cache->arena);
    snapshot_close(&cache->snapshot);
    *cache = (SceneCache){.spirv_arena = cache->spirv_arena, .spirv = cache->spirv};
}

void scene_cache_free(SceneCache *cache) {
    free_scene(cache);
    arena_free(&cache->spirv_arena);
    *cache = (SceneCache){0};
}

static void use_snapshot(SceneCache *cache) {
    const SharedScene *shared = cache->snapshot.root;
    cache->scene = *shared->scene;
    cache->assets = shared->assets;
}

bool scene_cache_open(SceneCache *cache, int file, Error *error) {
    if (!snapshot_open(file, &cache->snapshot, error))
        return false;
    use_snapshot(cache);
    return true;
}

bool scene_cache_load(SceneCache *cache, const SceneRequest *request, const Faults *faults, Error *error) {
    free_scene(cache);
    cache->spirv.entries.arena = &cache->spirv_arena;
    Arena *arena = &cache->arena;
    Scene *scene = ARENA_NEW(arena, Scene, 1);
    if (!scene_load(arena, request, scene, error))
        return false;
    const Assets *assets = assets_make(arena, faults_edit_textures(arena, faults, scene));
    if (!scene_snapshot_make(arena, (SharedScene){scene, assets}, &cache->snapshot, error))
        return FAIL_IN(error, "%s", request->source);
    use_snapshot(cache);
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
    const uint32_t decal =
        smallest_visible_decal(reference->visibility, &reference->model, &reference->picture);
    view->dropped_decal =
        decal == NO_DECAL ? NO_DROPPED_DECAL : decal_lasting_index(reference->visibility->scene, decal);
    return true;
}

static const Scene *without_decals(Arena *arena, const Scene *scene, DecalPlaces places) {
    if (places.first >= places.end)
        return scene;
    Scene *fewer = arena_copy(arena, scene, 1, sizeof *scene);
    fewer->decals = NULL;
    fewer->decal_count = 0;
    for (const Decal *decal = scene->decals; decal < scene->decals + scene->decal_count; decal++)
        if (decal->place < places.first || decal->place >= places.end)
            ARENA_PUSH(arena, fewer->decals, fewer->decal_count, *decal);
    fewer->motion.spans = life_spans_make(arena, fewer);
    return fewer;
}

bool scene_cache_pipelines(Arena *arena, SceneCache *cache, const PipelineRequest *request,
                           PipelineSet *pipeline_set, Error *error) {
    if (!pipeline_set_make(arena, without_decals(arena, &cache->scene, request->left_out), request,
                           pipeline_set, error))
        return false;
    faults_edit_pipelines(arena, pipeline_set);
    return pipeline_set_compile(arena, pipeline_set, &cache->spirv, error);
}

bool scene_cache_task(Arena *arena, SceneCache *cache, const DeviceInfo *device, PipelineRequest request,
                      Task *task, Error *error) {
    request.platform = device->platform;
    request.width = cache->references.width;
    request.height = cache->references.height;
    PipelineSet *pipeline_set = ARENA_NEW(arena, PipelineSet, 1);
    if (!scene_cache_pipelines(arena, cache, &request, pipeline_set, error))
        return false;
    *task = (Task){pipeline_set,
                   {scene_camera_at(&cache->scene, cache->references.seconds), cache->references.seconds,
                    NULL, device->subpixel_bits, NO_DROPPED_DECAL}};
    return !request.faults.on[FAULT_DROP_DECAL] ||
           choose_dropped_decal(cache, request.variant, device, &task->view, error);
}

void scene_cache_add_bvh(SceneCache *cache, Task *task) {
    if (!cache->bvh && pipeline_set_clips(task->pipeline_set))
        cache->bvh = bvh_build(&cache->arena, &cache->scene);
    task->view.bvh = cache->bvh;
}

Job scene_cache_job(const SceneCache *cache, const DeviceInfo *device, Task *tasks, size_t count) {
    return (Job){device, &cache->snapshot, &cache->spirv, .tasks = tasks, .task_count = count};
}
