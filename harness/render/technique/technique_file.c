#include "harness/render/technique/technique_file.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/json.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

extern const EmbeddedFolder technique_files;

enum { MAX_FILE_BYTES = 1 << 20 };

bool technique_file_is_builtin(const char *path) {
    return string_starts_with(path, BUILTIN_TECHNIQUES);
}

bool technique_file_read(Arena *arena, const char *path, Text *contents, Error *error) {
    *contents = (Text){.arena = arena};
    if (!technique_file_is_builtin(path))
        return file_read(path, MAX_FILE_BYTES, contents, error);
    const EmbeddedFile *file = embedded_find(&technique_files, path + strlen(BUILTIN_TECHNIQUES));
    if (!file)
        return FAIL(error, "there is no built-in file '%s'", path + strlen(BUILTIN_TECHNIQUES));
    text_append(contents, file->bytes, file->length);
    return true;
}

Strings technique_builtin_paths(Arena *arena) {
    Strings paths = {0};
    for (size_t i = 0; i < technique_files.count; i++)
        if (string_ends_with_nocase(technique_files.files[i].name, ".json"))
            ARENA_PUSH(arena, paths.items, paths.count,
                       string_format(arena, BUILTIN_TECHNIQUES "%s", technique_files.files[i].name));
    return paths;
}

bool technique_builtin_path(Arena *arena, const char *name, const char **path, Error *error) {
    const Strings paths = technique_builtin_paths(arena);
    const char **names = ARENA_NEW(arena, const char *, paths.count);
    for (size_t i = 0; i < paths.count; i++)
        names[i] = path_stem(arena, paths.items[i]);
    size_t index = 0;
    if (!name_find("technique", name, names, paths.count, &index, error))
        return false;
    assert(index < paths.count);
    *path = paths.items[index];
    return true;
}

// The folder's last part, with hyphens for what a case's name cannot hold.
static const char *name_from_folder(Arena *arena, const char *folder) {
    const char *last = path_name(folder);
    while (!last[strspn(last, ".")] && last > folder + path_root_length(folder)) {
        folder = path_folder(arena, folder);
        last = path_name(folder);
    }
    char *name = string_format(arena, "%s", last[strspn(last, ".")] ? last : "my-technique");
    for (char *c = name; *c; c++)
        if (strchr(":,\\\"", *c) || iscntrl((unsigned char)*c))
            *c = '-';
    return name;
}

typedef struct Copy {
    const char *name;
    Text text;
} Copy;

typedef struct Copies {
    Copy *items;
    size_t count;
} Copies;

static bool has_copy(const Copies *copies, const char *name) {
    for (size_t i = 0; i < copies->count; i++)
        if (string_equal(copies->items[i].name, name))
            return true;
    return false;
}

// A family's folder holds other techniques' shaders too, so only those that a copied file names are taken.
static void add_named_shaders(Arena *arena, const char *family, size_t naming, Copies *copies) {
    for (size_t i = 0; i < technique_files.count; i++) {
        const EmbeddedFile *file = &technique_files.files[i];
        if (!string_starts_with(file->name, family))
            continue;
        Copy copy = {file->name + strlen(family), {.arena = arena}};
        if (has_copy(copies, copy.name) ||
            !strstr(text_string(&copies->items[naming].text), string_format(arena, "\"%s\"", copy.name)))
            continue;
        text_append(&copy.text, file->bytes, file->length);
        ARENA_PUSH(arena, copies->items, copies->count, copy);
    }
}

// Line by line, to keep the file's layout. A position is for the built-in ones alone.
static Text renamed(Arena *arena, const Text *json, const char *name) {
    Text copy = {.arena = arena};
    Strings lines = {0};
    string_split(arena, text_string(json), '\n', &lines);
    for (size_t i = 0; i + 1 < lines.count; i++) {
        if (string_starts_with(lines.items[i], "  \"name\":"))
            text_add(&copy, "  \"name\": \"%s\",\n", name);
        else if (!string_starts_with(lines.items[i], "  \"position\":"))
            text_add(&copy, "%s\n", lines.items[i]);
    }
    return copy;
}

bool technique_copy(Arena *arena, const char *name, const char *folder, bool overwrite, Strings *written,
                    Error *error) {
    const char *path = NULL;
    Text json;
    if (!technique_builtin_path(arena, name, &path, error) || !technique_file_read(arena, path, &json, error))
        return false;
    Copies copies = {0};
    ARENA_PUSH(arena, copies.items, copies.count,
               (Copy){"technique.json", renamed(arena, &json, name_from_folder(arena, folder))});
    const char *family = string_format(arena, "%s/", path_folder(arena, path + strlen(BUILTIN_TECHNIQUES)));
    for (size_t i = 0; i < copies.count; i++)
        add_named_shaders(arena, family, i, &copies);
    for (size_t i = 0; i < copies.count; i++) {
        const char *target = path_join(arena, folder, copies.items[i].name);
        if (!overwrite && file_exists(target))
            return FAIL(error, "%s exists; choose another folder with -o, or replace it with --overwrite",
                        target);
    }
    if (!folder_create(folder, error))
        return false;
    for (size_t i = 0; i < copies.count; i++) {
        const char *target = path_join(arena, folder, copies.items[i].name);
        if (!file_write(target, copies.items[i].text.bytes, copies.items[i].text.length, error))
            return false;
        ARENA_PUSH(arena, written->items, written->count, target);
    }
    return true;
}
