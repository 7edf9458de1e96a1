#include "harness/cli/commands.h"

#include "base/file.h"
#include "reports/gate/explain.h"
#include "reports/gate/print.h"
#include "reports/results.h"

#include <stdio.h>

static const Flag flags[] = {
    {"threshold", FLAG_REPEATED, "RULE",
     "[GLOB:]METRIC=PERCENT|off; a bare number is for time_ms (default 2)"},
    {"strict", FLAG_SWITCH, NULL, "also fail on an inconclusive case"},
    {"allow", FLAG_LIST, "devices|backends|workloads",
     "compare different devices or backends; leave changed workloads out"},
    {"backends", FLAG_LIST, "BASE,NEW",
     "set the base's cases on one backend against the new run's on another"},
    {"explain", FLAG_SWITCH, NULL, "add the overall ratio, and the evidence for each case that differs"},
    {"bisect", FLAG_SWITCH, NULL, "exit 125 where the answer is neither good nor bad, for 'git bisect run'"},
    {"markdown", FLAG_VALUE, "FILE", "write the table for a pull request"},
    {"junit", FLAG_VALUE, "FILE", "write the verdicts as JUnit XML"},
    {0},
};

static bool read_options(Arena *arena, const Arguments *arguments, GateOptions *options, Error *error) {
    static const char *const allowances[] = {"devices", "backends", "workloads"};
    options->strict = argument_given(arguments, "strict");
    const Strings rules = argument_values(arena, arguments, "threshold");
    for (size_t i = 0; i < rules.count; i++)
        if (!thresholds_add(arena, rules.items[i], &options->thresholds, error))
            return false;
    const Strings allowed = argument_values(arena, arguments, "allow");
    for (size_t i = 0; i < allowed.count; i++) {
        if (!name_find("value", allowed.items[i], allowances, COUNT_OF(allowances), NULL, error))
            return FAIL_IN(error, "--allow");
        options->allow_devices |= string_equal(allowed.items[i], "devices");
        options->allow_backends |= string_equal(allowed.items[i], "backends");
        options->allow_workloads |= string_equal(allowed.items[i], "workloads");
    }
    return true;
}

static bool write_files(Arena *arena, const Arguments *arguments, const Comparison *comparison,
                        Error *error) {
    const char *markdown_path = argument_value(arguments, "markdown", NULL);
    const char *junit_path = argument_value(arguments, "junit", NULL);
    if (junit_path && !comparison_write_junit(comparison, junit_path, error))
        return false;
    if (!markdown_path)
        return true;
    Text markdown = {.arena = arena};
    comparison_print_markdown(comparison, &markdown);
    return file_write(markdown_path, markdown.bytes, markdown.length, error);
}

static bool keep_backend(const char *run, const char *backend, Rows *rows, Error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++)
        if (string_equal(rows->items[i].backend, backend))
            rows->items[kept++] = rows->items[i];
    rows->count = kept;
    return kept > 0 || FAIL(error, "--backends: %s has no case on '%s'", run, backend);
}

static bool choose_backends(Arena *arena, const Arguments *arguments, Rows *base, Rows *next,
                            GateOptions *options, Error *error) {
    const Strings backends = argument_values(arena, arguments, "backends");
    if (backends.count == 0)
        return true;
    options->allow_backends = true;
    return (backends.count == 2 || FAIL(error, "--backends takes two names, as in vulkan,gl")) &&
           keep_backend(arguments->operands.items[0], backends.items[0], base, error) &&
           keep_backend(arguments->operands.items[1], backends.items[1], next, error);
}

static bool explain(const char *const *runs, const Comparison *comparison, Text *out, Error *error) {
    Json base = {0};
    Json next = {0};
    const bool read = run_details_read(out->arena, runs[0], &base, error) &&
                      run_details_read(out->arena, runs[1], &next, error);
    if (read)
        comparison_explain(comparison, base.value, next.value, out);
    json_release(&base);
    json_release(&next);
    return read;
}

static bool run(Arena *arena, const Arguments *arguments, Error *error) {
    const char *const *runs = arguments->operands.items;
    GateOptions options = {0};
    Rows base = {0};
    Rows next = {0};
    if (!read_options(arena, arguments, &options, error) || !results_read(arena, runs[0], &base, error) ||
        !results_read(arena, runs[1], &next, error) ||
        !choose_backends(arena, arguments, &base, &next, &options, error))
        return false;
    Comparison comparison;
    if (!compare_runs(arena, base, next, &options, &comparison, error))
        return FAIL_IN(error, "cannot compare %s with %s", runs[0], runs[1]);
    Text explanation = {.arena = arena};
    if (argument_given(arguments, "explain") && !explain(runs, &comparison, &explanation, error))
        return false;
    Text table = {.arena = arena};
    comparison_print(&comparison, text_string(&explanation), &table);
    fputs(table.bytes, stdout);
    if (!write_files(arena, arguments, &comparison, error))
        return false;
    if (argument_given(arguments, "bisect") && comparison_is_undecided(&comparison))
        return FAIL(error, "neither good nor bad: %s", comparison_totals(arena, &comparison));
    return comparison_passes(&comparison) || FAIL_AS(error, ERROR_FAILED, "%s", "");
}

const Command command_compare = {
    .name = "compare",
    .operands = "BASE NEW",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Gate a run against a baseline; each is a run's folder or its results.csv",
    .example = "compare h100 h200 --allow devices --explain",
    .flags = {flags},
    .run = run,
};
