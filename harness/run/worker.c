#include "harness/run/worker_child.h"

#include <stdio.h>

#define NO_TASK SIZE_MAX
// Opening a device and uploading a scene belong to no case, and get at least this long.
#define OPENING_SECONDS 120.0

static Received receive_task(Arena *arena, const Process *child, double timeout, Task *task) {
    TaskResult result;
    Received received = process_receive(child, &result, sizeof result, timeout);
    if (received != RECEIVED)
        return received;
    task->rounds = ARENA_NEW(arena, Reading, result.round_count);
    received = process_receive(child, task->rounds, result.round_count * sizeof *task->rounds, timeout);
    for (size_t i = 0; i < result.image_count && received == RECEIVED; i++) {
        task->images[i] =
            image_new(arena, task->pipeline_set->request.width, task->pipeline_set->request.height);
        received = process_receive(child, task->images[i].rgba,
                                   (size_t)4 * task->images[i].width * task->images[i].height, timeout);
    }
    task->result = result;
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

static void watch(Arena *arena, const Job *job, const Process *child) {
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
        if (message.kind == MESSAGE_DONE)
            received = receive_task(arena, child, job->timeout_seconds, &job->tasks[running]);
    }
    char how[64];
    process_end(child, how, sizeof how);
    if (received != RECEIVED)
        blame(job, running, received, how);
}

bool worker_run(Arena *arena, const Job *job, Error *error) {
    Job copy = *job;
    // Each round finishes at least one task.
    while (tasks_left(job) > 0) {
        Process child;
        if (!process_start(worker_child_run, &copy, &child, error))
            return false;
        if (job->meanwhile)
            job->meanwhile(job->context);
        process_release(&child);
        watch(arena, job, &child);
    }
    return true;
}

bool worker_audit(const Job *job, Audit *audit, Error *error) {
    Job copy = *job;
    AuditReply reply;
    if (!process_ask(worker_child_audit, &copy, &reply, sizeof reply, OPENING_SECONDS, error))
        return false;
    *audit = reply.audit;
    *error = reply.error;
    return reply.succeeded;
}
