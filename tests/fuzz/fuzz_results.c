// Any bytes as results.csv: read, written back to the same text, summed up, gated, exported and reported.
#include "fuzz.h"

#include "base/file.h"
#include "reports/export.h"
#include "reports/gate/print.h"
#include "reports/report.h"
#include "reports/results.h"
#include "reports/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Text written(Arena *arena, Rows rows, ExportFormat format) {
    Text text = {.arena = arena};
    export_rows(rows, format, &text);
    return text;
}

static void write_back(Arena *arena, Rows rows) {
    Error error;
    Rows again = {0};
    const Text csv = written(arena, rows, EXPORT_CSV);
    if (!results_parse(arena, "written.csv", csv.bytes, csv.length, &again, &error) ||
        !string_equal(csv.bytes, written(arena, again, EXPORT_CSV).bytes))
        abort();
    written(arena, rows, EXPORT_GITHUB);
    written(arena, rows, EXPORT_BENCHER);
}

static void gate_halves(Arena *arena, Rows rows) {
    Error error;
    Comparison comparison;
    Text text = {.arena = arena};
    const size_t half = rows.count / 2;
    const GateOptions options = {.allow_devices = true, .allow_workloads = true};
    if (!compare_runs(arena, (Rows){rows.items, half}, (Rows){rows.items + half, rows.count - half}, &options,
                      &comparison, &error))
        return;
    comparison_print(&comparison, "", &text);
    comparison_print_markdown(&comparison, &text);
}

static void report(Arena *arena, Rows rows) {
    Error error;
    const char *path = string_format(arena, "%s/decalbench-fuzz-%d.csv", P_tmpdir, (int)getpid());
    if (!results_write(path, rows, &error) || !report_write(path, (Strings){&path, 1}, NULL, false, &error))
        abort();
    file_remove(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error;
    Rows rows = {0};
    if (results_parse(&arena, "results.csv", (const char *)data, size, &rows, &error) && rows.count > 0) {
        Text summary = {.arena = &arena};
        terminal_summary(rows, &summary);
        write_back(&arena, rows);
        gate_halves(&arena, rows);
        report(&arena, rows);
    }
    arena_free(&arena);
    return 0;
}
