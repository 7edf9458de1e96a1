// Child processes that report through a pipe, so that a driver which crashes or hangs takes only them along.
// A child is this same program, started anew in a role. It knows only the bytes and the file that it is
// given, and ends when its parent does.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct Process Process;

enum { NO_SHARED_FILE = -1, PROCESS_SHARED_FILE = 4 };

// The child reads the request with process_read, and has `shared_file` as PROCESS_SHARED_FILE. The program's
// `main` must begin by asking process_has_role for that role.
bool process_start(const char *role, const void *request, size_t size, int shared_file, Process **child,
                   Error *error);

typedef enum Received { RECEIVED, RECEIVED_END, RECEIVED_NOTHING_IN_TIME } Received;

Received process_receive(Process *child, void *bytes, size_t length, double timeout_seconds);
// Lets the child go on from process_await_release.
void process_release(Process *child);
// Kills it if it still runs, frees it, and says how it ended, as in "signal 11 (Segmentation fault)".
void process_end(Process *child, char *how, size_t size);

// The child's side. Reading and sending end the process if the parent has gone.

bool process_has_role(const char *role);
void process_read(void *bytes, size_t length);
void process_send(const void *bytes, size_t length);
void process_await_release(void);
// Skips the teardown of drivers, which can be slow or crash.
_Noreturn void process_exit(void);

// A function that runs in a child of its own. Its request and reply hold no pointers.
typedef struct Query {
    const char *role;
    size_t request_size, reply_size;
    double timeout_seconds;
    // The reply starts out zeroed.
    bool (*answer)(const void *request, void *reply, Error *error);
} Query;

bool query_ask(const Query *query, const void *request, void *reply, Error *error);
// The same in two steps, so that several can run at once. The second ends the child.
bool query_start(const Query *query, const void *request, Process **child, Error *error);
bool query_finish(const Query *query, Process *child, void *reply, Error *error);
// Answers and exits, if this process was started for that query.
void query_serve(const Query *query);
