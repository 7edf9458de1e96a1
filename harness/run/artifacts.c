// What a case leaves besides its rows: images, its plan, and the command that repeats it.
#include "base/file.h"
#include "base/parallel.h"
#include "harness/run/case_result.h"
#include "harness/tiler/frame_file.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

// Those from IMAGE_THUMBNAIL on are small JPEGs.
enum {
    IMAGE_ACTUAL,
    IMAGE_REFERENCE,
    IMAGE_DIFFERENCE,
    IMAGE_THUMBNAIL,
    IMAGE_FLIP,
    IMAGE_IDEAL,
    IMAGE_KINDS
};

static const char *const image_kinds[IMAGE_KINDS] = {"actual",    "reference", "difference",
                                                     "thumbnail", "flip",      "ideal"};

// Safe on every file system; the hash keeps apart the names that this makes alike.
static const char *file_stem(Arena *arena, const char *device_id, const char *name) {
    char *stem = string_format(arena, "%s/%s", device_id, name);
    const unsigned hash = (unsigned)XXH3_64bits(stem, strlen(stem));
    for (char *c = stem; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '-')
            *c = '_';
    return string_format(arena, "%.160s-%08x", stem + strlen(device_id) + 1, hash);
}

static const char *saved_scene_path(Arena *arena, const Settings *settings, const SceneChoice *choice) {
    return path_join(arena, settings->folder, string_format(arena, "scenes/%s.json", choice->summary.name));
}

static void add_option(Text *command, const char *option, const char *value) {
    text_add(command, " --%s %s", option, string_shell_quote(command->arena, value));
}

// A file goes by its path from the working folder if it lies inside that, and otherwise by its name.
static const char *portable_path(Arena *arena, const char *path) {
    if (path_root_length(path) == 0)
        return path;
    const char *way = path_relative(arena, ".", path);
    return path_root_length(way) > 0 || string_starts_with(way, "../") ? path_name(path) : way;
}

static void add_file_option(Text *command, const char *option, const char *path, bool portable) {
    add_option(command, option, portable ? portable_path(command->arena, path) : path);
}

// A `portable` command holds no absolute path, and names the device's model in place of the very device.
static const char *check_command(Arena *arena, const Settings *settings, const Batch *batch,
                                 const BatchCase *which, bool portable) {
    const SceneRequest *request = &batch->choice->request;
    Text command = {.arena = arena};
    text_add(&command, "%s check",
             portable ? "decalbench" : string_shell_quote(arena, settings->command_line.items[0]));
    add_file_option(&command, "scene",
                    request->json ? saved_scene_path(arena, settings, batch->choice) : request->source,
                    portable);
    add_file_option(&command, "technique", which->variant.argument, portable);
    text_add(&command, " --backend %s --size %ux%u", backend_names[batch->device->info.backend],
             batch->size.width, batch->size.height);
    if (request->replaces_scatter_count)
        text_add(&command, " --decals %u", request->scatter_count);
    request_add_sweep_options(request, &command);
    const char *id = batch->device->info.id;
    if (portable)
        add_option(&command, "device", string_format(arena, "%.*s", (int)strcspn(id, "#"), id));
    else if (batch->device->selector)
        add_option(&command, "device", batch->device->selector);
    for (size_t i = 0; i < settings->fault_names.count; i++)
        add_option(&command, "inject", settings->fault_names.items[i]);
    for (size_t i = 0; i < settings->expectation_paths.count; i++)
        add_file_option(&command, "expect", settings->expectation_paths.items[i], portable);
    if (settings->timeout_given)
        text_add(&command, " --timeout %.15g", settings->timeout_seconds);
    text_add(&command, "%s%s", request->bake ? " --bake" : "", settings->validate ? " --validate" : "");
    return command.bytes;
}

const char *repeat_command(Arena *arena, const Settings *settings, const Batch *batch,
                           const BatchCase *which) {
    return check_command(arena, settings, batch, which, false);
}

typedef struct ImageJob {
    const CaseResult *judged;
    int kind;
    const char *name; // within the run's folder
    const char *path;
    bool written;
    Error error;
} ImageJob;

static void write_image(void *context, size_t index) {
    ImageJob *job = &((ImageJob *)context)[index];
    const CaseResult *judged = job->judged;
    Arena scratch = {0};
    Text file = {.arena = &scratch};
    Image image = job->kind == IMAGE_REFERENCE ? judged->reference->picture.image : *judged->image;
    if (job->kind == IMAGE_DIFFERENCE)
        image = verdict_picture(&scratch, &judged->verdict, &judged->reference->picture.image);
    if (job->kind == IMAGE_FLIP)
        image = judged->flip_map;
    if (job->kind == IMAGE_IDEAL)
        image = judged->ideal->picture.image;
    if (job->kind >= IMAGE_THUMBNAIL)
        image_encode_thumbnail(&image, THUMBNAIL_SIDE, &file);
    else
        image_encode_png(&image, &file);
    job->written = file_write(job->path, file.bytes, file.length, &job->error);
    arena_free(&scratch);
}

static json_t *traffic_json(Arena *arena, const Plan *plan, const Tiler *tiler) {
    const Bandwidth bandwidth = bandwidth_of_plan(arena, plan, tiler);
    json_t *list = json_array();
    for (size_t i = 0; i < bandwidth.use_count; i++) {
        const UseTraffic *use = &bandwidth.uses[i];
        json_array_append_new(list, json_pack("{ss ss sI sI sI}", "pass", plan->frame.passes[use->pass].name,
                                              "attachment", plan->frame.attachments[use->attachment].name,
                                              "load_bytes", (json_int_t)use->traffic.load, "store_bytes",
                                              (json_int_t)use->traffic.store, "sampled_bytes",
                                              (json_int_t)use->traffic.sampled));
    }
    return list;
}

typedef struct ImageJobs {
    ImageJob *items;
    size_t count;
} ImageJobs;

// The file in which another of the batch's cases keeps the same picture of `ideal`, or null.
static const char *shared_ideal(const ImageJobs *jobs, const CaseResult *judged) {
    for (size_t i = 0; i < jobs->count; i++)
        if (jobs->items[i].kind == IMAGE_IDEAL &&
            jobs->items[i].judged->ideal->picture.image.rgba == judged->ideal->picture.image.rgba)
            return jobs->items[i].name;
    return NULL;
}

static json_t *plan_images(Arena *arena, const Settings *settings, const CaseResult *judged,
                           ImageJobs *jobs) {
    const bool wrong = judged->verdict.bad_pixels > 0;
    const bool wanted[IMAGE_KINDS] = {wrong || settings->keeps_all_images, wrong, wrong, true, true, true};
    const char *stem = file_stem(arena, judged->batch->device->info.id, judged->which->name);
    json_t *images = json_object();
    for (int kind = 0; kind < IMAGE_KINDS && judged->image; kind++) {
        const char *name = string_format(arena, "images/%s.%s.%s", stem, image_kinds[kind],
                                         kind >= IMAGE_THUMBNAIL ? "jpg" : "png");
        if (!wanted[kind])
            continue;
        const char *shared = kind == IMAGE_IDEAL ? shared_ideal(jobs, judged) : NULL;
        json_object_set_new(images, image_kinds[kind], json_string(shared ? shared : name));
        if (!shared)
            ARENA_PUSH(arena, jobs->items, jobs->count,
                       (ImageJob){judged, kind, name, path_join(arena, settings->folder, name)});
    }
    return images;
}

// A generated scene exists nowhere else.
static bool save_scene(Arena *arena, const Settings *settings, const SceneChoice *choice, Error *error) {
    const char *path = saved_scene_path(arena, settings, choice);
    return folder_create(path_folder(arena, path), error) &&
           file_write(path, choice->request.json, strlen(choice->request.json), error);
}

static json_t *statistics_json(const Task *task) {
    json_t *list = json_array();
    for (size_t i = 0; i < task->result.statistic_count; i++) {
        const ShaderStatistic *statistic = &task->statistics[i];
        const Pipeline *pipeline = &task->pipeline_set->pipelines[statistic->pipeline];
        json_array_append_new(list, json_pack("{ss ss ss ss sf}", "pass",
                                              task->pipeline_set->plan.frame.passes[pipeline->pass].name,
                                              "pipeline", pipeline->name, "stage", statistic->stage,
                                              "statistic", statistic->name, "value", statistic->value));
    }
    return list;
}

bool record_artifacts(Record *record, const CaseResult *judged, size_t count, Error *error) {
    const Settings *settings = record->settings;
    Arena scratch = {0};
    ImageJobs jobs = {0};
    bool failed = false;
    for (const CaseResult *one = judged; one < judged + count; one++) {
        if (!one->which->listed)
            continue;
        const Plan *plan = &one->task->pipeline_set->plan;
        json_t *entry =
            json_pack("{ss ss so}", "case", one->which->name, "device_id", one->batch->device->info.id,
                      "images", plan_images(&scratch, settings, one, &jobs));
        if (!one->batch->choice->request.json || status_fails_run(one->status))
            json_object_set_new(entry, "repeat",
                                json_string(check_command(&scratch, settings, one->batch, one->which, true)));
        if (one->reference)
            json_object_set_new(entry, "useful_fragments",
                                json_integer((json_int_t)one->reference->picture.counts.decal_samples));
        if (settings->timed) {
            json_object_set_new(entry, "plan", frame_to_json(&plan->frame));
            json_object_set_new(entry, "traffic", traffic_json(&scratch, plan, &settings->tiler));
        }
        if (one->task->result.statistic_count > 0)
            json_object_set_new(entry, "shader_statistics", statistics_json(one->task));
        json_array_append_new(json_object_get(record->run, "cases"), entry);
        failed |= status_fails_run(one->status);
    }
    parallel_for(jobs.count, write_image, jobs.items);
    bool written = !failed || !judged->batch->choice->request.json ||
                   save_scene(&scratch, settings, judged->batch->choice, error);
    for (size_t i = 0; i < jobs.count && written; i++) {
        written = jobs.items[i].written;
        *error = jobs.items[i].error;
    }
    arena_free(&scratch);
    return written;
}
