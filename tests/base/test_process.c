// Children that are started anew, and the watchdog's clock.
#include "support/test.h"

#include "base/process.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, TIMEOUT_SECONDS = 2, LARGE = 1 << 20 };

// As when a terminal or a scheduler suspends a whole job for longer than its time-out.
static bool suspend_parent(const void *request, void *reply, Error *error) {
#ifndef _WIN32 // which cannot suspend a process
    usleep(MICROSECONDS / 10);
    kill(getppid(), SIGSTOP);
    sleep(TIMEOUT_SECONDS);
    kill(getppid(), SIGCONT);
    usleep(MICROSECONDS / 5);
#endif
    return true;
}

static const Query suspender = {"suspender", 0, 0, TIMEOUT_SECONDS, suspend_parent};

static bool watch(const void *request, void *reply, Error *error) {
    return query_ask(&suspender, NULL, NULL, error);
}

static const Query watcher = {"watcher", 0, 0, 60, watch};

static void time_spent_suspended_is_no_hang(void **state) {
    Fixture *f = *state;
    skip_on_windows("Windows cannot suspend a process");
    assert_ok(f, query_ask(&watcher, NULL, NULL, &f->error));
}

static bool echo_bytes(const void *request, void *reply, Error *error) {
    memcpy(reply, request, LARGE);
    if (string_equal(request, "crash"))
        raise(SIGTERM);
    return !string_equal(request, "refuse") || FAIL_AS(error, ERROR_DEVICE_LOST, "as asked");
}

static const Query echo = {"echo", LARGE, LARGE, 60, echo_bytes};

static bool ask_echo(Fixture *f, const char *start) {
    char *request = ARENA_NEW(&f->arena, char, LARGE);
    char *reply = ARENA_NEW(&f->arena, char, LARGE);
    for (size_t i = 0; i < LARGE; i++)
        request[i] = (char)(i % 101);
    memcpy(request, start, strlen(start) + 1);
    return query_ask(&echo, request, reply, &f->error) && memcmp(request, reply, LARGE) == 0;
}

static void a_query_brings_back_its_reply_its_error_or_its_end(void **state) {
    Fixture *f = *state;
    assert_ok(f, ask_echo(f, ""));
    assert_refused(f, ask_echo(f, "refuse"), "as asked");
    assert_int_equal(f->error.kind, ERROR_DEVICE_LOST);
    assert_refused(f, ask_echo(f, "crash"), "crashed: " ENDED_BY_SIGTERM);
}

static void a_child_that_ends_without_reading_does_not_end_its_parent(void **state) {
    Fixture *f = *state;
    const Query deaf = {"deaf", LARGE, 0, 60};
    assert_refused(f, query_ask(&deaf, ARENA_NEW(&f->arena, char, LARGE), NULL, &f->error), "crashed");
}

int main(void) {
    query_serve(&suspender);
    query_serve(&watcher);
    query_serve(&echo);
    if (process_has_role("deaf"))
        process_exit();
    const struct CMUnitTest tests[] = {
        TEST(time_spent_suspended_is_no_hang),
        TEST(a_query_brings_back_its_reply_its_error_or_its_end),
        TEST(a_child_that_ends_without_reading_does_not_end_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
