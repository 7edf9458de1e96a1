#include "scenes/load.h"

#include "scenes/aim.h"
#include "scenes/content_hash.h"
#include "scenes/coverage.h"
#include "scenes/file/read.h"
#include "scenes/geometry/subdivide.h"
#include "scenes/hash.h"
#include "scenes/light/lightmaps.h"
#include "scenes/motion/instant.h"
#include "scenes/motion/parents.h"
#include "scenes/scatter.h"
#include "scenes/spread_lights.h"
#include "scenes/viewpoint.h"

#include <stdlib.h>
#include <string.h>

// Raise it whenever the same files give another scene, so that old results are not compared with new ones.
enum { GENERATOR_VERSION = 1 };

typedef struct Loader {
    const SceneRequest *request;
    SceneSource source;
    Assets assets;
    Layout layout;
    const Bvh *bvh; // null until a step needs it
    Progress progress;
    bool corrected;
} Loader;

bool scene_summarize(Arena *arena, const SceneRequest *request, SceneSummary *summary, Error *error) {
    Arena scratch = {0};
    SceneSource source;
    const bool read = scene_source_read(&scratch, request, &source, error);
    if (read)
        *summary = (SceneSummary){string_format(arena, "%s", source.scene.name),
                                  source.decal_count + scatter_total(&source.scatter),
                                  source.scene.width,
                                  source.scene.height,
                                  (uint32_t)source.decal_count,
                                  source.scatter.count};
    arena_free(&scratch);
    return read;
}

const char *scene_builtin_description(Arena *arena, const char *name) {
    SceneSource source;
    Error error;
    return scene_source_read(arena, &(SceneRequest){.source = name}, &source, &error) ? source.description
                                                                                      : "";
}

static const Bvh *need_bvh(Loader *loader) {
    if (loader->bvh)
        return loader->bvh;
    progress_report(&loader->progress, "indexing %zu triangles", loader->assets.scene->triangle_count);
    loader->bvh = bvh_build(loader->assets.scratch, loader->assets.scene);
    return loader->bvh;
}

static Camera resolve_camera(Loader *loader, const CameraSource *camera) {
    if (camera->given)
        return camera->camera;
    const Scene *scene = loader->assets.scene;
    if (!loader->layout.has_models)
        return camera_frame(scene, glms_vec3_negate(DEFAULT_CAMERA.position));
    CameraSource *own = &loader->layout.camera;
    if (own->given && viewpoint_sees_anything(scene, need_bvh(loader), &own->camera))
        return own->camera;
    if (own->given)
        log_warning("%s: the model's own camera sees nothing, so one is chosen", loader->request->source);
    const Viewpoint chosen = viewpoint_choose(scene, need_bvh(loader));
    if (own->given || chosen.passed_over_inside)
        assets_mark_corrected(&loader->assets);
    *own = (CameraSource){true, chosen.camera};
    return chosen.camera;
}

// Appends the scattered decals to the source's.
static bool add_scattered(Loader *loader, Error *error) {
    SceneSource *source = &loader->source;
    const ScatterSource *scatter = &source->scatter;
    const size_t total = scatter_total(scatter);
    if (total == 0)
        return true;
    const Scene *scene = loader->assets.scene;
    const Camera camera = scatter->has_own_camera ? resolve_camera(loader, &scatter->camera) : scene->camera;
    const SceneView view = view_make(scene, need_bvh(loader), &camera);
    progress_report(&loader->progress, "scattering %zu decals", total);
    source->decals = arena_reserve(loader->assets.scratch, source->decals, source->decal_count + total,
                                   sizeof *source->decals);
    DecalSource *decals = source->decals + source->decal_count;
    source->decal_count += total;
    const Channel *path = (scatter->has_own_camera ? &scatter->camera : &source->camera)->path;
    if (!scatter_decals(&view, path, scatter, decals, error))
        return FAIL_IN(error, "scatter");
    const SceneView seen = view_make(scene, loader->bvh, &scene->camera);
    return !(loader->request->coverage > 0) || scatter->count == 0 ||
           coverage_fit(&seen, loader->request->coverage, decals, scatter->count, error);
}

static bool aim_decals(Loader *loader, Error *error) {
    SceneSource *source = &loader->source;
    const Scene *scene = loader->assets.scene;
    const Channel *path = (source->has_aim_camera ? &source->aim_camera : &source->camera)->path;
    SceneView view = {0};
    for (size_t i = 0; i < source->decal_count; i++) {
        DecalSource *decal = &source->decals[i];
        if (decal->aim.kind == AIM_NONE)
            continue;
        if (!view.scene) {
            const Camera camera =
                source->has_aim_camera ? resolve_camera(loader, &source->aim_camera) : scene->camera;
            view = scene->width > 0
                       ? view_make_sized(scene, need_bvh(loader), &camera, scene->width, scene->height)
                       : view_make(scene, need_bvh(loader), &camera);
        }
        Arena scratch = {0};
        const bool aimed = decal_aim(view_at(&scratch, &view, path, decal->decal.life.spawn), &decal->aim,
                                     &decal->decal, error);
        arena_free(&scratch);
        if (!aimed)
            return decal_locate(source, i, error);
    }
    return true;
}

static bool open_decal_textures(const Assets *assets, AtlasCache *atlases, DecalSource *source,
                                Error *error) {
    const float *region = source->region;
    const bool whole = region[0] == 0 && region[1] == 0 && region[2] == 1 && region[3] == 1;
    const struct {
        const char *path;
        TextureUse use;
        int32_t *index;
    } maps[] = {{source->texture, TEXTURE_DECAL_COLOR, &source->decal.texture},
                {source->normal_map, TEXTURE_DECAL_NORMAL, &source->decal.normal_map},
                {source->material_map, TEXTURE_DECAL_MATERIAL, &source->decal.material_map}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const TextureRequest request = {
            maps[i].path, .use = maps[i].use,
            .sampler = {.magnifies_nearest = source->nearest, .minifies_nearest = source->nearest},
            .region = whole ? NULL : region, .atlases = atlases};
        if (!assets_texture(assets, request, maps[i].index, error))
            return false;
    }
    return true;
}

// Scattered decals copy the indices from their kinds.
static bool open_all_decal_textures(Loader *loader, Error *error) {
    const SceneSource *source = &loader->source;
    AtlasCache atlases = {0};
    bool opened = true;
    for (size_t i = 0; i < source->decal_count && opened; i++)
        opened = open_decal_textures(&loader->assets, &atlases, &source->decals[i], error) ||
                 decal_locate(source, i, error);
    for (size_t i = 0; i < source->scatter.kind_count && scatter_total(&source->scatter) > 0 && opened; i++)
        opened = open_decal_textures(&loader->assets, &atlases, &source->scatter.kinds[i].look, error) ||
                 FAIL_IN(error, "scatter.textures[%zu]", i);
    arena_free(&atlases.arena);
    return opened;
}

static int by_order_then_place(const void *a, const void *b) {
    const DecalSource *first = a;
    const DecalSource *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    return (first->decal.place > second->decal.place) - (first->decal.place < second->decal.place);
}

static void order_decals(Arena *arena, SceneSource *source, Scene *scene) {
    for (size_t i = 0; i < source->decal_count; i++)
        source->decals[i].decal.place = (uint32_t)i;
    qsort(source->decals, source->decal_count, sizeof *source->decals, by_order_then_place);
    scene->decal_count = source->decal_count;
    scene->decals = ARENA_NEW(arena, Decal, scene->decal_count);
    for (size_t i = 0; i < scene->decal_count; i++)
        scene->decals[i] = source->decals[i].decal;
}

static uint64_t hash_request(const Loader *loader, uint64_t hash) {
    Text text = {.arena = loader->assets.scratch};
    text_add(&text, "%d %u %.9g %u %d", GENERATOR_VERSION, loader->source.scatter.count,
             loader->request->coverage, loader->request->triangles, loader->source.bake.given);
    if (loader->corrected)
        text_add(&text, " corrected");
    if (loader->request->replaces_lights)
        text_add(&text, " %u lights", loader->request->light_count);
    return hash_bytes(hash, text.bytes, text.length);
}

// Leaves every decal in the source, placed.
static bool lay_out(Loader *loader, Error *error) {
    SceneSource *source = &loader->source;
    const Assets *assets = &loader->assets;
    Scene *scene = assets->scene;
    *scene = source->scene;
    scene->name = string_format(assets->arena, "%s", scene->name);
    scene->lights = arena_copy(assets->arena, scene->lights, scene->light_count, sizeof *scene->lights);
    Motion *motion = &scene->motion;
    if (motion->key_count > 0)
        motion->keys = arena_copy(assets->arena, motion->keys, motion->key_count, sizeof *motion->keys);
    memcpy(motion->camera, source->camera.path, sizeof motion->camera);
    if (!open_all_decal_textures(loader, error) ||
        !objects_build(assets, source, loader->request->triangles, &loader->layout, error))
        return false;
    scene->camera = resolve_camera(loader, &source->camera);
    return aim_decals(loader, error) && add_scattered(loader, error);
}

static bool replace_lights(Loader *loader, Error *error) {
    if (!loader->request->replaces_lights)
        return true;
    Scene *scene = loader->assets.scene;
    const SceneView view = view_make(scene, need_bvh(loader), &scene->camera);
    scene->light_count = loader->request->light_count;
    scene->lights = ARENA_NEW(loader->assets.arena, PointLight, scene->light_count);
    return lights_spread(&view, loader->request->light_count, scene->lights, error) ||
           FAIL_IN(error, "--lights");
}

static bool build(Loader *loader, Error *error) {
    SceneSource *source = &loader->source;
    const Assets *assets = &loader->assets;
    Scene *scene = assets->scene;
    if (!lay_out(loader, error) || !replace_lights(loader, error) ||
        !lightmaps_build(assets, &loader->layout, &source->bake, source->bake.given ? need_bvh(loader) : NULL,
                         error))
        return false;
    order_decals(assets->arena, source, scene);
    scene->motion.spans = life_spans_make(assets->arena, scene);
    if (scene_has_stuck_decals(scene))
        reaches_build(assets->arena, scene, need_bvh(loader));
    // Last, so that decals and baked light are the same at every count.
    scene_subdivide(assets->arena, scene, loader->request->triangles);
    scene->source_hash = hash_request(loader, scene->source_hash);
    scene->content_hash = scene_content_hash(scene);
    return true;
}

// A bare model has no `objects` for a message to point at, and its errors name the file already.
static bool locate(const char *source, Error *error) {
    const char *place = "objects[0]: ";
    if (path_is_model(source) && string_starts_with(error->message, place)) {
        const Error cause = *error;
        error_set(error, cause.kind, "%s", cause.message + strlen(place));
    }
    return !(path_is_model(source) && string_starts_with(error->message, source)) &&
           FAIL_IN(error, "%s", source);
}

bool scene_load(Arena *arena, const SceneRequest *request, Scene *scene, Error *error) {
    Arena scratch = {0};
    Loader loader = {
        .request = request,
        .assets = {arena, &scratch, scene, &loader.progress, &loader.corrected, request->files_read}};
    progress_start(&loader.progress, request->source);
    const bool loaded = scene_source_read(&scratch, request, &loader.source, error) &&
                        (build(&loader, error) || locate(request->source, error));
    arena_free(&scratch);
    return loaded;
}

bool scene_load_source(Arena *arena, const SceneRequest *request, SceneSource *source, Error *error) {
    Scene scene;
    Loader loader = {.request = request,
                     .assets = {arena, arena, &scene, &loader.progress, &loader.corrected}};
    progress_start(&loader.progress, request->source);
    if (!scene_source_read(arena, request, &loader.source, error))
        return false;
    if (!lay_out(&loader, error))
        return locate(request->source, error);
    *source = loader.source;
    source->camera.camera = scene.camera;
    return true;
}
