#include "harness/reduce/bug_report.h"

#include "base/file.h"
#include "base/system.h"
#include "harness/render/plan/plan_text.h"
#include "reports/escape.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *counted(Arena *arena, size_t count, const char *noun) {
    return string_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *excerpt_description(Arena *arena, const Excerpt *excerpt) {
    return string_format(arena, "%s, %s in %s, %s and %s, at %ux%u",
                         counted(arena, excerpt->kept[EXCERPT_DECALS].count, "decal"),
                         counted(arena, excerpt->kept[EXCERPT_TRIANGLES].count, "triangle"),
                         counted(arena, excerpt_object_count(excerpt), "object"),
                         counted(arena, excerpt->kept[EXCERPT_LIGHTS].count, "point light"),
                         counted(arena, excerpt->kept[EXCERPT_TEXTURES].count, "texture"), excerpt->width,
                         excerpt->height);
}

static bool write_shader(Arena *arena, const char *stem, const char *stage, const Shader *shader,
                         Error *error) {
    const char *path = string_format(arena, "%s.%s", stem, stage);
    return !shader->path || (file_write(path, shader->glsl, strlen(shader->glsl), error) &&
                             (!shader->spirv || file_write(string_format(arena, "%s.spv", path),
                                                           shader->spirv, shader->spirv_bytes, error)));
}

static bool write_pipelines(Arena *arena, const PipelineSet *pipeline_set, const char *folder, Error *error) {
    Text plan = {.arena = arena};
    plan_describe(&pipeline_set->plan, &plan);
    if (!file_write(path_join(arena, folder, "plan.txt"), plan.bytes, plan.length, error) ||
        !folder_create(path_join(arena, folder, "shaders"), error))
        return false;
    for (size_t i = 0; i < pipeline_set->pipeline_count; i++) {
        const Pipeline *pipeline = &pipeline_set->pipelines[i];
        char *name = string_format(arena, "%02zu-%s", i + 1, pipeline->name);
        for (char *c = name; *c; c++)
            *c = isalnum((unsigned char)*c) ? *c : '-';
        const char *stem = string_format(arena, "%s/shaders/%s", folder, name);
        if (!write_shader(arena, stem, "vert", &pipeline->vertex, error) ||
            !write_shader(arena, stem, pipeline->vertex.path ? "frag" : "comp", &pipeline->fragment, error))
            return false;
    }
    return true;
}

// A crash or a hang leaves only the picture that should have come.
static bool write_pictures(Arena *arena, const BugReport *report, Error *error) {
    const CaseResult *last = report->last;
    const char *folder = report->settings->folder;
    const Variant *variant = &last->which->variant;
    Model model = *model_ideal();
    if (variant->technique->model && !model_of_variant(variant, &model, error))
        return false;
    const SamplePattern samples = samples_of_variant(variant, &last->batch->device->info);
    const Image *reference =
        &(last->reference ? last->reference : reference_cache_get(report->references, &model, samples))
             ->picture.image;
    if (!image_write_png(reference, path_join(arena, folder, "reference.png"), error))
        return false;
    if (!last->reference)
        return true;
    const Image difference = verdict_picture(arena, &last->verdict, reference);
    return image_write_png(last->image, path_join(arena, folder, "actual.png"), error) &&
           image_write_png(&difference, path_join(arena, folder, "difference.png"), error);
}

// A user's technique goes along, with each file of its own that its shaders were made from. `argument`
// becomes the value of --technique within the folder.
static bool copy_technique(Arena *arena, const BugReport *report, const char **argument, Error *error) {
    const Variant *variant = &report->last->which->variant;
    *argument = variant->argument;
    if (variant_is_builtin(variant))
        return true;
    const char *home = path_folder(arena, variant->source.path);
    const char *copy = string_format(arena, "techniques/%s", variant->technique->name);
    const char *file = path_relative(arena, home, variant->source.path);
    *argument = string_format(arena, "%s/%s%s", copy, file, variant->name + strlen(variant->technique->name));
    Strings paths = {0};
    ARENA_PUSH(arena, paths.items, paths.count, variant->source.path);
    const PipelineSet *pipeline_set = report->last->task->pipeline_set;
    for (size_t i = 0; i < 2 * pipeline_set->pipeline_count; i++) {
        const Pipeline *pipeline = &pipeline_set->pipelines[i / 2];
        const Shader *shader = i % 2 == 0 ? &pipeline->vertex : &pipeline->fragment;
        if (shader->path)
            string_split(arena, shader->files, '\n', &paths);
    }
    // Other scenes and options may need the rest, and loading the technique looks at those too.
    Strings names = {0};
    folder_list(arena, home, &names);
    for (size_t i = 0; i < names.count; i++)
        if (string_matches_glob(names.items[i], "*.frag") || string_matches_glob(names.items[i], "*.vert") ||
            string_matches_glob(names.items[i], "*.comp") || string_matches_glob(names.items[i], "*.glsl"))
            ARENA_PUSH(arena, paths.items, paths.count, path_join(arena, home, names.items[i]));
    for (size_t i = 0; i < paths.count; i++) {
        if (!file_exists(paths.items[i]))
            continue; // it is built in
        const char *relative = path_relative(arena, home, paths.items[i]);
        if (string_starts_with(relative, ".."))
            log_warning("%s lies outside the technique's folder, and is not copied", paths.items[i]);
        else if (!file_copy(paths.items[i],
                            string_format(arena, "%s/%s/%s", report->settings->folder, copy, relative),
                            error))
            return false;
    }
    return true;
}

static const char *command_in_folder(Arena *arena, const BugReport *report, const char *technique) {
    const Settings *settings = report->settings;
    const Device *device = report->last->batch->device;
    Text command = {.arena = arena};
    text_add(&command, "decalbench check --scene scene.json --technique %s --backend %s",
             string_shell_quote(arena, technique), backend_names[device->info.backend]);
    for (size_t i = 0; i < settings->fault_names.count; i++)
        text_add(&command, " --inject %s", string_shell_quote(arena, settings->fault_names.items[i]));
    if (report->last->status == STATUS_TIMEOUT)
        text_add(&command, " --timeout %.15g", settings->timeout_seconds);
    request_add_sweep_options(report->request, &command);
    if (settings->validate)
        text_add(&command, " --validate");
    return command.bytes;
}

static const char *outcome_of(Arena *arena, const CaseResult *result) {
    return string_format(arena, "%s: %s", status_name(result->status),
                         result->reason[0] ? result->reason : result->task->result.note);
}

static const char *instant_of(Arena *arena, const BugReport *report) {
    const bool frozen =
        report->whole->scene->timeline.frames > 0 && report->reduced->scene->timeline.frames == 0;
    return string_format(arena, "%g s%s", report->whole->seconds,
                         frozen ? ", at which this scene is frozen" : "");
}

static bool write_readme(Arena *arena, const BugReport *report, const char *command, Error *error) {
    const CaseResult *last = report->last;
    const DeviceInfo *device = &last->batch->device->info;
    const char *const facts[][2] = {
        {"Device", device->name},
        {"Driver", device->driver},
        {"API", backend_names[device->backend]},
        {"System", system_description(arena)},
        {"decalbench", DECALBENCH_VERSION},
        {"Technique", last->which->variant.name},
        {"Scene", excerpt_description(arena, report->reduced)},
        {"Result", outcome_of(arena, last)},
        {"Reduced from",
         string_format(arena, "%s, with %s", last->which->name, excerpt_description(arena, report->whole))},
        {"Its instant", instant_of(arena, report)},
        {"Its result", outcome_of(arena, report->original)}};
    Text text = {.arena = arena};
    text_add(&text, "# A reduced failure\n\n| | |\n|---|---|\n");
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        text_add(&text, "| %s | %s |\n", facts[i][0], escape_markdown(arena, facts[i][1]));
    text_add(
        &text,
        "\nTo see it, run this in this folder. It exits 1 for as long as the failure is there. On a machine "
        "with several devices, add `--device`.\n\n```sh\n%s\n```\n\n| File | Holds |\n|---|---|\n"
        "| `scene.json` | the scene, with the models and textures that it names |\n"
        "| `plan.txt` | the render passes, with their attachments, loads and stores |\n"
        "| `shaders/` | each pipeline's GLSL%s |\n"
        "| `reference.png` | what the software reference draws |\n",
        command,
        device->backend == BACKEND_VULKAN ? ", and the SPIR-V that the driver is given"
                                          : ", as the driver is given it");
    if (last->reference)
        text_add(&text, "| `actual.png` | what the device drew |\n"
                        "| `difference.png` | wrong pixels in orange; in blue, those that the specifications "
                        "leave in doubt |\n");
    return file_write(path_join(arena, report->settings->folder, "README.md"), text.bytes, text.length,
                      error);
}

bool bug_report_write(Arena *arena, const BugReport *report, Error *error) {
    const char *folder = report->settings->folder;
    const char *technique = NULL;
    if (!copy_technique(arena, report, &technique, error))
        return false;
    const char *command = command_in_folder(arena, report, technique);
    if (!write_pipelines(arena, report->last->task->pipeline_set, folder, error) ||
        !write_pictures(arena, report, error) || !write_readme(arena, report, command, error))
        return false;
    if (report->last->status != report->original->status)
        log_warning("the reduced scene did not fail in the same way when it was checked again, so it fails "
                    "only at times");
    printf("From %s\nto %s.\n%s\nIt is in %s; see README.md there. To repeat it, in that folder:\n  %s\n",
           excerpt_description(arena, report->whole), excerpt_description(arena, report->reduced),
           escape_terminal(arena, outcome_of(arena, report->last)), folder, command);
    return true;
}
