#include "harness/run/worker_child.h"

#include <stdio.h>
#include <string.h>

typedef struct Worker {
    Arena arena;
    const Job *job;
    const Process *parent;
    Gpu *gpu;
    Runner *runners; // one a task
} Worker;

static void announce(void *context, size_t task) {
    const Worker *worker = context;
    process_send(worker->parent, &(Message){MESSAGE_STARTING, (uint32_t)task}, sizeof(Message));
}

static void report(const Worker *worker, size_t index) {
    Task *task = &worker->job->tasks[index];
    process_send(worker->parent, &(Message){MESSAGE_DONE, (uint32_t)index}, sizeof(Message));
    process_send(worker->parent, &task->result, sizeof task->result);
    process_send(worker->parent, task->rounds, task->result.round_count * sizeof *task->rounds);
    for (size_t i = 0; i < task->result.image_count; i++)
        process_send(worker->parent, task->images[i].rgba,
                     (size_t)4 * task->images[i].width * task->images[i].height);
    task->done = true;
}

// False if the device is lost, and this process of no more use.
static bool report_failure(void *context, size_t index, const Error *error) {
    const Worker *worker = context;
    const bool lost = error->kind == ERROR_DEVICE_LOST;
    TaskResult *result = &worker->job->tasks[index].result;
    *result = (TaskResult){error->kind == ERROR_UNSUPPORTED ? STATUS_SKIP : STATUS_FAIL};
    if (lost)
        result->status = STATUS_CRASH;
    snprintf(result->note, sizeof result->note, "%.1000s", error->message);
    report(worker, index);
    return !lost;
}

static bool start_runner(const Job *job, Gpu *gpu, const Task *task, Runner *runner, Error *error) {
    *runner = (Runner){job->backend, NULL, job->assets, task->pipeline_set, task->view};
    return job->backend->prepare(gpu, task->pipeline_set, &runner->prepared, error) &&
           runner_load(runner, error);
}

static void stop_runner(Runner *runner) {
    if (runner->prepared)
        runner->backend->release(runner->prepared);
    arena_free(&runner->arena);
    runner->prepared = NULL;
}

static bool add_image(Worker *worker, size_t index, Error *error) {
    Task *task = &worker->job->tasks[index];
    const Backend *backend = worker->job->backend;
    Image *image = &task->images[task->result.image_count];
    *image = image_new(&worker->arena, task->pipeline_set->request.width, task->pipeline_set->request.height);
    if (!backend->read_back(worker->runners[index].prepared, image, error) ||
        !backend->validated(worker->gpu, error))
        return false;
    const bool is_new = image == task->images || memcmp(image->rgba, task->images[0].rgba,
                                                        (size_t)4 * image->width * image->height) != 0;
    task->result.image_count += is_new;
    return true;
}

static bool draw_checked_frame(Worker *worker, size_t index, Error *error) {
    Task *task = &worker->job->tasks[index];
    Runner *runner = &worker->runners[index];
    TaskResult *result = &task->result;
    BurstResult burst;
    // A GPU's counters are to describe a frame that follows another, as the timed ones do.
    const bool leads_in = worker->job->sampling && !worker->job->sampling->software;
    if (!start_runner(worker->job, worker->gpu, task, runner, error) ||
        (leads_in && !runner_run(runner, BURST_FRAME_TIMES, 1, &burst, error)) ||
        !runner_run(runner, BURST_CHECKED, 1, &burst, error))
        return false;
    *result = (TaskResult){STATUS_PASS, .decals_in_view = runner->draw_list.decals_in_view,
                           .decals_drawn = runner->draw_list.decals_drawn};
    snprintf(result->note, sizeof result->note, "%s", runner->draw_list.note);
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES; i++) {
        result->geometry[i] = pass_geometry(worker->job->assets, task->pipeline_set, &runner->draw_list, i);
        result->vs_invocations[i] = burst.vs_invocations[i];
        result->fs_invocations[i] = burst.fs_invocations[i];
    }
    return add_image(worker, index, error);
}

static void time_tasks(Worker *worker) {
    const Job *job = worker->job;
    Series *series = ARENA_NEW(&worker->arena, Series, job->task_count);
    for (size_t i = 0; i < job->task_count; i++)
        series[i].runner = job->tasks[i].done ? NULL : &worker->runners[i];
    process_await_release(worker->parent);
    if (!sample_in_rounds(&worker->arena, job->sampling, &(SamplingHooks){worker, announce, report_failure},
                          series, job->task_count))
        return;
    for (size_t i = 0; i < job->task_count; i++) {
        Task *task = &job->tasks[i];
        Error error;
        if (task->done)
            continue;
        task->rounds = series[i].rounds;
        task->result.round_count = series[i].round_count;
        task->result.frames_a_round = series[i].frames;
        task->result.prepare_ms = series[i].prepare_ms;
        task->result.settled = series[i].settled;
        announce(worker, i);
        if (add_image(worker, i, &error))
            report(worker, i);
        else if (!report_failure(worker, i, &error))
            return;
    }
}

static void run_tasks(Worker *worker) {
    const Job *job = worker->job;
    Error opening;
    const bool opened = job->backend->open(job->device, job->assets, job->validate, &worker->gpu, &opening) &&
                        job->backend->validated(worker->gpu, &opening);
    for (size_t i = 0; i < job->task_count; i++) {
        if (job->tasks[i].done)
            continue;
        Error error = opening;
        announce(worker, i);
        if (!opened || !draw_checked_frame(worker, i, &error)) {
            if (!report_failure(worker, i, &error))
                return;
        } else if (!job->sampling) {
            report(worker, i);
        }
        if (job->tasks[i].done)
            stop_runner(&worker->runners[i]);
    }
    if (job->sampling)
        time_tasks(worker);
}

// The parent ends the process as soon as it has everything, which is quicker than a driver's own teardown.
void worker_child_run(void *context, const Process *parent) {
    Worker worker = {.job = context, .parent = parent};
    worker.runners = ARENA_NEW(&worker.arena, Runner, worker.job->task_count);
    run_tasks(&worker);
}

void worker_child_audit(void *context, const Process *parent) {
    const Job *job = context;
    AuditReply reply = {0};
    Gpu *gpu = NULL;
    reply.succeeded = job->backend->open(job->device, job->assets, job->validate, &gpu, &reply.error);
    for (size_t i = 0; i < job->task_count && reply.succeeded && reply.audit.timer == TIMER_GPU; i++) {
        Runner runner;
        reply.succeeded = start_runner(job, gpu, &job->tasks[i], &runner, &reply.error) &&
                          timing_audit(&runner, job->device, &reply.audit, &reply.error);
    }
    process_send(parent, &reply, sizeof reply);
}
