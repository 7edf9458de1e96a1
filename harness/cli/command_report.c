#include "harness/cli/commands.h"

#include "reports/report.h"

static const Flag flags[] = {
    {"output", FLAG_VALUE, "FILE.html", "the page to write (default: report.html)", 'o'},
    {"relative-to", FLAG_VALUE, "LABEL",
     "the run or device that ratios are taken against (default: the first)"},
    {0},
};

static bool run(Arena *arena, const Arguments *arguments, Error *error) {
    (void)arena;
    const char *path = argument_value(arguments, "output", "report.html");
    if (!report_write(path, arguments->operands, argument_value(arguments, "relative-to", NULL), true, error))
        return false;
    log_progress("Wrote %s", path);
    return true;
}

const Command command_report = {
    .name = "report",
    .operands = "RUN...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "Write one HTML page over many runs, devices or shards",
    .flags = {flags},
    .run = run,
};
