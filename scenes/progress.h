// Tells the user how a long load is going. A quick one prints nothing.
#pragma once

#include "base/error.h"

#include <stdatomic.h>

typedef struct Progress {
    const char *scene;
    _Atomic double next_seconds; // when a line is next due
} Progress;

void progress_start(Progress *progress, const char *scene);
// The load is known to be long, so the next report is printed at once.
void progress_expect_long(Progress *progress);
// Prints a line if one is due. Any thread may call it.
void progress_report(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);
