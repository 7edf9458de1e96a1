// Real runs whose worker, or which themselves, are killed or hung from outside.
#include "support/runs.h"

#include "base/system.h"
#include "harness/run/worker_protocol.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_SECONDS 120.0
#define CHECK "check --scene tiny.json --backend gl --out run "

// With no shader cache, a case takes long enough to be caught at it, and a worker writes next to nothing but
// its messages.
static pid_t start(Fixture *f, const char *arguments) {
    write_tiny_scene(f);
    fixture_write(f, "log", "");
    const char *command =
        string_format(&f->arena, "cd %s && MESA_SHADER_CACHE_DISABLE=true exec %s %s >log 2>&1", f->folder,
                      string_shell_quote(&f->arena, DECALBENCH_BINARY), arguments);
    const pid_t run = fork();
    if (run == 0) {
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    assert_true(run > 0);
    return run;
}

static void wait_a_moment(pid_t run, double since) {
    if (waitpid(run, NULL, WNOHANG) != 0)
        fail_msg("the run ended before it could be disturbed");
    if (system_seconds() > since + PATIENCE_SECONDS) {
        kill(run, SIGKILL);
        fail_msg("the run made no progress");
    }
    usleep(2000);
}

// What follows `label` in a file of the process; "" if it has gone.
static const char *process_field(Fixture *f, pid_t process, const char *file, const char *label) {
    Text text = {.arena = &f->arena};
    file_read(string_format(&f->arena, "/proc/%d/task/%d/%s", process, process, file), SIZE_MAX, &text,
              &f->error);
    const char *field = strstr(text_string(&text), label);
    return field ? field + strlen(label) : "";
}

// Waits until the run logs `progress`, and that batch's worker has announced its first case.
static pid_t busy_worker(Fixture *f, pid_t run, const char *progress) {
    const double since = system_seconds();
    while (!strstr(fixture_read(f, "log"), progress))
        wait_a_moment(run, since);
    for (;; wait_a_moment(run, since)) {
        const pid_t worker = (pid_t)strtol(process_field(f, run, "children", ""), NULL, 10);
        if (worker > 0 && strtol(process_field(f, worker, "io", "wchar:"), NULL, 10) >= (long)sizeof(Message))
            return worker;
    }
}

static void assert_signal_costs_one_case(Fixture *f, int signal, const char *options, Status status,
                                         const char *note) {
    const pid_t run = start(f, string_format(&f->arena, CHECK "--technique mobile,forward,mesh %s", options));
    assert_int_equal(kill(busy_worker(f, run, "[0/3]"), signal), 0);
    int ending = 0;
    waitpid(run, &ending, 0);
    assert_true(WIFEXITED(ending) && WEXITSTATUS(ending) == EXIT_FAILED);
    const Rows rows = read_rows(f, "run");
    assert_int_equal(count_cases(rows, status), 1);
    assert_int_equal(count_cases(rows, STATUS_PASS), 2);
    assert_contains(fixture_read(f, "run/results.csv"), note);
    assert_contains(fixture_read(f, "run/junit.xml"), note);
    assert_contains(fixture_read(f, "run/expect.suggested.csv"), status_name(status));
}

static void assert_resume_tries_again(Fixture *f) {
    assert_exit(fixture_run(f, "decalbench " CHECK "--technique mobile,forward,mesh --resume"), 0);
    assert_int_equal(count_cases(read_rows(f, "run"), STATUS_PASS), 3);
    assert_string_equal(fixture_run(f, "grep -c '\"case\"' run/run.json").out, "3\n");
    assert_false(file_exists(fixture_path(f, "run/expect.suggested.csv")));
}

static void a_killed_worker_costs_one_case(void **state) {
    assert_signal_costs_one_case(*state, SIGKILL, "", STATUS_CRASH, "signal 9");
    assert_resume_tries_again(*state);
}

static void a_hung_worker_costs_one_case(void **state) {
    assert_signal_costs_one_case(*state, SIGSTOP, "--timeout 10", STATUS_TIMEOUT, "time-out");
    assert_contains(fixture_read(*state, "log"), " --timeout 10");
}

static void assert_ends(Fixture *f, pid_t process) {
    const double since = system_seconds();
    // strchr also finds the terminator, for a process that has gone.
    while (!strchr("ZX", process_field(f, process, "stat", ") ")[0])) {
        assert_true(system_seconds() < since + PATIENCE_SECONDS);
        usleep(2000);
    }
}

#define THREE_SIZES "--technique mobile --size 32x24,40x30,48x36"

static void assert_resumes(Fixture *f, int signal, size_t finished) {
    const pid_t run = start(f, CHECK THREE_SIZES);
    const pid_t worker = busy_worker(f, run, string_format(&f->arena, "[%zu/3]", finished));
    kill(worker, SIGSTOP); // so that it cannot end by itself
    kill(run, signal);
    waitpid(run, NULL, 0);
    assert_ends(f, worker);
    assert_int_equal(count_cases(read_rows(f, "run"), STATUS_PASS), finished);
    if (finished > 0)
        assert_contains(fixture_run(f, "decalbench compare run/results.csv run/results.csv 2>&1").out,
                        "unfinished");

    const char *before = fixture_read(f, "run/results.csv");
    const Outcome other = fixture_run(f, "decalbench " CHECK THREE_SIZES " --technique mesh --resume");
    assert_exit(other, 2);
    assert_contains(other.err, "another selection");
    assert_string_equal(fixture_read(f, "run/results.csv"), before);

    const Outcome resumed = fixture_run(f, "decalbench " CHECK THREE_SIZES " --resume");
    assert_exit(resumed, 0);
    assert_int_equal(strstr(resumed.err, "[0/3]") != NULL, finished == 0);
    assert_true(string_starts_with(fixture_read(f, "run/results.csv"), before));
    const Rows rows = read_rows(f, "run");
    assert_exit(fixture_run(f, "decalbench " CHECK THREE_SIZES " --overwrite"), 0);
    assert_same_rows(f, rows, read_rows(f, "run"));
    assert_int_equal(count_cases(rows, STATUS_PASS), 3);
}

static void a_killed_run_is_resumed(void **state) {
    assert_resumes(*state, SIGKILL, 1);
}

static void a_run_that_ended_before_any_result_is_resumed(void **state) {
    assert_resumes(*state, SIGTERM, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_killed_worker_costs_one_case),
        TEST(a_hung_worker_costs_one_case),
        TEST(a_killed_run_is_resumed),
        TEST(a_run_that_ended_before_any_result_is_resumed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
