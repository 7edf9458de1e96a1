#include "harness/render/technique/technique_read.h"

#include "base/file.h"
#include "harness/render/technique/read_frame.h"
#include "harness/render/technique/technique_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define EDITABLE_KEYS \
    "model", "losses", "decal_lists", "tile_size", "defines", "attachments", "buffers", "passes"

typedef struct Document {
    Arena *arena;
    Json root;
    JsonLines lines;
    Error *error;
} Document;

// The file's own errors must outlast the calls that walk to them.
static const Json *kept_member(const Document *document, const Json *object, const char *key) {
    Json member = json_member(object, key);
    member.key = string_format(document->arena, "%s", key);
    return arena_copy(document->arena, &member, 1, sizeof member);
}

// An edit is merged into the file key by key, as in RFC 7386. A null stays, so that a name which an edit has
// removed is still known, and keeps its place.
static bool apply_edit(Document *document, const Json *edit) {
    if (!edit->value || json_is_null(edit->value))
        return true;
    json_t *copy = json_deep_copy(edit->value);
    json_object_update_recursive(document->root.value, copy);
    json_decref(copy);
    ARENA_PUSH(document->arena, document->lines.edits, document->lines.edit_count, edit);
    return true;
}

static bool is_plain_name(const char *name, const char *forbidden) {
    for (const char *c = name; *c; c++)
        if (strchr(forbidden, *c) || iscntrl((unsigned char)*c))
            return false;
    return name[0] != '\0';
}

// An option that the renderer knows has its own values; the keys of any other are its values.
static bool read_option(const Document *document, const Json *json, OptionInfo *option) {
    static const char *const keys[] = {EDITABLE_KEYS, "without"};
    Error *error = document->error;
    const Option known = option_find(json->key);
    *option = known < OPTION_COUNT ? option_info[known] : (OptionInfo){json->key};
    if (!json_expect_object(*json, known < OPTION_COUNT ? option->values : NULL, MAX_OPTION_VALUES, error))
        return false;
    const size_t count = json_object_size(json->value);
    if (known == OPTION_COUNT && (count == 0 || count > MAX_OPTION_VALUES))
        return JSON_FAIL(*json, error, "an option of your own lists 1 to %d values", MAX_OPTION_VALUES);
    size_t index = 0;
    for (void *at = json_object_iter(json->value); at; at = json_object_iter_next(json->value, at)) {
        const Json *edit = kept_member(document, json, json_object_iter_key(at));
        if (!is_plain_name(json->key, "/:,=") || !is_plain_name(edit->key, "/:,="))
            return JSON_FAIL(*edit, error, "an option and its values need names without / : , or =");
        if (!json_expect_object(*edit, keys, COUNT_OF(keys), error))
            return false;
        if (known == OPTION_COUNT)
            option->values[index++] = edit->key;
    }
    return true;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const OptionInfo *)left)->name, ((const OptionInfo *)right)->name);
}

static bool read_options(Document *document, const uint8_t *values, Technique *technique) {
    const Json *json = kept_member(document, &document->root, "options");
    if (!json_expect_object(*json, NULL, 0, document->error))
        return false;
    if (json_object_size(json->value) > MAX_TECHNIQUE_OPTIONS)
        return JSON_FAIL(*json, document->error, "a technique has at most %d options", MAX_TECHNIQUE_OPTIONS);
    technique->options = ARENA_NEW(document->arena, OptionInfo, json_object_size(json->value));
    for (void *at = json_object_iter(json->value); at; at = json_object_iter_next(json->value, at))
        if (!read_option(document, kept_member(document, json, json_object_iter_key(at)),
                         &technique->options[technique->option_count++]))
            return false;
    qsort(technique->options, technique->option_count, sizeof *technique->options, by_name);
    for (size_t i = 0; i < technique->option_count; i++) {
        const OptionInfo *option = &technique->options[i];
        apply_edit(document, kept_member(document, kept_member(document, json, option->name),
                                         option->values[values ? values[i] : 0]));
    }
    return true;
}

// A key lists one or more needs, and its edit is made if the scene has none of them.
static bool fit_to_scene(Document *document, const SceneTraits *traits) {
    static const char *const keys[] = {EDITABLE_KEYS};
    const Json *json = kept_member(document, &document->root, "without");
    if (!json_expect_object(*json, NULL, 0, document->error))
        return false;
    for (void *at = json_object_iter(json->value); at; at = json_object_iter_next(json->value, at)) {
        const Json *edit = kept_member(document, json, json_object_iter_key(at));
        Strings needs = {0};
        string_split(document->arena, edit->key, ' ', &needs);
        bool needed = false;
        for (size_t i = 0; i < needs.count; i++) {
            bool has = true;
            if (!scene_traits_have(traits, needs.items[i], &has, document->error))
                return JSON_FAIL_IN(*edit, document->error);
            needed |= has;
        }
        if (!json_is_null(edit->value) && !json_expect_object(*edit, keys, COUNT_OF(keys), document->error))
            return false;
        if (!needed)
            apply_edit(document, edit);
    }
    return true;
}

static bool read_baseline(Arena *arena, Json json, Technique *technique, Error *error) {
    const char *path = NULL;
    if (!json_to_string(arena, json, &technique->baseline, error))
        return false;
    if (!technique->baseline)
        return true;
    if (!technique_builtin_path(arena, technique->baseline, &path, error))
        return JSON_FAIL_IN(json, error);
    return string_starts_with(path, BUILTIN_TECHNIQUES "baseline/") ||
           JSON_FAIL(json, error, "'%s' draws decals; a baseline is one of the none-* techniques",
                     technique->baseline);
}

static bool read_identity(const Document *document, Technique *technique) {
    static const char *const keys[] = {"$schema",  "version", "name",    "summary",    "position",
                                       "baseline", "options", "without", EDITABLE_KEYS};
    const Json *root = &document->root;
    Error *error = document->error;
    const Json name = json_member(root, "name");
    uint32_t version = TECHNIQUE_FORMAT;
    if (!json_to_count(json_member(root, "version"), 0, UINT32_MAX, &version, error))
        return false;
    if (version != TECHNIQUE_FORMAT)
        return JSON_FAIL(json_member(root, "version"), error, "this decalbench reads version %d, not %u",
                         TECHNIQUE_FORMAT, version);
    return json_expect_object(*root, keys, COUNT_OF(keys), error) && json_require(name, error) &&
           json_to_string(document->arena, name, &technique->name, error) &&
           (is_plain_name(technique->name, "/:,") ||
            JSON_FAIL(name, error, "a technique needs a name without / : or a comma")) &&
           json_to_string(document->arena, json_member(root, "summary"), &technique->summary, error) &&
           json_to_count(json_member(root, "position"), 0, UINT32_MAX, &technique->position, error) &&
           read_baseline(document->arena, json_member(root, "baseline"), technique, error);
}

static bool read_losses(Json json, uint32_t *losses, Error *error) {
    // By the bits of Loss.
    static const char *const names[] = {"stain",          "material-mix", "point-lights", "lightmap",
                                        "indirect-light", "normals",      "materials"};
    if (!json_expect_array(json, 0, COUNT_OF(names), error))
        return false;
    for (size_t i = 0; i < json_array_size(json.value); i++) {
        size_t bit = 0;
        if (!json_to_choice(json_item(&json, i), "loss", names, COUNT_OF(names), &bit, error))
            return false;
        *losses |= 1U << bit;
    }
    return true;
}

// A model is named as the built-in technique that it describes.
static bool read_model(Arena *arena, Json json, Technique *technique, Error *error) {
    const char *path = NULL;
    return json_to_string(arena, json, &technique->model, error) &&
           (!technique->model || technique_builtin_path(arena, technique->model, &path, error) ||
            JSON_FAIL_IN(json, error));
}

static bool read_edited(const Document *document, const char *path, Technique *technique) {
    static const char *const lists[] = {
        [LISTS_OF_TILES] = "tiles", [LISTS_FROM_MASKS] = "tile-masks", [LISTS_OF_OBJECTS] = "objects"};
    const Json *root = &document->root;
    Error *error = document->error;
    const Json tile_size = member_unless_null(root, "tile_size");
    size_t kind = LISTS_NONE;
    technique->tile_size = 16;
    const bool read = json_to_count(tile_size, 4, 1024, &technique->tile_size, error) &&
                      (!(technique->tile_size & (technique->tile_size - 1)) ||
                       JSON_FAIL(tile_size, error, "it must be a power of two")) &&
                      read_model(document->arena, member_unless_null(root, "model"), technique, error) &&
                      read_losses(member_unless_null(root, "losses"), &technique->losses, error) &&
                      json_to_choice(member_unless_null(root, "decal_lists"), "kind of list", lists,
                                     COUNT_OF(lists), &kind, error);
    technique->lists = (ListKind)kind;
    return read && read_frame(document->arena, root, path_folder(document->arena, path), technique, error);
}

bool technique_read(Arena *arena, const TechniqueSource *source, const uint8_t *values,
                    const SceneTraits *traits, Technique *technique, Error *error) {
    Document document = {arena, .lines = {source->json, source->length}, .error = error};
    *technique = (Technique){.summary = "", .position = UINT32_MAX};
    if (!json_parse(source->path, source->json, source->length, &document.root, error))
        return false;
    document.root.lines = &document.lines;
    const bool read = read_identity(&document, technique) && read_options(&document, values, technique) &&
                      fit_to_scene(&document, traits) && read_edited(&document, source->path, technique);
    json_release(&document.root);
    return read;
}
