#include "harness/conformance/color_bounds.h"

#include "harness/reference/shade.h"
#include "scenes/geometry/space.h"

// On each side of the ideal level.
enum { MIP_STEPS = 4 };
enum { DIRECTION_SAMPLES = 128 };

// The most that one tolerance moves each channel, either way, and the shares at which it does so.
typedef struct Effect {
    V3 fall, rise;
    float falls_at[3], rises_at[3];
} Effect;

typedef struct Sensitivity {
    ShadingContext *context;
    const Interval *goal;
    Deviation center;
    Interval reached; // by the tolerances that are done
    V3 color;
    Trace trace;
    DeviceErrors met; // at the centre
    Effect effects[TOLERANCE_COUNT];
    uint64_t branching[2]; // the tolerances that cross a discontinuity at -1, and at 1
} Sensitivity;

static V3 shade_with(ShadingContext *context, const Deviation *deviation) {
    context->errors.deviation = deviation;
    const V3 color = shade(context);
    context->errors.deviation = NULL;
    return color;
}

static void record(Effect *effect, V3 change, float share) {
    for (int c = 0; c < 3; c++) {
        if (v3_channel(change, c) < v3_channel(effect->fall, c))
            effect->falls_at[c] = share;
        if (v3_channel(change, c) > v3_channel(effect->rise, c))
            effect->rises_at[c] = share;
    }
    effect->fall = v3_min(change, effect->fall);
    effect->rise = v3_max(change, effect->rise);
}

static bool is_mip(Tolerance tolerance) {
    return tolerance == TOLERANCE_MIP_DECAL_COLOR || tolerance == TOLERANCE_MIP_DECAL_NORMAL ||
           tolerance == TOLERANCE_MIP_COLOR || tolerance == TOLERANCE_MIP_NORMAL ||
           tolerance == TOLERANCE_MIP_DECAL_MATERIAL || tolerance == TOLERANCE_MIP_MATERIAL;
}

static Interval widened(Interval interval, const Effect *effect) {
    return (Interval){v3_add(interval.low, effect->fall), v3_add(interval.high, effect->rise)};
}

static bool meets_goal(const Sensitivity *sensitivity, Interval interval) {
    return sensitivity->goal && intervals_meet(interval, *sensitivity->goal);
}

// Moves one tolerance for one decal, or for all if that is NO_DECAL.
static Effect effect_of(Sensitivity *sensitivity, Tolerance tolerance, uint32_t decal, bool thorough) {
    const int steps = thorough && is_mip(tolerance) ? MIP_STEPS : 1;
    Effect effect = {0};
    Deviation deviation = sensitivity->center;
    deviation.lone_decal = decal;
    deviation.lone_tolerance = tolerance;
    // A larger share mostly brightens, so the side of the goal goes first.
    const bool too_dark =
        sensitivity->goal &&
        !intervals_meet((Interval){v3_all(-INFINITY), sensitivity->reached.high}, *sensitivity->goal);
    const int sign = too_dark ? -1 : 1;
    for (int step = -steps; step <= steps && !meets_goal(sensitivity, widened(sensitivity->reached, &effect));
         step++) {
        for (int whole = 0; whole < (steps > 1 ? 2 : 1) && step != 0; whole++) {
            const float share = (float)(sign * step) / (float)steps;
            *(decal == NO_DECAL ? &deviation.shares[tolerance] : &deviation.lone_share) = share;
            deviation.whole_mips = whole;
            record(&effect, v3_sub(shade_with(sensitivity->context, &deviation), sensitivity->color), share);
            if (decal == NO_DECAL && sensitivity->context->errors.branches != sensitivity->met.branches)
                sensitivity->branching[share > 0] |= 1ULL << tolerance;
        }
    }
    return effect;
}

// Stacked decals can err in opposite directions, which a move of all together would hide.
static void widen_for_each_decal(Sensitivity *sensitivity, Tolerance tolerance, Effect *effect) {
    Effect sum = {0};
    for (uint32_t i = 0; i < MIN(sensitivity->trace.decal_count, MAX_TRACED_DECALS); i++) {
        const Effect one = effect_of(sensitivity, tolerance, sensitivity->trace.decals[i], true);
        sum.fall = v3_add(sum.fall, one.fall);
        sum.rise = v3_add(sum.rise, one.rise);
    }
    effect->fall = v3_min(effect->fall, sum.fall);
    effect->rise = v3_max(effect->rise, sum.rise);
}

// Where several decals end at one edge, any of them may be the topmost that covers the sample.
static void widen_for_each_topmost(Sensitivity *sensitivity, Tolerance tolerance, Effect *effect) {
    Deviation deviation = sensitivity->center;
    deviation.lone_tolerance = tolerance;
    deviation.lone_share = -1;
    deviation.lone_onward = true;
    for (uint32_t i = 0; i < MIN(sensitivity->trace.decal_count, MAX_TRACED_DECALS); i++) {
        deviation.lone_decal = sensitivity->trace.decals[i];
        const V3 change = v3_sub(shade_with(sensitivity->context, &deviation), sensitivity->color);
        effect->fall = v3_min(effect->fall, change);
        effect->rise = v3_max(effect->rise, change);
    }
}

// Lighting is not linear, so errors that all pull one way can add up to more than their sum.
static V3 worst_corner(const Sensitivity *sensitivity, int channel, bool rising) {
    Deviation corner = sensitivity->center;
    for (int tolerance = 0; tolerance < TOLERANCE_COUNT; tolerance++) {
        const float share = (rising ? sensitivity->effects[tolerance].rises_at
                                    : sensitivity->effects[tolerance].falls_at)[channel];
        if (share != 0)
            corner.shares[tolerance] = share;
    }
    return shade_with(sensitivity->context, &corner);
}

// The tolerances that explain most misses go first.
static Tolerance tolerance_in_turn(uint64_t pending) {
    static const Tolerance likely[] = {
        TOLERANCE_STORE_BASE,     TOLERANCE_STORE_LIGHT,      TOLERANCE_MIP_DECAL_COLOR,
        TOLERANCE_MIP_COLOR,      TOLERANCE_STORE_SHARE,      TOLERANCE_STORE_ROUGHNESS,
        TOLERANCE_STORE_METALLIC, TOLERANCE_MIP_DECAL_NORMAL, TOLERANCE_MIP_NORMAL};
    for (size_t i = 0; i < COUNT_OF(likely); i++)
        if (pending >> likely[i] & 1)
            return likely[i];
    return (Tolerance)(63 - __builtin_clzll(pending));
}

static Interval bounds_around(Sensitivity *sensitivity, bool thorough) {
    sensitivity->color = shade_with(sensitivity->context, &sensitivity->center);
    sensitivity->trace = sensitivity->context->trace;
    sensitivity->met = sensitivity->context->errors;
    sensitivity->reached = (Interval){sensitivity->color, sensitivity->color};
    for (uint64_t pending = sensitivity->met.consulted;
         pending && !meets_goal(sensitivity, sensitivity->reached);) {
        const Tolerance tolerance = tolerance_in_turn(pending);
        pending &= ~(1ULL << tolerance);
        Effect *effect = &sensitivity->effects[tolerance];
        if (sensitivity->center.shares[tolerance] == 0)
            *effect = effect_of(sensitivity, tolerance, NO_DECAL, thorough);
        if (thorough && sensitivity->trace.decal_count > 1 && tolerance >= FIRST_DECAL_TOLERANCE &&
            tolerance <= LAST_DECAL_TOLERANCE)
            widen_for_each_decal(sensitivity, tolerance, effect);
        if (thorough && (tolerance == TOLERANCE_BOX || tolerance == TOLERANCE_SEAM))
            widen_for_each_topmost(sensitivity, tolerance, effect);
        sensitivity->reached = widened(sensitivity->reached, effect);
    }
    Interval interval = sensitivity->reached;
    for (int corner = 0; corner < 6 && !meets_goal(sensitivity, interval); corner++) {
        const V3 color = worst_corner(sensitivity, corner / 2, corner % 2);
        interval = interval_hull(interval, (Interval){color, color});
    }
    return interval;
}

// The errors that turn a normal or move a point. The colour can peak anywhere between their ends: at a
// highlight, or on a texel.
static bool moves_geometry(Tolerance tolerance) {
    return tolerance <= TOLERANCE_NORMAL_Z ||
           (tolerance >= TOLERANCE_FILTER_X && tolerance <= TOLERANCE_TEXEL_V) ||
           (tolerance >= TOLERANCE_STORE_NORMAL_X && tolerance <= TOLERANCE_STORE_NORMAL_Z) ||
           tolerance == TOLERANCE_MIP_DECAL_NORMAL || tolerance == TOLERANCE_MIP_NORMAL;
}

// Samples those errors together, at random and at several scales, and surveys the rest about each extreme
// that it finds.
static Interval bounds_between_ends(const Sensitivity *sensitivity, Interval known) {
    Random random = random_stream(0, 0);
    Deviation extremes[6];
    double excesses[6] = {0};
    for (int i = 0; i < DIRECTION_SAMPLES; i++) {
        Deviation deviation = sensitivity->center;
        for (Tolerance tolerance = 0; tolerance < TOLERANCE_COUNT; tolerance++)
            if (moves_geometry(tolerance))
                deviation.shares[tolerance] =
                    ((float)random_below(&random, 2049) / 1024 - 1) / (float)(1 << 2 * (i % 3));
        const V3 color = shade_with(sensitivity->context, &deviation);
        for (int end = 0; end < 6; end++) {
            const double excess =
                v3_channel(end % 2 ? v3_sub(color, known.high) : v3_sub(known.low, color), end / 2);
            if (excess > excesses[end]) {
                excesses[end] = excess;
                extremes[end] = deviation;
            }
        }
    }
    for (int end = 0; end < 6 && !meets_goal(sensitivity, known); end++) {
        if (excesses[end] == 0)
            continue;
        Sensitivity beyond = {sensitivity->context, sensitivity->goal, extremes[end]};
        known = interval_hull(known, bounds_around(&beyond, true));
    }
    return known;
}

Interval color_bounds(ShadingContext *context, bool thorough, const Interval *goal) {
    Sensitivity sensitivity = {context, goal, {.lone_decal = NO_DECAL}};
    Interval interval = bounds_around(&sensitivity, thorough);
    for (int tolerance = 0; tolerance < TOLERANCE_COUNT && thorough; tolerance++) {
        for (int side = 0; side < 2; side++) {
            if (!(sensitivity.branching[side] >> tolerance & 1) || meets_goal(&sensitivity, interval))
                continue;
            Sensitivity beyond = {context, goal, sensitivity.center};
            beyond.center.shares[tolerance] = side ? 1 : -1;
            interval = interval_hull(interval, bounds_around(&beyond, true));
        }
    }
    return thorough && !meets_goal(&sensitivity, interval) ? bounds_between_ends(&sensitivity, interval)
                                                           : interval;
}

Tolerance widest_tolerance(ShadingContext *context) {
    Sensitivity sensitivity = {context, NULL, {.lone_decal = NO_DECAL}};
    bounds_around(&sensitivity, false);
    Tolerance widest = 0;
    double width = 0;
    for (Tolerance tolerance = 0; tolerance < TOLERANCE_COUNT; tolerance++) {
        const Effect *effect = &sensitivity.effects[tolerance];
        const double length = v3_length(v3_sub(effect->rise, effect->fall));
        if (length > width) {
            width = length;
            widest = tolerance;
        }
    }
    return widest;
}
