#include "harness/render/technique/technique.h"

bool variant_has_option(const Variant *variant, Option option) {
    return (variant->technique->options & OPTION_BIT(option)) != 0;
}

uint32_t variant_samples(const Variant *variant) {
    return variant->values[OPTION_MSAA] == MSAA_4 ? 4 : 1;
}

bool variant_reads_depth_on_tile(const Variant *variant) {
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES; i++) {
        const Pass *pass = &variant->technique->passes[i];
        if (pass->draw == DRAW_DECAL_BOXES && attachment_list_has(pass->inputs, DEPTH))
            return true;
    }
    return variant->values[OPTION_READS] == READS_ON_TILE ||
           variant->values[OPTION_STAGE] == STAGE_AFTER_BASE;
}

static const Technique *find_technique(Arena *arena, const char *name, Error *error) {
    Strings names = {0};
    for (const Technique *const *technique = all_techniques; *technique; technique++)
        ARENA_PUSH(arena, names.items, names.count, (*technique)->name);
    size_t index = 0;
    return name_find("technique", name, names.items, names.count, &index, error) ? all_techniques[index]
                                                                                 : NULL;
}

static const char *name_with_options(Arena *arena, const Variant *variant, uint32_t options) {
    Text name = {.arena = arena};
    text_add(&name, "%s", variant->technique->name);
    for (int option = 0; option < OPTION_COUNT; option++)
        if (options & OPTION_BIT(option))
            text_add(&name, ":%s=%s", option_info[option].name,
                     option_info[option].values[variant->values[option]]);
    return name.bytes;
}

static bool parse_option(Arena *arena, const char *text, Variant *variant, uint32_t *given, Error *error) {
    Strings sides = {0};
    string_split(arena, text, '=', &sides);
    if (sides.count != 2)
        return FAIL(error, "'%s' is not of the form option=value", text);
    const char *names[OPTION_COUNT];
    Text applicable = {.arena = arena};
    for (Option option = 0; option < OPTION_COUNT; option++) {
        names[option] = option_info[option].name;
        if (variant_has_option(variant, option))
            text_add_item(&applicable, ", ", "%s", names[option]);
    }
    size_t option = 0;
    size_t value = 0;
    if (!name_find("option", sides.items[0], names, OPTION_COUNT, &option, error))
        return false;
    if (!variant_has_option(variant, (Option)option))
        return FAIL(error, "the option '%s' does not apply to %s, which takes: %s", names[option],
                    variant->technique->name, text_string(&applicable));
    if (*given & OPTION_BIT(option))
        return FAIL(error, "the option '%s' is given twice", names[option]);
    if (!name_find("value", sides.items[1], option_info[option].values, MAX_OPTION_VALUES, &value, error))
        return FAIL_IN(error, "%s", names[option]);
    variant->values[option] = (uint8_t)value;
    *given |= OPTION_BIT(option);
    return true;
}

bool variant_parse(Arena *arena, const char *text, Variant *variant, Error *error) {
    Strings pieces = {0};
    string_split(arena, text, ':', &pieces);
    *variant = (Variant){find_technique(arena, pieces.items[0], error)};
    if (!variant->technique)
        return false;
    uint32_t given = 0;
    for (size_t i = 1; i < pieces.count; i++)
        if (!parse_option(arena, pieces.items[i], variant, &given, error))
            return FAIL_IN(error, "technique '%s'", text);
    if (variant->values[OPTION_NORMALS] != NORMALS_DDX && variant_reads_depth_on_tile(variant))
        return FAIL(
            error,
            "technique '%s': normals=%s needs sampled depth, but here depth is read on tile, where a pixel "
            "sees no neighbours",
            text, option_info[OPTION_NORMALS].values[variant->values[OPTION_NORMALS]]);
    variant->name = name_with_options(arena, variant, given);
    return true;
}

bool variant_baseline(Arena *arena, const Variant *variant, Variant *baseline) {
    static const Option inherited[] = {OPTION_ACTIONS, OPTION_ENCODING, OPTION_MSAA};
    Error unknown;
    if (!variant->technique->baseline)
        return false;
    *baseline = (Variant){find_technique(arena, variant->technique->baseline, &unknown)};
    if (!baseline->technique)
        return false;
    uint32_t changed = 0;
    for (size_t i = 0; i < COUNT_OF(inherited); i++) {
        baseline->values[inherited[i]] = variant->values[inherited[i]];
        if (variant->values[inherited[i]] != 0)
            changed |= OPTION_BIT(inherited[i]);
    }
    baseline->name = name_with_options(arena, baseline, changed);
    return true;
}
