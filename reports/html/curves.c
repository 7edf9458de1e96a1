#include "reports/html/curves.h"

#include "reports/index.h"
#include "reports/noise.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum Axis { AXIS_DECALS, AXIS_COVERAGE, AXIS_TRIANGLES, AXIS_LIGHTS, AXIS_SIZE, AXIS_COUNT } Axis;

static const char *const axis_names[AXIS_COUNT] = {"decals", "coverage", "triangles", "lights", "pixels"};

// The SCENE part of the case's name, which holds swept values as in street@coverage=2, without this axis's.
static const char *scene_without(Arena *arena, const Row *row, Axis axis) {
    char *scene = string_format(arena, "%s", row_setting(arena, row));
    for (int part = 0; part < 2 && strrchr(scene, '/'); part++)
        *strrchr(scene, '/') = '\0';
    const char *swept = strstr(scene, string_format(arena, "@%s=", axis_names[axis]));
    if (!swept)
        return scene;
    return string_format(arena, "%.*s%s", (int)(swept - scene), scene, swept + 1 + strcspn(swept + 1, "@"));
}

// What stays fixed along the axis.
static const char *sweep_title(const Report *report, const Panel *panel, Axis axis) {
    const Row *row = report->settings[panel->setting].row;
    Text title = {.arena = report->arena};
    text_add(&title, "%s", scene_without(report->arena, row, axis));
    if (axis != AXIS_SIZE)
        text_add(&title, ", %.0fx%.0f", row->width, row->height);
    if (axis != AXIS_DECALS)
        text_add(&title, ", %.0f decals", row->decals);
    text_add(&title, " on %s", report->targets[panel->target].name);
    return title.bytes;
}

static Stop sweep_stop(const Report *report, const Panel *panel, Axis axis) {
    const Row *row = report->settings[panel->setting].row;
    const double values[AXIS_COUNT] = {row->decals, row->coverage, row->triangles, row->lights,
                                       row->width * row->height};
    const char *label = axis == AXIS_SIZE ? string_format(report->arena, "%.0fx%.0f", row->width, row->height)
                                          : string_format(report->arena, "%.10g", values[axis]);
    // Without @triangles or @lights, a different count of them is an edit to the scene and no sweep.
    const bool on_axis = (axis != AXIS_TRIANGLES && axis != AXIS_LIGHTS) ||
                         strstr(row->case_name, string_format(report->arena, "@%s=", axis_names[axis]));
    return (Stop){on_axis ? values[axis] : NAN, label, *panel};
}

static int by_value(const void *a, const void *b) {
    const Stop *left = a;
    const Stop *right = b;
    return (left->value > right->value) - (left->value < right->value);
}

static int by_place(const void *a, const void *b) {
    const Crossing *left = a;
    const Crossing *right = b;
    return (left->value > right->value) - (left->value < right->value);
}

static int by_label(const void *a, const void *b) {
    return strcmp(((const Stop *)a)->label, ((const Stop *)b)->label);
}

static const Entry *contender(const Stop *stop, size_t variant) {
    const Entry *entry = panel_entry(&stop->panel, variant);
    return entry_is_timed(entry) && !row_is_baseline(entry->row) && !row_dropped_decals(entry->row) ? entry
                                                                                                    : NULL;
}

// By more than their noise.
static bool is_faster(const Entry *a, const Entry *b) {
    return b->row->time_ms - a->row->time_ms >
           timing_margin(timing_of(a->row), timing_of(b->row), INTERVAL_TAIL);
}

// Null if nothing contends.
static const Entry *fastest_at(const Stop *stop) {
    const Entry *fastest = NULL;
    for (size_t i = 0; i < stop->panel.entries.count; i++) {
        const Entry *entry = contender(stop, stop->panel.entries.items[i]->variant);
        if (entry && (!fastest || entry->row->time_ms < fastest->row->time_ms))
            fastest = entry;
    }
    return fastest;
}

static double gap_at(const Stop *stop, size_t a, size_t b) {
    return contender(stop, a)->row->time_ms - contender(stop, b)->row->time_ms;
}

// A crossing needs a clear order on both sides, so that two equal techniques do not cross at every stop.
static void find_crossings(const Report *report, Curve *curve, const Entry *const *leaders, size_t a,
                           size_t b) {
    size_t from = 0;
    int previous = 0;
    for (size_t to = 0; to < curve->stop_count; to++) {
        const Entry *first = contender(&curve->stops[to], a);
        const Entry *second = contender(&curve->stops[to], b);
        const int order = first && second ? is_faster(first, second) - is_faster(second, first) : 0;
        if (order == 0)
            continue;
        if (order == -previous) {
            const Stop *left = &curve->stops[from];
            const Stop *right = &curve->stops[to];
            const double share = gap_at(left, a, b) / (gap_at(left, a, b) - gap_at(right, a, b));
            Crossing crossing = {order > 0 ? b : a, order > 0 ? a : b, from, to,
                                 left->value + share * (right->value - left->value)};
            crossing.for_the_lead = leaders[from] && leaders[to] &&
                                    leaders[from]->variant == crossing.before &&
                                    leaders[to]->variant == crossing.after;
            ARENA_PUSH(report->arena, curve->crossings, curve->crossing_count, crossing);
        }
        previous = order;
        from = to;
    }
}

static void finish_sweep(const Report *report, Curve *curve) {
    const Entry **leaders = ARENA_NEW(report->arena, const Entry *, curve->stop_count);
    for (size_t i = 0; i < curve->stop_count; i++)
        leaders[i] = fastest_at(&curve->stops[i]);
    for (size_t a = 0; a < report->variants.count; a++)
        for (size_t b = a + 1; b < report->variants.count; b++)
            find_crossings(report, curve, leaders, a, b);
    if (curve->crossing_count > 0)
        qsort(curve->crossings, curve->crossing_count, sizeof(Crossing), by_place);
}

static Curve *curve_for(Index *index, const char *const *key, Curve blank, Curves *curves) {
    const size_t at = index_add(index, key);
    if (at == curves->count)
        ARENA_PUSH(index->arena, curves->items, curves->count, blank);
    return &curves->items[at];
}

// Two stops with one value are two versions of a scene, and nothing says which belongs with the other stops.
static bool rises_strictly(const Curve *curve) {
    for (size_t i = 1; i < curve->stop_count; i++)
        if (curve->stops[i].value == curve->stops[i - 1].value)
            return false;
    return curve->stop_count >= 2;
}

Curves find_sweeps(const Report *report) {
    Curves all = {0};
    Index index = {.arena = report->arena};
    for (size_t i = 0; i < report->target_count * report->setting_count; i++) {
        const Panel *panel = &report->panels[i];
        for (Axis axis = 0; axis < AXIS_COUNT && panel_has_times(panel); axis++) {
            const Stop stop = sweep_stop(report, panel, axis);
            if (isnan(stop.value))
                continue;
            const Curve blank = {sweep_title(report, panel, axis), axis_names[axis]};
            Curve *curve = curve_for(&index, KEY(blank.title, blank.axis), blank, &all);
            ARENA_PUSH(report->arena, curve->stops, curve->stop_count, stop);
        }
    }
    Curves sweeps = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        qsort(all.items[i].stops, all.items[i].stop_count, sizeof(Stop), by_value);
        if (!rises_strictly(&all.items[i]))
            continue;
        finish_sweep(report, &all.items[i]);
        sweeps.items[sweeps.count++] = all.items[i];
    }
    return sweeps;
}

static void add_to_history(Arena *arena, const Entry *entry, Curve *curve) {
    const Row *row = entry->row;
    const char *label = string_format(arena, "%s\n%s\n%s", row->started, row->driver, row->label);
    size_t at = 0;
    while (at < curve->stop_count && !string_equal(curve->stops[at].label, label))
        at++;
    if (at == curve->stop_count)
        ARENA_PUSH(arena, curve->stops, curve->stop_count,
                   (Stop){NAN, label, {entry->target, entry->setting}});
    Entries *entries = &curve->stops[at].panel.entries;
    ARENA_PUSH(arena, entries->items, entries->count, entry);
}

// Shards start at different times too, but share no case.
static bool repeats_a_case(const Report *report, const Curve *curve) {
    for (size_t variant = 0; variant < report->variants.count; variant++) {
        size_t runs = 0;
        for (size_t i = 0; i < curve->stop_count; i++)
            runs += panel_entry(&curve->stops[i].panel, variant) != NULL;
        if (runs >= 2)
            return true;
    }
    return false;
}

Curves find_histories(const Report *report) {
    Curves all = {0};
    Index index = {.arena = report->arena};
    for (size_t place = 0; place < report->entry_count; place++) {
        const Entry *entry = &report->entries[place];
        const Row *row = entry->row;
        const char *setting = report->settings[entry->setting].name;
        const bool cpu = string_equal(row->timer, "cpu");
        const Curve blank = {string_format(report->arena, "%s on %s, %s%s", setting, row->device,
                                           row->backend, cpu ? " (CPU timer)" : ""),
                             "run"};
        add_to_history(
            report->arena, entry,
            curve_for(&index, KEY(row->gpu, row->backend, setting, cpu ? "cpu" : ""), blank, &all));
    }
    Curves histories = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        qsort(all.items[i].stops, all.items[i].stop_count, sizeof(Stop), by_label);
        if (repeats_a_case(report, &all.items[i]))
            histories.items[histories.count++] = all.items[i];
    }
    return histories;
}
