#include "scenes/progress.h"

#include "base/system.h"

#include <stdarg.h>
#include <stdio.h>

static const double QUIET_SECONDS = 3;
static const double SECONDS_A_LINE = 1.5;

void progress_start(Progress *progress, const char *scene) {
    progress->scene = scene;
    progress->next_seconds = system_seconds() + QUIET_SECONDS;
}

void progress_expect_long(Progress *progress) {
    progress->next_seconds = 0;
}

void progress_report(Progress *progress, const char *format, ...) {
    double due = progress->next_seconds;
    const double now = system_seconds();
    if (now < due || !atomic_compare_exchange_strong(&progress->next_seconds, &due, now + SECONDS_A_LINE))
        return;
    char step[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(step, sizeof step, format, arguments);
    va_end(arguments);
    log_progress("%s: %s", progress->scene, step);
}
