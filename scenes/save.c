#include "scenes/save.h"

#include "base/embedded.h"
#include "base/file.h"
#include "scenes/file/decal_write.h"
#include "scenes/file/document.h"
#include "scenes/file/read.h"
#include "scenes/placed.h"

#include <string.h>

extern const EmbeddedFolder scene_files;

static json_t *json_from_camera(const Camera *camera) {
    const bool level = fabsf(camera->right.y) < 1e-5F && camera->up.y > 0.01F;
    const bool orthographic = camera->ortho_height > 0;
    // A near target would lose the direction to rounding.
    const float reach = MAX(glms_vec3_norm(camera->position), 1);
    return json_pack("{so so so sf sf sf}", "position", json_from_vector(camera->position), "target",
                     json_from_vector(vec3_along(camera->position, camera->forward, reach)), "up",
                     json_from_vector(level ? WORLD_UP : camera->up), orthographic ? "ortho_height" : "fov_y",
                     float_rounded(orthographic ? camera->ortho_height : camera->fov_y), "near",
                     float_rounded(camera->near), "far", float_rounded(camera->far));
}

static bool is_path_key(const char *key) {
    static const char *const keys[] = {"model",        "texture",  "normal_map",
                                       "material_map", "lightmap", "decal_table"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (string_equal(key, keys[i]))
            return true;
    return false;
}

static bool move_paths(Arena *arena, json_t *value, const char *from, const char *to, Error *error) {
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!move_paths(arena, json_array_get(value, i), from, to, error))
            return false;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_t *member = json_object_iter_value(at);
        const char *name = json_string_value(member);
        if (name && is_path_key(json_object_iter_key(at)) && !string_starts_with(name, BUILTIN_PREFIX)) {
            const char *path = path_relative(arena, to, path_written_in(arena, from, name));
            if (json_string_set(member, path) != 0)
                return FAIL(error, "%s: a scene file can name only paths that are UTF-8", path);
        }
        if (!move_paths(arena, member, from, to, error))
            return false;
    }
    return true;
}

static int append_json(const char *bytes, size_t length, void *text) {
    text_append(text, bytes, length);
    return 0;
}

static bool holds_objects(json_t *value) {
    return json_is_object(json_array_get(value, 0)) ||
           json_is_object(json_array_get(json_object_get(value, "textures"), 0));
}

// One line for each key of the file, and for each object, light and decal.
static void add_value(Text *text, json_t *value, int depth) {
    if (depth > 0 && !holds_objects(value)) {
        json_dump_callback(value, append_json, text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        return;
    }
    text_add(text, json_is_array(value) ? "[" : "{");
    for (size_t i = 0; i < json_array_size(value); i++) {
        text_add(text, "%s\n%*s", i > 0 ? "," : "", 2 * depth + 2, "");
        add_value(text, json_array_get(value, i), depth + 1);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        text_add(text, "%s\n%*s\"%s\": ", at == json_object_iter(value) ? "" : ",", 2 * depth + 2, "",
                 json_object_iter_key(at));
        add_value(text, json_object_iter_value(at), depth + 1);
    }
    text_add(text, "\n%*s%s", 2 * depth, "", json_is_array(value) ? "]" : "}");
}

static json_t *camera_or_auto(const json_t *root) {
    json_t *camera = json_object_get(root, "camera");
    return camera ? json_incref(camera) : json_string("auto");
}

static bool aims_by_screen(const SceneSource *source) {
    for (size_t i = 0; i < source->decal_count; i++)
        if (source->decals[i].aim.kind == AIM_SCREEN)
            return true;
    return false;
}

// Puts in what the request changes, and ties aims and the scatter to the camera that they had.
static void keep_as_loaded(json_t *root, const SceneSource *source) {
    if (aims_by_screen(source) && !source->has_aim_camera)
        json_object_set_new(root, "aim_camera", camera_or_auto(root));
    if (source->bake.given && !json_object_get(root, "bake"))
        json_object_set_new(root, "bake",
                            json_pack("{so so}", "sky", json_from_vector(source->bake.sky), "bounce",
                                      json_from_vector(source->bake.bounce)));
    if (!json_object_get(root, "scatter") && source->scatter.count > 0)
        json_object_set_new(root, "scatter", json_pack("{ss}", "size", "auto"));
    json_t *scatter = json_object_get(root, "scatter");
    if (!scatter)
        return;
    json_object_set_new(scatter, "count", json_integer(source->scatter.count));
    if (!source->scatter.has_own_camera)
        json_object_set_new(scatter, "camera", camera_or_auto(root));
}

static int32_t order_over_all(const SceneSource *source) {
    int32_t highest = 0;
    for (size_t i = 0; i < source->decal_count; i++)
        highest = MAX(highest, source->decals[i].order);
    for (size_t i = 0; i < source->scatter.kind_count; i++)
        highest = MAX(highest, source->scatter.kinds[i].look.order);
    return highest + (highest < INT32_MAX);
}

static void add_placed(json_t *root, const SceneSource *source, const SavedView *view) {
    if (view->placed_count == 0)
        return;
    if (!json_object_get(root, "decals"))
        json_object_set_new(root, "decals", json_array());
    const int32_t order = order_over_all(source);
    for (size_t i = 0; i < view->placed_count; i++) {
        json_t *decal = json_from_decal_box(&view->placed[i]);
        json_object_set_new(decal, "texture", json_string(PLACED_DECAL_TEXTURE));
        json_object_set_new(decal, "order", json_integer(order));
        json_array_append_new(json_object_get(root, "decals"), decal);
    }
}

// What the copy changes. With none, it is the file as it stands.
typedef struct Changes {
    const Camera *camera;
    const SavedView *view;
    const char *table; // takes the place of the scatter and of any other table
} Changes;

static bool apply_changes(Arena *arena, json_t *root, const SceneSource *source, Changes changes,
                          const char *folder, Error *error) {
    if (changes.view) {
        keep_as_loaded(root, source);
        add_placed(root, source, changes.view);
    }
    // The copy is named for its file, so that it can run beside the original.
    json_object_del(root, "name");
    if (changes.camera)
        json_object_set_new(root, "camera", json_from_camera(changes.camera));
    if (!changes.table)
        return true;
    json_object_del(root, "scatter");
    return json_object_set_new(root, "decal_table",
                               json_string(path_relative(arena, folder, changes.table))) == 0 ||
           FAIL(error, "%s: a scene file can name only paths that are UTF-8", changes.table);
}

static bool save(const SceneRequest *request, Changes changes, const char *path, Error *error) {
    Arena arena = {0};
    SceneSource source;
    SceneDocument document = {0};
    const char *folder = path_folder(&arena, path);
    bool saved = scene_source_read(&arena, request, &source, error) &&
                 scene_document_open(&arena, request, &document, error) &&
                 move_paths(&arena, document.root.value, document.folder, folder, error) &&
                 apply_changes(&arena, document.root.value, &source, changes, folder, error);
    if (saved) {
        Text text = {.arena = &arena};
        add_value(&text, document.root.value, 0);
        text_add(&text, "\n");
        saved = file_write(path, text.bytes, text.length, error);
    }
    json_release(&document.root);
    arena_free(&arena);
    return saved;
}

bool scene_save_view(const SceneRequest *request, const SavedView *view, const char *path, Error *error) {
    return save(request, (Changes){&view->camera, view}, path, error);
}

bool scene_save_copy(const SceneRequest *request, const char *path, Error *error) {
    return save(request, (Changes){.view = &(SavedView){.placed = NULL}}, path, error);
}

bool scene_save_with_table(const SceneRequest *request, const char *table, const char *path, size_t *rows,
                           Error *error) {
    Arena arena = {0};
    SceneSource source;
    bool saved = scene_load_source(&arena, request, &source, error);
    if (saved) {
        size_t first = 0;
        while (first < source.decal_count - scatter_total(&source.scatter) &&
               source.decals[first].table_line == 0)
            first++;
        *rows = source.decal_count - first;
        const Changes changes = {source.camera.given ? NULL : &source.camera.camera, .table = table};
        // The scene comes first, since saving it reads the table that this one may replace.
        saved = (*rows > 0 ||
                 FAIL(error, "%s scatters no decals; give a count with --decals", request->source)) &&
                save(request, changes, path, error) &&
                decal_table_write(source.decals + first, *rows, table, error);
    }
    arena_free(&arena);
    return saved;
}

bool scene_save_starter(const char *source, const char *path, Error *error) {
    if (!source) {
        const EmbeddedFile *starter = embedded_find(&scene_files, "file/starter.json");
        return file_write(path, starter->bytes, starter->length, error);
    }
    Arena arena = {0};
    Scene scene;
    // With no decals to scatter, whatever is wrong with them is left for the user to mend in the file.
    const SceneRequest request = {.source = source, .replaces_scatter_count = true};
    bool saved = false;
    if (scene_builtin_find(&arena, source))
        saved = save(&request, (Changes){0}, path, error);
    else if (path_is_model(source))
        saved = scene_load(&arena, &request, &scene, error) &&
                save(&request, (Changes){&scene.camera}, path, error);
    else if (strpbrk(source, "./"))
        saved = FAIL(error, "%s: a model's name ends in .glb, .gltf, .obj or .fbx", source);
    else
        saved = scene_builtin_refuse(&arena, source, error);
    arena_free(&arena);
    return saved;
}
