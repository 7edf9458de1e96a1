#include "harness/run/case_names.h"

#include <string.h>

#define COVERAGE_SUFFIX "@coverage="
#define TRIANGLES_SUFFIX "@triangles="
#define LIGHTS_SUFFIX "@lights="

const char *case_name(Arena *arena, const Batch *batch, const Variant *variant) {
    const SceneRequest *request = &batch->choice->request;
    Text name = {.arena = arena};
    text_add(&name, "%s/%s", backend_names[batch->device->info.backend], batch->choice->summary.name);
    if (request->coverage > 0)
        text_add(&name, COVERAGE_SUFFIX "%g", request->coverage);
    if (request->triangles > 0)
        text_add(&name, TRIANGLES_SUFFIX "%u", request->triangles);
    if (request->replaces_lights)
        text_add(&name, LIGHTS_SUFFIX "%u", request->light_count);
    text_add(&name, "/%ux%u/%zu/%s", batch->size.width, batch->size.height,
             batch->choice->summary.decal_count, variant->name);
    return name.bytes;
}

// Ends the string before the mark's last appearance, and returns what followed it; null if it has none.
static const char *cut_last(char *string, const char *mark) {
    char *last = NULL;
    for (char *found = strstr(string, mark); found; found = strstr(found + 1, mark))
        last = found;
    if (!last)
        return NULL;
    *last = '\0';
    return last + strlen(mark);
}

static bool find_scene(Arena *arena, const Selection *selection, bool any_built_in, const char *name,
                       SceneChoice *choice) {
    for (size_t i = 0; i < selection->scene_count; i++) {
        *choice = selection->scenes[i];
        if (string_equal(choice->summary.name, name))
            return true;
    }
    choice->request.source = name;
    choice->request.json = NULL;
    for (SceneSet set = SCENES_BENCHMARK; set <= SCENES_CONFORMANCE && any_built_in; set++) {
        const Strings names = scene_builtin_names(arena, set);
        Error unknown;
        if (name_find("scene", name, names.items, names.count, NULL, &unknown))
            return true;
    }
    return false;
}

// A name counts every decal, and a request only the scattered ones.
static bool set_decal_count(Arena *arena, const char *text, SceneChoice *choice, Error *error) {
    uint32_t count = 0;
    if (!string_to_count(text, 0, MAX_DECALS, &count, error))
        return false;
    if (count == choice->summary.decal_count)
        return true;
    choice->request.replaces_scatter_count = true;
    choice->request.scatter_count = 0;
    if (!scene_summarize(arena, &choice->request, &choice->summary, error) ||
        count < choice->summary.decal_count)
        return false;
    choice->request.scatter_count = count - (uint32_t)choice->summary.decal_count;
    return scene_summarize(arena, &choice->request, &choice->summary, error);
}

static bool set_size(Arena *arena, const char *text, SceneChoice *choice, Error *error) {
    choice->sizes = ARENA_NEW(arena, Size, 1);
    choice->size_count = 1;
    return image_parse_size(arena, text, &choice->sizes->width, &choice->sizes->height, error) &&
           (uint64_t)choice->sizes->width * choice->sizes->height <= MAX_PIXELS;
}

// `name` has lost its technique.
static void add_scene(Arena *arena, OpenOptions open, char *name, Selection *selection) {
    const char *decals = cut_last(name, "/");
    const char *size = cut_last(name, "/");
    const char *lights = cut_last(name, LIGHTS_SUFFIX);
    const char *triangles = cut_last(name, TRIANGLES_SUFFIX);
    const char *coverage = cut_last(name, COVERAGE_SUFFIX);
    const char *scene = strchr(name, '/');
    SceneChoice choice = {0};
    if (!size || !scene || !find_scene(arena, selection, open.scene, scene + 1, &choice))
        return;
    SceneRequest *request = &choice.request;
    request->coverage = open.coverage ? 0 : request->coverage;
    request->triangles = open.triangles ? 0 : request->triangles;
    request->replaces_lights = open.lights ? lights != NULL : request->replaces_lights;
    Error unused;
    if ((!open.lights || !lights ||
         string_to_count(lights, 0, MAX_POINT_LIGHTS, &request->light_count, &unused)) &&
        (!open.coverage || !coverage ||
         string_to_number(coverage, MIN_COVERAGE, MAX_COVERAGE, &request->coverage, &unused)) &&
        (!open.triangles || !triangles ||
         string_to_count(triangles, 1, MAX_TRIANGLES, &request->triangles, &unused)) &&
        (!open.size || set_size(arena, size, &choice, &unused)) &&
        scene_summarize(arena, request, &choice.summary, &unused) &&
        (!open.decals || set_decal_count(arena, decals, &choice, &unused)))
        ARENA_PUSH(arena, selection->scenes, selection->scene_count, choice);
}

void selection_add_named_cases(Arena *arena, OpenOptions open, Selection *selection) {
    for (size_t i = 0; i < selection->globs.count; i++) {
        char *name = string_format(arena, "%s", selection->globs.items[i]);
        const char *technique = cut_last(name, "/");
        Variant variant;
        Error unused;
        if (open.technique && technique && variant_parse(arena, technique, &variant, &unused))
            ARENA_PUSH(arena, selection->variants, selection->variant_count, variant);
        add_scene(arena, open, name, selection);
    }
}
