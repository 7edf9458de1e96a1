#include "base/process.h"

#include "base/os.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#define PROGRAM_NAME "decalbench"
#define ROLE_VARIABLE "DECALBENCH_WORKER_ROLE"
#define SLICE_SECONDS 0.25
// A process cannot be killed while it is inside a driver's system call.
#define DYING_SECONDS 30.0

enum { PIPE_FILE = 3, MAX_READ_BYTES = 1 << 30 };

struct Process {
    Arena arena;
    uv_loop_t loop;
    uv_process_t handle;
    uv_pipe_t pipe;
    uv_timer_t timer;
    bool running, pipe_ended;
    int64_t exit_status;
    int signal;

    // Of the process_receive that is under way.
    char *destination;
    size_t missing;
    double seconds_left;
};

static void note_exit(uv_process_t *handle, int64_t status, int signal) {
    Process *child = handle->loop->data;
    child->running = false;
    child->exit_status = status;
    child->signal = signal;
}

static void free_process(Process *child) {
    uv_close((uv_handle_t *)&child->handle, NULL);
    uv_close((uv_handle_t *)&child->pipe, NULL);
    uv_close((uv_handle_t *)&child->timer, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    Arena arena = child->arena;
    arena_free(&arena);
}

static int spawn(Process *child, const char *program, const char *role, int shared_file) {
    // Whatever a driver prints must not end up among the results on standard output.
    uv_stdio_container_t files[] = {
        {UV_IGNORE},
        {UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        {UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        [PIPE_FILE] = {UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&child->pipe}},
        [PROCESS_SHARED_FILE] = {shared_file == NO_SHARED_FILE ? UV_IGNORE : UV_INHERIT_FD,
                                 .data.fd = shared_file}};
    const char *words[] = {PROGRAM_NAME, role, NULL};
    uv_os_setenv(ROLE_VARIABLE, role);
    const int cause = uv_spawn(&child->loop, &child->handle,
                               &(uv_process_options_t){note_exit, program, (char **)words,
                                                       .stdio_count = COUNT_OF(files), .stdio = files});
    uv_os_unsetenv(ROLE_VARIABLE);
    return cause;
}

// A child that dies before it has read this shows as one that ended, in process_receive.
static void send_request(Process *child, const void *request, size_t size) {
    os_survive_closed_pipes(true);
    const uv_buf_t buffer = uv_buf_init((char *)request, (unsigned)size);
    uv_write_t writing;
    if (size > 0 && uv_write(&writing, (uv_stream_t *)&child->pipe, &buffer, 1, NULL) == 0)
        uv_run(&child->loop, UV_RUN_DEFAULT);
    os_survive_closed_pipes(false);
}

bool process_start(const char *role, const void *request, size_t size, int shared_file, Process **child,
                   Error *error) {
    // A program that ignored its own role would start children without end.
    assert(uv_os_getenv(ROLE_VARIABLE, (char[1]){0}, &(size_t){1}) == UV_ENOENT);
    Arena arena = {0};
    const char *program = os_prepare_spawn(&arena);
    Process *process = ARENA_NEW(&arena, Process, 1);
    process->arena = arena;
    int cause = uv_loop_init(&process->loop);
    if (cause != 0) {
        arena_free(&arena);
        return FAIL_AS(error, ERROR_FAILED, "cannot watch a process: %s", uv_strerror(cause));
    }
    process->loop.data = process;
    uv_pipe_init(&process->loop, &process->pipe, false);
    uv_timer_init(&process->loop, &process->timer);
    cause = spawn(process, program, role, shared_file);
    if (cause != 0) {
        free_process(process);
        return FAIL_AS(error, ERROR_FAILED, "cannot start a process: %s", uv_strerror(cause));
    }
    process->running = true;
    uv_unref((uv_handle_t *)&process->handle); // the loop then waits for transfers alone
    send_request(process, request, size);
    *child = process;
    return true;
}

static void stop_receiving(Process *child) {
    uv_read_stop((uv_stream_t *)&child->pipe);
    uv_timer_stop(&child->timer);
}

static void offer_room(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer) {
    const Process *child = pipe->loop->data;
    *buffer = uv_buf_init(child->destination, (unsigned)MIN(child->missing, MAX_READ_BYTES));
    (void)suggested;
}

static void note_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer) {
    Process *child = pipe->loop->data;
    child->pipe_ended = count < 0;
    child->destination += MAX(count, 0);
    child->missing -= (size_t)MAX(count, 0);
    if (child->pipe_ended || child->missing == 0)
        stop_receiving(child);
    (void)buffer;
}

// Time is counted in slices of waiting, so that a job which is suspended and continued does not seem hung.
static void note_slice(uv_timer_t *timer) {
    Process *child = timer->loop->data;
    child->seconds_left -= SLICE_SECONDS;
    if (child->seconds_left <= 0)
        stop_receiving(child);
}

Received process_receive(Process *child, void *bytes, size_t length, double timeout_seconds) {
    child->destination = bytes;
    child->missing = length;
    child->seconds_left = timeout_seconds;
    if (length > 0 && !child->pipe_ended) {
        // The first slice is the part that is left over, so that the last ends on time.
        const double first = timeout_seconds - SLICE_SECONDS * (ceil(timeout_seconds / SLICE_SECONDS) - 1);
        uv_update_time(&child->loop);
        uv_timer_start(&child->timer, note_slice, (uint64_t)ceil(first * 1e3),
                       (uint64_t)(SLICE_SECONDS * 1e3));
        uv_read_start((uv_stream_t *)&child->pipe, offer_room, note_read);
        uv_run(&child->loop, UV_RUN_DEFAULT);
    }
    if (child->missing == 0)
        return RECEIVED;
    return child->pipe_ended ? RECEIVED_END : RECEIVED_NOTHING_IN_TIME;
}

void process_release(Process *child) {
    send_request(child, "", 1);
}

void process_end(Process *child, char *how, size_t size) {
    // A process that is already dying keeps its own status.
    if (child->running)
        uv_process_kill(&child->handle, SIGKILL);
    uv_ref((uv_handle_t *)&child->handle);
    child->seconds_left = DYING_SECONDS;
    uv_update_time(&child->loop);
    uv_timer_start(&child->timer, note_slice, (uint64_t)(SLICE_SECONDS * 1e3),
                   (uint64_t)(SLICE_SECONDS * 1e3));
    while (child->running && child->seconds_left > 0)
        uv_run(&child->loop, UV_RUN_ONCE);
    if (child->running)
        snprintf(how, size, "it is stuck in the kernel, and was left behind");
    else
        os_describe_exit(child->exit_status, child->signal, how, size);
    free_process(child);
}

bool process_has_role(const char *role) {
    char given[64];
    if (uv_os_getenv(ROLE_VARIABLE, given, &(size_t){sizeof given}) != 0 || !string_equal(given, role))
        return false;
    uv_os_unsetenv(ROLE_VARIABLE);
    os_become_child(PROGRAM_NAME);
    return true;
}

void process_read(void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count =
            read(PIPE_FILE, (char *)bytes + done, (unsigned)MIN(length - done, MAX_READ_BYTES));
        if (count == 0 || (count < 0 && errno != EINTR))
            _exit(EXIT_FAILED);
        done += (size_t)MAX(count, 0);
    }
}

void process_send(const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count =
            write(PIPE_FILE, (const char *)bytes + done, (unsigned)MIN(length - done, MAX_READ_BYTES));
        if (count < 0 && errno != EINTR)
            _exit(EXIT_FAILED);
        done += (size_t)MAX(count, 0);
    }
}

void process_await_release(void) {
    char nothing = 0;
    process_read(&nothing, 1);
}

void process_exit(void) {
    fflush(NULL);
    _exit(EXIT_FINE);
}

bool query_start(const Query *query, const void *request, Process **child, Error *error) {
    return process_start(query->role, request, query->request_size, NO_SHARED_FILE, child, error);
}

bool query_finish(const Query *query, Process *child, void *reply, Error *error) {
    Received received = process_receive(child, error, sizeof *error, query->timeout_seconds);
    if (received == RECEIVED && error->kind == ERROR_NONE)
        received = process_receive(child, reply, query->reply_size, query->timeout_seconds);
    char how[64];
    process_end(child, how, sizeof how);
    if (received != RECEIVED)
        return FAIL_AS(error, ERROR_FAILED, "the worker process %s: %s",
                       received == RECEIVED_END ? "crashed" : "hung", how);
    return error->kind == ERROR_NONE;
}

bool query_ask(const Query *query, const void *request, void *reply, Error *error) {
    Process *child = NULL;
    return query_start(query, request, &child, error) && query_finish(query, child, reply, error);
}

void query_serve(const Query *query) {
    if (!process_has_role(query->role))
        return;
    Arena arena = {0};
    void *request = arena_alloc(&arena, 1, query->request_size);
    void *reply = arena_alloc(&arena, 1, query->reply_size);
    Error error = {0};
    process_read(request, query->request_size);
    if (query->answer(request, reply, &error))
        error.kind = ERROR_NONE;
    else
        assert(error.kind != ERROR_NONE);
    process_send(&error, sizeof error);
    process_send(reply, query->reply_size);
    process_exit();
}
