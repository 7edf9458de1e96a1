// Statistics over the times of successive rounds, in milliseconds and in the order in which they were taken.
// docs/gate.md gives the method and its measured coverage.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Estimate {
    double median;    // NAN for no values
    double low, high; // its 95% interval, never of zero width; NAN for fewer than two values
} Estimate;

// `resolution` is the step in which the values move (one timer tick, if each is one reading), or 0 if
// unknown.
Estimate estimate_median(const double *values, size_t count, double resolution);
// Of values[i] - baseline[i], so that drift which both share cancels.
Estimate estimate_difference(const double *values, const double *baseline, size_t count, double resolution);
// Half the interval's width as a share of the median; infinite without an interval.
double estimate_relative_error(Estimate estimate);

void sort_ascending(double *values, size_t count);
// By nearest rank: the least of the values that so many percent of them do not exceed.
double percentile(const double *values, size_t count, unsigned percent);

// Whether the times rise or fall across the run, by more than chance explains and by enough to matter.
// A step counts too.
bool rounds_drift(const double *values, size_t count);
// Whether the times step up and stay up, as when a GPU lowers its clock.
bool rounds_throttled(const double *values, size_t count);

enum { WARM_UP_WINDOW = 3 };
// Whether the last window of times agrees with the window before it. False until there are two windows.
bool warm_up_settled(const double *values, size_t count);
