// Modelled tile traffic, and a diagram of each technique's passes, loads and stores.
#include "reports/html/page.h"

#include "reports/index.h"

#include <math.h>

// Missing keys and wrong types read as "", so that a damaged run.json spoils only its own diagram.
static const char *string_at(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

static bool lists(const json_t *pass, const char *key, const char *attachment) {
    const json_t *names = json_object_get(pass, key);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && string_equal(name, attachment))
            return true;
    }
    return false;
}

static bool joins_previous(const json_t *pass) {
    return json_is_true(json_object_get(pass, "joins")) ||
           json_array_size(json_object_get(pass, "inputs")) > 0;
}

// The passes from `first` to before `end`, which make one render pass.
typedef struct Span {
    const json_t *passes;
    size_t first, end;
} Span;

static Span span_around(const json_t *passes, size_t at) {
    Span span = {passes, at, at + 1};
    while (span.first > 0 && joins_previous(json_array_get(passes, span.first)))
        span.first--;
    while (span.end < json_array_size(passes) && joins_previous(json_array_get(passes, span.end)))
        span.end++;
    return span;
}

static const json_t *target_in(const json_t *pass, const char *key, const char *attachment) {
    const json_t *targets = json_object_get(pass, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++)
        if (string_equal(string_at(json_array_get(targets, i), key), attachment))
            return json_array_get(targets, i);
    return NULL;
}

static bool is_target_within(Span span, const char *attachment) {
    for (size_t i = span.first; i < span.end; i++)
        if (target_in(json_array_get(span.passes, i), "attachment", attachment))
            return true;
    return false;
}

// Only a render pass's first use of an attachment loads it, and only its last stores it.
static void put_use(Page *page, const json_t *passes, size_t at, const char *attachment) {
    const Span span = span_around(passes, at);
    const json_t *pass = json_array_get(passes, at);
    const json_t *target = target_in(pass, "attachment", attachment);
    PUT(page, "<td class=\"%s%s\">", at == span.first ? "edge" : "", target ? " used" : "");
    if (target && !is_target_within((Span){passes, span.first, at}, attachment)) {
        const char *load = string_at(target, "load");
        PUT(page, "%s ", string_equal(load, "load") ? "<b class=load>↑ load</b>" : html_text(page, load));
    }
    if (target && !is_target_within((Span){passes, at + 1, span.end}, attachment)) {
        const char *store = string_at(target, "store");
        PUT(page, "→ %s ",
            string_equal(store, "store")       ? "<b class=store>↓ store</b>"
            : string_equal(store, "dont-care") ? "discard"
                                               : "unchanged");
    }
    if (target_in(pass, "resolve", attachment))
        PUT(page, "<b class=store>↓ resolve</b> ");
    if (lists(pass, "reads", attachment))
        PUT(page, "<b class=sample>↑ sample</b> ");
    if (lists(pass, "inputs", attachment))
        PUT(page, "<i>read on tile</i>");
}

static double attachment_bytes(const Entry *entry, const char *attachment, const char *column) {
    const json_t *traffic = json_object_get(entry->details, "traffic");
    double bytes = traffic ? 0 : NAN;
    for (size_t i = 0; i < json_array_size(traffic); i++)
        if (string_equal(string_at(json_array_get(traffic, i), "attachment"), attachment))
            bytes += json_number_value(json_object_get(json_array_get(traffic, i), column));
    return bytes;
}

static void put_diagram_head(Page *page, const json_t *passes) {
    PUT(page, "<div class=scroll><table class=plan><thead><tr><th rowspan=2>Attachment");
    for (size_t at = 0, number = 1; at < json_array_size(passes); at = span_around(passes, at).end)
        PUT(page, "<th class=edge colspan=%zu>Render pass %zu", span_around(passes, at).end - at, number++);
    PUT(page, "<th class=\"edge n\" colspan=3>MB " MODEL_MARK "<tr>");
    for (size_t at = 0; at < json_array_size(passes); at++)
        PUT(page, "<th%s>%s", span_around(passes, at).first == at ? " class=edge" : "",
            html_text(page, string_at(json_array_get(passes, at), "name")));
    PUT(page, "<th class=\"edge n\">Loaded<th class=n>Stored<th class=n>Sampled<tbody>\n");
}

static void put_diagram(Page *page, const Entry *entry) {
    const json_t *plan = json_object_get(entry->details, "plan");
    const json_t *passes = json_object_get(plan, "passes");
    PUT(page, "<div %s><h3>%s <small>in %s, on %s</small></h3>", html_key(page, ANY, ANY, entry->variant),
        html_text(page, row_variant(entry->row)), html_setting(page, entry->setting),
        html_text(page, entry->row->backend));
    put_diagram_head(page, passes);
    const char *name = NULL;
    const json_t *attachment = NULL;
    json_object_foreach(json_object_get(plan, "attachments"), name, attachment) {
        PUT(page, "<tr><th>%s <small>%s%s</small>", html_text(page, name),
            html_text(page, string_at(attachment, "format")),
            json_is_true(json_object_get(attachment, "memoryless")) ? ", memoryless" : "");
        for (size_t at = 0; at < json_array_size(passes); at++)
            put_use(page, passes, at, name);
        PUT(page, "<td class=\"edge n\">%s",
            html_megabytes(page, attachment_bytes(entry, name, "load_bytes")));
        put_numbers(page, KEY(html_megabytes(page, attachment_bytes(entry, name, "store_bytes")),
                              html_megabytes(page, attachment_bytes(entry, name, "sampled_bytes"))));
        PUT(page, "\n");
    }
    put_table_end(page);
    PUT(page, "</div>\n");
}

// The case whose plan stands for a technique: on Vulkan if possible, and then in the headline's setting.
static const Entry *exemplar(const Report *report, size_t variant) {
    const Entry *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < report->current.count; i++) {
        const Entry *entry = report->current.items[i];
        if (entry->variant != variant || !json_object_get(entry->details, "plan"))
            continue;
        const int rank = 1 + 2 * string_equal(entry->row->backend, "vulkan") +
                         (entry->setting == report->headline->setting);
        if (rank > best_rank) {
            best = entry;
            best_rank = rank;
        }
    }
    return best;
}

// The attachments that move anything, or their sum where run.json is absent; then geometry and textures.
static void put_traffic_bar(Page *page, const Entry *entry, double full) {
    const Row *row = entry->row;
    json_t *attachments = json_object_get(json_object_get(entry->details, "plan"), "attachments");
    BarPart *parts = ARENA_NEW(page->arena, BarPart, json_object_size(attachments) + 3);
    size_t count = 0;
    for (void *at = json_object_iter(attachments); at; at = json_object_iter_next(attachments, at)) {
        const char *name = json_object_iter_key(at);
        const double bytes = attachment_bytes(entry, name, "load_bytes") +
                             attachment_bytes(entry, name, "store_bytes") +
                             attachment_bytes(entry, name, "sampled_bytes");
        if (bytes > 0)
            parts[count++] = (BarPart){name, bytes};
    }
    if (count == 0)
        parts[count++] = (BarPart){"attachments", row->load_bytes + row->store_bytes + row->sampled_bytes};
    parts[count++] = (BarPart){"geometry", row->geometry_bytes};
    parts[count++] = (BarPart){"textures", row->texture_bytes};
    for (size_t i = 0; i < count; i++)
        parts[i].label = html_megabytes(page, parts[i].value);
    put_bar(page, &page->attachment_colors, parts, count, full);
}

static void put_traffic(Page *page, const Panel *panel) {
    double most = 0;
    for (size_t i = 0; i < panel->entries.count; i++)
        most = fmax(most, row_tile_bytes(panel->entries.items[i]->row));
    put_table_start(
        page, KEY("Technique", ">MB a frame", ">Loaded", ">Stored", ">Sampled", "By attachment, in MB"));
    for (size_t i = 0; i < panel->entries.count; i++) {
        const Entry *entry = panel->entries.items[i];
        const Row *row = entry->row;
        if (isnan(row_tile_bytes(row)))
            continue;
        PUT(page, "<tr %s%s><th>%s%s", html_key(page, ANY, entry->setting, entry->variant),
            row_is_baseline(row) ? " class=baseline" : "", html_technique(page, entry),
            row_dropped_decals(row) || row->status != STATUS_PASS ? html_marks(page, entry) : "");
        put_numbers(page,
                    KEY(html_megabytes(page, row_tile_bytes(row)), html_megabytes(page, row->load_bytes),
                        html_megabytes(page, row->store_bytes), html_megabytes(page, row->sampled_bytes)));
        put_traffic_bar(page, entry, most);
        PUT(page, "\n");
    }
    put_table_end(page);
}

void section_tiles(Page *page) {
    const Report *report = page->report;
    for (size_t setting = 0; setting < report->setting_count; setting++) {
        const Panel *panel = panel_on_tile(report, report_panel(report, report->reference, setting));
        put_panel_start(page, ANY, setting,
                        string_format(page->arena, "<b>%s</b> %s", html_setting(page, setting),
                                      panel ? html_text(page, panel->entries.items[0]->row->tiler) : ""));
        if (panel)
            put_traffic(page, panel);
        else
            PUT(page, "<p>Unknown: it takes a run of this scene on the vulkan backend.</p>");
        PUT(page, "</details>\n");
    }
    size_t shown = 0;
    for (size_t variant = 0; variant < report->variants.count; variant++) {
        const Entry *entry = exemplar(report, variant);
        if (entry && shown++ == 0)
            PUT(page, "<details class=fold><summary>Each technique's passes, loads and stores</summary><p "
                      "class=quiet>Only the coloured steps move data "
                      "between the tile and memory.</p>");
        if (entry)
            put_diagram(page, entry);
    }
    PUT(page, "%s", shown > 0 ? "</details>" : "");
}
