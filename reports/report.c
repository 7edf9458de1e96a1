#include "reports/report.h"

#include "base/embedded.h"
#include "base/file.h"
#include "reports/html/page.h"

#include <string.h>

extern const EmbeddedFolder report_assets;
extern const EmbeddedFolder report_libraries;

// A slot, written {{name}} in page.html, is a section or an embedded file.
static void fill_slot(Page *page, const char *name) {
    static const struct {
        const char *name;
        void (*put)(Page *page);
    } sections[] = {
        {"overview", section_overview},
        {"advice", section_advice},
        {"fastest-device", section_fastest_device},
        {"validity", section_validity},
        {"winners", section_winners},
        {"techniques", section_techniques},
        {"devices", section_devices},
        {"sweeps", section_sweeps},
        {"work", section_work},
        {"tiles", section_tiles},
        {"conformance", section_conformance},
        {"failures", section_failures},
        {"history", section_history},
        {"data", section_data},
    };
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (string_equal(name, sections[i].name) &&
            (page->report->headline || sections[i].put == section_overview ||
             sections[i].put == section_data))
            sections[i].put(page);
    const EmbeddedFolder *const folders[] = {&report_assets, &report_libraries};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const EmbeddedFile *file = embedded_find(folders[i], name);
        if (file)
            text_append(&page->html, file->bytes, file->length);
    }
}

static Text render(const Report *report) {
    Page page = {report->arena,
                 report,
                 pictures_load(report),
                 find_target_pairs(report),
                 find_sweeps(report),
                 find_histories(report),
                 {.arena = report->arena},
                 {.arena = report->arena},
                 {.arena = report->arena}};
    // The built-in passes have the same colours in every report.
    for (const char *const *pass =
             KEY("base", "decals", "gbuffer", "lighting", "depth-prepass", "binning", "base+decals",
                 "emissive", "gbuffer+lighting", "gbuffer+decals+lighting");
         *pass; pass++)
        index_add(&page.pass_colors, KEY(*pass));
    const char *rest = embedded_find(&report_assets, "page.html")->bytes;
    for (const char *slot = strstr(rest, "{{"); slot; slot = strstr(rest, "{{")) {
        const int length = (int)strcspn(slot + 2, "}");
        text_append(&page.html, rest, (size_t)(slot - rest));
        fill_slot(&page, string_format(page.arena, "%.*s", length, slot + 2));
        rest = slot + length + strlen("{{}}");
    }
    PUT(&page, "%s", rest);
    return page.html;
}

bool report_write(const char *path, Strings runs, const char *relative_to, bool warns, Error *error) {
    Arena arena = {0};
    Report report;
    bool written = report_load(&arena, runs, relative_to, &report, error);
    if (written) {
        for (size_t i = 0; warns && i < report.gaps.count; i++)
            log_warning("%s", report.gaps.items[i]);
        const Text html = render(&report);
        written = file_write(path, html.bytes, html.length, error);
    }
    report_close(&report);
    arena_free(&arena);
    return written;
}
