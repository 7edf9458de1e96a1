// The colours that a sample may take under every tolerance, once the device's discrete choices are fixed.
#pragma once

#include "harness/reference/context.h"

typedef struct Interval {
    V3 low, high;
} Interval;

// A quick search moves each tolerance to its two ends, for all decals alike. A thorough one also steps
// through mip levels, lets each decal err on its own, samples the errors of geometry between their ends, and
// starts afresh beyond each discontinuity that it meets. It stops growing once it meets `goal`, if that is
// not null.
Interval color_bounds(ShadingContext *context, bool thorough, const Interval *goal);

// The one that moves the colour most.
Tolerance widest_tolerance(ShadingContext *context);

static inline bool intervals_meet(Interval a, Interval b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z && b.low.x <= a.high.x &&
           b.low.y <= a.high.y && b.low.z <= a.high.z;
}

static inline Interval interval_hull(Interval a, Interval b) {
    return (Interval){v3_min(a.low, b.low), v3_max(a.high, b.high)};
}
