// The first screen: which technique, which device, and what failed.
#include "reports/html/page.h"

#include "reports/grid.h"
#include "reports/index.h"

#include <math.h>
#include <string.h>

enum { MAX_LISTED = 3, MAX_LISTED_TARGETS = 6, MAX_OPEN_WINNERS = 16 };

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

void section_overview(Page *page) {
    const Report *report = page->report;
    const char *latest = "";
    for (size_t i = 0; i < report->entry_count; i++)
        if (strcmp(report->entries[i].row->started, latest) > 0)
            latest = report->entries[i].row->started;
    PUT(page, "%zu case%s on %zu device and backend pair%s, from %zu run%s; latest %s.",
        report->current.count, plural(report->current.count), report->target_count,
        plural(report->target_count), report->run_count, plural(report->run_count),
        latest[0] ? html_text(page, latest) : "undated");
    if (report->entry_count > report->current.count)
        PUT(page, " Where a case ran again under one label, its earlier results appear only in the history.");
    for (size_t i = 0; i < report->gaps.count; i++)
        PUT(page, "<br><span class=bad>incomplete</span> <strong>%s.</strong>",
            html_text(page, report->gaps.items[i]));
}

static void put_fastest(Page *page, Winners winners) {
    if (!winners.fastest) {
        PUT(page, "<li>No technique has a valid time here; <code>decalbench run</code> measures them.");
        return;
    }
    const Row *row = winners.fastest->row;
    PUT(page, "<li>The fastest is <b>%s</b>%s, at %s ms a frame", html_technique(page, winners.fastest),
        html_marks(page, winners.fastest), figure(page->arena, row->time_ms));
    if (!isnan(row->decal_ms))
        PUT(page, ", of which decals add %s ms", figure(page->arena, row->decal_ms));
    for (size_t i = 0; i < MIN(winners.tied.count, MAX_LISTED); i++)
        PUT(page, "%s%s", i == 0 ? "; the noise cannot tell it from " : ", ",
            html_technique(page, winners.tied.items[i]));
    if (winners.tied.count > MAX_LISTED)
        PUT(page, " and %zu more", winners.tied.count - MAX_LISTED);
    PUT(page, ".");
}

static void put_faithful(Page *page, Winners winners) {
    if (winners.fastest_close)
        PUT(page,
            "<li>The fastest among those close to <code>ideal</code> is <b>%s</b>%s, at %s ms (FLIP %.3f on "
            "decals).",
            html_technique(page, winners.fastest_close), html_marks(page, winners.fastest_close),
            figure(page->arena, winners.fastest_close->row->time_ms),
            winners.fastest_close->row->flip_decals);
    else if (winners.closest)
        PUT(page, "<li>%s to <code>ideal</code> is <b>%s</b> (FLIP %.3f on decals).",
            winners.closest->row->flip_decals > CLOSE_TO_IDEAL ? "None is close; the nearest" : "The nearest",
            html_technique(page, winners.closest), winners.closest->row->flip_decals);
}

static void put_lightest(Page *page, Winners winners) {
    if (!winners.lightest) {
        PUT(page, "<li>The lightest on a tiler is unknown: it takes a right image from the vulkan backend.");
        return;
    }
    const Row *row = winners.lightest->row;
    PUT(page, "<li>The lightest on a tiler is <b>%s</b>, at %s MB a frame for %s " MODEL_MARK ".",
        html_technique(page, winners.lightest), html_megabytes(page, row_tile_bytes(row)),
        isnan(row->geometry_bytes + row->texture_bytes) ? "attachments"
                                                        : "attachments, geometry and textures");
}

static void put_technique_answer(Page *page) {
    const Panel *panel = page->report->headline;
    const Winners winners = find_winners(page->report, panel);
    PUT(page, "<article><h2>Which technique?</h2><p class=quiet>For %s on %s</p><ul>",
        html_setting(page, panel->setting), html_target(page, panel->target));
    put_fastest(page, winners);
    put_faithful(page, winners);
    put_lightest(page, winners);
    for (size_t i = 0; i < panel->entries.count; i++)
        if (row_dropped_decals(panel->entries.items[i]->row))
            PUT(page, "<li>%s dropped decals, so it wins nothing.",
                html_technique(page, panel->entries.items[i]));
    PUT(page, "</ul><p class=quiet>%s <a href=#winners>Every scene and device</a></p></article>\n",
        row_is_software(page->report->targets[panel->target].row)
            ? "A software device's times are no forecast for a GPU, least of all a phone's."
            : "Desktop times are no forecast for a phone.");
}

static void put_standings(Page *page) {
    const Report *report = page->report;
    const Ratio *means = page->standings.means;
    bool *listed = ARENA_NEW(page->arena, bool, report->target_count);
    PUT(page,
        "<p class=quiet>Frame time, as a geometric mean over the %zu case%s that all pass; less is "
        "faster</p><ol>",
        page->standings.common_cases, plural(page->standings.common_cases));
    for (size_t place = 0; place < MAX_LISTED_TARGETS; place++) {
        size_t next = ANY;
        for (size_t i = 0; i < report->target_count; i++)
            if (!listed[i] && means[i].value < (next == ANY ? INFINITY : means[next].value))
                next = i;
        if (next == ANY)
            break;
        listed[next] = true;
        const bool level = means[next].low <= 1 && 1 <= means[next].high;
        PUT(page, "<li><b>%s</b> %s%s", html_ratio(page, means[next]), html_target(page, next),
            next == report->reference ? " <small>(the reference)</small>"
            : level                   ? " <small>(within the noise)</small>"
                                      : "");
    }
    PUT(page, "</ol>");
}

static void put_device_answer(Page *page) {
    size_t timed = 0;
    for (size_t i = 0; i < page->report->target_count; i++)
        timed += page->report->targets[i].timed;
    PUT(page, "<article><h2>Which GPU or driver?</h2>");
    if (timed < 2)
        PUT(page,
            "<p>%s To compare more, run the same cases on each and give every run to <code>decalbench "
            "report</code>.</p>",
            timed == 0 ? "No device was timed." : "One device and backend was timed.");
    else if (page->standings.common_cases == 0)
        PUT(page,
            "<p>No case passes with the same workload on all %zu, so there is no overall ranking. "
            "Run them with the same scenes and <code>--size</code>.</p>",
            timed);
    else
        put_standings(page);
    PUT(page, "<p class=quiet><a href=#devices>Every device, case by case</a></p></article>\n");
}

static void put_failure_answer(Page *page) {
    const Entries current = page->report->current;
    size_t counts[STATUS_COUNT] = {0};
    size_t failures = 0;
    for (size_t i = 0; i < current.count; i++) {
        counts[current.items[i]->row->status]++;
        failures += status_fails_run(current.items[i]->row->status);
    }
    PUT(page, "<article%s><h2>What failed?</h2><p>", failures > 0 ? " class=failing" : "");
    if (failures == 0)
        PUT(page, "<b>Nothing failed%s.</b>", counts[STATUS_XFAIL] > 0 ? " unexpectedly" : "");
    else
        PUT(page, "<b>%zu of %zu case%s failed.</b>", failures, current.count, plural(current.count));
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (counts[status] > 0)
            PUT(page, " <span class=tally>%zu %s</span>", counts[status], html_status(page, status));
    PUT(page, "</p><ul>");
    for (size_t i = 0, listed = 0; i < current.count && listed < MAX_LISTED; i++) {
        const Entry *entry = current.items[i];
        if (!status_fails_run(entry->row->status))
            continue;
        listed++;
        PUT(page, "<li>%s %s in %s on %s<span class=\"quiet brief\">%s</span>",
            html_status(page, entry->row->status), html_technique(page, entry),
            html_setting(page, entry->setting), html_text(page, page->report->targets[entry->target].name),
            html_text(page, entry->row->note));
    }
    PUT(page, "</ul><p class=quiet><a href=#conformance>The conformance matrix</a></p></article>\n");
}

void section_answers(Page *page) {
    if (!page->report->headline) {
        PUT(page, "<article><p>These runs hold no case.</p></article>");
        return;
    }
    put_technique_answer(page);
    put_device_answer(page);
    put_failure_answer(page);
}

static const char *timed_winner(const Page *page, const Entry *entry) {
    if (!entry)
        return "<span class=quiet>none</span>";
    return string_format(page->arena, "%s <small>%s ms</small>%s", html_technique(page, entry),
                         figure(page->arena, entry->row->time_ms), html_marks(page, entry));
}

static void put_winners_row(Page *page, const Panel *panel) {
    const Winners winners = find_winners(page->report, panel);
    PUT(page, "<tr %s><td>%s<td>%s<td>%s", html_key(page, panel->target, panel->setting, ANY),
        html_setting(page, panel->setting), html_target(page, panel->target),
        timed_winner(page, winners.fastest));
    if (winners.tied.count > 0)
        PUT(page, " <small>within the noise of %zu more</small>", winners.tied.count);
    PUT(page, "<td>%s<td>", timed_winner(page, winners.fastest_close));
    if (winners.lightest)
        PUT(page, "%s <small>%s MB</small>", html_technique(page, winners.lightest),
            html_megabytes(page, row_tile_bytes(winners.lightest->row)));
    PUT(page, "\n");
}

void section_winners(Page *page) {
    const Report *report = page->report;
    size_t count = 0;
    for (size_t i = 0; i < report->target_count * report->setting_count; i++)
        count += report->panels[i].entries.count > 0;
    PUT(page,
        "<p class=quiet>By whole frame time. Close to <code>ideal</code> means a mean FLIP of at most %g "
        "over the "
        "pixels that decals touch. A technique with a wrong image or dropped decals wins nothing.</p>"
        "<details class=fold%s><summary>Winners on %zu scene and device pair%s</summary>",
        CLOSE_TO_IDEAL, count <= MAX_OPEN_WINNERS ? " open" : "", count, plural(count));
    put_table_start(page, KEY("Scene", "Device", "Fastest", "Fastest close to ideal",
                              ("Lightest on a tiler " MODEL_MARK)));
    for (size_t setting = 0; setting < report->setting_count; setting++)
        for (size_t target = 0; target < report->target_count; target++)
            if (report_panel(report, target, setting)->entries.count > 0)
                put_winners_row(page, report_panel(report, target, setting));
    put_table_end(page);
    PUT(page, "</details>");
}
