// Any bytes as a scene file. One that is quick to build is also loaded, and must keep the promises of
// scene.h.
#include "fuzz.h"

#include "scenes/file/read.h"
#include "scenes/load.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ITEMS = 16 };

static bool is_generated(const char *path) {
    return !path || string_starts_with(path, BUILTIN_PREFIX "test/");
}

static bool is_quick(const SceneSource *source) {
    bool quick =
        !source->bake.given && source->object_count <= MOST_ITEMS && source->scatter.count <= MOST_ITEMS;
    for (size_t i = 0; i < source->object_count; i++) {
        const ObjectSource *object = &source->objects[i];
        quick &= !object->model && is_generated(object->texture) && is_generated(object->normal_map) &&
                 is_generated(object->lightmap);
    }
    for (size_t i = 0; i < source->decal_count; i++)
        quick &= is_generated(source->decals[i].texture) && is_generated(source->decals[i].normal_map);
    for (size_t i = 0; i < source->scatter.kind_count && source->scatter.count > 0; i++)
        quick &= is_generated(source->scatter.kinds[i].look.texture) &&
                 is_generated(source->scatter.kinds[i].look.normal_map);
    return quick;
}

static bool is_unit(vec3s vector) {
    return fabsf(glms_vec3_norm(vector) - 1) < 1e-3F;
}

static bool is_sound(const Scene *scene) {
    const Camera *camera = &scene->camera;
    bool sound = is_unit(camera->right) && is_unit(camera->up) && is_unit(camera->forward) &&
                 camera->near > 0 && camera->near < camera->far && is_unit(scene->sun_direction);
    for (size_t i = 0; i < scene->vertex_count; i++)
        sound &=
            is_unit(vec3_from(scene->vertices[i].normal)) && is_unit(vec3_from(scene->vertices[i].tangent));
    for (size_t i = 0; i < scene->decal_count; i++)
        for (int axis = 0; axis < 3; axis++)
            sound &= is_unit(scene->decals[i].axes[axis]) && scene->decals[i].size.raw[axis] > 0 &&
                     isfinite(scene->decals[i].size.raw[axis] + scene->decals[i].position.raw[axis]);
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Text text = {.arena = &arena};
    text_append(&text, data, size);
    const SceneRequest request = {.source = "fuzz.json", .json = text_string(&text)};
    SceneSource source;
    Scene scene;
    Error error;
    // Tables have a fuzzer of their own, and this one opens no file.
    if (!strstr(request.json, "decal_table") && scene_source_read(&arena, &request, &source, &error) &&
        is_quick(&source) && scene_load(&arena, &request, &scene, &error) && !is_sound(&scene))
        abort();
    arena_free(&arena);
    return 0;
}
