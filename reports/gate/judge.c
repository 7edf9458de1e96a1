#include "reports/gate/judge.h"

#include "reports/columns.h"
#include "reports/grid.h"
#include "reports/noise.h"

#include <math.h>

// Work that is no longer done looks like a speed-up.
static const double SUSPECT_SPEED_UP_PERCENT = -30;

#define NOTE(pair, ...) text_add_item(&(pair)->notes, "; ", __VA_ARGS__)

static void worsen(Judgement *pair, Verdict verdict) {
    pair->verdict = MIN(pair->verdict, verdict);
}

static Change no_change(const char *pass, double base_ms, double new_ms) {
    return (Change){pass, VERDICT_SAME, base_ms, new_ms, NAN, NAN, NAN, NAN};
}

static Change time_change(const char *pass, Timing base, Timing next, double threshold, double tail) {
    Change change = no_change(pass, base.ms, next.ms);
    if (isnan(base.ms) || isnan(next.ms)) {
        if (isnan(base.ms) != isnan(next.ms) && !isnan(threshold))
            change.verdict = VERDICT_INCONCLUSIVE;
        return change;
    }
    const double percent_per_ms = 100 / fabs(base.ms);
    const double difference = next.ms - base.ms;
    const double interval = timing_margin(base, next, INTERVAL_TAIL);
    const double limit = fabs(base.ms) * threshold / 100 + base.tick;
    const double detectable = limit + timing_margin(base, next, tail);
    change.percent = difference * percent_per_ms;
    // No time falls by more than all of itself.
    change.low = (difference - interval) * percent_per_ms;
    if (change.low < -100)
        change.low = -100;
    change.high = (difference + interval) * percent_per_ms;
    change.detectable = detectable * percent_per_ms;
    if (difference > detectable)
        change.verdict = VERDICT_SLOWER;
    else if (-difference > detectable)
        change.verdict = VERDICT_FASTER;
    else if (!isnan(threshold) && !(difference + interval <= limit))
        change.verdict = VERDICT_INCONCLUSIVE;
    return change;
}

// Clocks that fell during a run can make either side the slower one.
static bool is_throttled(const Judgement *pair, const Row *base, const Row *next) {
    return row_is_flagged(base, "throttled") || row_is_flagged(next, "throttled") ||
           row_is_flagged(pair->base->frame, "throttled") || row_is_flagged(pair->next->frame, "throttled");
}

static Change row_change(const Judgement *pair, const Row *base, const Row *next, Thresholds thresholds,
                         double tail) {
    const double threshold = thresholds_percent(thresholds, "time_ms", next);
    Change change = time_change(next->pass, timing_of(base), timing_of(next), threshold, tail);
    if (!isnan(threshold) && is_throttled(pair, base, next)) {
        change.verdict = VERDICT_INCONCLUSIVE;
        change.detectable = NAN;
    }
    return change;
}

static bool is_gated(Thresholds thresholds, const char *metric, const Row *row) {
    return !isnan(column_number(column_named(metric), row)) &&
           !isnan(thresholds_percent(thresholds, metric, row));
}

static size_t count_gated_times(Thresholds thresholds, const Case *item) {
    size_t count = is_gated(thresholds, "time_ms", item->frame);
    count += is_gated(thresholds, "decal_ms", item->frame);
    for (size_t i = 0; i < item->pass_count; i++)
        count += is_gated(thresholds, "time_ms", item->passes[i]);
    return count;
}

// Why the times of two rows cannot be set side by side; null if they can, or if neither has one.
static const char *time_mismatch(Arena *arena, const Row *base, const Row *next) {
    if (isnan(base->time_ms) != isnan(next->time_ms))
        return "only one of the runs has times";
    if (isnan(base->time_ms) || string_equal(base->timer, next->timer))
        return NULL;
    return string_format(arena, "a %s timer is not compared with a %s timer", base->timer, next->timer);
}

// A slower pass first, then the largest move in the direction that the frame took.
static double relevance(const Change *pass, const Change *frame) {
    const double move = (pass->new_ms - pass->base_ms) * (frame->new_ms < frame->base_ms ? -1 : 1);
    if (pass->verdict == VERDICT_SLOWER)
        return fabs(frame->new_ms) + fabs(frame->base_ms) + fabs(move);
    if (frame->verdict == VERDICT_SAME)
        return pass->verdict == VERDICT_SAME ? 0 : fabs(move);
    return move;
}

static void judge_pass_times(Arena *arena, Thresholds thresholds, double tail, Judgement *pair) {
    double most = 0;
    const char *mismatch = NULL;
    for (size_t i = 0; i < pair->next->pass_count; i++) {
        const Row *next = pair->next->passes[i];
        const Row *base = case_pass(pair->base, next->pass);
        if (!base)
            continue;
        if (time_mismatch(arena, base, next)) {
            if (!isnan(thresholds_percent(thresholds, "time_ms", next)))
                mismatch = time_mismatch(arena, base, next);
            continue;
        }
        const Change change = row_change(pair, base, next, thresholds, tail);
        // Noise in one pass does not spoil a faster frame, and one faster pass does not make one.
        const bool excused = pair->frame.verdict == VERDICT_FASTER && !is_throttled(pair, base, next);
        if (change.verdict == VERDICT_SLOWER || (change.verdict == VERDICT_INCONCLUSIVE && !excused))
            worsen(pair, change.verdict);
        if (relevance(&change, &pair->frame) > most) {
            most = relevance(&change, &pair->frame);
            pair->moved = change;
        }
    }
    if (mismatch) {
        worsen(pair, VERDICT_INCONCLUSIVE);
        NOTE(pair, "for its passes, %s", mismatch);
    }
}

static void judge_decal_time(Arena *arena, Thresholds thresholds, double tail, Judgement *pair) {
    const Row *base = pair->base->frame;
    const Row *next = pair->next->frame;
    const Change decals = time_change("decal_ms", timing_of_decals(base), timing_of_decals(next),
                                      thresholds_percent(thresholds, "decal_ms", next), tail);
    const bool throttled = is_gated(thresholds, "decal_ms", next) && is_throttled(pair, base, next);
    if (throttled || decals.verdict == VERDICT_SLOWER || decals.verdict == VERDICT_INCONCLUSIVE) {
        worsen(pair, throttled ? VERDICT_INCONCLUSIVE : decals.verdict);
        NOTE(pair, "decal_ms %s -> %s", figure(arena, decals.base_ms), figure(arena, decals.new_ms));
    }
}

static void judge_times(Arena *arena, Thresholds thresholds, double tail, Judgement *pair) {
    const Row *base = pair->base->frame;
    const Row *next = pair->next->frame;
    const char *mismatch = time_mismatch(arena, base, next);
    if (mismatch) {
        if (count_gated_times(thresholds, pair->base) + count_gated_times(thresholds, pair->next) > 0)
            worsen(pair, VERDICT_INCONCLUSIVE);
        NOTE(pair, "%s", mismatch);
        return;
    }
    pair->frame = row_change(pair, base, next, thresholds, tail);
    worsen(pair, pair->frame.verdict);
    judge_pass_times(arena, thresholds, tail, pair);
    judge_decal_time(arena, thresholds, tail, pair);
    if (pair->frame.verdict == VERDICT_INCONCLUSIVE && isnan(pair->frame.high))
        NOTE(pair, "too few rounds for an interval");
    if (pair->frame.percent < SUSPECT_SPEED_UP_PERCENT && pair->frame.verdict == VERDICT_FASTER)
        NOTE(pair, "a very large speed-up: check that the work is still done");
}

static bool has_interval(const char *metric) {
    return string_equal(metric, "time_ms") || string_equal(metric, "decal_ms");
}

// Another version of the tile model gives other bytes for the same draws.
static bool is_comparable(const char *metric, const Row *base, const Row *next) {
    const bool versioned = string_equal(metric, "geometry_bytes") || string_equal(metric, "texture_bytes");
    return !versioned || rows_share_tile_model(base, next);
}

// A pass is judged as well as its frame, since growth in one pass may hide behind a saving in another.
static void judge_counters(const Row *base, const Row *next, Thresholds thresholds, Judgement *pair) {
    for (const char *const *metric = gate_metrics; *metric; metric++) {
        const double threshold = thresholds_percent(thresholds, *metric, next);
        const Column *column = column_named(*metric);
        const double before = column_number(column, base);
        const double after = column_number(column, next);
        if (has_interval(*metric) || isnan(threshold))
            continue;
        if (isnan(before) != isnan(after)) {
            worsen(pair, VERDICT_INCONCLUSIVE);
            const Row *lacking_frame = (isnan(after) ? pair->next : pair->base)->frame;
            // The frame's note speaks for its passes.
            if (row_is_frame(next) || !isnan(column_number(column, lacking_frame)))
                NOTE(pair, "%s %s %s", next->pass, *metric,
                     isnan(after) ? "is no longer reported" : "is not in the base");
        } else if (is_comparable(*metric, base, next)) {
            const bool grew = after - before > before * threshold / 100;
            if (grew)
                worsen(pair, VERDICT_GREW);
            if (grew || (row_is_frame(next) && after < before && threshold == 0))
                NOTE(pair, "%s %s %.12g -> %.12g", next->pass, *metric, before, after);
        }
    }
}

static bool gates_any_figure(Thresholds thresholds, const Row *row) {
    for (const char *const *metric = gate_metrics; *metric; metric++)
        if (is_gated(thresholds, *metric, row))
            return true;
    return false;
}

// The passes of `item` that `other` lacks. The frame and the passes that both have are still gated.
static void judge_lone_passes(Thresholds thresholds, const Case *item, const Case *other,
                              const char *other_name, Judgement *pair) {
    Text names = {.arena = pair->notes.arena};
    size_t count = 0;
    for (size_t i = 0; i < item->pass_count; i++) {
        if (case_pass(other, item->passes[i]->pass))
            continue;
        text_add_item(&names, ", ", "%s", item->passes[i]->pass);
        count++;
        if (gates_any_figure(thresholds, item->passes[i]))
            worsen(pair, VERDICT_INCONCLUSIVE);
    }
    if (count > 0)
        NOTE(pair, "%s lacks the pass%s %s", other_name, count > 1 ? "es" : "", names.bytes);
}

static void judge_figures(Arena *arena, Thresholds thresholds, double tail, Judgement *pair) {
    judge_times(arena, thresholds, tail, pair);
    judge_counters(pair->base->frame, pair->next->frame, thresholds, pair);
    for (size_t i = 0; i < pair->next->pass_count; i++) {
        const Row *next = pair->next->passes[i];
        const Row *base = case_pass(pair->base, next->pass);
        if (base)
            judge_counters(base, next, thresholds, pair);
    }
    judge_lone_passes(thresholds, pair->next, pair->base, "the base", pair);
    judge_lone_passes(thresholds, pair->base, pair->next, "the new run", pair);
    if (row_dropped_decals(pair->next->frame) &&
        pair->next->frame->decals_drawn < pair->base->frame->decals_drawn)
        NOTE(pair, "draws fewer decals");
}

// Settles a pair whose figures cannot be compared, and returns whether it is one.
static bool judge_status(Judgement *pair) {
    const Row *base = pair->base ? pair->base->frame : NULL;
    const Row *next = pair->next ? pair->next->frame : NULL;
    const bool was_valid = base && status_is_valid(base->status);
    if (!next) {
        pair->verdict = was_valid ? VERDICT_MISSING : VERDICT_LEFT_OUT;
        NOTE(pair, "absent from the new run");
    } else if (!status_is_valid(next->status)) {
        const bool lost = was_valid && next->status == STATUS_SKIP;
        pair->verdict = status_fails_run(next->status) ? VERDICT_FAILED
                        : lost                         ? VERDICT_MISSING
                                                       : VERDICT_LEFT_OUT;
        NOTE(pair, "%s%s%s", status_name(next->status), next->note[0] ? ": " : "", next->note);
    } else if (!was_valid) {
        pair->verdict = VERDICT_NEW;
        if (base)
            NOTE(pair, "was %s", status_name(base->status));
    } else if (!rows_share_workload(base, next)) {
        pair->verdict = VERDICT_LEFT_OUT;
        NOTE(pair, "the workload differs");
    } else {
        return false;
    }
    return true;
}

void judge(Arena *arena, Thresholds thresholds, double tail, Judgement *pair) {
    pair->verdict = VERDICT_SAME;
    pair->frame = no_change("frame", pair->base ? pair->base->frame->time_ms : NAN,
                            pair->next ? pair->next->frame->time_ms : NAN);
    pair->notes = (Text){.arena = arena};
    if (!judge_status(pair))
        judge_figures(arena, thresholds, tail, pair);
}

size_t judge_count_times(const Judgement *pair, Thresholds thresholds) {
    return pair->base && pair->next ? count_gated_times(thresholds, pair->next) : 0;
}
