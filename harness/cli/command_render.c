#include "base/system.h"
#include "harness/cli/choices.h"
#include "harness/cli/commands.h"
#include "harness/cli/overdraw_legend.h"
#include "harness/render/assets/records.h"
#include "harness/run/scene_cache.h"

#define MAX_SECONDS 1e6

static const char *const show_names[SHOW_COUNT] = {"color", "base", "normal", "depth", "overdraw"};

static bool draw_reference(Arena *arena, const Arguments *arguments, SceneCache *cache, Show show,
                           Image *image, Error *error) {
    Model model = *model_ideal();
    SamplePattern samples = sample_pattern_standard(1);
    if (argument_given(arguments, "inject"))
        return FAIL(error, "--inject breaks the GPU side only, and cannot go with the reference");
    if (!string_equal(argument_value(arguments, "technique", "ideal"), "ideal")) {
        Variant variant;
        if (!choose_one_variant(arena, arguments, NULL, &variant, error))
            return false;
        if (!variant.technique->model)
            return FAIL(error, "the technique '%s' declares no reference model", variant.name);
        if (!model_of_variant(&variant, &model, error))
            return false;
        samples = samples_of_variant(&variant, NULL);
    }
    model.show = show;
    const double start = system_seconds();
    *image = reference_cache_get(&cache->references, &model, samples)->picture.image;
    log_progress("The reference took %.1f ms.", (system_seconds() - start) * 1e3);
    return true;
}

static bool draw_on_device(Arena *arena, const Arguments *arguments, SceneCache *cache,
                           PipelineRequest request, Image *image, Error *error) {
    Variant variant;
    Device device;
    Task task;
    request.variant = &variant;
    if (!choose_one_variant(arena, arguments, "dbuffer-forward", &variant, error) ||
        !choose_one_device(arena, arguments, &device, error) ||
        !scene_cache_task(arena, cache, &device.info, request, &task, error))
        return false;
    Job job = scene_cache_job(cache, &device.info, &task, 1);
    job.validate = argument_given(arguments, "validate");
    if (!choose_timeout(arguments, &job.timeout_seconds, error) || !worker_run(arena, &job, error))
        return false;
    *image = task.images[0];
    return task.result.status == STATUS_PASS ||
           FAIL_AS(error, task.result.status == STATUS_SKIP ? ERROR_UNSUPPORTED : ERROR_FAILED,
                   "%s on %s: %s", variant.name, device.info.name, task.result.note);
}

static bool render(Arena *arena, const Arguments *arguments, Error *error) {
    static const uint32_t show_features[SHOW_COUNT] = {0, FEATURE_SHOW_BASE, FEATURE_SHOW_NORMAL,
                                                       FEATURE_SHOW_DEPTH, FEATURE_SHOW_OVERDRAW};
    const char *path = argument_value(arguments, "output", NULL);
    const bool ideal = string_equal(argument_value(arguments, "technique", ""), "ideal");
    const bool reference =
        string_equal(argument_value(arguments, "backend", ideal ? "reference" : ""), "reference");
    SceneChoice choice;
    PipelineRequest request = {0};
    size_t show = SHOW_COLOR;
    double seconds = 0;
    if (!path)
        return FAIL(error, "render needs -o FILE.png");
    if (!choose_one_scene(arena, arguments, "street", &choice, error) ||
        !choose_faults(arena, arguments, &request.faults, error) ||
        !argument_choice(arguments, "show", show_names, SHOW_COUNT, &show, error) ||
        !argument_number(arguments, "time", -MAX_SECONDS, MAX_SECONDS, &seconds, error))
        return false;
    const bool draws_legend = argument_given(arguments, "legend");
    if (draws_legend && show != SHOW_OVERDRAW)
        return FAIL(error, "--legend needs --show overdraw");
    request.show = show_features[show];
    SceneCache cache = {0};
    Image image;
    bool rendered = scene_cache_load(&cache, &choice.request, &request.faults, error);
    scene_cache_set_view(
        &cache,
        size_or_default(choice.sizes[0], (Size){cache.scene.width, cache.scene.height}, HARDWARE_SIZE),
        seconds);
    rendered = rendered && (reference ? draw_reference(arena, arguments, &cache, (Show)show, &image, error)
                                      : draw_on_device(arena, arguments, &cache, request, &image, error));
    if (rendered && draws_legend)
        image = overdraw_add_legend(arena, &image);
    rendered = rendered && image_write_png(&image, path, error);
    if (rendered && show == SHOW_OVERDRAW && !draws_legend)
        log_progress("%s at each pixel: %s. --legend draws this under the picture.",
                     reference ? "Decals that land" : "Decal fragments shaded", overdraw_legend_text(arena));
    scene_cache_free(&cache);
    return rendered;
}

static const Flag flags[] = {
    {"output", FLAG_VALUE, "FILE.png", "where to write the image", 'o'},
    {"time", FLAG_VALUE, "SECONDS", "the instant to draw, in a scene that moves"},
    {"show", FLAG_VALUE, "VIEW", "color, base, normal, depth or overdraw"},
    {"legend", FLAG_SWITCH, NULL, "with --show overdraw, adds a strip that says what each colour counts"},
    {"inject", FLAG_LIST, "FAULT", "breaks the GPU side on purpose; see 'list faults'"},
    {"timeout", FLAG_VALUE, "SECONDS", "how long the driver may take (default 120)"},
    {0},
};

const Command command_render = {
    .name = "render",
    .summary = "Draw one image, on a GPU or with --backend reference",
    .flags = {flags, scene_flags, device_flags},
    .run = render,
};
