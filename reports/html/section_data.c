// The JSON from which the page's script advises, draws charts, filters and writes CSV.
#include "reports/html/page.h"

#include "reports/columns.h"
#include "reports/json_output.h"
#include "reports/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Rows as lists of places among the distinct cells, which are already quoted and disarmed for CSV.
typedef struct CellPool {
    Index index;
    json_t *cells;
    TableWriter writer;
} CellPool;

static json_t *pooled_row(CellPool *pool, const Row *row) {
    json_t *places = json_array();
    for (size_t i = 0; i < result_column_count; i++) {
        pool->writer.text.length = 0;
        pool->writer.in_row = false;
        results_format_cell(&result_columns[i], row, &pool->writer);
        const char *cell = pool->writer.text.length > 0 ? pool->writer.text.bytes : "";
        const size_t place = index_add(&pool->index, KEY(cell));
        if (place == json_array_size(pool->cells))
            json_array_append_new(pool->cells, json_string(cell));
        json_array_append_new(places, json_integer((json_int_t)place));
    }
    return places;
}

// For each kind: its place in the page's list, its file's path if it did not fit, or null.
static json_t *thumbnails_json(const Page *page, const Entry *entry) {
    json_t *list = json_array();
    for (size_t kind = 0; kind < THUMBNAIL_COUNT; kind++) {
        const size_t place = page->pictures.of_entries[entry->id].thumbnails[kind];
        const char *path = picture_path(page->arena, entry, thumbnail_names[kind]);
        json_array_append_new(list, place > 0 ? json_integer((json_int_t)place - 1) : json_pack("s?", path));
    }
    return list;
}

// A chart shows no more than four decimals, and a long timeline is much of the page.
static json_t *charted(double ms) {
    return json_figure(round(ms * 1e4) / 1e4);
}

static json_t *frames_json(FrameRows frames) {
    json_t *list = frames.count > 0 ? json_array() : NULL;
    for (size_t i = 0; i < frames.count; i++)
        json_array_append_new(
            list, json_pack("[oooo]", json_count(frames.items[i].frame), charted(frames.items[i].time_ms),
                            charted(frames.items[i].cpu_ms), json_count(frames.items[i].decals_in_view)));
    return list;
}

static json_t *entry_json(const Page *page, const Entry *entry, CellPool *pool) {
    const Row *row = entry->row;
    const Panel *panel = report_panel(page->report, entry->target, entry->setting);
    json_t *rows = json_array();
    for (size_t i = 0; i < entry->item.pass_count; i++)
        json_array_append_new(rows, pooled_row(pool, entry->item.passes[i]));
    json_array_append_new(rows, pooled_row(pool, row));
    json_t *object =
        json_pack("{s[III] ss ss so ss* so so*}", "key", (json_int_t)entry->target,
                  (json_int_t)entry->setting, (json_int_t)entry->variant, "name", row->case_name, "status",
                  status_name(row->status), "rows", rows, "repeat", entry_command(page->arena, entry),
                  "pictures", thumbnails_json(page, entry), "frames", frames_json(entry->frames));
    const struct {
        const char *name;
        bool holds;
    } facts[] = {{"old", panel_entry(panel, entry->variant) != entry},
                 {"valid", status_is_valid(row->status)},
                 {"baseline", row_is_baseline(row)},
                 {"dropped", row_dropped_decals(row)},
                 {"failed", status_fails_run(row->status)}};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (facts[i].holds)
            json_object_set_new(object, facts[i].name, json_true());
    return object;
}

// What only the reader's limits rule out, the script rules out.
#define NO_LIMITS ((AdviceLimits){GAME_ANY_RENDERER, INFINITY, INFINITY})

// Those within noise of a candidate, were the limits to rule out all that cost less.
static json_t *ties_json(Arena *arena, const Panel *panel, const Advice *all, const Candidate *best) {
    Panel rest = {.entries = {ARENA_NEW(arena, const Entry *, panel->entries.count)}};
    for (size_t i = 0; i < panel->entries.count; i++) {
        bool costs_less = false;
        for (const Candidate *one = all->candidates; one < best; one++)
            costs_less |= one->row == panel->entries.items[i]->row;
        if (!costs_less)
            rest.entries.items[rest.entries.count++] = panel->entries.items[i];
    }
    const Advice advice = panel_advice(arena, &rest, &NO_LIMITS);
    json_t *ids = json_array();
    for (const Candidate *one = advice.candidates; one < advice.candidates + advice.count; one++)
        if (one->tied)
            json_array_append_new(ids, json_integer((json_int_t)panel_candidate(panel, one)->id));
    return ids;
}

static json_t *candidates_json(const Panel *panel) {
    Arena scratch = {0};
    const Advice advice = panel_advice(&scratch, panel, &NO_LIMITS);
    json_t *list = json_array();
    for (const Candidate *one = advice.candidates; one < advice.candidates + advice.count; one++) {
        const GameRenderer renderer = row_game_renderer(one->row);
        json_array_append_new(
            list,
            json_pack("{sI ss* ss* so*}", "id", (json_int_t)panel_candidate(panel, one)->id, "renderer",
                      renderer == GAME_ANY_RENDERER ? NULL : game_renderer_names[renderer], "whyNot",
                      one->why_not, "ties", one->why_not ? NULL : ties_json(&scratch, panel, &advice, one)));
    }
    arena_free(&scratch);
    return list;
}

static json_t *panels_json(const Report *report) {
    json_t *panels = json_object();
    for (size_t i = 0; i < report->target_count * report->setting_count; i++) {
        const Panel *panel = &report->panels[i];
        if (panel->entries.count > 0)
            json_object_set_new(panels,
                                string_format(report->arena, "%zu,%zu", panel->target, panel->setting),
                                candidates_json(panel));
    }
    return panels;
}

static json_t *curve_json(const Curve *curve) {
    json_t *stops = json_array();
    for (const Stop *stop = curve->stops; stop < curve->stops + curve->stop_count; stop++) {
        json_t *ids = json_array();
        for (size_t i = 0; i < stop->panel.entries.count; i++)
            json_array_append_new(ids, json_integer((json_int_t)stop->panel.entries.items[i]->id));
        // json_real refuses NAN, and the key is then left out.
        json_array_append_new(stops, json_pack("{so* ss so}", "value", json_real(stop->value), "label",
                                               stop->label, "cases", ids));
    }
    return json_pack("{ss so}", "axis", curve->axis, "stops", stops);
}

static json_t *curves_json(Curves curves) {
    json_t *array = json_array();
    for (size_t i = 0; i < curves.count; i++)
        json_array_append_new(array, curve_json(&curves.items[i]));
    return array;
}

static json_t *targets_json(const Report *report) {
    json_t *targets = json_array();
    for (const Target *one = report->targets; one < report->targets + report->target_count; one++)
        json_array_append_new(targets,
                              json_pack("{ss ss ss sb}", "name", one->name, "device", one->device, "backend",
                                        one->row->backend, "software", row_is_software(one->row)));
    return targets;
}

static json_t *scenes_json(const Report *report) {
    json_t *names = json_array();
    for (size_t i = 0; i < report->setting_count; i++)
        json_array_append_new(names, json_string(report->settings[i].name));
    return names;
}

// Inside a script element, "<" could begin an end tag or a comment.
static void put_json(Page *page, json_t *value) {
    char *json = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(9));
    for (const char *rest = json; rest && *rest;) {
        const size_t plain = strcspn(rest, "<");
        text_append(&page->html, rest, plain);
        rest += plain;
        if (*rest == '<') {
            PUT(page, "\\u003c");
            rest++;
        }
    }
    free(json);
    json_decref(value);
}

void section_data(Page *page) {
    const Report *report = page->report;
    CellPool pool = {{.arena = page->arena}, json_array(), {.text = {.arena = page->arena}}};
    // One case at a time, since a tree of them all would take many times the page's size.
    PUT(page, "{\"cases\":[");
    for (size_t i = 0; i < report->entry_count; i++) {
        PUT(page, "%s", i > 0 ? ",\n" : "");
        put_json(page, entry_json(page, &report->entries[i], &pool));
    }
    TableWriter header = {.text = {.arena = page->arena}};
    results_format((Rows){0}, &header);
    PUT(page, "],\"about\":");
    const Panel opening = report->headline ? *report->headline : (Panel){0};
    put_json(page, json_pack("{so so so s[II] sf ss so so so so}", "targets", targets_json(report), "scenes",
                             scenes_json(report), "techniques", json_strings(report->variants), "opening",
                             (json_int_t)opening.target, (json_int_t)opening.setting, "maxFlip",
                             DEFAULT_ADVICE_LIMITS.max_flip, "header", header.text.bytes, "cells", pool.cells,
                             "panels", panels_json(report), "sweeps", curves_json(page->sweeps), "history",
                             curves_json(page->histories)));
    PUT(page, ",\n\"pictures\":[");
    for (size_t i = 0; i < page->pictures.thumbnails.count; i++)
        PUT(page, "%s\"%s\"", i > 0 ? ",\n" : "", page->pictures.thumbnails.items[i]);
    PUT(page, "]}");
}
