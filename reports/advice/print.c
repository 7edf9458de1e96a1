#include "reports/advice/print.h"

#include "reports/escape.h"
#include "reports/grid.h"
#include "reports/index.h"
#include "reports/json_output.h"

static const char *name_of(const Candidate *candidate) {
    return row_variant(candidate->row);
}

static const char *tied_names(Arena *arena, const Advice *advice) {
    Text names = {.arena = arena};
    for (size_t i = 0; i < advice->count; i++)
        if (advice->candidates[i].tied)
            text_add_item(&names, ", ", "%s", name_of(&advice->candidates[i]));
    return text_string(&names);
}

// Of those for the game's renderer, the one that looks best, since quality most often rules all out.
static const Candidate *nearest_miss(const Advice *advice) {
    const Candidate *nearest = advice->candidates;
    double least = INFINITY;
    for (const Candidate *one = advice->candidates; one < advice->candidates + advice->count; one++) {
        const double flip = status_is_valid(one->row->status) ? fmin(one->row->flip_decals, 1) : 1;
        if (one->suits_renderer && flip < least) {
            nearest = one;
            least = flip;
        }
    }
    return nearest;
}

#define SAY(...) ARENA_PUSH(arena, sentences.items, sentences.count, string_format(arena, __VA_ARGS__))

Strings advice_sentences(Arena *arena, const Advice *advice) {
    Strings sentences = {0};
    const bool software = row_is_software(advice->candidates->row);
    if (software)
        SAY("This is a software device: its times mean nothing for a GPU.");
    if (!advice->best) {
        const Candidate *nearest = nearest_miss(advice);
        SAY("No technique is eligible. The nearest is %s, but %s.", name_of(nearest), nearest->why_not);
        return sentences;
    }
    const Row *best = advice->best->row;
    const char *tied = tied_names(arena, advice);
    if (software) {
        SAY("Best quality: %s (FLIP %.4f on decals). Fewest vertices: %s (%.0f).", name_of(advice->closest),
            advice->closest->row->flip_decals, name_of(advice->leanest), advice->leanest->row->vertices);
        SAY("Fewest bytes on a tiler: %s (%.1f MB a frame, a model).", name_of(advice->lightest),
            row_tile_bytes(advice->lightest->row) / 1e6);
        SAY("Quickest on this processor alone: %s%s%s.", name_of(advice->best),
            tied[0] ? ", within noise of " : "", tied);
        return sentences;
    }
    SAY("Ship %s: %s ms of GPU time (decals add %s) and %s ms of CPU time a frame, FLIP %.4f on decals.",
        name_of(advice->best), figure(arena, best->time_ms), figure(arena, best->decal_ms),
        figure(arena, best->cpu_ms), best->flip_decals);
    if (tied[0])
        SAY("Within noise of it: %s.", tied);
    return sentences;
}

const char *candidate_standing(Arena *arena, const Advice *advice, const Candidate *candidate) {
    if (candidate->why_not)
        return candidate->why_not;
    if (row_is_software(candidate->row))
        return "eligible";
    if (candidate == advice->best)
        return "best";
    if (candidate->tied)
        return "within noise of the best";
    const double gpu = candidate->row->time_ms - advice->best->row->time_ms;
    const double cpu = candidate->row->cpu_ms - advice->best->row->cpu_ms;
    return string_format(arena, "it takes %s ms more (GPU %+.2f, CPU %+.2f)", figure(arena, gpu + cpu), gpu,
                         cpu);
}

const char *fit_text(Arena *arena, Fit fit) {
    static const struct {
        const char *before, *after;
    } words[] = {[FIT_MEASURED] = {"", ""},
                 [FIT_INTERPOLATED] = {"about ", ""},
                 [FIT_AT_LEAST] = {"", " or more"},
                 [FIT_FEWER_THAN] = {"fewer than ", ""},
                 [FIT_DROPS] = {"", ", then it drops some"}};
    return fit.kind == FIT_UNKNOWN
               ? ""
               : string_format(arena, "%s%.0f%s", words[fit.kind].before, fit.decals, words[fit.kind].after);
}

static void print_table(const Advice *advice, double budget_ms, Text *out) {
    Arena *arena = out->arena;
    const bool software = row_is_software(advice->candidates->row);
    Grid grid = {arena, "lrrrrrrrl"};
    grid_add_all(&grid, KEY("technique", "frame ms", "decal ms", "CPU ms", "decal FLIP", "vertices",
                            "tile MB", string_format(arena, "fit in %g ms", budget_ms), "standing"));
    for (const Candidate *one = advice->candidates; one < advice->candidates + advice->count; one++) {
        const Row *row = one->row;
        grid_add_all(&grid, KEY(name_of(one), figure(arena, row->time_ms), figure(arena, row->decal_ms),
                                figure(arena, row->cpu_ms), figure_fixed(arena, row->flip_decals, 4),
                                software ? figure_fixed(arena, row->vertices, 0) : "",
                                software ? figure_fixed(arena, row_tile_bytes(row) / 1e6, 1) : "",
                                fit_text(arena, one->fit), candidate_standing(arena, advice, one)));
    }
    grid_print(&grid, out);
}

static bool any_interpolated(AdviceList list) {
    for (const Advice *advice = list.items; advice < list.items + list.count; advice++)
        for (size_t i = 0; i < advice->count; i++)
            if (advice->candidates[i].fit.kind == FIT_INTERPOLATED)
                return true;
    return false;
}

void advice_print(AdviceList list, const AdviceLimits *limits, double budget_ms, Strings problems,
                  Text *out) {
    Arena *arena = out->arena;
    for (const Advice *advice = list.items; advice < list.items + list.count; advice++) {
        const Row *row = advice->candidates->row;
        const char *title = string_format(arena, "%s on %s, %s%s%s", row_setting(arena, row), row->device,
                                          row->backend, row->label[0] ? ", " : "", row->label);
        text_add(out, "== %s\n", escape_terminal(arena, title));
        const Strings sentences = advice_sentences(arena, advice);
        for (size_t i = 0; i < sentences.count; i++)
            text_add(out, "%s\n", escape_terminal(arena, sentences.items[i]));
        text_add(out, "\n");
        print_table(advice, budget_ms, out);
        text_add(out, "\n");
    }
    text_add(out, "Limits: %s renderer, FLIP on decals up to %g",
             limits->renderer == GAME_ANY_RENDERER ? "any" : game_renderer_names[limits->renderer],
             limits->max_flip);
    if (isfinite(limits->max_cpu_ms))
        text_add(out, ", CPU time up to %g ms", limits->max_cpu_ms);
    text_add(out, ".\n");
    if (any_interpolated(list))
        text_add(out, "Counts that say 'about' are interpolated from the run's sweep, not measured.\n");
    for (size_t i = 0; i < problems.count; i++)
        text_add(out, "Warning: %s.\n", escape_terminal(arena, problems.items[i]));
}

static json_t *name_json(const Candidate *candidate) {
    return candidate ? json_string(name_of(candidate)) : json_null();
}

static json_t *candidate_json(const Candidate *candidate) {
    static const char *const kinds[] = {[FIT_MEASURED] = "measured",
                                        [FIT_INTERPOLATED] = "interpolated",
                                        [FIT_AT_LEAST] = "at least",
                                        [FIT_FEWER_THAN] = "below the sweep",
                                        [FIT_DROPS] = "drops decals"};
    const Row *row = candidate->row;
    const Fit fit = candidate->fit;
    const bool counted = fit.kind != FIT_UNKNOWN && fit.kind != FIT_FEWER_THAN;
    return json_pack("{ss so so so so so so sb ss? so ss?}", "technique", name_of(candidate), "time_ms",
                     json_figure(row->time_ms), "decal_ms", json_figure(row->decal_ms), "cpu_ms",
                     json_figure(row->cpu_ms), "flip_decals", json_figure(row->flip_decals), "vertices",
                     json_count(row->vertices), "tile_bytes", json_count(row_tile_bytes(row)), "eligible",
                     !candidate->why_not, "why_not", candidate->why_not, "decals_that_fit",
                     json_count(counted ? fit.decals : NAN), "fit", kinds[fit.kind]);
}

static json_t *advice_json(const Advice *advice) {
    json_t *techniques = json_array();
    json_t *tied = json_array();
    for (const Candidate *one = advice->candidates; one < advice->candidates + advice->count; one++) {
        json_array_append_new(techniques, candidate_json(one));
        if (one->tied)
            json_array_append_new(tied, name_json(one));
    }
    const Row *row = advice->candidates->row;
    return json_pack("{ss so so so so so ss ss ss ss ss so so so so so so}", "scene", row->scene, "width",
                     json_count(row->width), "height", json_count(row->height), "decals",
                     json_count(row->decals), "coverage", json_figure(row->coverage), "triangles",
                     json_count(row->triangles), "device_id", row->device_id, "device_type", row->device_type,
                     "driver", row->driver, "backend", row->backend, "label", row->label, "best",
                     name_json(advice->best), "within_noise", tied, "best_quality",
                     name_json(advice->closest), "fewest_vertices", name_json(advice->leanest),
                     "fewest_bytes", name_json(advice->lightest), "techniques", techniques);
}

void advice_print_json(AdviceList list, Strings problems, Text *out) {
    json_t *items = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(items, advice_json(&list.items[i]));
    json_print(json_pack("{so so}", "advice", items, "problems", json_strings(problems)), out);
}
