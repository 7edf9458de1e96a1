#include "base/watchdog.h"

#include "base/error.h"
#include "base/os.h"

#include <stdatomic.h>
#include <stdio.h>
#include <uv.h>

enum { SLICE_MS = 50 };

struct Watchdog {
    double seconds;
    const char *message;
    atomic_uint armed_slices;
    atomic_bool disarmed, stopped;
    bool started;
    uv_thread_t thread;
};

// Time is counted in slices, so that a process which is suspended and continued does not seem hung.
static void watch(void *context) {
    Watchdog *watchdog = context;
    while (!watchdog->stopped) {
        if (!watchdog->disarmed && watchdog->armed_slices++ > watchdog->seconds * 1000 / SLICE_MS) {
            fprintf(stderr, "decalbench: %s\n", watchdog->message);
            fflush(stderr);
            os_exit_at_once(EXIT_FAILED);
        }
        uv_sleep(SLICE_MS);
    }
}

Watchdog *watchdog_start(Arena *arena, double seconds, const char *message) {
    Watchdog *watchdog = ARENA_NEW(arena, Watchdog, 1);
    watchdog->seconds = seconds;
    watchdog->message = message;
    watchdog->started = uv_thread_create(&watchdog->thread, watch, watchdog) == 0;
    return watchdog;
}

void watchdog_arm(Watchdog *watchdog) {
    watchdog->armed_slices = 0;
    watchdog->disarmed = false;
}

void watchdog_disarm(Watchdog *watchdog) {
    watchdog->disarmed = true;
}

void watchdog_stop(Watchdog *watchdog) {
    watchdog->stopped = true;
    if (watchdog->started)
        uv_thread_join(&watchdog->thread);
}
