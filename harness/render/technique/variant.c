#include "harness/render/technique/variant.h"

#include "harness/render/technique/technique_file.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

uint32_t variant_samples(const Variant *variant) {
    return variant->values[OPTION_MSAA] == MSAA_4 ? 4 : 1;
}

bool variant_is_builtin(const Variant *variant) {
    return !variant->source.path || technique_file_is_builtin(variant->source.path);
}

bool variant_reads_depth_on_tile(const Variant *variant) {
    const Frame *frame = &variant->technique->frame;
    for (const Pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++)
        if (pass_draws_boxes(pass) && attachment_list_has(pass->inputs, DEPTH))
            return true;
    return false;
}

// `shown` has a bit for each of the technique's options.
static const char *option_suffix(Arena *arena, const Technique *technique, const uint8_t *chosen,
                                 uint32_t shown) {
    Text suffix = {.arena = arena};
    for (size_t i = 0; i < technique->option_count; i++)
        if (shown >> i & 1)
            text_add(&suffix, ":%s=%s", technique->options[i].name, technique->options[i].values[chosen[i]]);
    return text_string(&suffix);
}

const char *variant_resolved_options(Arena *arena, const Variant *variant, const SceneTraits *traits) {
    const Technique *technique = variant->technique;
    Variant resolved = *variant;
    for (size_t i = 0; i < technique->option_count; i++)
        if (option_find(technique->options[i].name) == OPTION_TARGETS && variant->chosen[i] == TARGETS_AUTO)
            resolved.chosen[i] = traits->decal_materials ? 3 : traits->decal_normals ? 2 : 1;
    const char *suffix = option_suffix(arena, technique, resolved.chosen, UINT32_MAX);
    return suffix + (suffix[0] == ':');
}

static bool parse_option(Arena *arena, const char *text, Variant *variant, uint32_t *given, Error *error) {
    const Technique *technique = variant->technique;
    Strings sides = {0};
    string_split(arena, text, '=', &sides);
    if (sides.count != 2)
        return FAIL(error, "'%s' is not of the form option=value", text);
    const char *names[MAX_TECHNIQUE_OPTIONS];
    Text applicable = {.arena = arena};
    for (size_t i = 0; i < technique->option_count; i++) {
        names[i] = technique->options[i].name;
        text_add_item(&applicable, ", ", "%s", names[i]);
    }
    size_t option = 0;
    size_t value = 0;
    if (!name_find("option", sides.items[0], names, technique->option_count, &option, error))
        return option_find(sides.items[0]) < OPTION_COUNT &&
               FAIL(error, "the option '%s' does not apply to %s, which takes: %s", sides.items[0],
                    technique->name, text_string(&applicable));
    if (*given >> option & 1)
        return FAIL(error, "the option '%s' is given twice", names[option]);
    if (!name_find("value", sides.items[1], technique->options[option].values, MAX_OPTION_VALUES, &value,
                   error))
        return FAIL_IN(error, "%s", names[option]);
    variant->chosen[option] = (uint8_t)value;
    if (option_find(names[option]) < OPTION_COUNT)
        variant->values[option_find(names[option])] = (uint8_t)value;
    *given |= 1U << option;
    return true;
}

// A path may hold colons of its own, so its options start after ".json".
static const char *technique_part(Arena *arena, const char *text) {
    for (size_t end = 0;; end++) {
        end += strcspn(text + end, ":");
        const char *part = string_format(arena, "%.*s", (int)end, text);
        if (string_ends_with_nocase(part, ".json"))
            return part;
        if (!text[end])
            return string_format(arena, "%.*s", (int)strcspn(text, ":"), text);
    }
}

static bool open_source(Arena *arena, const char *name, TechniqueSource *source, Error *error) {
    Text json;
    source->path = name;
    if (!string_ends_with_nocase(name, ".json") && strchr(name, '/'))
        return FAIL(error, "a technique of your own is named by its file, as in %s/technique.json", name);
    if ((!string_ends_with_nocase(name, ".json") &&
         !technique_builtin_path(arena, name, &source->path, error)) ||
        !technique_file_read(arena, source->path, &json, error))
        return false;
    source->json = text_string(&json);
    source->length = json.length;
    return true;
}

bool variant_parse(Arena *arena, const char *text, Variant *variant, Error *error) {
    const char *named = technique_part(arena, text);
    Technique *technique = ARENA_NEW(arena, Technique, 1);
    *variant = (Variant){technique};
    if (!open_source(arena, named, &variant->source, error) ||
        !technique_read(arena, &variant->source, NULL, NULL, technique, error))
        return false;
    Strings pieces = {0};
    string_split(arena, text + strlen(named), ':', &pieces);
    uint32_t given = 0;
    for (size_t i = 1; i < pieces.count; i++)
        if (!parse_option(arena, pieces.items[i], variant, &given, error))
            return FAIL_IN(error, "technique '%s'", text);
    if (given && !technique_read(arena, &variant->source, variant->chosen, NULL, technique, error))
        return false;
    if (variant->values[OPTION_NORMALS] != NORMALS_DDX && variant_reads_depth_on_tile(variant))
        return FAIL(
            error,
            "technique '%s': normals=%s needs sampled depth, but here depth is read on tile, where a pixel "
            "sees no neighbours",
            text, option_info[OPTION_NORMALS].values[variant->values[OPTION_NORMALS]]);
    const char *suffix = option_suffix(arena, technique, variant->chosen, given);
    variant->name = string_format(arena, "%s%s", technique->name, suffix);
    variant->argument = string_format(arena, "%s%s", named, suffix);
    return true;
}

// The tests read every built-in file, under every option.
static Variant builtin_variant(Arena *arena, const char *text) {
    Variant variant;
    Error error;
    const bool parsed = variant_parse(arena, text, &variant, &error);
    assert(parsed);
    (void)parsed;
    return variant;
}

static int by_position(const void *left, const void *right) {
    const Technique *a = ((const Variant *)left)->technique;
    const Technique *b = ((const Variant *)right)->technique;
    if (!a->baseline != !b->baseline)
        return a->baseline ? -1 : 1;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return strcmp(a->name, b->name);
}

const Variant *variants_builtin(Arena *arena, size_t *count) {
    const Strings paths = technique_builtin_paths(arena);
    Variant *variants = ARENA_NEW(arena, Variant, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        variants[i] = builtin_variant(arena, paths.items[i]);
        variants[i].argument = variants[i].name;
    }
    qsort(variants, paths.count, sizeof *variants, by_position);
    *count = paths.count;
    return variants;
}

bool variant_baseline(Arena *arena, const Variant *variant, Variant *baseline) {
    if (!variant->technique->baseline)
        return false;
    *baseline = builtin_variant(arena, variant->technique->baseline);
    const Technique *plain = baseline->technique;
    uint32_t changed = 0;
    for (size_t i = 0; i < plain->option_count; i++) {
        const Option option = option_find(plain->options[i].name);
        baseline->chosen[i] = option < OPTION_COUNT ? variant->values[option] : 0;
        changed |= baseline->chosen[i] != 0 ? 1U << i : 0;
    }
    if (changed)
        *baseline =
            builtin_variant(arena, string_format(arena, "%s%s", plain->name,
                                                 option_suffix(arena, plain, baseline->chosen, changed)));
    return true;
}
