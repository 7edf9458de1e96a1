// Devices and backends against each other, with their scores and the evidence for the largest gaps.
#include "reports/html/page.h"

#include "reports/gate/explain.h"
#include "reports/grid.h"

enum { MAX_EXPLAINED = 3 };

const char *html_pair(const Page *page, const TargetPair *pair) {
    const OverallRatio ratio = pair_ratio(pair, 0, pair->nexts.count);
    const bool base_wins = ratio.value > 1;
    const Target *faster = &page->report->targets[base_wins ? pair->base : pair->next];
    const Target *slower = &page->report->targets[base_wins ? pair->next : pair->base];
    const bool devices = string_equal(faster->row->backend, slower->row->backend);
    Text text = {.arena = page->arena};
    text_add(&text, "On %s, <b>%s</b> is ", html_text(page, devices ? faster->row->backend : faster->device),
             html_text(page, devices ? faster->device : faster->row->backend));
    if (ratio.low > 1 || ratio.high < 1)
        text_add(&text, "<b>%.3f times as fast</b> as", base_wins ? ratio.value : 1 / ratio.value);
    else
        text_add(&text, "within noise of");
    text_add(&text, " %s, over all %zu shared case%s.",
             html_text(page, devices ? slower->device : slower->row->backend), ratio.cases,
             plural(ratio.cases));
    if (row_is_software(faster->row) || row_is_software(slower->row))
        text_add(&text, " <span class=mark>software</span>");
    bool revised = false;
    for (size_t i = 0; devices && i < pair->nexts.count; i++)
        revised |= !string_equal(pair->bases.items[i]->row->revision, pair->nexts.items[i]->row->revision);
    if (revised)
        text_add(&text, " <span class=mark>shaders or plans differ</span>");
    if (ratio.mixes_timers)
        text_add(&text, " <span class=mark>CPU timer against GPU timer</span>");
    return text.bytes;
}

static void put_score(Page *page, size_t target) {
    const Score score = target_score(page->report, target);
    PUT(page, "<td class=n>%s", isnan(score.value) ? "none" : figure(page->arena, score.value));
    if (!isnan(score.value) && score.problems.count > 0)
        PUT(page, " <span class=mark>not valid</span>");
}

static void put_targets(Page *page) {
    const Report *report = page->report;
    put_table_start(page, KEY("Device", ">Score", "Label", "Driver", "Reasons to doubt its times"));
    for (size_t i = 0; i < report->target_count; i++) {
        PUT(page, "<tr %s><th>%s", html_key(page, i, ANY, ANY), html_target(page, i));
        put_score(page, i);
        const Strings problems = target_problems(report, i);
        PUT(page, "<td>%s<td>%s<td class=prose>%s", html_text(page, report->targets[i].row->label),
            html_text(page, report->targets[i].row->driver),
            !report->targets[i].timed ? "it was not timed"
            : problems.count == 0     ? "none"
                                      : "");
        for (size_t j = 0; j < problems.count; j++)
            PUT(page, "%s%s", j > 0 ? "; " : "", html_text(page, problems.items[j]));
        PUT(page, "\n");
    }
    put_table_end(page);
    PUT(page,
        "<p class=quiet>The score is that of <code>decalbench score</code>, version %d: frames a second, as "
        "a "
        "geometric mean. It needs a run folder with all of that command's cases, at %dx%d.</p>",
        SCORE_VERSION, SCORE_WIDTH, SCORE_HEIGHT);
}

// For filters: it shows while either side's case does.
static const char *pair_keys(const Page *page, const TargetPair *pair, size_t setting, size_t variant) {
    return string_format(page->arena, "data-key=\"%s %s\"",
                         html_key_value(page, pair->base, setting, variant),
                         html_key_value(page, pair->next, setting, variant));
}

static void put_scene_ratios(Page *page, const TargetPair *pair) {
    put_table_start(page, KEY("Scene", ">Ratio of frame times", ">Cases"));
    for (size_t first = 0, end = 0; first < pair->nexts.count; first = end) {
        const size_t setting = pair->nexts.items[first]->setting;
        while (end < pair->nexts.count && pair->nexts.items[end]->setting == setting)
            end++;
        PUT(page, "<tr %s><th>%s<td class=n>%s<td class=n>%zu\n", pair_keys(page, pair, setting, ANY),
            html_setting(page, setting), html_ratio(page, pair_ratio(pair, first, end - first)), end - first);
    }
    put_table_end(page);
}

static void put_case_ratios(Page *page, const TargetPair *pair) {
    PUT(page, "<details class=fold><summary>Case by case</summary>");
    put_table_start(page, KEY("Technique and scene", ">Ratio of frame times", ">Base ms", ">New ms"));
    for (size_t i = 0; i < pair->nexts.count; i++) {
        const Entry *base = pair->bases.items[i];
        const Entry *next = pair->nexts.items[i];
        PUT(page, "<tr %s><th>%s<br><small>%s</small><td class=n>%s<td class=n>%s%s<td class=n>%s%s\n",
            pair_keys(page, pair, next->setting, next->variant), html_technique(page, next),
            html_setting(page, next->setting), html_ratio(page, pair_ratio(pair, i, 1)),
            figure(page->arena, base->row->time_ms), html_marks(page, base),
            figure(page->arena, next->row->time_ms), html_marks(page, next));
    }
    put_table_end(page);
    PUT(page, "</details>");
}

static ExplainedSide side_of(const Entry *entry) {
    return (ExplainedSide){&entry->item, entry->run};
}

static void put_phrases(Page *page, Strings phrases) {
    PUT(page, "<ul class=quiet>");
    for (size_t i = 0; i < phrases.count; i++)
        PUT(page, "<li>%s", html_text(page, phrases.items[i]));
    PUT(page, "</ul>");
}

static void put_largest_gaps(Page *page, const TargetPair *pair) {
    double *gaps = ARENA_NEW(page->arena, double, pair->nexts.count); // 0 if within noise, or already shown
    for (size_t i = 0; i < pair->nexts.count; i++) {
        const OverallRatio ratio = pair_ratio(pair, i, 1);
        gaps[i] = ratio.low > 1 || ratio.high < 1 ? fabs(log(ratio.value)) : 0;
    }
    for (size_t shown = 0; shown < MAX_EXPLAINED; shown++) {
        size_t at = 0;
        for (size_t i = 0; i < pair->nexts.count; i++)
            at = gaps[i] > gaps[at] ? i : at;
        if (gaps[at] == 0)
            return;
        gaps[at] = 0;
        const Entry *base = pair->bases.items[at];
        const Entry *next = pair->nexts.items[at];
        if (shown == 0) {
            PUT(page, "<h3>The largest gaps <small>each figure is base -&gt; new</small></h3>");
            put_phrases(page, explain_devices(page->arena, side_of(base), side_of(next)));
        }
        PUT(page, "<div class=gap %s><p>%s in %s: %s -&gt; %s ms, <b>%s</b></p>",
            pair_keys(page, pair, next->setting, next->variant), html_technique(page, next),
            html_setting(page, next->setting), figure(page->arena, base->row->time_ms),
            figure(page->arena, next->row->time_ms), html_ratio(page, pair_ratio(pair, at, 1)));
        put_phrases(page, explain_case(page->arena, side_of(base), side_of(next)));
        PUT(page, "</div>");
    }
}

void section_devices(Page *page) {
    put_targets(page);
    for (const TargetPair *pair = page->pairs.items; pair < page->pairs.items + page->pairs.count; pair++) {
        PUT(page,
            "<details class=pair %s%s><summary>%s</summary><p class=quiet>Ratios are of %s (new) over %s "
            "(base), with "
            "95%% intervals; below 1, the new is faster. Overall: %s.</p>",
            pair_keys(page, pair, ANY, ANY), pair == page->pairs.items ? " open" : "", html_pair(page, pair),
            html_target(page, pair->next), html_target(page, pair->base),
            html_ratio(page, pair_ratio(pair, 0, pair->nexts.count)));
        put_scene_ratios(page, pair);
        put_largest_gaps(page, pair);
        put_case_ratios(page, pair);
        PUT(page, "</details>\n");
    }
}
