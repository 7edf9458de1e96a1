#include "scenes/model/import.h"

#include "base/file.h"
#include "scenes/builtin.h"
#include "scenes/hash.h"
#include "scenes/limits.h"
#include "scenes/paths.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_OMISSIONS = 100 };

void import_omit(Import *import, const char *format, ...) {
    char what[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    Strings *omissions = &import->omissions;
    for (size_t i = 0; i < omissions->count; i++)
        if (string_equal(omissions->items[i], what))
            return;
    if (omissions->count <= MAX_OMISSIONS)
        ARENA_PUSH(import->arena, omissions->items, omissions->count,
                   omissions->count < MAX_OMISSIONS ? string_format(import->arena, "%s", what) : "and more");
}

bool import_read_file(Import *import, const char *path, Text *contents, Error *error) {
    for (size_t i = 0; i < import->file_count; i++) {
        *contents = import->files[i].contents;
        if (string_equal(import->files[i].path, path))
            return true;
    }
    const EmbeddedFile *builtin = scene_builtin_model(import->arena, path);
    if (builtin) {
        Scene *scene = import->assets->scene;
        *contents = (Text){.arena = import->arena};
        text_append(contents, builtin->bytes, builtin->length);
        scene->source_hash = hash_bytes(scene->source_hash, contents->bytes, contents->length);
    } else if (!assets_read_file(import->assets, import->arena, path, contents, error)) {
        return false;
    }
    ARENA_PUSH(import->arena, import->files, import->file_count,
               (ModelFile){string_format(import->arena, "%s", path), *contents});
    return true;
}

// Models that were made on Windows or macOS often spell a name in another case than the file has.
static const char *find_in_any_case(Arena *arena, const char *path) {
    if (file_exists(path))
        return path;
    const char *parent = path_folder(arena, path);
    const char *folder = strlen(parent) < strlen(path) ? find_in_any_case(arena, parent) : NULL;
    const char *name = path_file_name(path);
    Strings names = {0};
    if (folder)
        folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        if (strlen(names.items[i]) == strlen(name) && string_ends_with_nocase(names.items[i], name))
            return path_join(arena, folder, names.items[i]);
    return NULL;
}

const char *import_find_file(const Import *import, const char *written) {
    enum { LONGEST_PATH = 4096 };
    if (strlen(written) > LONGEST_PATH)
        return NULL;
    const char *folder = path_folder(import->arena, import->model->path);
    const char *path = path_written_in(import->arena, folder, written);
    // Exporters often write the path that a file had on the artist's machine.
    const char *const places[] = {path, path_join(import->arena, folder, path_file_name(path))};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (file_exists(places[i]) && !file_is_folder(places[i]))
            return places[i];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *found = find_in_any_case(import->arena, places[i]);
        if (found && !file_is_folder(found))
            return found;
    }
    return NULL;
}

// Such a file is not even read, so it is no part of the scene's hash.
static bool is_unreadable_format(const char *name) {
    static const char *const endings[] = {"dds", "ktx", "ktx2", "kx2", "tif", "tiff", "exr", "basis"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (string_ends_with_nocase(name, endings[i]))
            return true;
    return false;
}

bool import_texture(Import *import, TextureRequest request, int32_t *index) {
    const char *name = request.path;
    if (!request.encoded && is_unreadable_format(name)) {
        import_omit(import, "the texture '%s' (not PNG, JPEG, WebP, TGA or BMP)", name);
        return true;
    }
    if (request.encoded)
        request.path = string_format(import->arena, "%s#%s", import->model->path, name);
    else if (!string_starts_with(name, BUILTIN_PREFIX))
        request.path = import_find_file(import, name);
    if (!request.path) {
        import_omit(import, "the texture '%s' (no such file)", name);
        return true;
    }
    bool unreadable = false;
    request.unreadable = &unreadable;
    if (!assets_texture(import->assets, request, index, import->error)) {
        *index = NO_TEXTURE;
        if (unreadable)
            import_omit(import, "the texture %s", import->error->message);
        return unreadable;
    }
    if (request.encoded && image_is_webp(request.encoded->bytes, request.encoded->length))
        assets_mark_corrected(import->assets);
    return true;
}

void import_omit_blending(Import *import) {
    import_omit(
        import,
        "blending (a blended material is solid where its alpha is at least 0.5, and absent elsewhere)");
}

bool import_mask(Import *import, float cutoff, float opacity, Material *material) {
    if (!(cutoff > 0))
        return true;
    if (!(opacity >= cutoff)) {
        import_omit(import, "meshes whose material is transparent all over");
        return false;
    }
    material->alpha_cutoff = cutoff / opacity;
    return true;
}

bool import_add_instance(Import *import, const Instance *instance) {
    const uint32_t mesh = instance->mesh;
    Model *model = import->model;
    if (transform_volume(&instance->model_from_mesh) == 0) {
        import_omit(import, "nodes whose scale is zero");
    } else if (model->meshes[mesh].triangle_count > 0) {
        ARENA_PUSH(import->assets->scratch, model->instances, model->instance_count, *instance);
        import->triangle_count += model->meshes[mesh].triangle_count;
        progress_report(import->assets->progress, "reading meshes: %zu triangles", import->triangle_count);
    }
    return (import->triangle_count <= MAX_TRIANGLES && model->instance_count <= MAX_OBJECTS) ||
           FAIL(import->error, "past the limit of %d triangles or %d meshes", MAX_TRIANGLES, MAX_OBJECTS);
}
