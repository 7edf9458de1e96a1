// The conformance matrix, and the evidence for each failure.
#include "reports/html/page.h"

#include <math.h>

enum { MAX_OPEN_MATRICES = 4, MAX_OPEN_SETTINGS = 12, MAX_OPEN_FAILURES = 3 };

static void put_matrix_cell(Page *page, const Entry *entry) {
    if (!entry) {
        PUT(page, "<td>");
        return;
    }
    const Status status = entry->row->status;
    PUT(page, "<td><a %s href=#%c%zu>%s</a>", html_entry_key(page, entry),
        entry_has_article(entry) ? 'f' : 'c', entry->id,
        status == STATUS_PASS ? "✓" : html_status(page, status));
}

static void put_matrix(Page *page, size_t target, bool open) {
    const Report *report = page->report;
    bool *used = ARENA_NEW(page->arena, bool, report->variants.count);
    size_t counts[STATUS_COUNT] = {0};
    for (size_t i = 0; i < report->current.count; i++) {
        const Entry *entry = report->current.items[i];
        if (entry->target == target) {
            used[entry->variant] = true;
            counts[entry->row->status]++;
        }
    }
    PUT(page, "<details class=fold %s%s><summary><b>%s</b>", html_key(page, target, ANY, ANY),
        open ? " open" : "", html_target(page, target));
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (counts[status] > 0)
            PUT(page, " <span class=tally>%zu %s</span>", counts[status], html_status(page, status));
    PUT(page, "</summary><div class=scroll><table class=matrix><thead><tr><th>Scene");
    for (size_t variant = 0; variant < report->variants.count; variant++)
        if (used[variant])
            PUT(page, "<th>%s", html_text(page, report->variants.items[variant]));
    PUT(page, "<tbody>\n");
    for (size_t setting = 0; setting < report->setting_count; setting++) {
        const Panel *panel = report_panel(report, target, setting);
        if (panel->entries.count == 0)
            continue;
        PUT(page, "<tr %s><th>%s", html_key(page, target, setting, ANY), html_setting(page, setting));
        for (size_t variant = 0; variant < report->variants.count; variant++)
            if (used[variant])
                put_matrix_cell(page, panel_entry(panel, variant));
        PUT(page, "\n");
    }
    put_table_end(page);
    PUT(page, "</details>\n");
}

void section_conformance(Page *page) {
    const Report *report = page->report;
    for (size_t target = 0; target < report->target_count; target++)
        put_matrix(page, target,
                   report->target_count == 1 || (report->target_count <= MAX_OPEN_MATRICES &&
                                                 report->setting_count <= MAX_OPEN_SETTINGS));
}

static void put_evidence(Page *page, const Entry *entry) {
    const Pictures *pictures = &page->pictures.of_entries[entry->id];
    bool shown = false;
    PUT(page, "<div class=evidence>");
    for (size_t i = 0; i < EVIDENCE_COUNT; i++) {
        shown |= pictures->evidence[i] != NULL;
        if (pictures->evidence[i])
            PUT(page,
                "<figure><a href=#f%zu><img loading=lazy alt=%s "
                "src=\"%s\"></a><figcaption>%s</figcaption></figure>",
                entry->id, evidence_names[i], pictures->evidence[i], evidence_names[i]);
    }
    PUT(page, "</div>%s<p class=\"quiet source\">",
        pictures->evidence[PICTURE_DIFFERENCE] ? "<p class=\"quiet verdict-key\"><i class=wrong></i>wrong <i "
                                                 "class=doubtful></i>in doubt <i class=right></i>right</p>"
                                               : "");
    const char *path = picture_path(page->arena, entry, evidence_names[PICTURE_DIFFERENCE]);
    if (path && (!shown || pictures->crop))
        PUT(page, "%s The whole images are <code>%s</code> and those beside it.",
            shown ? pictures->crop : "The pictures are not in this page.", html_text(page, path));
    PUT(page, "</p>");
}

static void put_failure(Page *page, const Entry *entry, bool open) {
    const Row *row = entry->row;
    PUT(page, "<details id=f%zu %s%s><summary>%s <b>%s</b> on %s</summary><p>%s</p>", entry->id,
        html_entry_key(page, entry), open ? " open" : "", html_status(page, row->status),
        html_text(page, row->case_name), html_target(page, entry->target), html_text(page, row->note));
    if (row->bad_pixels > 0)
        PUT(page, "<p class=quiet>Pixels outside the reference's tolerance: %s.</p>",
            html_count(page, row->bad_pixels));
    put_evidence(page, entry);
    const char *command = entry_command(page->arena, entry);
    if (command)
        PUT(page,
            "<div class=command><pre tabindex=0>%s</pre><button class=\"copy scripted\">Copy</button></div>",
            html_text(page, command));
    PUT(page, "</details>\n");
}

void section_failures(Page *page) {
    const Entries current = page->report->current;
    size_t count = 0;
    for (size_t i = 0; i < current.count; i++) {
        if (!entry_has_article(current.items[i]))
            continue;
        if (count++ == 0)
            PUT(page, "<h3>Failures</h3>");
        put_failure(page, current.items[i], count <= MAX_OPEN_FAILURES);
    }
}
