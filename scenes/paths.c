#include "scenes/paths.h"

#include "base/file.h"

#include <string.h>

bool path_is_model(const char *path) {
    static const char *const extensions[] = {".glb", ".gltf", ".obj", ".fbx"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (string_ends_with_nocase(path, extensions[i]))
            return true;
    return false;
}

const char *path_written_in(Arena *arena, const char *folder, const char *name) {
    char *plain = string_format(arena, "%s", name);
    for (char *c = strchr(plain, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    return path_join(arena, folder, plain);
}

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
