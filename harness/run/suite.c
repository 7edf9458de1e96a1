#include "harness/run/suite.h"

#include "harness/run/audit.h"
#include "harness/run/batch.h"
#include "reports/terminal.h"

#include <stdio.h>

typedef struct Suite {
    const Settings *settings;
    Record record;
    SceneCache cache;
    const SceneChoice *loaded;
    bool warned_of_decals, warned_of_lightmap; // in that scene
    size_t cases_done;
    const Device *devices;
    const Rates **rates;     // for each of those, once measured
    const Sensors **sensors; // likewise; null where a device has none
    Text failures;           // a line for each, with the command that repeats it
} Suite;

static Timer choose_timer(Suite *suite, const Device *device) {
    const Settings *settings = suite->settings;
    const DeviceInfo *info = &device->info;
    Audit audit;
    if (record_earlier_audit(&suite->record, device, &audit))
        return audit.timer;
    log_progress("%s: %s, %s%s", backend_names[info->backend], info->name, info->driver,
                 info->software ? " (a software device, not a GPU)" : "");
    Error error;
    if (settings->timed && settings->timer == TIMER_BY_AUDIT) {
        // A short --timeout must not change which clock a run is timed by.
        if (!audit_device(info, MAX(settings->timeout_seconds, AUDIT_TIMEOUT_SECONDS), &audit, &error))
            log_warning("%s: the timer audit failed, so the CPU's clock is used: %s",
                        backend_names[info->backend], error.message);
        else if (audit.timer == TIMER_CPU && isnan(audit.ratio))
            log_progress("%s: the device has no timestamps, so the CPU's clock is used",
                         backend_names[info->backend]);
        else if (audit.timer == TIMER_CPU)
            log_progress("%s: timestamps gave %.3g of the wall clock's time, so the CPU's clock is used",
                         backend_names[info->backend], audit.ratio);
    }
    record_device(&suite->record, device, settings->timed ? &audit : NULL);
    return audit.timer;
}

// A run goes on without floors if the rates cannot be had.
static const Rates *device_rates(Suite *suite, const Device *device, Timer timer) {
    const Rates **known = &suite->rates[device - suite->devices];
    if (*known || !suite->settings->floors)
        return *known;
    Rates *rates = ARENA_NEW(suite->record.arena, Rates, 1);
    Error error;
    if (rates_measure(&device->info, timer, rates, &error))
        *known = rates;
    else
        log_warning("%s: floor_ms stays empty: %s", backend_names[device->info.backend], error.message);
    if (*known)
        record_rates(&suite->record, device, rates);
    return *known;
}

// Of the batch's cases, among the rows from `first` on.
static void note_failures(Suite *suite, const Batch *batch, size_t first) {
    const Rows rows = suite->record.rows;
    for (size_t at = first; at < rows.count; at++) {
        const Row *row = &rows.items[at];
        if (!status_fails_run(row->status) || !row_is_frame(row) ||
            !string_equal(row->device_id, batch->device->info.id))
            continue;
        for (const BatchCase *which = batch->cases; which < batch->cases + batch->case_count; which++)
            if (string_equal(which->name, row->case_name))
                text_add(&suite->failures, "  %s\n",
                         repeat_command(suite->record.arena, suite->settings, batch, which));
    }
}

// Such cases pass, and their figures are right, but they do not measure what their names promise.
static void warn_of_scene(Suite *suite, const CaseResult *judged) {
    const Scene *scene = &suite->cache.scene;
    const char *model = judged->which->variant.technique->model;
    if (!suite->settings->warns_of_scenes || !judged->ideal || scene->decal_count == 0)
        return;
    if (!suite->warned_of_decals && judged->ideal->picture.counts.decal_pixels == 0) {
        suite->warned_of_decals = true;
        log_warning(
            "%s: no decal lands on a surface in view, so no pixel shows one. Check the decals' positions, "
            "sizes, layers and angle_fade, and the camera",
            scene->name);
    }
    if (!suite->warned_of_lightmap && model && string_equal(model, "mobile-lightmap") &&
        !scene_traits(scene).lightmaps) {
        suite->warned_of_lightmap = true;
        log_warning("%s has no lightmap, so %s has none to read and draws what mobile-probe does. Give the "
                    "scene a \"bake\" block, or use --bake",
                    scene->name, judged->which->variant.technique->name);
    }
}

static bool load_batch(Suite *suite, const Batch *batch, Error *error) {
    if (suite->loaded != batch->choice) {
        if (!scene_cache_load(&suite->cache, &batch->choice->request, &suite->settings->faults, error))
            return false;
        suite->loaded = batch->choice;
        suite->warned_of_decals = suite->warned_of_lightmap = false;
    }
    scene_cache_set_view(&suite->cache, batch->size, timeline_middle_seconds(&suite->cache.scene.timeline));
    return true;
}

static bool run_batch(Suite *suite, const Batch *batch, Error *error) {
    if (!load_batch(suite, batch, error))
        return false;
    const Timer timer = choose_timer(suite, batch->device);
    // Only now, with a scene that loads, is an earlier run in the folder replaced.
    if (!record_save(&suite->record, error))
        return false;
    const BatchRun run = {&suite->record,
                          &suite->cache,
                          batch,
                          timer,
                          device_rates(suite, batch->device, timer),
                          suite->sensors[batch->device - suite->devices]};
    log_progress("[%zu/%zu] %s/%s/%ux%u/%zu", suite->cases_done, suite->record.case_count,
                 backend_names[batch->device->info.backend], batch->choice->summary.name, batch->size.width,
                 batch->size.height, batch->choice->summary.decal_count);
    Arena scratch = {0};
    const CaseResult *results = NULL;
    const size_t first_row = suite->record.rows.count;
    const bool ran = batch_run(&scratch, &run, &results, error);
    for (size_t i = 0; i < batch->case_count && ran; i++)
        warn_of_scene(suite, &results[i]);
    arena_free(&scratch);
    note_failures(suite, batch, first_row);
    return ran && record_save(&suite->record, error);
}

static bool check_case_unchanged(Arena *arena, Suite *suite, const Batch *batch, const BatchCase *which,
                                 Error *error) {
    const Row *earlier = record_earlier_row(&suite->record, batch->device, which->name);
    Task task;
    if (!earlier)
        return true;
    if (!load_batch(suite, batch, error) ||
        !batch_make_task(arena, &(BatchRun){&suite->record, &suite->cache, batch}, which, &task, error))
        return false;
    const Row now = identity_row(&suite->record, batch, which, task.pipeline_set);
    if (!string_equal(now.workload, earlier->workload))
        return FAIL(error, "%s: cannot resume: a decal table, model or texture of %s has changed",
                    suite->settings->folder, batch->choice->request.source);
    return string_equal(now.revision, earlier->revision) ||
           FAIL(error, "%s: cannot resume: the technique %s has changed", suite->settings->folder,
                which->variant.name);
}

// Which files a scene reads is known only by loading it.
static bool check_unchanged(Suite *suite, Batches batches, Error *error) {
    bool unchanged = true;
    for (const Batch *batch = batches.items; batch < batches.items + batches.count; batch++) {
        Arena scratch = {0};
        for (size_t i = 0; i < batch->case_count && unchanged; i++)
            unchanged = check_case_unchanged(&scratch, suite, batch, &batch->cases[i], error);
        arena_free(&scratch);
    }
    return unchanged;
}

// A batch's cases are timed against each other, so one that crashed or hung has them all run again.
static bool keep_earlier_results(Suite *suite, const Batch *batch) {
    size_t recorded = 0;
    bool interrupted = false;
    for (size_t i = 0; i < batch->case_count; i++) {
        const Row *row = record_earlier_row(&suite->record, batch->device, batch->cases[i].name);
        recorded += row != NULL;
        interrupted |= row && (row->status == STATUS_CRASH || row->status == STATUS_TIMEOUT);
    }
    if (interrupted || recorded < batch_listed_count(batch)) {
        if (recorded > 0)
            record_forget(&suite->record, batch);
        return false;
    }
    note_failures(suite, batch, 0);
    return true;
}

static bool run_batches(Suite *suite, Batches batches, Error *error) {
    for (const Batch *batch = batches.items; batch < batches.items + batches.count; batch++) {
        if (!keep_earlier_results(suite, batch) && !run_batch(suite, batch, error))
            return false;
        suite->cases_done += batch_listed_count(batch);
    }
    return true;
}

static bool print_summary(Arena *arena, const Suite *suite, Error *error) {
    const Rows rows = suite->record.rows;
    Text summary = {.arena = arena};
    terminal_summary(rows, &summary);
    if (suite->failures.length > 0)
        text_add(&summary, "\nTo repeat each failure:\n%s", suite->failures.bytes);
    if (suite->settings->timed)
        terminal_answer(rows, suite->settings->folder, &summary);
    text_add(&summary, "\nResults are in %s; open report.html there.\n", suite->settings->folder);
    if (!suite->settings->quiet)
        fputs(summary.bytes, stdout);
    size_t failed = 0;
    size_t ran = 0;
    for (size_t i = 0; i < rows.count; i++) {
        failed += string_equal(rows.items[i].pass, "frame") && status_fails_run(rows.items[i].status);
        ran += rows.items[i].status != STATUS_SKIP;
    }
    if (ran == 0)
        return FAIL_AS(error, ERROR_UNSUPPORTED, "every case was skipped; the first because: %s",
                       rows.items[0].note);
    return failed == 0 || suite->settings->quiet ||
           FAIL_AS(error, ERROR_FAILED, "%zu of %zu cases failed", failed, suite->record.case_count);
}

static void explain_software_size(Batches batches) {
    for (size_t i = 0; i < batches.count; i++) {
        const Batch *batch = &batches.items[i];
        if (batch->device->info.software && batch->choice->sizes[0].width == 0 &&
            batch->choice->summary.width == 0) {
            log_progress("A software device draws at %ux%u, not %ux%u, unless --size is given.",
                         SOFTWARE_SIZE.width, SOFTWARE_SIZE.height, HARDWARE_SIZE.width,
                         HARDWARE_SIZE.height);
            return;
        }
    }
}

static const Sensors **find_sensors(Arena *arena, const Settings *settings, Devices devices) {
    const Sensors **sensors = arena_alloc(arena, devices.count, sizeof(Sensors *));
    for (size_t i = 0; i < devices.count && settings->timed; i++)
        sensors[i] = device_sensors(arena, &devices.items[i].info);
    return sensors;
}

bool suite_run(Arena *arena, const Settings *settings, const Selection *selection, Batches batches,
               Error *error) {
    explain_software_size(batches);
    Suite suite = {settings, .devices = selection->devices.items,
                   .rates = arena_alloc(arena, selection->devices.count, sizeof(Rates *)),
                   .sensors = find_sensors(arena, settings, selection->devices),
                   .failures = {.arena = arena}};
    bool ran = record_open(arena, settings, selection, batches, &suite.record, error) &&
               check_unchanged(&suite, batches, error) && run_batches(&suite, batches, error);
    scene_cache_free(&suite.cache);
    ran = ran && record_finish(&suite.record, error) && print_summary(arena, &suite, error);
    record_close(&suite.record);
    return ran;
}
