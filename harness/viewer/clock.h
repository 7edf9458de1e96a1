// The viewer's time, which plays, pauses and scrubs, and goes round a timeline.
#pragma once

#include "base/text.h"
#include "scenes/motion/types.h"

typedef struct Clock {
    Timeline timeline;
    double seconds;
    bool runs;
} Clock;

// `scrub` is -1, 0 or 1. Scrubbing pauses it, and stops at the timeline's ends.
void clock_advance(Clock *clock, double elapsed_seconds, float scrub);
// Pauses it on the next or previous of the instants that `run` draws.
void clock_step(Clock *clock, int frames);
// The rest of a line: the time, and a timeline's frame and a bar.
void clock_describe(const Clock *clock, Text *text);
