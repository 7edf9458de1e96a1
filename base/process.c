#include "base/process.h"

#include "base/arena.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define SLICE_SECONDS 0.25

bool process_start(ProcessMain *run, void *context, Process *child, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return FAIL_AS(error, ERROR_FAILED, "cannot make a pipe: %s", strerror(errno));
    fflush(NULL);
    const pid_t id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        // Whatever a driver prints must not end up among the results on standard output.
        dup2(STDERR_FILENO, STDOUT_FILENO);
        run(context, &(Process){0, ends[1]});
        fflush(NULL);
        _exit(0);
    }
    const int cause = errno;
    close(ends[1]);
    if (id < 0)
        close(ends[0]);
    *child = (Process){id, ends[0]};
    return id > 0 || FAIL_AS(error, ERROR_FAILED, "cannot start a process: %s", strerror(cause));
}

void process_send(const Process *parent, const void *bytes, size_t length) {
    for (size_t sent = 0; sent < length;) {
        const ssize_t count = write(parent->pipe, (const char *)bytes + sent, length - sent);
        if (count < 0 && errno != EINTR)
            _exit(EXIT_FAILED);
        sent += (size_t)MAX(count, 0);
    }
}

// Time is counted in slices of waiting, so that a job which is suspended and continued does not seem hung.
Received process_receive(const Process *child, void *bytes, size_t length, double timeout_seconds) {
    double waited = 0;
    for (size_t received = 0; received < length;) {
        struct pollfd waiting = {child->pipe, POLLIN};
        const int ready = poll(&waiting, 1, (int)ceil(fmin(timeout_seconds - waited, SLICE_SECONDS) * 1e3));
        if (ready == 0) {
            waited += SLICE_SECONDS;
            if (waited >= timeout_seconds)
                return RECEIVED_NOTHING_IN_TIME;
            continue;
        }
        const ssize_t count = ready > 0 ? read(child->pipe, (char *)bytes + received, length - received) : -1;
        if (count == 0 || (count < 0 && errno != EINTR))
            return RECEIVED_END;
        received += (size_t)MAX(count, 0);
    }
    return RECEIVED;
}

void process_release(const Process *child) {
    shutdown(child->pipe, SHUT_WR);
}

void process_await_release(const Process *parent) {
    char nothing = 0;
    while (read(parent->pipe, &nothing, 1) < 0 && errno == EINTR)
        continue;
}

void process_end(const Process *child, char *how, size_t size) {
    int status = 0;
    // A process that is already dying keeps its own status.
    kill(child->id, SIGKILL);
    close(child->pipe);
    waitpid(child->id, &status, 0);
    if (WIFSIGNALED(status))
        snprintf(how, size, "signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        snprintf(how, size, "exit status %d", WEXITSTATUS(status));
}

bool process_ask(ProcessMain *run, void *context, void *reply, size_t size, double timeout_seconds,
                 Error *error) {
    Process child;
    if (!process_start(run, context, &child, error))
        return false;
    const Received received = process_receive(&child, reply, size, timeout_seconds);
    char how[64];
    process_end(&child, how, sizeof how);
    return received == RECEIVED || FAIL_AS(error, ERROR_FAILED, "a child process %s: %s",
                                           received == RECEIVED_END ? "crashed" : "hung", how);
}
