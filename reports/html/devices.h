// How a report's devices compare, like against like; their scores; and whether their times can be trusted.
#pragma once

#include "reports/gate/ratio.h"
#include "reports/html/model.h"
#include "reports/score.h"

// Two devices on one backend, or two backends on one device.
typedef struct TargetPair {
    size_t base, next;
    Entries bases, nexts; // the cases that have a valid time on both, in the same order
} TargetPair;

typedef struct TargetPairs {
    TargetPair *items;
    size_t count;
} TargetPairs;

// Each target is set against one other at most: the reference device where that is like it.
TargetPairs find_target_pairs(const Report *report);
// Next over base, as `compare` has it, for `count` of the pair's cases from `first` on.
OverallRatio pair_ratio(const TargetPair *pair, size_t first, size_t count);

// Reasons to doubt its times. Missing cases are not among them: the report has those as its gaps.
Strings target_problems(const Report *report, size_t target);
// Its value is NAN unless the target ran every case of `score`, on the built-in scenes as they are.
Score target_score(const Report *report, size_t target);
