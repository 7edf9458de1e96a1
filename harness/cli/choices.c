#include "harness/cli/choices.h"

const Flag scene_flags[] = {
    {"scene", FLAG_REPEATED, "SCENE", "a name from 'list scenes', a scene file, or a model file"},
    {"size", FLAG_LIST, "WxH",
     "the image size (default: the scene's, else 1920x1080; 384x216 for a run on a software device)"},
    {"decals", FLAG_LIST, "N", "replaces the scene's scatter.count"},
    {"coverage", FLAG_LIST, "SCREENS", "resizes the scattered decals to cover this many screens together"},
    {"triangles", FLAG_LIST, "N", "remakes or subdivides the geometry to about this many triangles"},
    {"lights", FLAG_LIST, "N", "replaces the point lights with this many, spread over what the camera sees"},
    {"bake", FLAG_SWITCH, NULL, "bakes light for a scene or model that asks for none"},
    {"technique", FLAG_LIST, "NAME[:OPTION=VALUE]", "from 'list techniques', or your own DIR/technique.json"},
    {0},
};

const Flag device_flags[] = {
    {"backend", FLAG_LIST, "NAME", "vulkan, gl or gles (default: vulkan and gl, as far as present)"},
    {"device", FLAG_REPEATED, "WHICH",
     "all, hardware, index:N, uuid:U, or part of a device's or driver's name"},
    {"validate", FLAG_SWITCH, NULL,
     "turns on Vulkan's validation layer or GL's debug output; any error fails the case"},
    {0},
};

static bool parse_size(Arena *arena, const char *text, Size *size, Error *error) {
    return (image_parse_size(arena, text, &size->width, &size->height, error) &&
            ((uint64_t)size->width * size->height <= MAX_PIXELS ||
             FAIL(error, "%s is past the limit of %d pixels (8192x8192)", text, MAX_PIXELS))) ||
           FAIL_IN(error, "--size");
}

// Never empty: a lone null stands for the scene's own value.
static Strings axis_values(Arena *arena, const Arguments *arguments, const char *flag, const char *fallback) {
    Strings values = argument_values(arena, arguments, flag);
    if (values.count == 0 && fallback)
        string_split(arena, fallback, ',', &values);
    if (values.count == 0)
        ARENA_PUSH(arena, values.items, values.count, NULL);
    return values;
}

static bool set_axes(const char *decals, const char *coverage, const char *triangles, const char *lights,
                     SceneRequest *request, Error *error) {
    request->replaces_scatter_count = decals != NULL;
    request->replaces_lights = lights != NULL;
    return (!decals || string_to_count(decals, 0, MAX_DECALS, &request->scatter_count, error) ||
            FAIL_IN(error, "--decals")) &&
           (!coverage || string_to_number(coverage, MIN_COVERAGE, MAX_COVERAGE, &request->coverage, error) ||
            FAIL_IN(error, "--coverage")) &&
           (!triangles || string_to_count(triangles, 1, MAX_TRIANGLES, &request->triangles, error) ||
            FAIL_IN(error, "--triangles")) &&
           (!lights || string_to_count(lights, 0, MAX_POINT_LIGHTS, &request->light_count, error) ||
            FAIL_IN(error, "--lights"));
}

bool choose_scenes(Arena *arena, const Arguments *arguments, const Sweep *sweep, Strings scenes,
                   Selection *selection, Error *error) {
    if (sweep->scenes || argument_given(arguments, "scene"))
        scenes = axis_values(arena, arguments, "scene", sweep->scenes);
    const Strings sizes = axis_values(arena, arguments, "size", sweep->sizes);
    const Strings decals = axis_values(arena, arguments, "decals", sweep->decals);
    const Strings coverages = axis_values(arena, arguments, "coverage", sweep->coverages);
    const Strings triangles = axis_values(arena, arguments, "triangles", sweep->triangles);
    const Strings lights = axis_values(arena, arguments, "lights", sweep->lights);
    SceneChoice choice = {
        {.bake = argument_given(arguments, "bake")}, ARENA_NEW(arena, Size, sizes.count), sizes.count};
    for (size_t i = 0; i < sizes.count; i++)
        if (sizes.items[i] && !parse_size(arena, sizes.items[i], &choice.sizes[i], error))
            return false;
    for (size_t scene = 0; scene < scenes.count; scene++) {
        choice.request.source = scenes.items[scene];
        const size_t each_light_count = decals.count * coverages.count * triangles.count;
        for (size_t i = 0; i < each_light_count * lights.count; i++) {
            if (!set_axes(decals.items[i % decals.count], coverages.items[i / decals.count % coverages.count],
                          triangles.items[i / decals.count / coverages.count % triangles.count],
                          lights.items[i / each_light_count], &choice.request, error))
                return false;
            ARENA_PUSH(arena, selection->scenes, selection->scene_count, choice);
        }
    }
    return true;
}

bool choose_one_scene(Arena *arena, const Arguments *arguments, const char *scene, SceneChoice *choice,
                      Error *error) {
    Selection selection = {0};
    if (!choose_scenes(arena, arguments, &(Sweep){0}, (Strings){&scene, 1}, &selection, error))
        return false;
    if (selection.scene_count != 1 || selection.scenes[0].size_count != 1)
        return FAIL(error, "this command takes one scene, at one size and with one value of each option");
    *choice = selection.scenes[0];
    return true;
}

// Cases are told apart by name, and any technique may bring a built-in baseline into the run.
static bool has_own_name(Arena *arena, const Variant *variants, size_t index, Error *error) {
    const Variant *variant = &variants[index];
    const char *name = variant->technique->name;
    const char *builtin = NULL;
    if (!variant_is_builtin(variant) && technique_builtin_path(arena, name, &builtin, error) &&
        string_starts_with(builtin, BUILTIN_TECHNIQUES "baseline/"))
        return FAIL(error, "%s: '%s' is a baseline's name; give it a \"name\" of its own",
                    variant->source.path, name);
    for (const Variant *other = variants; other < variant; other++)
        if (string_equal(other->technique->name, name) &&
            !string_equal(other->source.path, variant->source.path))
            return FAIL(error, "the techniques %s and %s are both named '%s'; give one a \"name\" of its own",
                        other->argument, variant->argument, name);
    return true;
}

bool choose_variants(Arena *arena, const Arguments *arguments, Selection *selection, Error *error) {
    Strings names = argument_values(arena, arguments, "technique");
    size_t builtin_count = 0;
    const Variant *builtins = names.count == 0 ? variants_builtin(arena, &builtin_count) : NULL;
    for (size_t i = 0; i < builtin_count; i++)
        if (builtins[i].technique->baseline)
            ARENA_PUSH(arena, names.items, names.count, builtins[i].name);
    selection->variants = ARENA_NEW(arena, Variant, names.count);
    selection->variant_count = names.count;
    for (size_t i = 0; i < names.count; i++) {
        if (string_equal(names.items[i], "ideal"))
            return FAIL(
                error,
                "the technique 'ideal' exists only in the reference: use 'render --backend reference'");
        if (!variant_parse(arena, names.items[i], &selection->variants[i], error) ||
            !variant_check_shaders(&selection->variants[i], error) ||
            !has_own_name(arena, selection->variants, i, error))
            return false;
    }
    return true;
}

bool choose_one_variant(Arena *arena, const Arguments *arguments, const char *fallback, Variant *variant,
                        Error *error) {
    const size_t named = argument_values(arena, arguments, "technique").count;
    if (named == 0 && fallback)
        return variant_parse(arena, fallback, variant, error);
    Selection selection = {0};
    if (named != 1)
        return FAIL(error, "this command takes one --technique; 'decalbench list techniques' shows them");
    if (!choose_variants(arena, arguments, &selection, error))
        return false;
    *variant = selection.variants[0];
    return true;
}

bool choose_devices(Arena *arena, const Arguments *arguments, Devices *devices, Error *error) {
    const Strings names = argument_values(arena, arguments, "backend");
    const Strings selectors = argument_values(arena, arguments, "device");
    unsigned wanted = names.count > 0 ? 0 : 1U << BACKEND_VULKAN | 1U << BACKEND_GL;
    for (size_t i = 0; i < names.count; i++) {
        size_t id = 0;
        if (!name_find("backend", names.items[i], backend_names, BACKEND_COUNT, &id, error))
            return false;
        wanted |= 1U << id;
    }
    // A case's name begins with its backend, which need not be a default one.
    const Strings cases = argument_values(arena, arguments, "case");
    for (size_t i = 0; i < cases.count && names.count == 0; i++)
        for (BackendId id = 0; id < BACKEND_COUNT; id++)
            if (string_starts_with(cases.items[i], string_format(arena, "%s/", backend_names[id])))
                wanted |= 1U << id;
    const Adapters adapters = adapters_find(arena, devices_backends_needed(selectors, wanted));
    return devices_choose(arena, &adapters, selectors, wanted, names.count > 0, devices, error);
}

bool choose_one_device(Arena *arena, const Arguments *arguments, Device *device, Error *error) {
    Devices devices = {0};
    if (argument_values(arena, arguments, "backend").count > 1 ||
        argument_values(arena, arguments, "device").count > 1)
        return FAIL(error, "this command takes one backend and one device");
    if (!choose_devices(arena, arguments, &devices, error))
        return false;
    *device = devices.items[0];
    return true;
}

bool choose_timeout(const Arguments *arguments, double *seconds, Error *error) {
    enum { DEFAULT_TIMEOUT_SECONDS = 120 };
    *seconds = DEFAULT_TIMEOUT_SECONDS;
    return argument_number(arguments, "timeout", 1e-6, 1e6, seconds, error);
}

bool choose_faults(Arena *arena, const Arguments *arguments, Faults *faults, Error *error) {
    const Strings names = argument_values(arena, arguments, "inject");
    for (size_t i = 0; i < names.count; i++)
        if (!faults_add(arena, names.items[i], faults, error))
            return FAIL_IN(error, "--inject");
    return true;
}
