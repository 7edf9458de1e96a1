// The first screen: which technique, which device, and whether the run is valid; and the best in every scene.
#include "reports/html/page.h"

#include "reports/advice/print.h"
#include "reports/grid.h"

#include <string.h>

enum { MAX_LISTED_FAILURES = 100 };

void section_overview(Page *page) {
    const Report *report = page->report;
    const char *latest = "";
    if (report->entry_count == 0) {
        PUT(page, "These runs hold no case.");
        return;
    }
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

// For readers without scripts, under the default limits. advice.js replaces it.
void section_advice(Page *page) {
    const Panel *panel = page->report->headline;
    const Advice advice = panel_advice(page->arena, panel, &DEFAULT_ADVICE_LIMITS);
    PUT(page, "<p class=quiet>For %s on %s</p>", html_setting(page, panel->setting),
        html_target(page, panel->target));
    if (advice.count == 0 || !panel_has_times(panel)) {
        PUT(page, "<p>No technique was timed here; <code>decalbench run</code> does that.</p>");
        return;
    }
    const Strings sentences = advice_sentences(page->arena, &advice);
    for (size_t i = 0; i < sentences.count; i++)
        PUT(page, "<p>%s</p>", html_text(page, sentences.items[i]));
}

void section_fastest_device(Page *page) {
    const Report *report = page->report;
    bool *paired = ARENA_NEW(page->arena, bool, report->target_count);
    size_t timed = 0;
    for (size_t i = 0; i < report->target_count; i++)
        timed += report->targets[i].timed;
    if (timed < 2)
        return;
    PUT(page, "<article id=fastest><h2>Which is faster?</h2><ul class=few>");
    for (const TargetPair *pair = page->pairs.items; pair < page->pairs.items + page->pairs.count; pair++) {
        paired[pair->base] = paired[pair->next] = true;
        PUT(page, "<li data-key=\"%zu,, %zu,,\">%s", pair->base, pair->next, html_pair(page, pair));
    }
    for (size_t i = 0; i < report->target_count; i++)
        if (report->targets[i].timed && !paired[i])
            PUT(page,
                "<li class=quiet %s>%s is not compared: no other device timed its cases on this backend.",
                html_key(page, i, ANY, ANY), html_target(page, i));
    PUT(page,
        "</ul><p class=quiet><a href=#devices>Scores, each scene, and the evidence</a></p></article>\n");
}

static void put_failures(Page *page) {
    const Entries current = page->report->current;
    size_t counts[STATUS_COUNT] = {0};
    size_t failures = 0;
    for (size_t i = 0; i < current.count; i++) {
        counts[current.items[i]->row->status]++;
        failures += status_fails_run(current.items[i]->row->status);
    }
    PUT(page, "<article id=validity%s><h2>Is the run valid?</h2><p>", failures > 0 ? " class=failing" : "");
    if (failures == 0)
        PUT(page, "<b>Nothing failed%s.</b>", counts[STATUS_XFAIL] > 0 ? " unexpectedly" : "");
    else
        PUT(page, "<b>%zu of %zu case%s failed.</b>", failures, current.count, plural(current.count));
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (counts[status] > 0)
            PUT(page, " <span class=tally>%zu %s</span>", counts[status], html_status(page, status));
    PUT(page, " <output id=failed-here class=quiet></output></p><ul class=few>");
    for (size_t i = 0, listed = 0; i < current.count && listed < MAX_LISTED_FAILURES; i++) {
        const Entry *entry = current.items[i];
        if (!status_fails_run(entry->row->status))
            continue;
        listed++;
        PUT(page, "<li %s>%s %s in %s on %s", html_entry_key(page, entry),
            html_status(page, entry->row->status), html_technique(page, entry),
            html_setting(page, entry->setting), html_text(page, page->report->targets[entry->target].name));
    }
    PUT(page, "</ul>");
}

void section_validity(Page *page) {
    const Report *report = page->report;
    put_failures(page);
    for (size_t target = 0; target < report->target_count; target++) {
        if (!report->targets[target].timed)
            continue;
        const Strings problems = target_problems(report, target);
        PUT(page, "<div data-panel=%s><p><b>%s</b> on %s%s</p><ul class=quiet>",
            html_key_value(page, target, ANY, ANY),
            problems.count == 0 ? "Times are valid" : "Doubt the times",
            html_text(page, report->targets[target].name),
            problems.count == 0 ? ": a real GPU and its timer, with no noise, throttling or layer flagged."
                                : ":");
        for (size_t i = 0; i < problems.count; i++)
            PUT(page, "<li>%s", html_text(page, problems.items[i]));
        PUT(page, "</ul></div>");
    }
    if (report->gaps.count > 0)
        PUT(page, "<p><b>Cases are missing,</b> as the top of the page says.</p>");
    PUT(page, "<p class=quiet><a href=#conformance>Every case's check</a></p></article>\n");
}

static void put_winners_row(Page *page, const Panel *panel) {
    const Advice advice = panel_advice(page->arena, panel, &DEFAULT_ADVICE_LIMITS);
    PUT(page, "<tr %s><th><a href=#techniques data-choose=%zu,%zu>%s</a><br><small>%s</small><td>",
        html_key(page, panel->target, panel->setting, ANY), panel->target, panel->setting,
        html_setting(page, panel->setting), html_target(page, panel->target));
    const Row best = advice.best ? *advice.best->row : row_blank();
    PUT(page, "%s",
        advice.best ? html_technique(page, panel_candidate(panel, advice.best)) : "none is eligible");
    put_numbers(page, KEY(figure(page->arena, best.time_ms), figure(page->arena, best.cpu_ms),
                          figure_fixed(page->arena, best.flip_decals, 4)));
    Text tied = {.arena = page->arena};
    for (const Candidate *one = advice.candidates; one < advice.candidates + advice.count; one++)
        if (one->tied)
            text_add_item(&tied, ", ", "%s", html_text(page, row_variant(one->row)));
    PUT(page, "<td>%s\n", text_string(&tied));
}

void section_winners(Page *page) {
    const Report *report = page->report;
    size_t count = 0;
    for (size_t i = 0; i < report->target_count * report->setting_count; i++)
        count += panel_has_times(&report->panels[i]);
    if (count < 2)
        return;
    PUT(page, "<section id=scenes><h2>Every scene</h2>");
    put_table_start(page, KEY("Scene and device", "Best within the limits", ">GPU ms", ">CPU ms",
                              ">Visible error", "Within noise of it"));
    for (size_t setting = 0; setting < report->setting_count; setting++)
        for (size_t target = 0; target < report->target_count; target++)
            if (panel_has_times(report_panel(report, target, setting)))
                put_winners_row(page, report_panel(report, target, setting));
    put_table_end(page);
    PUT(page, "</section>");
}
