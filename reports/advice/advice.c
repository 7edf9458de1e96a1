#include "reports/advice/advice.h"

#include "reports/gpu_model.h"
#include "reports/grid.h"
#include "reports/index.h"
#include "reports/noise.h"

#include <stdlib.h>
#include <string.h>

// cpu_ms has no interval. Two of them that are within this share of each other are not told apart.
static const double CPU_NOISE = 0.1;

const char *const game_renderer_names[GAME_ANY_RENDERER] = {"forward", "deferred", "mobile"};

bool row_is_baseline(const Row *row) {
    return !row->baseline[0] && string_starts_with(row_variant(row), "none-");
}

GameRenderer row_game_renderer(const Row *row) {
    const char *slash = strrchr(row->baseline, '/');
    const char *name = slash ? slash + 1 : row->baseline;
    GameRenderer renderer = string_starts_with(name, "none-") ? 0 : GAME_ANY_RENDERER;
    while (renderer < GAME_ANY_RENDERER &&
           !string_starts_with(name + strlen("none-"), game_renderer_names[renderer]))
        renderer++;
    return renderer;
}

double candidate_cost_ms(const Candidate *candidate) {
    return candidate->row->time_ms + candidate->row->cpu_ms;
}

static const char *why_not_its_image(Arena *arena, const Row *row) {
    if (row->status == STATUS_PASS || row->status == STATUS_XPASS)
        return row_dropped_decals(row) ? string_format(arena, "it drew only %.0f of the %.0f decals in view",
                                                       row->decals_drawn, row->decals_in_view)
                                       : NULL;
    static const char *const causes[STATUS_COUNT] = {
        [STATUS_FAIL] = "its image is wrong",    [STATUS_SKIP] = "it was skipped",
        [STATUS_XFAIL] = "it fails as expected", [STATUS_CRASH] = "it crashed",
        [STATUS_TIMEOUT] = "it timed out",       [STATUS_UNCHECKED] = "its image is unchecked"};
    return string_format(arena, "%s%s%.*s", causes[row->status], row->note[0] ? ": " : "",
                         (int)strcspn(row->note, ";"), row->note);
}

// `baseline` may be null.
static const char *why_not_its_figures(Arena *arena, const Row *row, const Row *baseline,
                                       const AdviceLimits *limits) {
    if (isnan(row->time_ms + row->cpu_ms))
        return "it has no times";
    if (isnan(row->flip_decals))
        return "it has no FLIP on decals: none shows";
    if (!baseline || isnan(baseline->flip_decals))
        return "the run lacks its baseline's FLIP, to show that it beats drawing no decals";
    Text why = {.arena = arena};
    if (row->flip_decals >= baseline->flip_decals)
        text_add(&why, "it looks no better than no decals (FLIP %s against %s)",
                 figure(arena, row->flip_decals), figure(arena, baseline->flip_decals));
    else if (row->flip_decals > limits->max_flip)
        text_add(&why, "its FLIP on decals, %s, is over %g", figure(arena, row->flip_decals),
                 limits->max_flip);
    if (row->cpu_ms > limits->max_cpu_ms)
        text_add_item(&why, "; ", "its CPU time, %s ms, is over %g", figure(arena, row->cpu_ms),
                      limits->max_cpu_ms);
    return why.bytes;
}

static bool suits_renderer(const Row *row, const AdviceLimits *limits) {
    return limits->renderer == GAME_ANY_RENDERER || row_game_renderer(row) == limits->renderer;
}

static const char *why_not(Arena *arena, const Row *row, const Row *baseline, const AdviceLimits *limits) {
    const GameRenderer renderer = row_game_renderer(row);
    if (!suits_renderer(row, limits))
        return renderer == GAME_ANY_RENDERER
                   ? "its renderer is unknown"
                   : string_format(arena, "it needs a %s renderer", game_renderer_names[renderer]);
    const char *image = why_not_its_image(arena, row);
    return image ? image : why_not_its_figures(arena, row, baseline, limits);
}

static int by_rank(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    if (!a->why_not != !b->why_not)
        return a->why_not ? 1 : -1;
    // fmin turns NAN into infinity, so that those without times come last.
    const double cost_a = fmin(candidate_cost_ms(a), INFINITY);
    const double cost_b = fmin(candidate_cost_ms(b), INFINITY);
    return cost_a != cost_b ? (cost_a > cost_b) - (cost_a < cost_b)
                            : strcmp(a->row->case_name, b->row->case_name);
}

// Without intervals, nothing can be told apart.
static bool is_within_noise(const Candidate *best, const Candidate *other) {
    const double margin = timing_margin(timing_of(best->row), timing_of(other->row), INTERVAL_TAIL) +
                          CPU_NOISE * fmin(best->row->cpu_ms, other->row->cpu_ms);
    return !(candidate_cost_ms(other) - candidate_cost_ms(best) > margin);
}

static void pick_winners(Advice *advice) {
    Candidate *first = advice->candidates;
    if (first->why_not)
        return;
    advice->best = advice->closest = advice->leanest = advice->lightest = first;
    for (Candidate *one = first + 1; one < first + advice->count && !one->why_not; one++) {
        one->tied = is_within_noise(first, one);
        if (one->row->flip_decals < advice->closest->row->flip_decals)
            advice->closest = one;
        if (one->row->vertices < advice->leanest->row->vertices)
            advice->leanest = one;
        if (row_tile_bytes(one->row) < row_tile_bytes(advice->lightest->row))
            advice->lightest = one;
    }
}

bool advise_workload(Arena *arena, const Row *const *frames, size_t count, const AdviceLimits *limits,
                     Advice *advice) {
    *advice = (Advice){ARENA_NEW(arena, Candidate, count)};
    for (size_t i = 0; i < count; i++) {
        if (row_is_baseline(frames[i]))
            continue;
        const Row *baseline = NULL;
        for (size_t j = 0; j < count; j++)
            if (string_equal(frames[j]->case_name, frames[i]->baseline))
                baseline = frames[j];
        advice->candidates[advice->count++] = (Candidate){
            frames[i], why_not(arena, frames[i], baseline, limits), suits_renderer(frames[i], limits)};
    }
    if (advice->count == 0)
        return false;
    qsort(advice->candidates, advice->count, sizeof(Candidate), by_rank);
    pick_winners(advice);
    return true;
}

typedef struct Workload {
    const Row **frames;
    size_t count;
} Workload;

static void keep_latest(Arena *arena, Workload *workload, const Row *row) {
    for (size_t i = 0; i < workload->count; i++) {
        if (!string_equal(workload->frames[i]->case_name, row->case_name))
            continue;
        if (strcmp(row->started, workload->frames[i]->started) >= 0)
            workload->frames[i] = row;
        return;
    }
    ARENA_PUSH(arena, workload->frames, workload->count, row);
}

AdviceList advise_rows(Arena *arena, Rows rows, const AdviceLimits *limits) {
    const Rows named = {arena_copy(arena, rows.items, rows.count, sizeof(Row)), rows.count};
    rows_name_gpus(arena, &named, 1);
    Index index = {.arena = arena};
    Workload *workloads = ARENA_NEW(arena, Workload, named.count);
    for (const Row *row = named.items; row < named.items + named.count; row++)
        if (row_is_frame(row))
            keep_latest(arena,
                        &workloads[index_add(&index, KEY(row->label, row->gpu, row->driver, row->backend,
                                                         row_setting(arena, row), row->workload))],
                        row);
    AdviceList list = {ARENA_NEW(arena, Advice, index.count)};
    for (size_t i = 0; i < index.count; i++)
        list.count +=
            advise_workload(arena, workloads[i].frames, workloads[i].count, limits, &list.items[list.count]);
    return list;
}

bool advice_check_figures(AdviceList list, Error *error) {
    if (list.count == 0)
        return FAIL(error, "there is no case of a technique that draws decals");
    bool ran = false;
    bool timed = false;
    bool scored = false;
    for (const Advice *advice = list.items; advice < list.items + list.count; advice++) {
        for (size_t i = 0; i < advice->count; i++) {
            const Row *row = advice->candidates[i].row;
            ran |= status_is_valid(row->status);
            timed |= !isnan(row->time_ms + row->cpu_ms);
            scored |= !isnan(row->flip_decals);
        }
    }
    if (ran && !timed)
        return FAIL(error,
                    "no case has time_ms and cpu_ms; 'decalbench run' measures them, and 'check' does not");
    return !ran || scored || FAIL(error, "no case has flip_decals: no decal shows in the picture");
}
