#include "harness/run/worker.h"

#include "base/process.h"
#include "harness/run/worker_protocol.h"

#include <stdio.h>
#include <string.h>

#define NO_TASK SIZE_MAX
// Opening a device and uploading a scene belong to no case, and get at least this long.
#define OPENING_SECONDS 120.0

double *task_times(Arena *arena, const Task *task, size_t render_pass) {
    double *times = ARENA_NEW(arena, double, task->result.round_count);
    for (size_t i = 0; i < task->result.round_count; i++)
        times[i] =
            render_pass == WHOLE_FRAME ? task->rounds[i].frame_ms : task->rounds[i].pass_ms[render_pass];
    return times;
}

static void add_task_order(const Task *task, size_t index, Text *orders) {
    const char *variant = task->pipeline_set->request.variant->argument;
    TaskOrder order = {
        (uint32_t)index, task->pipeline_set->request,       pipeline_set_revision(task->pipeline_set),
        task->view,      .variant_length = strlen(variant), task->plays_timeline};
    order.request.variant = NULL;
    order.view.bvh = NULL;
    if (task->result.round_count > 0) {
        order.view.synthetic_load = task->result.synthetic_load;
        const size_t rounds = task->result.round_count;
        const uint32_t frames = task->result.frames;
        // A timeline warms up on its middle frame.
        order.earlier_ms = frames > 0
                               ? typical_play(orders->arena, task->plays, rounds, frames)[frames / 2].gpu_ms
                               : middle_mean(task_times(orders->arena, task, WHOLE_FRAME), rounds);
    }
    text_append(orders, &order, sizeof order);
    text_append(orders, variant, order.variant_length);
}

static Received receive_task(Arena *arena, Process *child, double timeout, Task *task) {
    TaskResult result;
    Received received = process_receive(child, &result, sizeof result, timeout);
    if (received != RECEIVED)
        return received;
    const size_t earlier = task->result.round_count;
    task->rounds = arena_reserve(arena, task->rounds, earlier + result.round_count, sizeof *task->rounds);
    received =
        process_receive(child, task->rounds + earlier, result.round_count * sizeof *task->rounds, timeout);
    if (result.frames > 0 && received == RECEIVED) {
        task->plays = arena_reserve(arena, task->plays, (earlier + result.round_count) * result.frames,
                                    sizeof *task->plays);
        received = process_receive(child, task->plays + earlier * result.frames,
                                   result.round_count * result.frames * sizeof *task->plays, timeout);
    }
    if (result.statistic_count > 0 && received == RECEIVED) {
        task->statistics = ARENA_NEW(arena, ShaderStatistic, result.statistic_count);
        received = process_receive(child, task->statistics, result.statistic_count * sizeof *task->statistics,
                                   timeout);
    }
    for (size_t i = 0; i < result.image_count && received == RECEIVED; i++) {
        task->images[i] =
            image_new(arena, task->pipeline_set->request.width, task->pipeline_set->request.height);
        received = process_receive(child, task->images[i].rgba,
                                   (size_t)4 * task->images[i].width * task->images[i].height, timeout);
    }
    if (earlier > 0 && result.status == STATUS_PASS) {
        task->result.round_count += result.round_count;
        task->result.settled &= result.settled;
    } else {
        task->result = result;
    }
    task->done = received == RECEIVED;
    return received;
}

static size_t tasks_left(const Job *job) {
    size_t left = 0;
    for (size_t i = 0; i < job->task_count; i++)
        left += !job->tasks[i].done;
    return left;
}

// With no task to blame, the device itself cannot be opened, and every task shares the blame.
static void blame(const Job *job, size_t culprit, Received received, const char *how) {
    for (size_t i = 0; i < job->task_count; i++) {
        Task *task = &job->tasks[i];
        if (task->done || (culprit != NO_TASK && i != culprit))
            continue;
        const char *when = culprit == NO_TASK ? " while opening the device" : "";
        task->done = true;
        task->result = (TaskResult){received == RECEIVED_END ? STATUS_CRASH : STATUS_TIMEOUT};
        if (received == RECEIVED_END)
            snprintf(task->result.note, sizeof task->result.note, "the worker process ended with %s%s", how,
                     when);
        else
            snprintf(task->result.note, sizeof task->result.note, "no progress within the time-out%s", when);
    }
}

static void watch(Arena *arena, const Job *job, Process *child) {
    size_t running = NO_TASK;
    Received received = RECEIVED;
    while (received == RECEIVED && tasks_left(job) > 0) {
        Message message;
        received = process_receive(child, &message, sizeof message,
                                   running == NO_TASK ? MAX(job->timeout_seconds, OPENING_SECONDS)
                                                      : job->timeout_seconds);
        if (received != RECEIVED)
            break;
        running = message.task;
        if (message.kind == MESSAGE_TIMING && job->sensors)
            sensor_log_poll(job->sensors);
        if (message.kind == MESSAGE_DONE)
            received = receive_task(arena, child, job->timeout_seconds, &job->tasks[running]);
    }
    char how[64];
    process_end(child, how, sizeof how);
    if (received != RECEIVED)
        blame(job, running, received, how);
}

static bool start_worker(const Job *job, Process **child, Error *error) {
    const Text *spirv = &job->spirv->entries;
    const JobOrder order = {*job->device,          job->validate,
                            job->sampling != NULL, job->sampling ? *job->sampling : (SamplingRule){0},
                            spirv->length,         tasks_left(job),
                            job->builds_only};
    Arena scratch = {0};
    Text orders = {.arena = &scratch};
    text_append(&orders, &order, sizeof order);
    text_append(&orders, spirv->bytes, spirv->length);
    for (size_t i = 0; i < job->task_count; i++)
        if (!job->tasks[i].done)
            add_task_order(&job->tasks[i], i, &orders);
    const bool started =
        process_start(WORKER_ROLE, orders.bytes, orders.length, job->scene->file, child, error);
    arena_free(&scratch);
    return started;
}

bool worker_run(Arena *arena, const Job *job, Error *error) {
    if (job->sampling && job->sampling->process > 0)
        for (size_t i = 0; i < job->task_count; i++)
            job->tasks[i].done = job->tasks[i].result.status != STATUS_PASS;
    // Each worker finishes at least one task.
    while (tasks_left(job) > 0) {
        Process *child = NULL;
        if (!start_worker(job, &child, error))
            return false;
        if (job->meanwhile)
            job->meanwhile(job->context);
        process_release(child);
        watch(arena, job, child);
    }
    return true;
}
