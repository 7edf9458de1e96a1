#include "reports/gate/explain.h"

#include "base/file.h"
#include "base/table.h"
#include "reports/columns.h"
#include "reports/escape.h"
#include "reports/gate/ratio.h"
#include "reports/grid.h"
#include "reports/index.h"

#include <math.h>
#include <stdlib.h>

// Shares by which a figure must differ to be evidence. Rates and sensors are measured once, with no interval.
static const double PASS_SHARE_OF_CHANGE = 0.1;
static const double LEAST_COUNT_CHANGE = 0.005;
static const double LEAST_MEASURED_CHANGE = 0.03;

bool run_details_read(Arena *arena, const char *run, Json *details, Error *error) {
    *details = (Json){0};
    // A table of another name may lie beside the run.json of another run.
    if (!file_is_folder(run) && !string_equal(path_stem(arena, run), "results"))
        return true;
    const char *path = path_join(arena, file_is_folder(run) ? run : path_folder(arena, run), "run.json");
    Text text = {.arena = arena};
    return !file_exists(path) || (file_read(path, TABLE_MAX_BYTES, &text, error) &&
                                  json_parse(path, text_string(&text), text.length, details, error));
}

typedef struct Evidence {
    Arena *arena;
    Strings phrases;
} Evidence;

#define NOTE(evidence, ...)                                                             \
    ARENA_PUSH((evidence)->arena, (evidence)->phrases.items, (evidence)->phrases.count, \
               string_format((evidence)->arena, __VA_ARGS__))

static bool differ(double before, double after, double share) {
    return fabs(after - before) > share * fabs(before);
}

static const char *change_text(Arena *arena, double before, double after) {
    const bool whole = before == floor(before) && after == floor(after);
    return string_format(arena, "%s -> %s%s", whole ? figure_fixed(arena, before, 0) : figure(arena, before),
                         whole ? figure_fixed(arena, after, 0) : figure(arena, after),
                         before > 0 ? string_format(arena, " (%+.1f%%)", 100 * (after / before - 1)) : "");
}

typedef struct Measure {
    const char *column, *words;
} Measure;

static void note_columns(Evidence *evidence, const char *prefix, const Measure *measures, double share,
                         const Row *base, const Row *next) {
    for (; measures->column; measures++) {
        const double before = column_number(column_named(measures->column), base);
        const double after = column_number(column_named(measures->column), next);
        if (differ(before, after, share))
            NOTE(evidence, "%s%s %s", prefix, measures->words, change_text(evidence->arena, before, after));
    }
}

static void note_floor(Evidence *evidence, const char *prefix, const Row *base, const Row *next) {
    if (!(base->floor_ms > 0 && next->floor_ms > 0) || isnan(base->time_ms + next->time_ms))
        return;
    Arena *arena = evidence->arena;
    NOTE(evidence, "%smodelled floor %s ms by %s -> %s ms by %s; it takes %.2f -> %.2f times its floor",
         prefix, figure(arena, base->floor_ms), base->bound_by, figure(arena, next->floor_ms), next->bound_by,
         base->time_ms / base->floor_ms, next->time_ms / next->floor_ms);
}

static void note_passes(Evidence *evidence, const Case *base, const Case *next) {
    static const Measure counts[] = {{"fs_invocations", "fragments shaded"},
                                     {"vs_invocations", "vertices shaded"},
                                     {"vertices", "vertices submitted"},
                                     {0}};
    const double frame_change = next->frame->time_ms - base->frame->time_ms;
    for (size_t i = 0; i < next->pass_count; i++) {
        const Row *after = next->passes[i];
        const Row *before = case_pass(base, after->pass);
        const char *prefix = string_format(evidence->arena, "pass %s: ", after->pass);
        if (!before) {
            NOTE(evidence, "%sonly in the new run", prefix);
            continue;
        }
        const double change = after->time_ms - before->time_ms;
        if (fabs(change) > PASS_SHARE_OF_CHANGE * fabs(frame_change)) {
            NOTE(evidence, "%sms %s, which is %+.3f of the frame's %+.3f ms", prefix,
                 change_text(evidence->arena, before->time_ms, after->time_ms), change, frame_change);
            note_floor(evidence, prefix, before, after);
        }
        note_columns(evidence, prefix, counts, LEAST_COUNT_CHANGE, before, after);
    }
    for (size_t i = 0; i < base->pass_count; i++)
        if (!case_pass(next, base->passes[i]->pass))
            NOTE(evidence, "pass %s: only in the base", base->passes[i]->pass);
}

static const char *string_in(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

// The entry of one of run.json's lists that is about this side's device, and has this value too.
static json_t *find_entry(ExplainedSide side, const char *list, const char *key, const char *value) {
    const json_t *entries = json_object_get(side.details, list);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (string_equal(string_in(entry, "device_id"), side.item->frame->device_id) &&
            string_equal(string_in(entry, key), value))
            return entry;
    }
    return NULL;
}

static const json_t *statistics_of(ExplainedSide side) {
    return json_object_get(find_entry(side, "cases", "case", side.item->frame->case_name),
                           "shader_statistics");
}

static const char *statistic_name(Arena *arena, const json_t *entry) {
    return string_format(arena, "pass %s: %s shader of %s: %s", string_in(entry, "pass"),
                         string_in(entry, "stage"), string_in(entry, "pipeline"),
                         string_in(entry, "statistic"));
}

static void note_shader_statistics(Evidence *evidence, const json_t *base, const json_t *next) {
    Arena *arena = evidence->arena;
    Index names = {.arena = arena};
    double *before = ARENA_NEW(arena, double, json_array_size(base));
    for (size_t i = 0; i < json_array_size(base); i++)
        before[index_add(&names, KEY(statistic_name(arena, json_array_get(base, i))))] =
            json_number_value(json_object_get(json_array_get(base, i), "value"));
    for (size_t i = 0; i < json_array_size(next); i++) {
        const char *name = statistic_name(arena, json_array_get(next, i));
        const size_t at = index_find(&names, KEY(name));
        const double after = json_number_value(json_object_get(json_array_get(next, i), "value"));
        if (at != INDEX_ABSENT && before[at] != after)
            NOTE(evidence, "%s %s", name, change_text(arena, before[at], after));
    }
}

static void note_text(Evidence *evidence, const char *what, const char *before, const char *after) {
    if (!string_equal(before, after))
        NOTE(evidence, "%s %s -> %s", what, before[0] ? before : "(empty)", after[0] ? after : "(empty)");
}

Strings explain_case(Arena *arena, ExplainedSide base, ExplainedSide next) {
    static const Measure sensors[] = {{"clock_mhz", "clock MHz"},
                                      {"memory_clock_mhz", "memory clock MHz"},
                                      {"temperature_c", "degrees Celsius"},
                                      {"power_w", "watts"},
                                      {0}};
    const Row *before = base.item->frame;
    const Row *after = next.item->frame;
    Evidence evidence = {arena};
    note_passes(&evidence, base.item, next.item);
    note_shader_statistics(&evidence, statistics_of(base), statistics_of(next));
    note_columns(&evidence, "", sensors, LEAST_MEASURED_CHANGE, before, after);
    note_text(&evidence, "timing flags", before->timing_flags, after->timing_flags);
    if (string_equal(before->backend, after->backend))
        note_text(&evidence, "revision (plan and shaders)", before->revision, after->revision);
    note_text(&evidence, "note", before->note, after->note);
    return evidence.phrases;
}

// Returns how many rates both sides have.
static size_t note_rates(Evidence *evidence, const char *name, json_t *base, const json_t *next) {
    const double before = json_number_value(base) / 1e9;
    const double after = json_number_value(next) / 1e9;
    size_t shared = before > 0 && after > 0;
    if (shared > 0 && differ(before, after, LEAST_MEASURED_CHANGE))
        NOTE(evidence, "%s, in G/s, %s", name, change_text(evidence->arena, before, after));
    for (void *at = json_object_iter(base); at; at = json_object_iter_next(base, at))
        shared +=
            note_rates(evidence, string_format(evidence->arena, "%s %s", name, json_object_iter_key(at)),
                       json_object_iter_value(at), json_object_get(next, json_object_iter_key(at)));
    return shared;
}

static json_t *rates_of(ExplainedSide side) {
    return json_object_get(find_entry(side, "devices", "backend", side.item->frame->backend), "rates");
}

Strings explain_devices(Arena *arena, ExplainedSide base, ExplainedSide next) {
    const Row *before = base.item->frame;
    const Row *after = next.item->frame;
    Evidence evidence = {arena};
    if (note_rates(&evidence, "rate of", rates_of(base), rates_of(next)) == 0)
        NOTE(&evidence, "rates are unknown: they are in run.json, unless the run had --no-floors");
    else if (evidence.phrases.count == 0)
        NOTE(&evidence, "rates agree within %.0f%%", 100 * LEAST_MEASURED_CHANGE);
    note_text(&evidence, "driver", before->driver, after->driver);
    note_text(&evidence, "layers", before->layers, after->layers);
    note_text(&evidence, "driver overrides", before->overrides, after->overrides);
    return evidence.phrases;
}

// Times that the gate leaves open still differ if their interval shuts out no change, or if they have none.
static bool case_differs(const Judgement *pair) {
    const double ratio = judgement_ratio(pair);
    if (pair->verdict == VERDICT_SLOWER || pair->verdict == VERDICT_FASTER || pair->verdict == VERDICT_GREW)
        return true;
    return pair->verdict == VERDICT_INCONCLUSIVE && differ(1, ratio, LEAST_COUNT_CHANGE) &&
           !(pair->frame.low <= 0 && pair->frame.high >= 0);
}

static int by_falling_difference(const void *first, const void *second) {
    // fmax passes over the NAN of a case without times.
    const double a = fmax(fabs(log(judgement_ratio(*(const Judgement *const *)first))), 0);
    const double b = fmax(fabs(log(judgement_ratio(*(const Judgement *const *)second))), 0);
    return (a < b) - (a > b);
}

static void print_phrases(Strings phrases, Text *out) {
    for (size_t i = 0; i < phrases.count; i++)
        text_add(out, "  %s\n", escape_terminal(out->arena, phrases.items[i]));
}

void comparison_explain(const Comparison *comparison, const json_t *base, const json_t *next, Text *out) {
    Arena *arena = out->arena;
    const Judgement **pairs = ARENA_NEW(arena, const Judgement *, comparison->count);
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++)
        if (case_differs(&comparison->items[i]))
            pairs[count++] = &comparison->items[i];
    qsort((void *)pairs, count, sizeof(const Judgement *), by_falling_difference);
    text_add(out, count > 0 ? "\nThe cases that differ, the most first; each figure is base -> new.\n"
                            : "\nNo case differs by more than its threshold and the noise.\n");
    Index devices = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        const ExplainedSide sides[] = {{pairs[i]->base, base}, {pairs[i]->next, next}};
        const Row *before = pairs[i]->base->frame;
        const Row *after = pairs[i]->next->frame;
        const size_t known = devices.count;
        if (index_add(&devices, KEY(before->gpu, before->backend, after->gpu, after->backend)) == known) {
            text_add(out, "\n%s, %s -> %s, %s\n", escape_terminal(arena, before->gpu), before->backend,
                     escape_terminal(arena, after->gpu), after->backend);
            print_phrases(explain_devices(arena, sides[0], sides[1]), out);
        }
        text_add(out, "\n%s", escape_terminal(arena, after->case_name));
        if (!isnan(judgement_ratio(pairs[i])))
            text_add(out, ": frame ms %s", change_text(arena, before->time_ms, after->time_ms));
        text_add(out, "\n");
        print_phrases(explain_case(arena, sides[0], sides[1]), out);
    }
    text_add(out, "\n");
}
