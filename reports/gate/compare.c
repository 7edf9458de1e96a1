#include "reports/gate/compare.h"

#include "reports/gaps.h"
#include "reports/gate/causes.h"
#include "reports/gate/judge.h"
#include "reports/gpu_model.h"
#include "reports/index.h"

#include <string.h>

// The chance that noise alone makes any one time of the whole comparison slower, at a threshold of zero.
static const double FALSE_ALARM_CHANCE = 0.025;

// Cases pair up in rounds, each less strict than the last.
typedef enum Likeness {
    SAME_DRIVER,
    SAME_DEVICE,
    SAME_DEVICE_ANY_BACKEND,
    SAME_NAME,
    ANY_BACKEND,
    LIKENESS_COUNT
} Likeness;

static bool crosses_backends(Likeness likeness) {
    return likeness == SAME_DEVICE_ANY_BACKEND || likeness == ANY_BACKEND;
}

static const char *name_to_pair(const Row *row, Likeness likeness) {
    return row->case_name + (crosses_backends(likeness) ? strcspn(row->case_name, "/") : 0);
}

#define LIKENESS_KEY(row, likeness)                                            \
    KEY(name_to_pair(row, likeness), (likeness) < SAME_NAME ? (row)->gpu : "", \
        (likeness) == SAME_DRIVER ? (row)->driver : "")

const char *verdict_name(Verdict verdict) {
    static const char *const names[VERDICT_COUNT] = {"failed", "missing", "slower",   "grew", "inconclusive",
                                                     "faster", "new",     "left out", "same"};
    return names[verdict];
}

bool verdict_fails(Verdict verdict, bool strict) {
    return verdict < VERDICT_INCONCLUSIVE || (strict && verdict == VERDICT_INCONCLUSIVE);
}

bool comparison_passes(const Comparison *comparison) {
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (comparison->totals[verdict] > 0 && verdict_fails(verdict, comparison->strict))
            return false;
    return true;
}

bool comparison_is_undecided(const Comparison *comparison) {
    const size_t *totals = comparison->totals;
    return totals[VERDICT_FAILED] + totals[VERDICT_SLOWER] + totals[VERDICT_GREW] == 0 &&
           totals[VERDICT_MISSING] + totals[VERDICT_INCONCLUSIVE] > 0;
}

const char *comparison_totals(Arena *arena, const Comparison *comparison) {
    Text counts = {.arena = arena};
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (comparison->totals[verdict] > 0)
            text_add_item(&counts, ", ", "%zu %s", comparison->totals[verdict], verdict_name(verdict));
    return text_string(&counts);
}

const Row *judgement_row(const Judgement *judgement) {
    return (judgement->next ? judgement->next : judgement->base)->frame;
}

// Nothing says which of two copies to compare.
static bool check_no_repeats(Arena *arena, Rows rows, const char *side, Error *error) {
    Index index = {.arena = arena};
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        // Every row so far was new, so a key's number is its row's.
        const Row *first =
            &rows.items[index_add(&index, KEY(row->gpu, row->driver, row->case_name, row->pass))];
        if (first == row)
            continue;
        if (string_equal(first->started, row->started) && string_equal(first->label, row->label))
            return FAIL(error, "%s holds the row '%s' of %s on %s twice; keep one", side, row->pass,
                        row->case_name, row->gpu);
        return FAIL(error, "%s holds %s on %s twice, from two runs (started %s and %s); keep one", side,
                    row->case_name, row->gpu, first->started, row->started);
    }
    return true;
}

// A time of 0 is a broken timer or a damaged file, and would pass as a speed-up. Only a pass can be shorter
// than a timer's tick, and its interval then shows it.
static bool check_times(Rows rows, const char *side, Error *error) {
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        const bool under_a_tick = !row_is_frame(row) && row->time_low_ms <= 0 && row->time_high_ms > 0;
        if (row->time_ms == 0 && !under_a_tick && status_is_valid(row->status))
            return FAIL(error, "%s has a time of 0 in the row '%s' of %s on %s; measure it again", side,
                        row->pass, row->case_name, row->gpu);
    }
    return true;
}

static bool check_side(Arena *arena, Rows rows, const char *side, Comparison *comparison, Error *error) {
    const Strings gaps = rows_find_gaps(arena, rows);
    for (size_t i = 0; i < gaps.count; i++)
        ARENA_PUSH(arena, comparison->warnings.items, comparison->warnings.count,
                   string_format(arena, "%s is incomplete: %s", side, gaps.items[i]));
    return check_no_repeats(arena, rows, side, error) && check_times(rows, side, error);
}

// Gives each lone base case the first free new case that is like it.
static void pair_alike(Arena *arena, Cases next, Likeness likeness, bool *taken, Comparison *comparison) {
    Index index = {.arena = arena};
    // For each key, a chain of the free new cases; both arrays hold an index plus one.
    size_t *first = ARENA_NEW(arena, size_t, next.count);
    size_t *following = ARENA_NEW(arena, size_t, next.count);
    for (size_t i = next.count; i-- > 0;) {
        if (taken[i])
            continue;
        const size_t key = index_add(&index, LIKENESS_KEY(next.items[i].frame, likeness));
        following[i] = first[key];
        first[key] = i + 1;
    }
    for (size_t i = 0; i < comparison->count; i++) {
        Judgement *pair = &comparison->items[i];
        const size_t key = index_find(&index, LIKENESS_KEY(pair->base->frame, likeness));
        if (pair->next || key == INDEX_ABSENT || first[key] == 0)
            continue;
        const size_t match = first[key] - 1;
        first[key] = following[match];
        taken[match] = true;
        pair->next = &next.items[match];
    }
}

static void pair_cases(Arena *arena, Cases base, Cases next, bool any_backend, Comparison *comparison) {
    comparison->items = ARENA_NEW(arena, Judgement, base.count + next.count);
    for (size_t i = 0; i < base.count; i++)
        comparison->items[comparison->count++].base = &base.items[i];
    bool *taken = ARENA_NEW(arena, bool, next.count);
    for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
        if (any_backend || !crosses_backends(likeness))
            pair_alike(arena, next, likeness, taken, comparison);
    for (size_t i = 0; i < next.count; i++)
        if (!taken[i])
            comparison->items[comparison->count++].next = &next.items[i];
}

static bool shares_driver(const Judgement *pair) {
    return pair->base && pair->next && string_equal(pair->base->frame->driver, pair->next->frame->driver);
}

// One side may hold a case under several drivers only if each copy has its own driver to be compared with.
static bool check_drivers_pair(Arena *arena, const Comparison *comparison, bool of_base, Error *error) {
    Index index = {.arena = arena};
    const Judgement **first = ARENA_NEW(arena, const Judgement *, comparison->count);
    for (const Judgement *pair = comparison->items; pair < comparison->items + comparison->count; pair++) {
        const Case *item = of_base ? pair->base : pair->next;
        if (!item)
            continue;
        const size_t at = index_add(&index, LIKENESS_KEY(item->frame, SAME_DEVICE));
        if (!first[at])
            first[at] = pair;
        else if (!shares_driver(first[at]) || !shares_driver(pair))
            return FAIL(error, "%s holds %s on %s twice, under the drivers '%s' and '%s'; keep one",
                        of_base ? "the base" : "the new run", item->frame->case_name, item->frame->gpu,
                        (of_base ? first[at]->base : first[at]->next)->frame->driver, item->frame->driver);
    }
    return true;
}

static bool check_pair(Arena *arena, const Row *base, const Row *next, const GateOptions *options,
                       Error *error) {
    if (!options->allow_devices && !rows_share_gpu(base, next))
        return FAIL(error, "%s ran on different devices: %s, then %s; --allow devices compares them anyway",
                    base->case_name, row_gpu_description(arena, base), row_gpu_description(arena, next));
    const bool both_ran = status_is_valid(base->status) && status_is_valid(next->status);
    if (options->allow_workloads || !both_ran || rows_share_workload(base, next))
        return true;
    return FAIL(error,
                "%s has different workloads (%s, then %s): its scene changed%s; make a new baseline, or "
                "--allow workloads leaves such cases out",
                base->case_name, base->workload, next->workload,
                base->scene_hash[0] && next->scene_hash[0]
                    ? ""
                    : ", or was reformatted, which results without scene_hash cannot tell");
}

// A case that is only on one side, or that is left out, says nothing about the change between the runs.
static bool was_compared(const Judgement *pair) {
    return pair->verdict == VERDICT_FAILED ||
           (pair->base && pair->next && pair->verdict != VERDICT_NEW && pair->verdict != VERDICT_LEFT_OUT);
}

static bool check_any_compared(Arena *arena, const Comparison *comparison, Error *error) {
    for (size_t i = 0; i < comparison->count; i++)
        if (was_compared(&comparison->items[i]))
            return true;
    Text why = {.arena = arena};
    const Judgement *first = comparison->items;
    text_add(&why, "%s; %s: %s", comparison_totals(arena, comparison), judgement_row(first)->case_name,
             text_string(&first->notes));
    for (size_t i = 0; i < comparison->warnings.count; i++)
        text_add(&why, "; %s", comparison->warnings.items[i]);
    const Judgement *last = &comparison->items[comparison->count - 1];
    if (!last->base && last->next &&
        !string_equal(judgement_row(first)->backend, judgement_row(last)->backend))
        text_add(&why, "; --allow backends pairs one backend's cases with another's");
    return FAIL(error, "nothing was compared: no case has figures for the same workload in both runs (%s)",
                why.bytes);
}

static void warn_of_another_tile_model(Arena *arena, Comparison *comparison) {
    for (size_t i = 0; i < comparison->count; i++) {
        const Judgement *pair = &comparison->items[i];
        if (pair->base && pair->next && pair->base->frame->tiler[0] && pair->next->frame->tiler[0] &&
            !rows_share_tile_model(pair->base->frame, pair->next->frame)) {
            ARENA_PUSH(
                arena, comparison->warnings.items, comparison->warnings.count,
                "the runs used different versions of the tile model, so geometry_bytes and texture_bytes "
                "are not gated until you make a new baseline");
            return;
        }
    }
}

static void warn_of_idle_rules(Thresholds thresholds, Rows rows) {
    for (size_t i = 0; i < thresholds.count; i++) {
        bool used = false;
        for (size_t j = 0; !used && j < rows.count; j++)
            used = threshold_matches(&thresholds.items[i], &rows.items[j]);
        if (!used)
            log_warning("--threshold: '%s' matches no case of the new run", thresholds.items[i].glob);
    }
}

bool compare_runs(Arena *arena, Rows base, Rows next, const GateOptions *options, Comparison *comparison,
                  Error *error) {
    rows_name_gpus(arena, (const Rows[]){base, next}, 2);
    const Cases base_cases = cases_from_rows(arena, base);
    const Cases next_cases = cases_from_rows(arena, next);
    if (base_cases.count == 0)
        return FAIL(error, "the base run holds no case: none of its rows has the pass 'frame'");
    *comparison = (Comparison){.strict = options->strict};
    if (!check_side(arena, base, "the base", comparison, error) ||
        !check_side(arena, next, "the new run", comparison, error))
        return false;
    pair_cases(arena, base_cases, next_cases, options->allow_backends, comparison);
    if (!check_drivers_pair(arena, comparison, true, error) ||
        !check_drivers_pair(arena, comparison, false, error))
        return false;
    size_t times = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const Judgement *pair = &comparison->items[i];
        if (pair->base && pair->next &&
            !check_pair(arena, pair->base->frame, pair->next->frame, options, error))
            return false;
        times += judge_count_times(pair, options->thresholds);
    }
    for (size_t i = 0; i < comparison->count; i++) {
        // Bonferroni's share, which holds however the rows depend on each other.
        judge(arena, options->thresholds, FALSE_ALARM_CHANCE / (double)MAX(times, 1), &comparison->items[i]);
        comparison->totals[comparison->items[i].verdict]++;
    }
    if (!check_any_compared(arena, comparison, error))
        return false;
    comparison_find_causes(arena, comparison);
    warn_of_another_tile_model(arena, comparison);
    warn_of_idle_rules(options->thresholds, next);
    return true;
}
