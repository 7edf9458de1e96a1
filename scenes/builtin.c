#include "scenes/builtin.h"

#include "base/file.h"
#include "scenes/paths.h"

extern const EmbeddedFolder scene_files;

static const char *const set_folders[] = {
    [SCENES_BENCHMARK] = "builtin/", [SCENES_CONFORMANCE] = "conformance/"};

Strings scene_builtin_names(Arena *arena, SceneSet set) {
    Strings names = {0};
    for (size_t i = 0; i < scene_files.count; i++)
        if (string_starts_with(scene_files.files[i].name, set_folders[set]))
            ARENA_PUSH(arena, names.items, names.count, path_stem(arena, scene_files.files[i].name));
    return names;
}

const EmbeddedFile *scene_builtin_find(Arena *arena, const char *name) {
    const EmbeddedFile *file = NULL;
    for (size_t set = 0; set < COUNT_OF(set_folders) && !file; set++)
        file = embedded_find(&scene_files, string_format(arena, "%s%s.json", set_folders[set], name));
    return file;
}

const EmbeddedFile *scene_builtin_model(Arena *arena, const char *path) {
    return string_starts_with(path, BUILTIN_PREFIX "test/")
               ? embedded_find(&scene_files, string_format(arena, "test_models/%s", path_file_name(path)))
               : NULL;
}

bool scene_builtin_refuse(Arena *arena, const char *name, Error *error) {
    Strings names = scene_builtin_names(arena, SCENES_BENCHMARK);
    const Strings more = scene_builtin_names(arena, SCENES_CONFORMANCE);
    for (size_t i = 0; i < more.count; i++)
        ARENA_PUSH(arena, names.items, names.count, more.items[i]);
    name_find("scene", name, names.items, names.count, NULL, error);
    return false;
}
