#include "reports/html/page.h"

#include "reports/escape.h"
#include "reports/grid.h"

#include <math.h>
#include <string.h>

const char *html_text(const Page *page, const char *text) {
    return escape_markup(page->arena, text);
}

const char *html_target(const Page *page, size_t target) {
    const Target *item = &page->report->targets[target];
    return string_format(page->arena, "%s%s%s", html_text(page, item->name),
                         row_is_software(item->row) ? " <span class=mark>software</span>" : "",
                         item->cpu_timer ? " <span class=mark>CPU timer</span>" : "");
}

const char *html_setting(const Page *page, size_t setting) {
    return html_text(page, page->report->settings[setting].name);
}

// Runs of 0.1 recorded the program by the path that started it, and a device only where there were several.
const char *entry_command(Arena *arena, const Entry *entry) {
    const char *command = entry_detail(entry, "repeat");
    const char *options = command ? strstr(command, " check --scene ") : NULL;
    if (!options)
        return command;
    if (strstr(options, " --device "))
        return string_format(arena, "decalbench%s", options);
    return string_format(arena, "decalbench%s --device %s", options,
                         string_shell_quote(arena, entry->row->device_id));
}

bool entry_has_article(const Entry *entry) {
    return status_fails_run(entry->row->status) || entry->row->status == STATUS_XFAIL;
}

const char *html_technique(const Page *page, const Entry *entry) {
    return string_format(page->arena, "<a href=#%c%zu>%s</a>", entry_has_article(entry) ? 'f' : 'c',
                         entry->id, html_text(page, row_variant(entry->row)));
}

const char *html_status(const Page *page, Status status) {
    const char *kind = status_fails_run(status) ? "bad" : status == STATUS_PASS ? "good" : "mark";
    return string_format(page->arena, "<span class=%s>%s</span>", kind, status_name(status));
}

const char *html_marks(const Page *page, const Entry *entry) {
    const Row *row = entry->row;
    Text marks = {.arena = page->arena};
    if (row->status != STATUS_PASS)
        text_add(&marks, " %s", html_status(page, row->status));
    if (row->timing_flags[0])
        text_add(&marks, " <span class=mark>%s</span>", html_text(page, row->timing_flags));
    if (entry_is_timed(entry) && isnan(row->time_low_ms))
        text_add(&marks, " <span class=mark>no interval</span>");
    if (row_dropped_decals(row))
        text_add(&marks, " <span class=mark>drew %s of %s decals</span>", html_count(page, row->decals_drawn),
                 html_count(page, row->decals_in_view));
    return text_string(&marks);
}

const char *html_count(const Page *page, double count) {
    Text text = {.arena = page->arena};
    for (const char *digit = figure_fixed(page->arena, count, 0); *digit; digit++)
        text_add(&text, "%s%c", text.length > 0 && strlen(digit) % 3 == 0 ? "," : "", *digit);
    return text_string(&text);
}

const char *html_megabytes(const Page *page, double bytes) {
    return figure_fixed(page->arena, bytes / 1e6, 2);
}

const char *html_ratio(const Page *page, OverallRatio ratio) {
    if (isnan(ratio.value))
        return "";
    Text text = {.arena = page->arena};
    text_add(&text, "%s×", figure(page->arena, ratio.value));
    if (isfinite(ratio.high))
        text_add(&text, " <small>(%s to %s)</small>", figure(page->arena, ratio.low),
                 figure(page->arena, ratio.high));
    return text.bytes;
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

const char *html_key_value(const Page *page, size_t target, size_t setting, size_t variant) {
    const size_t parts[] = {target, setting, variant};
    Text key = {.arena = page->arena};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add(&key, "%s", i == 0 ? "" : ",");
        if (parts[i] != ANY)
            text_add(&key, "%zu", parts[i]);
    }
    return key.bytes;
}

const char *html_key(const Page *page, size_t target, size_t setting, size_t variant) {
    return string_format(page->arena, "data-key=%s", html_key_value(page, target, setting, variant));
}

void put_panel_start(Page *page, size_t target, size_t setting, const char *summary) {
    const Panel *headline = page->report->headline;
    const bool open =
        (target == ANY || target == headline->target) && (setting == ANY || setting == headline->setting);
    PUT(page, "<details data-panel=%s%s><summary>%s</summary>", html_key_value(page, target, setting, ANY),
        open ? " open" : "", summary);
}

void put_bar(Page *page, Index *colors, const BarPart *parts, size_t count, double full) {
    enum { HUES = 10 }; // in style.css; later names have them again, hatched
    Text key = {.arena = page->arena};
    PUT(page, "<td class=parts><div class=bar>");
    for (const BarPart *part = parts; part < parts + count; part++) {
        const size_t color = index_add(colors, KEY(part->name));
        const char *name = html_text(page, part->name);
        const char *classes =
            string_format(page->arena, "h%zu%s", color % HUES, color / HUES % 2 ? " hatched" : "");
        if (part->value > 0)
            PUT(page, "<i class=\"%s\" title=\"%s\" style=width:%.1f%%></i>", classes, name,
                100 * part->value / full);
        text_add(&key, "<span><i class=\"%s\"></i>%s&nbsp;%s</span> ", classes, name, part->label);
    }
    PUT(page, "</div>%s", text_string(&key));
}

const char *html_entry_key(const Page *page, const Entry *entry) {
    return html_key(page, entry->target, entry->setting, entry->variant);
}

void put_table_start(Page *page, const char *const *headings) {
    PUT(page, "<div class=scroll><table class=sortable><thead><tr>");
    for (; *headings; headings++) {
        const bool numeric = **headings == '>';
        const bool scripted = **headings == '!';
        PUT(page, "<th%s>%s",
            numeric    ? " class=n"
            : scripted ? " class=scripted"
                       : "",
            *headings + (numeric || scripted));
    }
    PUT(page, "<tbody>\n");
}

void put_table_end(Page *page) {
    PUT(page, "</table></div>\n");
}

void put_numbers(Page *page, const char *const *cells) {
    for (; *cells; cells++)
        PUT(page, "<td class=n>%s", *cells);
}

void put_chart(Page *page, const char *kind, const char *subject, const char *caption) {
    PUT(page, "<figure class=chart data-chart=%s data-subject=\"%s\"><figcaption>%s</figcaption></figure>",
        kind, subject, caption);
}
