// Known failures (--expect): a table of case,device,driver,expect,reason and optional limits, in which the
// last match wins.
#pragma once

#include "reports/row.h"

typedef enum Expect { EXPECT_FAIL, EXPECT_CRASH, EXPECT_TIMEOUT, EXPECT_FLAKY, EXPECT_SKIP } Expect;

typedef struct Expectation {
    const char *case_name, *device, *driver; // globs; an empty cell is read as "*"
    Expect expect;
    const char *reason;
    double max_bad_pixels, max_flip; // a worse image is not excused; NAN for no limit
} Expectation;

// Zeroed, it expects nothing.
typedef struct Expectations {
    Expectation *items;
    size_t count;
} Expectations;

// Both append.
bool expectations_read(Arena *arena, const char *path, Expectations *expectations, Error *error);
bool expectations_parse(Arena *arena, const char *path, const char *bytes, size_t length,
                        Expectations *expectations, Error *error);

// By the row's case, driver, and device or device_id. Null if nothing matches.
// A case whose expectation is EXPECT_SKIP must not be run.
const Expectation *expectations_find(Expectations expectations, const Row *row);

// Changes each row's status, and puts the reason in the frame row's note. The expected kind of failure gives
// xfail, another kind or one past the limits stays as it is, and a pass gives xpass. Under `flaky` a pass
// stays and any failure gives xfail. A case's frame row must be its last. Doing so again changes nothing.
void expectations_apply(Arena *arena, Expectations expectations, Rows rows);

// Writes a file under which these rows, to which `expectations` were applied, would not fail the run, though
// much worse images would.
bool expectations_suggest(const char *path, Expectations expectations, Rows rows, Error *error);
