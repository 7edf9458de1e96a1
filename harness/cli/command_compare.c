#include "harness/cli/commands.h"

#include "base/file.h"
#include "reports/gate/print.h"
#include "reports/results.h"

#include <stdio.h>

static const Flag flags[] = {
    {"threshold", FLAG_REPEATED, "RULE",
     "[GLOB:]METRIC=PERCENT|off; a bare number is for time_ms (default 2)"},
    {"strict", FLAG_SWITCH, NULL, "also fail on an inconclusive case"},
    {"allow", FLAG_LIST, "WHAT", "devices: compare different ones; workloads: leave changed ones out"},
    {"markdown", FLAG_VALUE, "FILE", "write the table for a pull request"},
    {"junit", FLAG_VALUE, "FILE", "write the verdicts as JUnit XML"},
    {0},
};

static bool read_options(Arena *arena, const Arguments *arguments, GateOptions *options, Error *error) {
    static const char *const allowances[] = {"devices", "workloads"};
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

static bool run(Arena *arena, const Arguments *arguments, Error *error) {
    const char *const *runs = arguments->operands.items;
    GateOptions options = {0};
    Rows base = {0};
    Rows next = {0};
    if (!read_options(arena, arguments, &options, error) || !results_read(arena, runs[0], &base, error) ||
        !results_read(arena, runs[1], &next, error))
        return false;
    Comparison comparison;
    if (!compare_runs(arena, base, next, &options, &comparison, error))
        return FAIL_IN(error, "cannot compare %s with %s", runs[0], runs[1]);
    Text table = {.arena = arena};
    comparison_print(&comparison, &table);
    fputs(table.bytes, stdout);
    return write_files(arena, arguments, &comparison, error) &&
           (comparison_passes(&comparison) || FAIL_AS(error, ERROR_FAILED, "%s", ""));
}

const Command command_compare = {
    .name = "compare",
    .operands = "BASE NEW",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Gate a run against a baseline; each is a run's folder or its results.csv",
    .flags = {flags},
    .run = run,
};
