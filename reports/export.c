#include "reports/export.h"

#include "reports/gaps.h"
#include "reports/gpu_model.h"
#include "reports/index.h"
#include "reports/results.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double NS_PER_MS = 1e6;

// A CPU timer's figures get a series of their own, so that no tracker compares them with a GPU timer's.
static const char *series_name(Arena *arena, const Row *row) {
    return string_format(arena, "%s/%s/%s%s", row->gpu, row->case_name, row->pass,
                         string_equal(row->timer, "cpu") ? " (CPU timer)" : "");
}

static Rows latest_times(Arena *arena, Rows rows) {
    Rows latest = {ARENA_NEW(arena, Row, rows.count), 0};
    Index index = {.arena = arena};
    size_t repeats = 0;
    for (size_t place = 0; place < rows.count; place++) {
        const Row *row = &rows.items[place];
        if (isnan(row->time_ms) || !status_is_valid(row->status))
            continue;
        const size_t at = index_add(&index, KEY(series_name(arena, row)));
        repeats += at < latest.count;
        if (at == latest.count)
            latest.items[latest.count++] = *row;
        else if (strcmp(row->started, latest.items[at].started) >= 0)
            latest.items[at] = *row;
    }
    if (repeats > 0)
        log_warning("%zu times repeat another's device, case and pass; the latest of each is exported",
                    repeats);
    if (latest.count == 0)
        log_warning("these runs hold no valid time; 'run' measures times, and 'check' does not");
    return latest;
}

static json_t *github_entry(Arena *arena, const Row *row) {
    const double reach = (row->time_high_ms - row->time_low_ms) / 2;
    const char *extra =
        string_format(arena, "%s, %s%s", row->device, row->driver, row_is_software(row) ? " (software)" : "");
    return json_pack("{ss ss sf ss* ss}", "name", series_name(arena, row), "unit", "ms", "value",
                     row->time_ms, "range", isnan(reach) ? NULL : string_format(arena, "\u00b1 %.3g", reach),
                     "extra", extra);
}

static json_t *bencher_entry(const Row *row) {
    // json_real gives null for NAN, which o* leaves out.
    return json_pack("{s{sf so* so*}}", "latency", "value", row->time_ms * NS_PER_MS, "lower_value",
                     json_real(row->time_low_ms * NS_PER_MS), "upper_value",
                     json_real(row->time_high_ms * NS_PER_MS));
}

static void warn_of_shared_ids(Arena *arena, Rows rows) {
    Index seen = {.arena = arena};
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        const size_t known = seen.count;
        if (index_add(&seen, KEY(row->gpu)) == known && !string_equal(row->gpu, row->device_id))
            log_warning("different GPUs share the device_id %s, so one's times are named '%s'",
                        row->device_id, row->gpu);
    }
}

void export_rows(Rows rows, ExportFormat format, Text *out) {
    const Strings gaps = rows_find_gaps(out->arena, rows);
    for (size_t i = 0; i < gaps.count; i++)
        log_warning("%s", gaps.items[i]);
    if (format == EXPORT_CSV) {
        TableWriter writer = {.text = *out};
        results_format(rows, &writer);
        *out = writer.text;
        return;
    }
    rows_name_gpus(out->arena, &rows, 1);
    warn_of_shared_ids(out->arena, rows);
    const Rows times = latest_times(out->arena, rows);
    json_t *root = format == EXPORT_GITHUB ? json_array() : json_object();
    for (size_t i = 0; i < times.count; i++) {
        const Row *row = &times.items[i];
        if (format == EXPORT_GITHUB)
            json_array_append_new(root, github_entry(out->arena, row));
        else
            json_object_set_new(root, series_name(out->arena, row), bencher_entry(row));
    }
    char *json = json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    text_add(out, "%s\n", json);
    free(json);
    json_decref(root);
}
