#include "harness/viewer/clock.h"

#include <math.h>

enum { BAR_LENGTH = 20 };

#define FPS_WITHOUT_TIMELINE 60.0

static double fps_of(const Clock *clock) {
    return clock->timeline.frames > 0 ? clock->timeline.fps : FPS_WITHOUT_TIMELINE;
}

static double within_timeline(const Clock *clock, double seconds) {
    const uint32_t frames = clock->timeline.frames;
    return fmin(fmax(seconds, 0), frames > 0 ? (frames - 1) / fps_of(clock) : INFINITY);
}

void clock_advance(Clock *clock, double elapsed_seconds, float scrub) {
    if (scrub != 0) {
        clock->runs = false;
        clock->seconds = within_timeline(clock, clock->seconds + scrub * elapsed_seconds);
    }
    if (!clock->runs)
        return;
    clock->seconds += elapsed_seconds;
    if (clock->timeline.frames > 0)
        clock->seconds = fmod(clock->seconds, clock->timeline.frames / fps_of(clock));
}

void clock_step(Clock *clock, int frames) {
    clock->runs = false;
    clock->seconds = within_timeline(clock, (round(clock->seconds * fps_of(clock)) + frames) / fps_of(clock));
}

void clock_describe(const Clock *clock, Text *text) {
    const uint32_t frames = clock->timeline.frames;
    text_add(text, "%.2f s\n", clock->seconds);
    if (frames == 0)
        return;
    const uint32_t frame = (uint32_t)round(within_timeline(clock, clock->seconds) * fps_of(clock));
    for (uint32_t i = 0; i < BAR_LENGTH; i++)
        text_add(text, "%c", i == frame * (BAR_LENGTH - 1) / MAX(frames - 1, 1) ? '|' : '-');
    text_add(text, " frame %u of %u%s\n", frame, frames, clock->runs ? "" : ", paused");
}
