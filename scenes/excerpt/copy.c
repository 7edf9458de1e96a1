#include "scenes/excerpt/copy.h"

#include "base/file.h"
#include "scenes/save.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FOLDER_DEPTH = 256 };

typedef struct Copy {
    Arena *arena;
    const char *folder;
    Strings files;
    const char *ancestor; // the nearest folder that holds them all
} Copy;

static const char *common_ancestor(Arena *arena, Strings files) {
    const char *ancestor = files.count > 0 ? path_folder(arena, files.items[0]) : ".";
    for (size_t i = 0, depth = 0; i < files.count; i++)
        while (string_starts_with(path_relative(arena, ancestor, files.items[i]), "../") &&
               depth++ < MAX_FOLDER_DEPTH)
            ancestor = path_join(arena, ancestor, "..");
    return ancestor;
}

// Within the copy's folder.
static const char *place_of(const Copy *copy, const char *path) {
    return string_format(copy->arena, "source/%s", path_relative(copy->arena, copy->ancestor, path));
}

static void point_at_copies(const Copy *copy, json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        point_at_copies(copy, json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        point_at_copies(copy, json_object_iter_value(at));
    if (!json_is_string(value))
        return;
    const char *path = path_join(copy->arena, copy->folder, json_string_value(value));
    if (file_exists(path) && !file_is_folder(path) &&
        file_exists(path_join(copy->arena, copy->folder, place_of(copy, path))))
        json_string_set(value, place_of(copy, path));
}

static bool list_files(Arena *arena, SceneRequest request, Strings *files, Error *error) {
    Arena scratch = {0};
    Text paths = {.arena = arena};
    request.files_read = &paths;
    Scene scene;
    const bool loaded = scene_load(&scratch, &request, &scene, error);
    arena_free(&scratch);
    for (size_t at = 0; at < paths.length; at += strlen(paths.bytes + at) + 1)
        ARENA_PUSH(arena, files->items, files->count, paths.bytes + at);
    return loaded;
}

bool scene_copy(Arena *arena, const SceneRequest *request, const char *folder, Json *scene, Error *error) {
    Copy copy = {arena, folder};
    const char *path = path_join(arena, folder, "scene.json");
    Text text = {.arena = arena};
    *scene = (Json){0};
    if (!folder_create(folder, error) || !list_files(arena, *request, &copy.files, error) ||
        !scene_save_copy(request, path, error) || !file_read(path, SIZE_MAX, &text, error) ||
        !json_parse(path, text.bytes, text.length, scene, error))
        return false;
    const char *table = json_string_value(json_object_get(scene->value, "decal_table"));
    if (table)
        ARENA_PUSH(arena, copy.files.items, copy.files.count, path_join(arena, folder, table));
    copy.ancestor = common_ancestor(arena, copy.files);
    for (size_t i = 0; i < copy.files.count; i++)
        if (!file_copy(copy.files.items[i], path_join(arena, folder, place_of(&copy, copy.files.items[i])),
                       error))
            return false;
    point_at_copies(&copy, scene->value);
    return scene_copy_write(scene->value, folder, error);
}

bool scene_copy_write(const json_t *scene, const char *folder, Error *error) {
    Arena scratch = {0};
    char *text = json_dumps(scene, JSON_INDENT(1) | JSON_REAL_PRECISION(DBL_DIG));
    const bool written = file_write(path_join(&scratch, folder, "scene.json"), text, strlen(text), error);
    free(text);
    arena_free(&scratch);
    return written;
}
