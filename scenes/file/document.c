#include "scenes/file/document.h"

#include "base/file.h"
#include "scenes/builtin.h"
#include "scenes/file/source.h"
#include "scenes/hash.h"

#include <string.h>

extern const EmbeddedFolder scene_files;

static bool parse(const char *name, const char *text, size_t length, SceneDocument *document, Error *error) {
    document->hash = hash_bytes(0, text, length);
    return json_parse(name, text, length, &document->root, error);
}

static bool open_bare_model(const char *path, SceneDocument *document, Error *error) {
    const EmbeddedFile *file = embedded_find(&scene_files, "file/bare-model.json");
    if (!file_exists(path))
        return FAIL(error, "%s: cannot read: no such file", path);
    if (!parse(path, file->bytes, file->length, document, error))
        return false;
    json_t *object = json_array_get(json_object_get(document->root.value, "objects"), 0);
    json_object_set_new(object, "model", json_string_nocheck(path));
    return true;
}

static bool open_file(Arena *arena, const char *path, SceneDocument *document, Error *error) {
    Text text = {.arena = arena};
    document->folder = path_folder(arena, path);
    if (!file_read(path, MAX_SCENE_FILE_BYTES, &text, error))
        return false;
    if (parse(path, text.bytes, text.length, document, error))
        return true;
    return !string_ends_with_nocase(path, ".json") &&
           FAIL_IN(error, "read as a scene file, since a model's name ends in .glb, .gltf, .obj or .fbx");
}

bool scene_document_open(Arena *arena, const SceneRequest *request, SceneDocument *document, Error *error) {
    const char *source = request->source;
    *document = (SceneDocument){.folder = "."};
    if (request->json) {
        document->folder = path_folder(arena, source);
        return parse(source, request->json, strlen(request->json), document, error);
    }
    const EmbeddedFile *builtin = scene_builtin_find(arena, source);
    if (builtin)
        return parse(source, builtin->bytes, builtin->length, document, error);
    if (path_is_model(source))
        return open_bare_model(source, document, error);
    if (!strpbrk(source, "./") && !file_exists(source))
        return scene_builtin_refuse(arena, source, error);
    return open_file(arena, source, document, error);
}
