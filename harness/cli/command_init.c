#include "harness/cli/commands.h"

#include "base/file.h"
#include "harness/render/technique/technique_file.h"
#include "scenes/save.h"

#include <stdio.h>

static const Flag flags[] = {
    {"technique", FLAG_VALUE, "NAME", "copy this built-in technique, with its shaders, in place of a scene"},
    {"output", FLAG_VALUE, "PATH",
     "the scene file to write (default: scene.json), or the technique's folder (default: my-NAME)", 'o'},
    {"table", FLAG_VALUE, "FILE", "write the scattered decals to this CSV file, which the new scene names"},
    {"decals", FLAG_VALUE, "N", "with --table, how many to scatter"},
    {"overwrite", FLAG_SWITCH, NULL, "replace files that exist"},
    {0},
};

static bool copy_technique(Arena *arena, const Arguments *arguments, const char *name, Error *error) {
    Strings written = {0};
    if (arguments->operands.count > 0)
        return FAIL(error, "give either a model or --technique");
    if (!technique_copy(arena, name, argument_value(arguments, "output", string_format(arena, "my-%s", name)),
                        argument_given(arguments, "overwrite"), &written, error))
        return false;
    for (size_t i = 0; i < written.count; i++)
        printf("Wrote %s\n", written.items[i]);
    printf("Edit them, then time the copy beside the original:\n  decalbench run --scene street --technique "
           "%s --technique %s\n",
           name, string_shell_quote(arena, written.items[0]));
    return true;
}

static bool may_write(const Arguments *arguments, const char *path, const char *flag, Error *error) {
    return !file_exists(path) || argument_given(arguments, "overwrite") ||
           FAIL(error, "%s exists; choose another name with %s, or replace it with --overwrite", path, flag);
}

static bool write_with_table(const Arguments *arguments, const char *source, const char *path, Error *error) {
    const char *table = argument_value(arguments, "table", NULL);
    if (!source)
        return FAIL(error, "--table needs a model, a scene file or a built-in scene to take decals from");
    if (string_equal(table, path))
        return FAIL(error, "the table and the scene cannot both be %s", path);
    SceneRequest request = {source, .replaces_scatter_count = argument_given(arguments, "decals")};
    size_t rows = 0;
    if (!argument_count(arguments, "decals", 0, MAX_DECALS, &request.scatter_count, error) ||
        !may_write(arguments, table, "--table", error) ||
        !scene_save_with_table(&request, table, path, &rows, error))
        return false;
    printf("Wrote %s, with %zu decals\n", table, rows);
    return true;
}

static bool run(Arena *arena, const Arguments *arguments, Error *error) {
    if (argument_given(arguments, "technique"))
        return copy_technique(arena, arguments, argument_value(arguments, "technique", NULL), error);
    const char *path = argument_value(arguments, "output", "scene.json");
    const char *source = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    const bool with_table = argument_given(arguments, "table");
    if (argument_given(arguments, "decals") && !with_table)
        return FAIL(error, "--decals goes with --table");
    if (!may_write(arguments, path, "-o", error) ||
        !(with_table ? write_with_table(arguments, source, path, error)
                     : scene_save_starter(source, path, error)))
        return false;
    const char *quoted = string_shell_quote(arena, path);
    printf("Wrote %s. Edit it, then:\n  decalbench render --scene %s -o scene.png\n  decalbench run --scene "
           "%s\n",
           path, quoted, quoted);
    return true;
}

const Command command_init = {
    .name = "init",
    .operands = "[MODEL|SCENE]",
    .max_operands = 1,
    .summary = "Write a scene file to edit, around a model if one is named; or a technique of your own",
    .flags = {flags},
    .run = run,
};
