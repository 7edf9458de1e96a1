#include "harness/conformance/spread.h"

#include "harness/reference/shade.h"

// On each side of the ideal level.
enum { MIP_STEPS = 4 };

// The most that one leeway moves each channel, either way, and the shares at which it does so.
typedef struct Effect {
    V3 fall, rise;
    float falls_at[3], rises_at[3];
} Effect;

typedef struct Survey {
    Site *site;
    const Interval *goal;
    Deviation center;
    Interval reached; // by the leeways that are done
    V3 color;
    Trace trace;
    Effect effects[LEEWAY_COUNT];
    uint64_t branching[2]; // the leeways that cross a discontinuity at -1, and at 1
} Survey;

static V3 shade_with(Site *site, const Deviation *deviation) {
    site->deviation = deviation;
    const V3 color = shade(site);
    site->deviation = NULL;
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

static bool is_mip(Leeway leeway) {
    return leeway == LEEWAY_MIP_DECAL_COLOR || leeway == LEEWAY_MIP_DECAL_NORMAL ||
           leeway == LEEWAY_MIP_COLOR || leeway == LEEWAY_MIP_NORMAL || leeway == LEEWAY_MIP_MATERIAL;
}

static Interval widened(Interval interval, const Effect *effect) {
    return (Interval){v3_add(interval.low, effect->fall), v3_add(interval.high, effect->rise)};
}

static bool meets_goal(const Survey *survey, Interval interval) {
    return survey->goal && intervals_meet(interval, *survey->goal);
}

// Moves one leeway for one decal, or for all if that is NO_DECAL.
static Effect effect_of(Survey *survey, Leeway leeway, uint32_t decal, bool thorough) {
    const int steps = thorough && is_mip(leeway) ? MIP_STEPS : 1;
    Effect effect = {0};
    Deviation deviation = survey->center;
    deviation.odd_decal = decal;
    deviation.odd_leeway = leeway;
    // A larger share mostly brightens, so the side of the goal goes first.
    const bool too_dark =
        survey->goal && !intervals_meet((Interval){v3_all(-INFINITY), survey->reached.high}, *survey->goal);
    const int sign = too_dark ? -1 : 1;
    for (int step = -steps; step <= steps && !meets_goal(survey, widened(survey->reached, &effect)); step++) {
        for (int whole = 0; whole < (steps > 1 ? 2 : 1) && step != 0; whole++) {
            const float share = (float)(sign * step) / (float)steps;
            *(decal == NO_DECAL ? &deviation.shares[leeway] : &deviation.odd_share) = share;
            deviation.whole_mips = whole;
            record(&effect, v3_sub(shade_with(survey->site, &deviation), survey->color), share);
            if (decal == NO_DECAL && survey->site->trace.branches != survey->trace.branches)
                survey->branching[share > 0] |= 1ULL << leeway;
        }
    }
    return effect;
}

// Stacked decals can err in opposite directions, which a move of all together would hide.
static void widen_for_each_decal(Survey *survey, Leeway leeway, Effect *effect) {
    Effect sum = {0};
    for (uint32_t i = 0; i < MIN(survey->trace.decal_count, MAX_TRACED_DECALS); i++) {
        const Effect one = effect_of(survey, leeway, survey->trace.decals[i], true);
        sum.fall = v3_add(sum.fall, one.fall);
        sum.rise = v3_add(sum.rise, one.rise);
    }
    effect->fall = v3_min(effect->fall, sum.fall);
    effect->rise = v3_max(effect->rise, sum.rise);
}

// Where several decals end at one edge, any of them may be the topmost that covers the sample.
static void widen_for_each_topmost(Survey *survey, Leeway leeway, Effect *effect) {
    Deviation deviation = survey->center;
    deviation.odd_leeway = leeway;
    deviation.odd_share = -1;
    deviation.odd_onward = true;
    for (uint32_t i = 0; i < MIN(survey->trace.decal_count, MAX_TRACED_DECALS); i++) {
        deviation.odd_decal = survey->trace.decals[i];
        const V3 change = v3_sub(shade_with(survey->site, &deviation), survey->color);
        effect->fall = v3_min(effect->fall, change);
        effect->rise = v3_max(effect->rise, change);
    }
}

// Lighting is not linear, so errors that all pull one way can add up to more than their sum.
static V3 worst_corner(const Survey *survey, int channel, bool rising) {
    Deviation corner = survey->center;
    for (int leeway = 0; leeway < LEEWAY_COUNT; leeway++) {
        const float share =
            (rising ? survey->effects[leeway].rises_at : survey->effects[leeway].falls_at)[channel];
        if (share != 0)
            corner.shares[leeway] = share;
    }
    return shade_with(survey->site, &corner);
}

// The leeways that explain most misses go first.
static Leeway leeway_in_turn(uint64_t pending) {
    static const Leeway likely[] = {LEEWAY_STORE_BASE,     LEEWAY_STORE_LIGHT,      LEEWAY_MIP_DECAL_COLOR,
                                    LEEWAY_MIP_COLOR,      LEEWAY_STORE_SHARE,      LEEWAY_STORE_ROUGHNESS,
                                    LEEWAY_STORE_METALLIC, LEEWAY_MIP_DECAL_NORMAL, LEEWAY_MIP_NORMAL};
    for (size_t i = 0; i < COUNT_OF(likely); i++)
        if (pending >> likely[i] & 1)
            return likely[i];
    return (Leeway)(63 - __builtin_clzll(pending));
}

static Interval survey_around(Survey *survey, bool thorough) {
    survey->color = shade_with(survey->site, &survey->center);
    survey->trace = survey->site->trace;
    survey->reached = (Interval){survey->color, survey->color};
    for (uint64_t pending = survey->trace.leeways; pending && !meets_goal(survey, survey->reached);) {
        const Leeway leeway = leeway_in_turn(pending);
        pending &= ~(1ULL << leeway);
        Effect *effect = &survey->effects[leeway];
        if (survey->center.shares[leeway] == 0)
            *effect = effect_of(survey, leeway, NO_DECAL, thorough);
        if (thorough && survey->trace.decal_count > 1 && leeway >= FIRST_DECAL_LEEWAY &&
            leeway <= LAST_DECAL_LEEWAY)
            widen_for_each_decal(survey, leeway, effect);
        if (thorough && (leeway == LEEWAY_BOX || leeway == LEEWAY_SEAM))
            widen_for_each_topmost(survey, leeway, effect);
        survey->reached = widened(survey->reached, effect);
    }
    Interval interval = survey->reached;
    for (int corner = 0; corner < 6 && !meets_goal(survey, interval); corner++) {
        const V3 color = worst_corner(survey, corner / 2, corner % 2);
        interval = interval_hull(interval, (Interval){color, color});
    }
    return interval;
}

Interval spread_of(Site *site, bool thorough, const Interval *goal) {
    Survey survey = {site, goal, {.odd_decal = NO_DECAL}};
    Interval interval = survey_around(&survey, thorough);
    for (int leeway = 0; leeway < LEEWAY_COUNT && thorough; leeway++) {
        for (int side = 0; side < 2; side++) {
            if (!(survey.branching[side] >> leeway & 1) || meets_goal(&survey, interval))
                continue;
            Survey beyond = {site, goal, survey.center};
            beyond.center.shares[leeway] = side ? 1 : -1;
            interval = interval_hull(interval, survey_around(&beyond, true));
        }
    }
    return interval;
}
