#include "base/table.h"
#include "harness/cli/commands.h"
#include "harness/cli/run_request.h"
#include "harness/run/scene_cache.h"

#include <stdio.h>

typedef enum OutputFormat { OUTPUT_TEXT, OUTPUT_CSV } OutputFormat;

typedef struct Listing {
    Arena *arena;
    OutputFormat format;
    bool several_scenes; // each specialises the shaders in its own way
    bool validate;
    double timeout_seconds;
    TableWriter table;
    size_t built, failed;
} Listing;

static const char *pipeline_name(const Listing *listing, const Batch *batch, const Pipeline *pipeline) {
    return listing->several_scenes
               ? string_format(listing->arena, "%s: %s", batch->choice->summary.name, pipeline->name)
               : pipeline->name;
}

static void add_csv(Listing *listing, const Batch *batch, const Task *task) {
    const PipelineSet *pipeline_set = task->pipeline_set;
    for (size_t i = 0; i < task->result.statistic_count; i++) {
        const ShaderStatistic *statistic = &task->statistics[i];
        const Pipeline *pipeline = &pipeline_set->pipelines[statistic->pipeline];
        const char *const cells[] = {batch->device->info.id,
                                     batch->device->info.driver,
                                     pipeline_set->request.variant->name,
                                     pipeline_set->plan.frame.passes[pipeline->pass].name,
                                     pipeline_name(listing, batch, pipeline),
                                     statistic->stage,
                                     statistic->name};
        for (size_t column = 0; column < COUNT_OF(cells); column++)
            table_add_text(&listing->table, cells[column]);
        table_add_number(&listing->table, statistic->value);
        table_end_row(&listing->table);
    }
}

static void add_text(Listing *listing, const Batch *batch, const Task *task) {
    Text *text = &listing->table.text;
    const ShaderStatistic *previous = NULL;
    for (size_t i = 0; i < task->result.statistic_count; i++) {
        const ShaderStatistic *statistic = &task->statistics[i];
        if (!previous || previous->pipeline != statistic->pipeline ||
            !string_equal(previous->stage, statistic->stage))
            text_add(text, "\n%s / %s / %s\n", task->pipeline_set->request.variant->name,
                     pipeline_name(listing, batch, &task->pipeline_set->pipelines[statistic->pipeline]),
                     statistic->stage);
        text_add(text, "  %-40s %10.10g\n", statistic->name, statistic->value);
        previous = statistic;
    }
}

static void list_batch(Listing *listing, const Batch *batch, const Task *tasks) {
    if (listing->format == OUTPUT_TEXT)
        text_add(&listing->table.text, "%s%s, with %s\n", listing->built > 0 ? "\n" : "",
                 batch->device->info.name, batch->device->info.driver);
    for (size_t i = 0; i < batch->case_count; i++) {
        const TaskResult *result = &tasks[i].result;
        if (result->status != STATUS_PASS || result->note[0])
            log_warning("%s: %s: %s", batch->cases[i].name,
                        result->status == STATUS_PASS ? "note" : status_name(result->status), result->note);
        listing->built += result->status == STATUS_PASS;
        listing->failed += status_fails_run(result->status);
        (listing->format == OUTPUT_CSV ? add_csv : add_text)(listing, batch, &tasks[i]);
    }
}

static bool build_batch(Listing *listing, const Batch *batch, SceneCache *cache, Error *error) {
    const DeviceInfo *device = &batch->device->info;
    Arena scratch = {0};
    Task *tasks = ARENA_NEW(&scratch, Task, batch->case_count);
    scene_cache_set_view(cache, batch->size, 0);
    bool built = true;
    for (size_t i = 0; built && i < batch->case_count; i++)
        built = scene_cache_task(&scratch, cache, device, (PipelineRequest){&batch->cases[i].variant},
                                 &tasks[i], error);
    Job job = scene_cache_job(cache, device, tasks, batch->case_count);
    job.builds_only = true;
    job.validate = listing->validate;
    job.timeout_seconds = listing->timeout_seconds;
    built = built && worker_run(&scratch, &job, error);
    if (built)
        list_batch(listing, batch, tasks);
    arena_free(&scratch);
    return built;
}

static bool build_batches(Listing *listing, Batches batches, Error *error) {
    SceneCache cache = {0};
    bool built = true;
    for (size_t i = 0; built && i < batches.count; i++) {
        const Batch *batch = &batches.items[i];
        built = ((i > 0 && batch->choice == batch[-1].choice) ||
                 scene_cache_load(&cache, &batch->choice->request, &(Faults){0}, error)) &&
                build_batch(listing, batch, &cache, error);
    }
    scene_cache_free(&cache);
    return built;
}

// The default backends include GL, which never has them.
static bool keep_devices_with_statistics(const Arguments *arguments, Devices *devices, Error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < devices->count; i++) {
        const DeviceInfo *info = &devices->items[i].info;
        if (info->shader_statistics) {
            devices->items[kept++] = devices->items[i];
        } else if (info->backend == BACKEND_VULKAN || argument_given(arguments, "backend")) {
            error_set(error, ERROR_UNSUPPORTED,
                      "%s on %s gives no shader statistics: they need Vulkan's "
                      "VK_KHR_pipeline_executable_properties",
                      info->name, backend_names[info->backend]);
            if (!argument_given(arguments, "device"))
                return false;
            log_warning("left out: %s", error->message);
        }
    }
    devices->count = kept;
    return kept > 0 ||
           FAIL_AS(error, ERROR_UNSUPPORTED, "no device has VK_KHR_pipeline_executable_properties");
}

// The conformance scenes, which `check` would take, specialise the shaders in hundreds of ways.
static Arguments with_default_scene(Arena *arena, const Arguments *given) {
    Arguments arguments = *given;
    if (!argument_given(given, "scene") && !argument_given(given, "random") &&
        !argument_given(given, "case")) {
        ARENA_PUSH(arena, arguments.names.items, arguments.names.count, "scene");
        ARENA_PUSH(arena, arguments.values.items, arguments.values.count, "street");
    }
    return arguments;
}

static bool shaders(Arena *arena, const Arguments *given, Error *error) {
    static const char *const formats[] = {[OUTPUT_TEXT] = "text", [OUTPUT_CSV] = "csv"};
    const Arguments arguments = with_default_scene(arena, given);
    size_t format = OUTPUT_TEXT;
    RunRequest request;
    Batches batches = {0};
    if (!argument_choice(&arguments, "format", formats, COUNT_OF(formats), &format, error) ||
        !run_request_read(arena, &arguments, false, &request, error) ||
        !keep_devices_with_statistics(&arguments, &request.selection.devices, error) ||
        !cases_list(arena, &request.selection, &batches, error))
        return false;
    Listing listing = {arena, (OutputFormat)format, .validate = request.settings.validate,
                       .timeout_seconds = request.settings.timeout_seconds, .table = {{arena}}};
    for (size_t i = 1; i < batches.count; i++)
        listing.several_scenes |= batches.items[i].choice != batches.items[0].choice;
    if (format == OUTPUT_CSV)
        table_add_row(&listing.table, (const char *const[]){"device_id", "driver", "technique", "pass",
                                                            "pipeline", "stage", "statistic", "value", NULL});
    if (!build_batches(&listing, batches, error))
        return false;
    fputs(text_string(&listing.table.text), stdout);
    if (listing.failed > 0)
        return FAIL_AS(error, ERROR_FAILED, "the driver failed to build %zu of the cases", listing.failed);
    return listing.built > 0 || FAIL_AS(error, ERROR_UNSUPPORTED, "every case was skipped");
}

static const Flag flags[] = {
    {"format", FLAG_VALUE, "text|csv", "how to print them (default text)"},
    {"case", FLAG_REPEATED, "GLOB", "keeps the cases that match, as in 'vulkan/*/mobile'"},
    {"shard", FLAG_VALUE, "I/N", "builds the Ith of N parts, from 1"},
    {"random", FLAG_VALUE, "N", "takes N random scenes in place of street"},
    {"seed", FLAG_VALUE, "S", "the first one's seed (default 1)"},
    {"timeout", FLAG_VALUE, "SECONDS", "how long the driver may take over a case (default 120)"},
    {0},
};

const Command command_shaders = {
    .name = "shaders",
    .summary = "Print the driver's statistics for each shader, of street unless other scenes are named",
    .example = "shaders --technique clustered,mobile --format csv",
    .flags = {flags, scene_flags, device_flags},
    .run = shaders,
};
