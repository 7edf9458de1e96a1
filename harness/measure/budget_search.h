// Chooses which decal counts to time, to find the most that fit in a budget with few trials.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct CountTrial {
    uint32_t decals;
    double ms; // INFINITY if that many cannot be drawn at all
} CountTrial;

// `BudgetSearch search = {budget_ms, most}`.
typedef struct BudgetSearch {
    double budget_ms;
    uint32_t most;           // that a scene can hold
    CountTrial fits, fails;  // the nearest on each side; no decals if there is none yet
    CountTrial last, before; // the latest two
    uint32_t trials;
} BudgetSearch;

void budget_search_add(BudgetSearch *search, CountTrial trial);
// Whether a count that fails is known within 3% of one that fits, or just above it.
bool budget_search_is_closed(const BudgetSearch *search);
// 0 once there is nothing more to try. The answer is then `fits`.
uint32_t budget_search_next(const BudgetSearch *search);
