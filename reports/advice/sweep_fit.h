// How many decals fit in a budget, read off a sweep of decal counts.
#pragma once

#include "reports/advice/advice.h"

// By a straight line between the two counts on each side of the budget. `sweep` holds one technique's frame
// rows in any order, and is sorted here. FIT_UNKNOWN unless two counts have a decal_ms.
Fit fit_from_sweep(const Row **sweep, size_t count, double budget_ms);
// Sets each candidate's fit from the other workloads of its scene, size and device. Fails if none has a
// sweep.
bool advice_fit_from_sweeps(Arena *arena, AdviceList list, double budget_ms, Error *error);
