// How the frame times of two runs stand to each other, over all their cases.
#pragma once

#include "reports/gate/compare.h"

typedef struct OverallRatio {
    size_t cases;            // with a valid time for the same workload on both sides
    double value, low, high; // the geometric mean of new time over base time, and its 95% interval or NAN
    bool mixes_timers;
} OverallRatio;

// The new frame time over the base's, or NAN unless both are valid times of one workload.
double judgement_ratio(const Judgement *pair);
OverallRatio comparison_ratio(const Comparison *comparison);
// Whether any pair is of two GPUs or two backends, so that this compares things and is no gate on one.
bool comparison_spans_targets(const Comparison *comparison);
// Says which side is faster, and by how much. It holds device names unescaped.
const char *comparison_ratio_sentence(Arena *arena, const Comparison *comparison);
