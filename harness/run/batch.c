#include "harness/run/batch.h"

#include "harness/measure/process_spread.h"
#include "harness/run/fault_trial.h"
#include "scenes/motion/instant.h"

enum { GPU_PROCESSES = 2 };

// The parent's work on a batch is done in two steps, each while a worker is opening the device.
typedef struct Progress {
    Arena *arena;
    const BatchRun *run;
    CaseResult *results;
    const Task *trials; // one a case, after the cases' own tasks; null unless faults are tried
    bool judged, sound;
    Error error; // unless it is sound
    SensorLog sensors;
} Progress;

bool batch_make_task(Arena *arena, const BatchRun *run, const BatchCase *which, Task *task, Error *error) {
    const Settings *settings = run->record->settings;
    const PipelineRequest request = {&which->variant, .faults = settings->faults,
                                     .synthetic_load = settings->timed && settings->faults.on[FAULT_SLOW],
                                     .timed = settings->timed};
    if (!scene_cache_task(arena, run->cache, &run->batch->device->info, request, task, error))
        return false;
    task->plays_timeline = run->cache->scene.timeline.frames > 0;
    const Row identity = identity_row(run->record, run->batch, which, task->pipeline_set);
    const Expectation *expectation = expectations_find(settings->expectations, &identity);
    if (expectation && expectation->expect == EXPECT_SKIP) {
        task->done = true;
        task->result = (TaskResult){STATUS_SKIP};
    }
    return true;
}

// Judging finds them in the cache, and reports a model that does not exist.
static void draw_references(void *context) {
    const BatchRun *run = ((const Progress *)context)->run;
    const Batch *batch = run->batch;
    ReferenceCache *references = &run->cache->references;
    const Timeline *timeline = &run->cache->scene.timeline;
    uint32_t frames[FIXED_CHECKED_FRAMES];
    const size_t count = timeline->frames > 0 ? timeline_checked_frames(timeline, frames) : 1;
    for (const BatchCase *one = batch->cases; one < batch->cases + batch->case_count; one++) {
        Model model;
        Error error;
        if (!one->variant.technique->model || !model_of_variant(&one->variant, &model, &error))
            continue;
        for (size_t i = 0; i < count; i++)
            reference_cache_get(
                i == 0 ? references : reference_cache_at(references, timeline_seconds(timeline, frames[i])),
                &model, samples_of_variant(&one->variant, &batch->device->info));
    }
}

static void judge_images(void *context) {
    Progress *progress = context;
    const BatchRun *run = progress->run;
    if (progress->judged)
        return;
    progress->judged = true;
    for (size_t i = 0; i < run->batch->case_count; i++) {
        if (!judge_case(progress->arena, &run->cache->references, &progress->results[i], &progress->error))
            return;
        if (progress->trials)
            fault_trial_judge(progress->arena, &progress->trials[i], &progress->results[i]);
    }
    progress->sound =
        record_artifacts(run->record, progress->results, run->batch->case_count, &progress->error);
}

// A software device's times follow the machine's other load, which a second process would not reveal.
static SamplingRule sampling_rule(const BatchRun *run) {
    const Settings *settings = run->record->settings;
    const bool software = run->batch->device->info.software;
    uint32_t processes = software ? 1 : GPU_PROCESSES;
    if (settings->processes > 0)
        processes = settings->processes;
    if (settings->fixed_rounds > 0)
        processes = MIN(processes, settings->fixed_rounds);
    return (SamplingRule){run->timer,
                          settings->times_passes,
                          software,
                          settings->fixed_rounds,
                          settings->seconds_per_case,
                          settings->faults.slow_percent,
                          processes};
}

static bool run_workers(Progress *progress, Task *tasks, Error *error) {
    const BatchRun *run = progress->run;
    const Settings *settings = run->record->settings;
    SamplingRule sampling = sampling_rule(run);
    Job job = scene_cache_job(run->cache, &run->batch->device->info, tasks,
                              run->batch->case_count * (progress->trials ? 2 : 1));
    job.validate = settings->validate;
    job.timeout_seconds = settings->timeout_seconds;
    job.sampling = settings->timed ? &sampling : NULL;
    job.context = progress;
    job.sensors = &progress->sensors;
    for (; sampling.process < (settings->timed ? sampling.process_count : 1); sampling.process++) {
        job.meanwhile = sampling.process == 0 ? draw_references : judge_images;
        if (!worker_run(progress->arena, &job, error))
            return false;
    }
    judge_images(progress);
    *error = progress->error;
    return progress->sound;
}

// A later process can still fail a case whose image has been judged.
static void note_late_failure(CaseResult *result) {
    const Status status = result->task->result.status;
    if (status != STATUS_PASS && result->status != STATUS_FAIL)
        *result = (CaseResult){result->batch, result->which,    result->task,
                               result->timer, .status = status, .reason = ""};
}

static double least_spread(Arena *arena, const Task *tasks, size_t count) {
    double *shares = ARENA_NEW(arena, double, count);
    size_t timed = 0;
    for (const Task *task = tasks; task < tasks + count; task++) {
        const size_t rounds = task->result.round_count;
        double *times = task_times(arena, task, WHOLE_FRAME);
        const double spread = process_spread(task->rounds, times, rounds);
        if (!isnan(spread))
            shares[timed++] = spread / middle_mean(times, rounds);
    }
    return process_spread_floor(shares, timed);
}

// A batch's cases take turns faster than sensors follow, so they all share one reading.
static void add_sensors(const Record *record, size_t first_row, SensorReading reading) {
    for (size_t i = first_row; i < record->rows.count; i++) {
        Row *row = &record->rows.items[i];
        if (!row_is_frame(row) || isnan(row->time_ms))
            continue;
        row->clock_mhz = reading.clock_mhz;
        row->memory_clock_mhz = reading.memory_clock_mhz;
        row->temperature_c = reading.temperature_c;
        row->power_w = reading.power_w;
        if (reading.slowed && !row_is_flagged(row, "throttled"))
            row->timing_flags = string_format(record->arena, "%s%sthrottled", row->timing_flags,
                                              row->timing_flags[0] ? " " : "");
    }
}

bool batch_run(Arena *arena, const BatchRun *run, const CaseResult **results, Error *error) {
    const Batch *batch = run->batch;
    Task *tasks = ARENA_NEW(arena, Task, 2 * batch->case_count);
    Task *trials = run->record->settings->tries_faults ? tasks + batch->case_count : NULL;
    Progress progress = {arena, run, ARENA_NEW(arena, CaseResult, batch->case_count), trials};
    progress.sensors = (SensorLog){arena, run->sensors};
    CaseResult *all = progress.results;
    for (size_t i = 0; i < batch->case_count; i++) {
        all[i] = (CaseResult){batch, &batch->cases[i], &tasks[i], run->timer, run->rates};
        if (!batch_make_task(arena, run, &batch->cases[i], &tasks[i], error))
            return false;
        if (trials && tasks[i].done)
            trials[i] = tasks[i];
        else if (trials && !fault_trial_make(arena, run->cache, batch, i, &trials[i], error))
            return false;
    }
    if (!run_workers(&progress, tasks, error))
        return false;
    const double spread = least_spread(arena, tasks, batch->case_count);
    for (size_t i = 0; i < batch->case_count; i++) {
        note_late_failure(&all[i]);
        all[i].least_spread = spread;
    }
    const size_t first_row = run->record->rows.count;
    for (size_t i = 0; i < batch->case_count; i++)
        if (batch->cases[i].listed)
            record_rows(run->record, &all[i],
                        batch->cases[i].baseline == NO_BASELINE ? NULL : &all[batch->cases[i].baseline]);
    add_sensors(run->record, first_row, sensor_log_summary(&progress.sensors));
    *results = all;
    return true;
}
