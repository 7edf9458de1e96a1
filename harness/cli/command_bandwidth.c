#include "harness/cli/commands.h"
#include "harness/measure/geometry.h"
#include "harness/measure/work.h"
#include "harness/reference/rasterize.h"
#include "harness/render/draws/draw_list.h"
#include "harness/tiler/advice.h"
#include "harness/tiler/bandwidth_text.h"
#include "harness/tiler/frame_file.h"
#include "scenes/load.h"

#include <stdio.h>
#include <string.h>

// What is costed: a frame file's plan or a technique's.
typedef struct SceneChoice {
    const char *name;
    Plan plan;
    PassWork work[MAX_PASSES];
} SceneChoice;

// Leaves the size as it is when --size is absent.
static bool read_size(Arena *arena, const Arguments *arguments, uint32_t *width, uint32_t *height,
                      Error *error) {
    const char *size = argument_value(arguments, "size", NULL);
    return !size || image_parse_size(arena, size, width, height, error) || FAIL_IN(error, "--size");
}

static bool plan_frame_file(Arena *arena, const Arguments *arguments, SceneChoice *choice, Error *error) {
    choice->name = arguments->operands.items[0];
    if (argument_given(arguments, "technique") || argument_given(arguments, "scene"))
        return FAIL(error, "give either a frame file, or --technique with an optional --scene");
    FrameFile *file = ARENA_NEW(arena, FrameFile, 1);
    if (!frame_file_read(arena, choice->name, file, error) ||
        !read_size(arena, arguments, &file->frame.width, &file->frame.height, error))
        return false;
    memcpy(choice->work, file->work, sizeof choice->work);
    return plan_make(arena, &file->frame, &choice->plan, error) || FAIL_IN(error, "%s", choice->name);
}

// Culls and rasterizes on the CPU, to count the vertices and the covered pixels.
static bool plan_in_scene(Arena *arena, const Scene *scene, const PipelineRequest *request,
                          SceneChoice *choice, Error *error) {
    PipelineSet *pipeline_set = ARENA_NEW(arena, PipelineSet, 1);
    Model ideal;
    if (!pipeline_set_make(arena, scene, request, pipeline_set, error) || !model_find("ideal", &ideal, error))
        return false;
    const View view = {.camera = scene->camera,
                       .bvh = pipeline_set_clips(pipeline_set) ? bvh_build(arena, scene) : NULL,
                       .dropped_decal = NO_DROPPED_DECAL};
    const Assets *assets = assets_make(arena, scene);
    DrawList draw_list;
    DecalCache cache = {0};
    const bool built = draw_list_build(arena, assets, pipeline_set, &view, &cache, &draw_list, error);
    decal_cache_free(&cache); // the draws are only counted
    if (!built)
        return false;
    const VisibilityBuffer *visibility =
        visibility_buffer_make(arena, scene, request->width, request->height, sample_pattern_standard(1), 0);
    const Picture picture = picture_draw(arena, visibility, &ideal, instructions_fastest());
    choice->plan = pipeline_set->plan;
    for (size_t i = 0; i < pipeline_set->plan.frame.pass_count; i++)
        choice->work[i] =
            pass_work(pipeline_set, i, pass_geometry(assets, pipeline_set, &draw_list, i), &picture.counts);
    return true;
}

static bool plan_technique(Arena *arena, const Arguments *arguments, SceneChoice *choice, Error *error) {
    choice->name = argument_value(arguments, "technique", NULL);
    if (!choice->name)
        return FAIL(error, "give a frame file or --technique; see 'decalbench bandwidth --help'");
    Variant variant;
    PipelineRequest request = {.variant = &variant, .platform = BEST_PLATFORM, .width = 1920, .height = 1080};
    if (!variant_parse(arena, choice->name, &variant, error) || !variant_check_shaders(&variant, error) ||
        !read_size(arena, arguments, &request.width, &request.height, error))
        return false;
    const SceneRequest wanted = {.source = argument_value(arguments, "scene", NULL)};
    if (!wanted.source)
        return variant_plan(arena, &(PlanRequest){&variant, request.platform, request.width, request.height},
                            &TYPICAL_TRAITS, &choice->plan, error);
    Scene scene;
    if (!scene_load(arena, &wanted, &scene, error))
        return false;
    if (scene.width > 0 && !argument_given(arguments, "size")) {
        request.width = scene.width;
        request.height = scene.height;
    }
    return plan_in_scene(arena, &scene, &request, choice, error);
}

static void warn(Arena *arena, const char *source, const Plan *plan, const Tiler *tiler) {
    const AdviceList advice = advice_for_plan(arena, plan);
    for (size_t i = 0; i < advice.count; i++)
        if (advice.items[i].certain)
            log_warning("%s: %s", source, advice.items[i].message);
    const Bandwidth bandwidth = bandwidth_of_plan(arena, plan, tiler);
    for (size_t r = 0; r < plan->render_pass_count; r++)
        if (tiler->sizing != TILES_NONE && bandwidth.render_passes[r].overflow_bytes > 0)
            log_warning("%s: pass '%s' on %s: %s", source, plan->render_passes[r].name, tiler->name,
                        bandwidth_overflow(arena, &plan->frame, tiler, &bandwidth.render_passes[r]));
}

static bool run_bandwidth(Arena *arena, const Arguments *arguments, Error *error) {
    enum { AS_TEXT, AS_CSV, AS_JSON };
    static const char *const formats[] = {[AS_TEXT] = "text", [AS_CSV] = "csv", [AS_JSON] = "json"};
    size_t format = AS_TEXT;
    Tiler tiler;
    SceneChoice *choice = ARENA_NEW(arena, SceneChoice, 1);
    Plan *plan = &choice->plan;
    if (!argument_choice(arguments, "format", formats, COUNT_OF(formats), &format, error) ||
        !tiler_find(arena, argument_value(arguments, "tiler", TILER_DEFAULT), &tiler, error) ||
        !(arguments->operands.count > 0 ? plan_frame_file : plan_technique)(arena, arguments, choice,
                                                                            error) ||
        !argument_number(arguments, "fps", 1, FRAME_MAX_FPS, &plan->frame.fps, error))
        return false;
    warn(arena, choice->name, plan, &tiler);
    Text text = {.arena = arena};
    if (format == AS_TEXT)
        bandwidth_describe(plan, &tiler, choice->work, &text);
    else
        text_add(&text, "%s",
                 format == AS_CSV ? bandwidth_csv(arena, plan, &tiler)
                                  : bandwidth_json(arena, plan, &tiler, choice->work));
    fputs(text_string(&text), stdout);
    return true;
}

static const Flag flags[] = {
    {"technique", FLAG_VALUE, "NAME[:OPTION=VALUE]", "cost this technique in place of a frame file"},
    {"scene", FLAG_VALUE, "SCENE", "fit the technique to this scene, and add its geometry and textures"},
    {"size", FLAG_VALUE, "WxH", "the image's size (default: the file's or the scene's, else 1920x1080)"},
    {"tiler", FLAG_VALUE, "PROFILE",
     "a GPU from 'list tilers', or a profile's .json file (default " TILER_DEFAULT ")"},
    {"fps", FLAG_VALUE, "N", "frames a second (default: the frame file's, else 60)"},
    {"format", FLAG_VALUE, "text|csv|json",
     "a report with advice, a row for each use of an attachment, or totals"},
    {0},
};

const Command command_bandwidth = {
    .name = "bandwidth",
    .operands = "[FRAME.json]",
    .max_operands = 1,
    .summary = "Model the memory traffic of a frame file or a technique on a tile-based GPU",
    .flags = {flags},
    .run = run_bandwidth,
};
