// What every test includes: cmocka, and a fixture with an arena, an error and a scratch folder.
#pragma once

#include "base/file.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Fixture {
    Arena arena;
    Error error;
    const char *folder; // empty at the start of the test, and removed after it
} Fixture;

int fixture_setup(void **state);
int fixture_teardown(void **state);
// The test starts with `Fixture *f = *state;`.
#define TEST(function) cmocka_unit_test_setup_teardown(function, fixture_setup, fixture_teardown)

const char *fixture_path(Fixture *f, const char *name);
// Returns the file's path.
const char *fixture_write(Fixture *f, const char *name, const char *contents);
const char *fixture_read(Fixture *f, const char *name);
// The path of a public test file in the folder `shared` beside the checkout. Skips the test if it is absent.
const char *fixture_shared(Fixture *f, const char *name);

// ENDED_BY_SIGTERM is how process_end tells of a child that called raise(SIGTERM).
#ifdef _WIN32
#define ON_WINDOWS true
#define ENDED_BY_SIGTERM "exit status 3"
#else
#define ON_WINDOWS false
#define ENDED_BY_SIGTERM "signal 15"
#endif

typedef struct Outcome {
    int status;
    const char *out;
    const char *err;
} Outcome;

// Runs a shell command in the scratch folder, with the built decalbench first on PATH.
Outcome fixture_run(Fixture *f, const char *format, ...) PRINTF_LIKE(2, 3);

void skip_on_windows(const char *reason);

void assert_ok(Fixture *f, bool succeeded);
// The call failed, and its message holds `part`.
void assert_refused(Fixture *f, bool succeeded, const char *part);
void assert_contains(const char *text, const char *part);
void assert_exit(Outcome outcome, int status);
void assert_near(double actual, double expected, double tolerance);
