#include "harness/run/record.h"

#include "base/file.h"
#include "base/system.h"
#include "harness/run/environment.h"
#include "reports/json_output.h"
#include "reports/junit.h"
#include "reports/report.h"
#include "reports/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define SAVE_INTERVAL_SECONDS 0.5
#define MAX_HASHED_BYTES ((size_t)1 << 30)

static const char *path_in(const Record *record, const char *name) {
    return path_join(record->arena, record->settings->folder, name);
}

static const char *string_in(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

static const char *hash_of(Arena *arena, const Text *text) {
    return string_format(arena, "%016llx", (unsigned long long)XXH3_64bits(text_string(text), text->length));
}

// The options and scene files, which must not change between the parts of a resumed run.
static const char *hash_selection(Arena *arena, const Settings *settings, const Selection *selection,
                                  Batches batches) {
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    text_add(&text, "%d %d %d %d %u %g %s %s\n", settings->timed, settings->validate, settings->timer,
             settings->times_passes, settings->fixed_rounds, settings->seconds_per_case, settings->tiler.name,
             settings->label);
    if (settings->processes > 0)
        text_add(&text, "%u processes\n", settings->processes);
    for (size_t i = 0; i < settings->fault_names.count; i++)
        text_add(&text, "%s\n", settings->fault_names.items[i]);
    for (size_t i = 0; i < selection->scene_count; i++) {
        Error built_in; // which has no file
        text_add(&text, "%d\n", selection->scenes[i].request.bake);
        if (i == 0 || selection->scenes[i].request.source != selection->scenes[i - 1].request.source)
            file_read(selection->scenes[i].request.source, MAX_HASHED_BYTES, &text, &built_in);
    }
    for (size_t b = 0; b < batches.count; b++)
        for (size_t i = 0; i < batches.items[b].case_count; i++)
            text_add(&text, "%s %d\n", batches.items[b].cases[i].name, batches.items[b].cases[i].listed);
    const char *hash = hash_of(arena, &text);
    arena_free(&scratch);
    return hash;
}

static const char *hash_expectations(Arena *arena, const Settings *settings) {
    Text text = {.arena = arena};
    Error unused; // they have been read once
    for (size_t i = 0; i < settings->expectation_paths.count; i++)
        file_read(settings->expectation_paths.items[i], MAX_HASHED_BYTES, &text, &unused);
    return text.length > 0 ? hash_of(arena, &text) : "none";
}

static const char *joined_or_none(Arena *arena, Strings strings) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < strings.count; i++)
        text_add_item(&text, " ", "%s", strings.items[i]);
    return strings.count > 0 ? text_string(&text) : "none";
}

const char *record_layers(const Record *record, const Device *device) {
    return joined_or_none(record->arena,
                          environment_layers(record->arena, &device->info, record->settings->validate));
}

static void describe_environment(Record *record, const Selection *selection) {
    Arena *arena = record->arena;
    const Strings overrides = environment_overrides(arena);
    json_t *values = json_object();
    for (size_t i = 0; i < overrides.count; i++) {
        const size_t length = strcspn(overrides.items[i], "=");
        json_object_setn_new(values, overrides.items[i], length,
                             json_string(overrides.items[i] + length + 1));
    }
    // Layers belong to the instance, and so are the same on every device.
    Strings layers = {0};
    for (size_t i = 0; i < selection->devices.count && layers.count == 0; i++)
        layers = environment_layers(arena, &selection->devices.items[i].info, record->settings->validate);
    record->common.processor = system_processor(arena);
    record->common.overrides = joined_or_none(arena, overrides);
    json_object_set_new(record->run, "processor", json_string(record->common.processor));
    json_object_set_new(record->run, "vulkan_layers", json_strings(layers));
    json_object_set_new(record->run, "driver_overrides", values);
}

static const char *describe_drivers(Arena *arena, const Selection *selection) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < selection->devices.count; i++)
        text_add_item(&text, "; ", "%s with %s", selection->devices.items[i].info.id,
                      selection->devices.items[i].info.driver);
    return text_string(&text);
}

static bool is_of_case(const Row *row, const char *device_id, const char *name) {
    return string_equal(row->case_name, name) && string_equal(row->device_id, device_id);
}

static const Row *find_frame_row(Rows rows, const char *device_id, const char *name) {
    for (const Row *row = rows.items; row < rows.items + rows.count; row++)
        if (is_of_case(row, device_id, name) && row_is_frame(row))
            return row;
    return NULL;
}

const Row *record_earlier_row(const Record *record, const Device *device, const char *name) {
    return record->settings->resume ? find_frame_row(record->rows, device->info.id, name) : NULL;
}

static void forget_unfinished_frames(Record *record) {
    size_t kept = 0;
    bool finished = false;
    for (size_t i = 0; i < record->frames.count; i++) {
        const FrameRow row = record->frames.items[i];
        if (row.frame == 0)
            finished = find_frame_row(record->rows, row.device_id, row.case_name);
        if (finished)
            record->frames.items[kept++] = row;
    }
    record->frames.count = kept;
}

// results.csv is saved last, so the other files may know of cases that it lacks.
static void forget_unfinished(Record *record) {
    size_t kept = 0;
    bool finished = false;
    Sample previous = {"", ""};
    for (size_t i = 0; i < record->samples.count; i++) {
        const Sample sample = record->samples.items[i];
        if (!string_equal(sample.case_name, previous.case_name) ||
            !string_equal(sample.device_id, previous.device_id))
            finished = find_frame_row(record->rows, sample.device_id, sample.case_name);
        if (finished)
            record->samples.items[kept++] = sample;
        previous = sample;
    }
    record->samples.count = kept;
    forget_unfinished_frames(record);
    json_t *cases = json_object_get(record->run, "cases");
    for (size_t i = json_array_size(cases); i-- > 0;)
        if (!find_frame_row(record->rows, string_in(json_array_get(cases, i), "device_id"),
                            string_in(json_array_get(cases, i), "case")))
            json_array_remove(cases, i);
}

void record_forget(Record *record, const Batch *batch) {
    size_t kept = 0;
    for (const Row *row = record->rows.items; row < record->rows.items + record->rows.count; row++) {
        bool in_batch = false;
        for (size_t i = 0; i < batch->case_count; i++)
            in_batch |= is_of_case(row, batch->device->info.id, batch->cases[i].name);
        if (!in_batch)
            record->rows.items[kept++] = *row;
    }
    record->rows.count = kept;
    forget_unfinished(record);
}

static bool resume(Record *record, Error *error) {
    const char *path = path_in(record, "run.json");
    json_error_t cause;
    json_t *wanted = record->run;
    record->run = json_load_file(path, 0, &cause);
    bool resumed = record->run || FAIL(error, "%s: cannot resume: %s", path, cause.text);
    static const struct {
        const char *key, *meaning;
        bool optional; // the first release did not record it
    } fixed[] = {{"version", "version"},
                 {"drivers", "driver"},
                 {"selection", "selection"},
                 {"expectations", "--expect", true}};
    for (size_t i = 0; i < COUNT_OF(fixed) && resumed; i++) {
        const char *had = string_in(record->run, fixed[i].key);
        const char *has = string_in(wanted, fixed[i].key);
        if (!string_equal(had, has) && (had[0] || !fixed[i].optional))
            resumed = FAIL(error, "%s: cannot resume a run with another %s: it had '%s', and this has '%s'",
                           record->settings->folder, fixed[i].meaning, had, has);
    }
    json_decref(wanted);
    if (!resumed || !results_read(record->arena, record->settings->folder, &record->rows, error) ||
        !samples_read(record->arena, path_in(record, "samples.csv"), &record->samples, error) ||
        !frame_rows_read(record->arena, path_in(record, "frames.csv"), &record->frames, error))
        return false;
    record->common.started = string_format(record->arena, "%s", string_in(record->run, "started"));
    forget_unfinished(record);
    record->saved_at = system_seconds();
    return true;
}

bool record_open(Arena *arena, const Settings *settings, const Selection *selection, Batches batches,
                 Record *record, Error *error) {
    *record = (Record){arena, settings, row_blank(), .saved_at = -INFINITY};
    for (size_t i = 0; i < batches.count; i++)
        record->case_count += batch_listed_count(&batches.items[i]);
    Row *common = &record->common;
    common->version = DECALBENCH_VERSION;
    common->started = system_utc_now(arena);
    common->label = settings->label;
    common->planned_cases = (double)record->case_count;
    if (selection->shard_count > 0) {
        common->shard = selection->shard;
        common->shard_count = selection->shard_count;
    }
    record->run = json_pack(
        "{si ss ss ss so ss ss ss ss ss}", "format", RESULTS_FORMAT, "version", common->version, "started",
        common->started, "label", common->label, "command_line", json_strings(settings->command_line), "os",
        system_description(arena), "build", DECALBENCH_BUILD, "drivers", describe_drivers(arena, selection),
        "selection", hash_selection(arena, settings, selection, batches), "expectations",
        hash_expectations(arena, settings));
    if (!record->run)
        return FAIL(error, "--label is not UTF-8 text");
    describe_environment(record, selection);
    json_object_set_new(record->run, "devices", json_array());
    json_object_set_new(record->run, "cases", json_array());
    const bool exists = file_exists(path_in(record, "results.csv"));
    if (exists && settings->resume)
        return resume(record, error);
    return !exists || settings->overwrite ||
           FAIL(error,
                "%s already holds a run; choose another --out, or give --overwrite to replace it or --resume "
                "to finish it",
                settings->folder);
}

void record_close(Record *record) {
    json_decref(record->run);
}

static json_t *find_device(const Record *record, const Device *device) {
    const json_t *devices = json_object_get(record->run, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        json_t *entry = json_array_get(devices, i);
        if (string_equal(string_in(entry, "device_id"), device->info.id) &&
            string_equal(string_in(entry, "backend"), backend_names[device->info.backend]))
            return entry;
    }
    return NULL;
}

bool record_earlier_audit(const Record *record, const Device *device, Audit *audit) {
    const json_t *entry = find_device(record, device);
    *audit = (Audit){string_equal(string_in(entry, "timer"), "gpu") ? TIMER_GPU : TIMER_CPU, NAN};
    return entry != NULL;
}

void record_device(Record *record, const Device *device, const Audit *audit) {
    const DeviceInfo *info = &device->info;
    json_t *limits =
        json_pack("{si si si si sf sb sb sb}", "max_image_side", (int)info->max_image_side, "subpixel_bits",
                  (int)info->subpixel_bits, "subtexel_bits", (int)info->subtexel_bits, "mip_bits",
                  (int)info->mip_bits, "timestamp_tick_ns", info->tick_ms * 1e6, "counters", info->counters,
                  "on_tile_reads", info->platform.on_tile_reads, "store_op_none", info->platform.store_none);
    json_t *entry =
        json_pack("{ss ss ss ss ss ss ss so}", "backend", backend_names[info->backend], "name", info->name,
                  "vendor", info->vendor, "device_id", info->id, "driver", info->driver, "uuid", info->uuid,
                  "type", info->software ? "software" : "hardware", "limits", limits);
    if (audit) {
        json_object_set_new(entry, "timer", json_string(audit->timer == TIMER_GPU ? "gpu" : "cpu"));
        json_object_set_new(entry, "timestamps_over_wall_clock",
                            isnan(audit->ratio) ? json_null() : json_real(audit->ratio));
    }
    json_array_append_new(json_object_get(record->run, "devices"), entry);
}

static json_t *rates_by_format(const double *rates) {
    json_t *object = json_object();
    for (Format format = FORMAT_R8; format < FORMAT_COUNT; format++)
        if (isfinite(rates[format]))
            json_object_set_new(object, format_info[format].name, json_real(rates[format]));
    return object;
}

void record_rates(Record *record, const Device *device, const Rates *rates) {
    json_object_set_new(find_device(record, device), "rates",
                        json_pack("{so so so so so}", "fill", rates_by_format(rates->fill), "blend",
                                  rates_by_format(rates->blend), "texture", json_figure(rates->texture),
                                  "arithmetic", json_figure(rates->arithmetic), "triangles",
                                  json_figure(rates->triangles)));
}

// What an overwritten run leaves that this one might not write again.
static void remove_earlier_run(const Record *record) {
    static const char *const files[] = {"junit.xml", "report.html", "expect.suggested.csv", "score.json"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        file_remove(path_in(record, files[i]));
    const char *folder = path_in(record, "images");
    Strings images = {0};
    folder_list(record->arena, folder, &images);
    for (size_t i = 0; i < images.count; i++)
        if (string_matches_glob(images.items[i], "*.actual.png") ||
            string_matches_glob(images.items[i], "*.reference.png") ||
            string_matches_glob(images.items[i], "*.difference.png") ||
            string_matches_glob(images.items[i], "*.thumbnail.jpg") ||
            string_matches_glob(images.items[i], "*.flip.jpg") ||
            string_matches_glob(images.items[i], "*.ideal.jpg"))
            file_remove(path_join(record->arena, folder, images.items[i]));
}

// Only a run that has timed a timeline has the file.
static bool save_frames(const Record *record, Error *error) {
    const char *path = path_in(record, "frames.csv");
    if (record->frames.count == 0)
        file_remove(path);
    return record->frames.count == 0 || frame_rows_write(path, record->frames, error);
}

static bool save_now(Record *record, Error *error) {
    const bool first = isinf(record->saved_at);
    Arena scratch = {0};
    Text json = {.arena = &scratch};
    json_print(json_incref(record->run), &json);
    const bool saved = folder_create(path_in(record, "images"), error) &&
                       samples_write(path_in(record, "samples.csv"), record->samples, error) &&
                       save_frames(record, error) &&
                       file_write(path_in(record, "run.json"), json.bytes, json.length, error) &&
                       results_write(path_in(record, "results.csv"), record->rows, error);
    arena_free(&scratch);
    if (saved && first && record->settings->overwrite)
        remove_earlier_run(record);
    record->saved_at = system_seconds();
    return saved;
}

bool record_save(Record *record, Error *error) {
    // A large run's files take a while to write, and are written less often.
    const double interval = SAVE_INTERVAL_SECONDS * (double)record->rows.count / 500;
    return system_seconds() - record->saved_at < interval || save_now(record, error);
}

bool record_finish(Record *record, Error *error) {
    const Settings *settings = record->settings;
    bool failed = false;
    for (size_t i = 0; i < record->rows.count; i++)
        failed |= status_fails_run(record->rows.items[i].status);
    const char *folder = settings->folder;
    // A resumed run may have mended what an earlier part suggested.
    if (!failed && settings->resume && settings->expectation_paths.count == 0)
        file_remove(path_in(record, "expect.suggested.csv"));
    return save_now(record, error) && junit_write(path_in(record, "junit.xml"), record->rows, error) &&
           (!failed || expectations_suggest(path_in(record, "expect.suggested.csv"), settings->expectations,
                                            record->rows, error)) &&
           report_write(path_in(record, "report.html"), (Strings){&folder, 1}, NULL, false, error);
}
