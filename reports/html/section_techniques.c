// Each panel's times, errors and pictures, and the work behind them.
#include "reports/html/page.h"

#include "reports/advice/print.h"
#include "reports/grid.h"

#include <string.h>

static const char *with_spread(const Page *page, double value, double low, double high) {
    const char *middle = figure(page->arena, value);
    return isnan(high - low)
               ? middle
               : string_format(page->arena, "%s<br><small>±%s</small>", middle,
                               figure_fixed(page->arena, (high - low) / 2, high - low < 0.02 ? 4 : 2));
}

// A timeline's slow frames stand under its typical one.
static const char *with_worst(const Page *page, const char *typical, const char *word, double ms) {
    return isnan(ms) ? typical
                     : string_format(page->arena, "%s<br><small>%s %s</small>", typical, word,
                                     figure(page->arena, ms));
}

static double sum_of_passes(const Entry *entry) {
    double sum = 0;
    for (size_t i = 0; i < entry->item.pass_count; i++)
        sum += fmax(entry->item.passes[i]->time_ms, 0);
    return sum;
}

static void put_passes(Page *page, const Entry *entry, double full) {
    const Row *row = entry->row;
    BarPart *parts = ARENA_NEW(page->arena, BarPart, entry->item.pass_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < entry->item.pass_count; i++) {
        const Row *pass = entry->item.passes[i];
        const char *time = figure(page->arena, pass->time_ms);
        const bool has_caveat = pass->note[0] && !string_equal(pass->note, row->note);
        if (time[0])
            parts[count++] = (BarPart){
                pass->pass, pass->time_ms,
                has_caveat ? string_format(page->arena, "%s <em>(%s)</em>", time, html_text(page, pass->note))
                           : time};
    }
    if (count == 0 && entry_is_timed(entry))
        parts[count++] = (BarPart){"frame", row->time_ms, figure(page->arena, row->time_ms)};
    put_bar(page, &page->pass_colors, parts, count, full);
    if (row->note[0])
        PUT(page, "<p class=note>%s</p>", html_text(page, row->note));
}

static void put_technique_row(Page *page, const Entry *entry, const char *standing, double longest) {
    const Row *row = entry->row;
    Arena *arena = page->arena;
    PUT(page, "<tr id=c%zu %s%s><th>%s%s", entry->id, html_entry_key(page, entry),
        row_is_baseline(row) ? " class=baseline" : "", html_technique(page, entry), html_marks(page, entry));
    const char *frame = with_spread(page, row->time_ms, row->time_low_ms, row->time_high_ms);
    put_numbers(page, KEY(with_worst(page, with_worst(page, frame, "99%", row->time_p99_ms), "worst",
                                     row->time_max_ms),
                          with_spread(page, row->decal_ms, row->decal_low_ms, row->decal_high_ms),
                          with_worst(page, figure(arena, row->cpu_ms), "worst", row->cpu_max_ms),
                          figure_fixed(arena, row->flip_decals, 4)));
    put_passes(page, entry, longest);
    PUT(page, "<td class=standing>%s\n", html_text(page, standing));
}

// Advice's order, and then the baselines.
static void put_technique_table(Page *page, const Panel *panel) {
    double longest = 0;
    for (size_t i = 0; i < panel->entries.count; i++)
        longest = fmax(longest,
                       fmax(sum_of_passes(panel->entries.items[i]), panel->entries.items[i]->row->time_ms));
    put_table_start(page, KEY("Technique", ">GPU ms", ">Decals add", ">CPU ms", ">Visible error",
                              "Time by pass, in ms", "Standing"));
    const Advice advice = panel_advice(page->arena, panel, &DEFAULT_ADVICE_LIMITS);
    for (const Candidate *one = advice.candidates; one < advice.candidates + advice.count; one++)
        put_technique_row(page, panel_candidate(panel, one),
                          panel_has_times(panel) ? candidate_standing(page->arena, &advice, one) : "",
                          longest);
    for (size_t i = 0; i < panel->entries.count; i++)
        if (row_is_baseline(panel->entries.items[i]->row))
            put_technique_row(page, panel->entries.items[i], "a baseline, without decals", longest);
    put_table_end(page);
}

static void put_techniques(Page *page, const Panel *panel) {
    bool has_timeline = false;
    for (size_t i = 0; i < panel->entries.count; i++)
        has_timeline |= panel->entries.items[i]->frames.count > 0;
    put_technique_table(page, panel);
    if (has_timeline) {
        PUT(page, "<div class=charts>");
        put_chart(page, "timeline", "time_ms", "GPU time of each frame along the timeline");
        put_chart(page, "timeline", "cpu_ms", "CPU time of each frame");
        PUT(page, "</div>");
    }
    PUT(page, "<div class=charts>");
    if (panel_has_times(panel))
        put_chart(page, "pareto", "",
                  "Cost against visible error. Nothing is both cheaper and better than those on the line.");
    PUT(page, "<div class=gallery></div></div>");
}

static void put_panels(Page *page, void (*put)(Page *page, const Panel *panel)) {
    const Report *report = page->report;
    for (size_t setting = 0; setting < report->setting_count; setting++) {
        for (size_t target = 0; target < report->target_count; target++) {
            const Panel *panel = report_panel(report, target, setting);
            if (panel->entries.count == 0)
                continue;
            put_panel_start(page, target, setting,
                            string_format(page->arena, "<b>%s</b> on %s", html_setting(page, setting),
                                          html_target(page, target)));
            put(page, panel);
            PUT(page, "</details>\n");
        }
    }
}

void section_techniques(Page *page) {
    put_panels(page, put_techniques);
}

// A blank row if the panel lacks it.
static Row baseline_of(const Panel *panel, const Entry *entry) {
    for (size_t i = 0; i < panel->entries.count; i++)
        if (string_equal(panel->entries.items[i]->row->case_name, entry->row->baseline))
            return *panel->entries.items[i]->row;
    return row_blank();
}

// A render pass that draws more than decals has one counter for all of it. NAN if no pass draws decals.
static double decal_fragments(const Entry *entry, const Row *baseline) {
    const Row *own = case_pass(&entry->item, "decals");
    if (own)
        return own->fs_invocations;
    for (size_t i = 0; i < entry->item.pass_count; i++)
        if (strstr(entry->item.passes[i]->pass, "+decals") &&
            entry->row->fs_invocations >= baseline->fs_invocations)
            return entry->row->fs_invocations - baseline->fs_invocations;
    return NAN;
}

// The value, and under it a ratio with the words that follow it.
static const char *over_ratio(const Page *page, const char *value, double ratio, const char *words) {
    return isfinite(ratio) ? string_format(page->arena, "%s<br><small>%.2f%s</small>", value, ratio, words)
                           : value;
}

static const char *bounds_of(const Page *page, const Entry *entry) {
    Text bounds = {.arena = page->arena};
    for (size_t i = 0; i < entry->item.pass_count; i++) {
        const Row *pass = entry->item.passes[i];
        if (pass->bound_by[0])
            text_add_item(&bounds, " · ", "%s:&nbsp;%s", html_text(page, pass->pass),
                          html_text(page, pass->bound_by));
    }
    return text_string(&bounds);
}

static void put_work_row(Page *page, const Panel *panel, const Entry *entry) {
    const Row *row = entry->row;
    const Row baseline = baseline_of(panel, entry);
    const json_t *counted = json_object_get(entry->details, "useful_fragments");
    const double useful = json_is_number(counted) ? json_number_value(counted) : NAN;
    const double fragments = decal_fragments(entry, &baseline);
    const Row *prepass = case_pass(&entry->item, "depth-prepass");
    PUT(page, "<tr %s><th>%s", html_entry_key(page, entry), html_technique(page, entry));
    put_numbers(page, KEY(over_ratio(page, html_count(page, fragments), fragments / useful, "× the useful"),
                          html_count(page, useful),
                          over_ratio(page, html_count(page, row->vertices), row->vertices / baseline.vertices,
                                     "× the baseline's"),
                          prepass ? over_ratio(page, figure(page->arena, prepass->time_ms),
                                               100 * prepass->time_ms / row->time_ms, "% of the frame")
                                  : "",
                          over_ratio(page, figure(page->arena, row->floor_ms), row->time_ms / row->floor_ms,
                                     "× that taken"),
                          html_megabytes(page, row->memory_bytes), figure(page->arena, row->decal_build_ms),
                          row->decal_cache_bytes > 0 ? html_megabytes(page, row->decal_cache_bytes) : ""));
    PUT(page, "<td class=prose>%s\n", bounds_of(page, entry));
}

static void put_work(Page *page, const Panel *panel) {
    put_table_start(page, KEY("Technique", ">Decal fragments", ">Useful fragments", ">Vertices",
                              ">Prepass ms", (">Floor ms " MODEL_MARK), ">Targets MB", ">Ms to build a decal",
                              ">Decal cache MB", "Each pass is bound by"));
    for (size_t i = 0; i < panel->entries.count; i++)
        if (!row_is_baseline(panel->entries.items[i]->row))
            put_work_row(page, panel, panel->entries.items[i]);
    put_table_end(page);
}

void section_work(Page *page) {
    put_panels(page, put_work);
}
