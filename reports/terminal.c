#include "reports/terminal.h"

#include "reports/advice/print.h"
#include "reports/escape.h"
#include "reports/grid.h"
#include "reports/index.h"
#include "reports/problems.h"

#include <math.h>

enum { MAX_UNTIMED_LINES = 40, MAX_FAILURE_LINES = 30, MAX_ANSWERS = 2 };

// Cases that share a table, or a line of one.
typedef struct Groups {
    Cases *items;
    size_t count;
    Index index;
} Groups;

static void group(Groups *groups, const char *const *key, Case item) {
    const size_t at = index_add(&groups->index, key);
    if (at == groups->count)
        ARENA_PUSH(groups->index.arena, groups->items, groups->count, (Cases){0});
    ARENA_PUSH(groups->index.arena, groups->items[at].items, groups->items[at].count, item);
}

static const char *remarks(Arena *arena, const Row *row) {
    Text text = {.arena = arena};
    text_add(&text, "%s", status_name(row->status));
    if (string_equal(row->timer, "cpu"))
        text_add(&text, ", CPU timer");
    if (row->timing_flags[0])
        text_add(&text, ", %s", row->timing_flags);
    if (row_dropped_decals(row))
        text_add(&text, ", drew %.0f of %.0f decals", row->decals_drawn, row->decals_in_view);
    if (row->status == STATUS_SKIP && row->note[0])
        text_add(&text, ": %s", row->note);
    return text.bytes;
}

static void print_compute_passes(Arena *arena, const Case *one, Text *out) {
    for (size_t i = 0; i < one->pass_count; i++) {
        const Row *pass = one->passes[i];
        if (string_starts_with(pass->note, COMPUTE_PASS_NOTE) && !isnan(pass->time_ms))
            text_add(out, "%s's %s takes %s ms. It is %s.\n", escape_terminal(arena, row_variant(one->frame)),
                     escape_terminal(arena, pass->pass), figure(arena, pass->time_ms),
                     escape_terminal(arena, pass->note));
    }
}

static void print_workload(Arena *arena, Cases cases, Text *out) {
    Grid grid = {arena, "lrrrrrrrrrl"};
    grid_add_all(&grid, KEY(row_setting(arena, cases.items[0].frame), "frame ms", "+/-%", "decal ms",
                            "CPU ms", "prepass", "vertices", "tile MB*", "FLIP", "decal FLIP", "status"));
    for (size_t i = 0; i < cases.count; i++) {
        const Row *row = cases.items[i].frame;
        const double spread = 50 * (row->time_high_ms - row->time_low_ms) / row->time_ms;
        grid_add_all(&grid,
                     KEY(row_variant(row), figure(arena, row->time_ms), figure_fixed(arena, spread, 2),
                         figure(arena, row->decal_ms), figure(arena, row->cpu_ms),
                         figure_fixed(arena, case_prepass_vertices(&cases.items[i]), 0),
                         figure_fixed(arena, row->vertices, 0),
                         figure_fixed(arena, row_tile_bytes(row) / 1e6, 1), figure_fixed(arena, row->flip, 4),
                         figure_fixed(arena, row->flip_decals, 4), remarks(arena, row)));
    }
    text_add(out, "\n");
    grid_print(&grid, out);
    for (size_t i = 0; i < cases.count; i++)
        print_compute_passes(arena, &cases.items[i], out);
}

static const char *status_counts(Arena *arena, Cases cases) {
    size_t counts[STATUS_COUNT] = {0};
    for (size_t i = 0; i < cases.count; i++)
        counts[cases.items[i].frame->status]++;
    Text text = {.arena = arena};
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (counts[status] > 0)
            text_add_item(&text, ", ", "%zu %s", counts[status], status_name(status));
    return text_string(&text);
}

static void print_counts(Arena *arena, Cases cases, Text *out) {
    Groups techniques = {.index = {.arena = arena}};
    for (size_t i = 0; i < cases.count; i++)
        group(&techniques, KEY(row_variant(cases.items[i].frame)), cases.items[i]);
    Grid grid = {arena, "ll"};
    grid_add_all(&grid, KEY("technique", "cases"));
    for (size_t i = 0; i < techniques.count; i++)
        grid_add_all(&grid, KEY(row_variant(techniques.items[i].items[0].frame),
                                status_counts(arena, techniques.items[i])));
    text_add(out, "\n");
    grid_print(&grid, out);
}

// Returns whether it printed tables of figures.
static bool print_device(Arena *arena, Cases cases, Text *out) {
    const Row *first = cases.items[0].frame;
    text_add(out, "\n== %s, %s, %s%s\n", escape_terminal(arena, first->device), first->backend,
             escape_terminal(arena, first->driver),
             row_is_software(first) ? " (SOFTWARE device: its times say nothing about a GPU)" : "");
    Groups workloads = {.index = {.arena = arena}};
    bool detailed = cases.count <= MAX_UNTIMED_LINES;
    for (size_t i = 0; i < cases.count; i++) {
        detailed |= !isnan(cases.items[i].frame->time_ms);
        group(&workloads, KEY(row_setting(arena, cases.items[i].frame)), cases.items[i]);
    }
    for (size_t i = 0; detailed && i < workloads.count; i++)
        print_workload(arena, workloads.items[i], out);
    if (!detailed)
        print_counts(arena, cases, out);
    return detailed;
}

// Cases mostly share a cause, so each note is printed once.
static void print_unchecked(Arena *arena, Cases cases, Text *out) {
    Groups notes = {.index = {.arena = arena}};
    for (size_t i = 0; i < cases.count; i++)
        if (cases.items[i].frame->status == STATUS_UNCHECKED)
            group(&notes, KEY(cases.items[i].frame->scene, cases.items[i].frame->note), cases.items[i]);
    for (size_t i = 0; i < MIN(notes.count, MAX_FAILURE_LINES); i++) {
        const Row *row = notes.items[i].items[0].frame;
        text_add(out, "%sunchecked: %s", i == 0 ? "\n" : "", escape_terminal(arena, row->case_name));
        if (notes.items[i].count > 1)
            text_add(out, " and %zu more", notes.items[i].count - 1);
        text_add(out, ": %s\n", escape_terminal(arena, row->note));
    }
    if (notes.count > MAX_FAILURE_LINES)
        text_add(out, "and more unchecked cases, which results.csv lists\n");
}

static void print_failures(Arena *arena, Cases cases, Text *out) {
    size_t failures = 0;
    for (size_t i = 0; i < cases.count; i++) {
        const Row *row = cases.items[i].frame;
        if (status_fails_run(row->status) && ++failures <= MAX_FAILURE_LINES)
            text_add(out, "%s%s: %s on %s: %s\n", failures == 1 ? "\n" : "", status_name(row->status),
                     escape_terminal(arena, row->case_name), escape_terminal(arena, row->device),
                     escape_terminal(arena, row->note));
    }
    if (failures > MAX_FAILURE_LINES)
        text_add(out, "and %zu more, which results.csv lists\n", failures - MAX_FAILURE_LINES);
}

void terminal_summary(Rows rows, Text *out) {
    Arena scratch = {0};
    const Cases cases = cases_from_rows(&scratch, rows);
    Groups devices = {.index = {.arena = &scratch}};
    for (size_t i = 0; i < cases.count; i++) {
        const Row *row = cases.items[i].frame;
        group(&devices, KEY(row->device_id, row->driver, row->backend), cases.items[i]);
    }
    bool has_figures = false;
    for (size_t i = 0; i < devices.count; i++)
        has_figures |= print_device(&scratch, devices.items[i], out);
    if (has_figures)
        text_add(out,
                 "\n* A model, not a measurement: a tiler's traffic for attachments, geometry and textures.\n"
                 "decal ms is frame time less the baseline's; prepass is the depth prepass's vertices.\n"
                 "CPU ms is cpu_ms; decal FLIP is flip_decals, the visible error on the pixels that decals "
                 "touch.\n");
    print_unchecked(&scratch, cases, out);
    print_failures(&scratch, cases, out);
    text_add(out, "\n%zu case%s: %s\n", cases.count, cases.count == 1 ? "" : "s",
             status_counts(&scratch, cases));
    arena_free(&scratch);
}

static void print_answer(Arena *arena, const Advice *advice, Text *out) {
    const Row *row = advice->candidates->row;
    text_add(out, "%s on %s, %s:\n", escape_terminal(arena, row_setting(arena, row)),
             escape_terminal(arena, row->device), row->backend);
    const Strings sentences = advice_sentences(arena, advice);
    for (size_t i = 0; i < sentences.count; i++)
        text_add(out, "  %s\n", escape_terminal(arena, sentences.items[i]));
}

// The main workload is street's first, or else the run's first. A software device's advice is longer, and
// much the same on each backend.
static void print_answers(Arena *arena, Rows rows, Text *out) {
    const AdviceList list = advise_rows(arena, rows, &DEFAULT_ADVICE_LIMITS);
    size_t first = 0;
    while (first < list.count && !string_equal(list.items[first].candidates->row->scene, "street"))
        first++;
    first = first < list.count ? first : 0;
    for (size_t i = first, printed = 0; i < list.count && printed < MAX_ANSWERS; i++) {
        const Row *row = list.items[i].candidates->row;
        if (!string_equal(row_setting(arena, row), row_setting(arena, list.items[first].candidates->row)))
            continue;
        print_answer(arena, &list.items[i], out);
        printed += row_is_software(row) ? MAX_ANSWERS : 1;
    }
}

void terminal_answer(Rows rows, const char *folder, Text *out) {
    Arena scratch = {0};
    text_add(out, "\n== The answer\n");
    print_answers(&scratch, rows, out);
    size_t failures = 0;
    for (const Row *row = rows.items; row < rows.items + rows.count; row++)
        if (row_is_frame(row) && status_fails_run(row->status) && failures++ == 0)
            text_add(out, "Failures: %s (%s)", escape_terminal(&scratch, row->case_name),
                     status_name(row->status));
    if (failures > 1)
        text_add(out, " and %zu more, listed above", failures - 1);
    text_add(out, failures > 0 ? ".\n" : "Failures: none.\n");
    const Strings problems = rows_find_problems(&scratch, rows);
    text_add(out, problems.count > 0
                      ? "Do not trust these times as they stand:\n"
                      : "The times can be trusted: GPU timers, no throttling, noise or layers.\n");
    for (size_t i = 0; i < problems.count; i++)
        text_add(out, "  %s\n", escape_terminal(&scratch, problems.items[i]));
    text_add(out, "'decalbench advise %s' gives every scene, and why each other technique lost.\n",
             escape_terminal(&scratch, string_shell_quote(&scratch, folder)));
    arena_free(&scratch);
}
