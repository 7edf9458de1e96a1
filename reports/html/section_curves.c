// Sweeps with their crossings, and histories.
#include "reports/html/page.h"

#include "reports/grid.h"
#include "reports/index.h"

#include <math.h>

static bool counts_decals(const Curve *curve) {
    return string_equal(curve->axis, "decals");
}

static const char *curve_cell(const Page *page, const Entry *entry) {
    if (!entry)
        return "";
    if (!entry_is_timed(entry))
        return html_status(page, entry->row->status);
    const char *cpu = figure(page->arena, entry->row->cpu_ms);
    return string_format(page->arena, "%s%s%s", figure(page->arena, entry->row->time_ms),
                         html_marks(page, entry),
                         cpu[0] ? string_format(page->arena, "<br><small>CPU %s</small>", cpu) : "");
}

// For filters: it shows while any of the curve's cases of this technique does.
static const char *curve_keys(const Page *page, const Curve *curve, size_t variant) {
    Text keys = {.arena = page->arena};
    for (const Stop *stop = curve->stops; stop < curve->stops + curve->stop_count; stop++)
        text_add_item(&keys, " ", "%s",
                      html_key_value(page, stop->panel.target, stop->panel.setting, variant));
    return keys.bytes;
}

static void put_curve_row(Page *page, const Curve *curve, size_t variant) {
    const char **cells = ARENA_NEW(page->arena, const char *, curve->stop_count + 1);
    size_t points = 0;
    for (size_t i = 0; i < curve->stop_count; i++) {
        const Entry *entry = panel_entry(&curve->stops[i].panel, variant);
        points += entry != NULL;
        cells[i] = curve_cell(page, entry);
    }
    // One point, as from a default run beside the sweep, is no curve.
    if (points < 2)
        return;
    PUT(page, "<tr data-key=\"%s\"><th>%s", curve_keys(page, curve, variant),
        html_text(page, page->report->variants.items[variant]));
    if (counts_decals(curve))
        PUT(page, "<td class=\"fit scripted\" data-technique=%zu>", variant);
    put_numbers(page, cells);
    PUT(page, "\n");
}

static void put_curve_table(Page *page, const Curve *curve) {
    const char **headings = ARENA_NEW(page->arena, const char *, curve->stop_count + 3);
    size_t count = 0;
    headings[count++] = string_format(page->arena, "Frame ms by %s", curve->axis);
    if (counts_decals(curve))
        headings[count++] = "!Decals that fit";
    for (size_t i = 0; i < curve->stop_count; i++)
        headings[count++] = string_format(page->arena, ">%s", html_text(page, curve->stops[i].label));
    put_table_start(page, headings);
    for (size_t variant = 0; variant < page->report->variants.count; variant++)
        put_curve_row(page, curve, variant);
    put_table_end(page);
}

// Two significant digits: straight lines between the stops deserve no more.
static const char *roughly(const Page *page, double value) {
    const double unit = pow(10, floor(log10(value)) - 1);
    return value < 100 ? string_format(page->arena, "%.2g", value)
                       : html_count(page, round(value / unit) * unit);
}

static void put_crossings(Page *page, const Curve *curve, bool for_the_lead) {
    const Strings variants = page->report->variants;
    PUT(page, "<ul>");
    for (size_t i = 0; i < curve->crossing_count; i++) {
        const Crossing *crossing = &curve->crossings[i];
        if (crossing->for_the_lead == for_the_lead)
            PUT(page, "<li><b>%s</b> %s %s between %s and %s (%s about %s).",
                html_text(page, variants.items[crossing->after]),
                for_the_lead ? "takes the lead from" : "overtakes",
                html_text(page, variants.items[crossing->before]), curve->stops[crossing->from].label,
                curve->stops[crossing->to].label, curve->axis, roughly(page, crossing->value));
    }
    PUT(page, "</ul>");
}

static void put_all_crossings(Page *page, const Curve *curve) {
    size_t lesser = 0;
    for (size_t i = 0; i < curve->crossing_count; i++)
        lesser += !curve->crossings[i].for_the_lead;
    if (curve->crossing_count == 0)
        PUT(page, "<p>No two techniques clearly cross.</p>");
    if (lesser < curve->crossing_count)
        put_crossings(page, curve, true);
    if (lesser > 0) {
        PUT(page, "<details><summary>Crossings behind the lead: %zu</summary>", lesser);
        put_crossings(page, curve, false);
        PUT(page, "</details>");
    }
}

static void put_curve(Page *page, const Curve *curve, const char *kind, size_t index) {
    const Target *target = &page->report->targets[curve->stops[curve->stop_count - 1].panel.target];
    const bool sweep = string_equal(kind, "sweeps");
    PUT(page,
        "<details class=curve data-key=\"%s\" data-curve=%s,%zu%s><summary><b>By %s:</b> %s%s%s</summary>",
        curve_keys(page, curve, ANY), kind, index, index == 0 ? " open" : "", curve->axis,
        html_text(page, curve->title),
        row_is_software(target->row) ? " <span class=mark>software</span>" : "",
        sweep && target->cpu_timer ? " <span class=mark>CPU timer</span>" : "");
    if (counts_decals(curve))
        PUT(page,
            "<p class=scripted><label>How many decals fit in <input name=budget type=number min=0 step=any "
            "value=1 autocomplete=off> ms of GPU time, over the frame without decals?</label> "
            "<small>Counts that say “about” are interpolated, not measured.</small></p>");
    put_curve_table(page, curve);
    PUT(page, "<div class=charts>");
    put_chart(page, "curve", "time_ms",
              "GPU time of a frame. A line is dotted where its technique dropped decals.");
    put_chart(page, "curve", "cpu_ms", "CPU time of a frame");
    PUT(page, "</div>");
    if (sweep)
        put_all_crossings(page, curve);
    PUT(page, "</details>\n");
}

static void put_curves(Page *page, Curves curves, const char *kind, const char *title) {
    if (curves.count == 0)
        return;
    PUT(page, "<section id=%s><h2>%s</h2>", kind, title);
    for (size_t i = 0; i < curves.count; i++)
        put_curve(page, &curves.items[i], kind, i);
    PUT(page, "</section>");
}

void section_sweeps(Page *page) {
    put_curves(page, page->sweeps, "sweeps", "Sweeps");
}

void section_history(Page *page) {
    put_curves(page, page->histories, "history", "History");
}
