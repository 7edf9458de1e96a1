#include "harness/run/worker_child.h"

#include "base/process.h"
#include "base/system.h"
#include "harness/run/played_check.h"
#include "harness/run/scene_cache.h"
#include "harness/run/worker_protocol.h"

#include <stdio.h>
#include <string.h>

typedef struct WorkerTask {
    TaskOrder order;
    const char *variant;
    Task task;
    Runner runner;
    Invocations invocations; // of a timeline
} WorkerTask;

typedef struct Worker {
    Arena arena;
    JobOrder job;
    WorkerTask *tasks;
    SceneCache cache;
    const Backend *backend;
    Gpu *gpu;
} Worker;

static void announce(void *context, size_t index) {
    const Worker *worker = context;
    process_send(&(Message){MESSAGE_STARTING, worker->tasks[index].order.task}, sizeof(Message));
}

static void announce_timing(void *context, size_t index) {
    const Worker *worker = context;
    process_send(&(Message){MESSAGE_TIMING, worker->tasks[index].order.task}, sizeof(Message));
}

static void report(WorkerTask *one) {
    Task *task = &one->task;
    process_send(&(Message){MESSAGE_DONE, one->order.task}, sizeof(Message));
    process_send(&task->result, sizeof task->result);
    process_send(task->rounds, task->result.round_count * sizeof *task->rounds);
    process_send(task->plays, task->result.round_count * task->result.frames * sizeof *task->plays);
    process_send(task->statistics, task->result.statistic_count * sizeof *task->statistics);
    for (size_t i = 0; i < task->result.image_count; i++)
        process_send(task->images[i].rgba, (size_t)4 * task->images[i].width * task->images[i].height);
    task->done = true;
}

static void report_success(Worker *worker, WorkerTask *one) {
    TaskResult *result = &one->task.result;
    DriverFeedback feedback = {""};
    if (worker->backend->feedback)
        worker->backend->feedback(&worker->arena, one->runner.prepared, &feedback);
    const size_t length = strlen(result->note);
    snprintf(result->note + length, sizeof result->note - length, "%s%s",
             length > 0 && feedback.note[0] ? "; " : "", feedback.note);
    result->statistic_count = feedback.statistic_count;
    one->task.statistics = feedback.statistics;
    report(one);
}

// False if the device is lost, and this process of no more use.
static bool report_failure(void *context, size_t index, const Error *error) {
    WorkerTask *one = &((const Worker *)context)->tasks[index];
    TaskResult *result = &one->task.result;
    *result = (TaskResult){error->kind == ERROR_UNSUPPORTED ? STATUS_SKIP : STATUS_FAIL};
    if (error->kind == ERROR_DEVICE_LOST)
        result->status = STATUS_CRASH;
    snprintf(result->note, sizeof result->note, "%.1000s", error->message);
    report(one);
    return error->kind != ERROR_DEVICE_LOST;
}

static void read_job(Worker *worker) {
    const JobOrder *job = &worker->job;
    process_read(&worker->job, sizeof worker->job);
    char *spirv = ARENA_NEW(&worker->cache.spirv_arena, char, job->spirv_length + 1);
    process_read(spirv, job->spirv_length);
    worker->cache.spirv = (SpirvCache){{&worker->cache.spirv_arena, spirv, job->spirv_length}};
    worker->tasks = ARENA_NEW(&worker->arena, WorkerTask, job->task_count);
    for (WorkerTask *one = worker->tasks; one < worker->tasks + job->task_count; one++) {
        process_read(&one->order, sizeof one->order);
        char *variant = ARENA_NEW(&worker->arena, char, one->order.variant_length + 1);
        process_read(variant, one->order.variant_length);
        one->variant = variant;
    }
}

static bool make_pipelines(Worker *worker, WorkerTask *one, Error *error) {
    Variant *variant = ARENA_NEW(&worker->arena, Variant, 1);
    PipelineSet *pipeline_set = ARENA_NEW(&worker->arena, PipelineSet, 1);
    PipelineRequest request = one->order.request;
    request.variant = variant;
    one->task = (Task){pipeline_set, one->order.view};
    if (!variant_parse(&worker->arena, one->variant, variant, error) ||
        !scene_cache_pipelines(&worker->arena, &worker->cache, &request, pipeline_set, error))
        return false;
    if (!worker->job.builds_only)
        scene_cache_add_bvh(&worker->cache, &one->task);
    return pipeline_set_revision(pipeline_set) == one->order.revision ||
           FAIL(error, "the files of %s changed during the run", one->variant);
}

static bool start_runner(Worker *worker, WorkerTask *one, Error *error) {
    if (!make_pipelines(worker, one, error))
        return false;
    one->runner =
        (Runner){worker->backend, NULL, worker->cache.assets, one->task.pipeline_set, one->task.view};
    return worker->backend->prepare(worker->gpu, one->task.pipeline_set, &one->runner.prepared, error) &&
           (worker->job.builds_only || runner_load(&one->runner, error));
}

static bool read_image(Worker *worker, const WorkerTask *one, Image *image, Error *error) {
    *image = image_new(&worker->arena, one->order.request.width, one->order.request.height);
    return worker->backend->read_back(one->runner.prepared, image, error) &&
           worker->backend->validated(worker->gpu, error);
}

static bool draw_checked_frame(Worker *worker, WorkerTask *one, Error *error) {
    const DrawList *draw_list = &one->runner.draw_list;
    TaskResult *result = &one->task.result;
    BurstResult burst;
    if (!runner_run(&one->runner, BURST_CHECKED, 1, &burst, error))
        return false;
    result->decals_in_view = draw_list->decals_in_view;
    result->decals_drawn = draw_list->decals_drawn;
    result->build_ms = draw_list->build_ms;
    result->cache_bytes = draw_list->cache_bytes;
    snprintf(result->note, sizeof result->note, "%s", draw_list->note);
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES; i++) {
        result->geometry[i] = pass_geometry(worker->cache.assets, one->task.pipeline_set, draw_list, i);
        result->vs_invocations[i] = burst.vs_invocations[i];
        result->fs_invocations[i] = burst.fs_invocations[i];
    }
    result->image_count = 1;
    return read_image(worker, one, &one->task.images[0], error);
}

static bool check_timeline(Worker *worker, WorkerTask *one, Error *error) {
    const DeviceInfo *device = &worker->job.device;
    const Player player = {&one->runner,     TIMER_GPU, device->software,
                           announce,         worker,    (size_t)(one - worker->tasks),
                           &one->invocations};
    return played_check(&worker->arena, &player, device->counters, &one->task, error) &&
           worker->backend->validated(worker->gpu, error);
}

static uint32_t frames_to_play(const WorkerTask *one) {
    return one->order.plays_timeline ? one->task.pipeline_set->scene->timeline.frames : 0;
}

// The checked frame comes last, since it leaves a mark: on NVIDIA's GL, a depth buffer that has been through
// one stays slower for as long as the order of the cases happens to keep it so (docs/measurement.md).
static bool check_after_timing(Worker *worker, WorkerTask *one, Error *error) {
    if (one->order.plays_timeline)
        return check_timeline(worker, one, error);
    Image *images = one->task.images;
    const bool loaded = one->runner.view.synthetic_load > 0;
    one->runner.view.synthetic_load = 0;
    if (!read_image(worker, one, &images[1], error) || (loaded && !runner_load(&one->runner, error)) ||
        !draw_checked_frame(worker, one, error))
        return false;
    one->task.result.image_count +=
        memcmp(images[0].rgba, images[1].rgba, (size_t)4 * images->width * images->height) != 0;
    return true;
}

static void time_tasks(Worker *worker) {
    const JobOrder *job = &worker->job;
    Series *series = ARENA_NEW(&worker->arena, Series, job->task_count);
    for (size_t i = 0; i < job->task_count; i++)
        if (!worker->tasks[i].task.done)
            series[i] = (Series){&worker->tasks[i].runner, worker->tasks[i].order.earlier_ms,
                                 frames_to_play(&worker->tasks[i])};
    process_await_release();
    if (!sample_in_rounds(&worker->arena, &job->sampling,
                          &(SamplingHooks){worker, announce_timing, report_failure}, series, job->task_count))
        return;
    for (size_t i = 0; i < job->task_count; i++) {
        WorkerTask *one = &worker->tasks[i];
        Error error;
        if (one->task.done)
            continue;
        one->task.rounds = series[i].rounds;
        one->task.plays = series[i].plays;
        one->invocations = series[i].invocations;
        one->task.result = (TaskResult){STATUS_PASS,
                                        .round_count = series[i].round_count,
                                        .prepare_ms = series[i].prepare_ms,
                                        .settled = series[i].settled,
                                        .synthetic_load = one->runner.view.synthetic_load,
                                        .frames = series[i].timeline_frames};
        announce(worker, i);
        if (job->sampling.process == 0 ? check_after_timing(worker, one, &error)
                                       : worker->backend->validated(worker->gpu, &error))
            report_success(worker, one);
        else if (!report_failure(worker, i, &error))
            return;
    }
}

// A timed case draws one frame now, during which some drivers compile its shaders.
static bool draw_first_frame(Worker *worker, WorkerTask *one, Error *error) {
    BurstResult unused;
    if (!start_runner(worker, one, error))
        return false;
    if (worker->job.builds_only)
        return worker->backend->validated(worker->gpu, error);
    if (!worker->job.timed)
        return one->order.plays_timeline ? check_timeline(worker, one, error)
                                         : draw_checked_frame(worker, one, error);
    return runner_run(&one->runner, BURST_FRAME_TIMES, 1, &unused, error) &&
           worker->backend->validated(worker->gpu, error);
}

static void run_tasks(Worker *worker) {
    const JobOrder *job = &worker->job;
    Error opening = {0};
    const bool opened = scene_cache_open(&worker->cache, PROCESS_SHARED_FILE, &opening) &&
                        worker->backend->open(&job->device, job->builds_only ? NULL : worker->cache.assets,
                                              job->validate, &worker->gpu, &opening) &&
                        worker->backend->validated(worker->gpu, &opening);
    for (size_t i = 0; i < job->task_count; i++) {
        WorkerTask *one = &worker->tasks[i];
        Error error = opening;
        announce(worker, i);
        if (!opened || !draw_first_frame(worker, one, &error)) {
            if (!report_failure(worker, i, &error))
                return;
        } else if (!job->timed) {
            report_success(worker, one);
        }
        if (one->task.done)
            runner_release(&one->runner);
    }
    if (job->timed)
        time_tasks(worker);
}

void worker_serve(BackendFinder *find_backend) {
    if (!process_has_role(WORKER_ROLE))
        return;
    Worker worker = {0};
    system_keep_freed_memory();
    read_job(&worker);
    // To keep them, a driver may pass over its cache of pipelines.
    worker.job.device.shader_statistics &=
        worker.job.builds_only || (worker.job.timed && worker.job.sampling.process == 0);
    worker.backend = find_backend(worker.job.device.backend);
    run_tasks(&worker);
    process_exit();
}
