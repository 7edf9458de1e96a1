// How far a case's time moves from one process to the next, which no interval from one process can show.
#pragma once

#include "harness/measure/timing.h"

// The range of the processes' medians, where times[i] was read in rounds[i]. NAN for a single process.
double process_spread(const Reading *rounds, const double *times, size_t count);

// Two processes can agree by luck, so no case is trusted further than most of those timed with it. Takes each
// case's spread as a share of its time, and gives the upper quartile. Reorders the shares.
double process_spread_floor(double *shares, size_t count);
