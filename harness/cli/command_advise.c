#include "harness/cli/commands.h"
#include "harness/cli/run_request.h"
#include "harness/run/budget.h"
#include "reports/advice/print.h"
#include "reports/advice/sweep_fit.h"
#include "reports/problems.h"
#include "reports/results.h"

#include <stdio.h>

static const Flag advice_flags[] = {
    {"renderer", FLAG_VALUE, "forward|deferred|mobile", "only techniques for the renderer that the game has"},
    {"max-flip", FLAG_VALUE, "X", "the most visible error on decals, from 0 to 1 (default 0.05)"},
    {"max-cpu-ms", FLAG_VALUE, "MS", "the most CPU time a frame"},
    {"budget", FLAG_VALUE, "MS", "also finds how many scattered decals fit in this much GPU time"},
    {"format", FLAG_VALUE, "text|json", "how the advice is printed (default text)"},
    {0},
};

typedef struct Question {
    AdviceLimits limits;
    double budget_ms; // NAN if there is none
    bool json;
} Question;

static bool read_question(const Arguments *arguments, Question *question, Error *error) {
    static const char *const formats[] = {"text", "json"};
    size_t renderer = GAME_ANY_RENDERER;
    size_t format = 0;
    *question = (Question){DEFAULT_ADVICE_LIMITS, NAN};
    const bool read =
        argument_choice(arguments, "renderer", game_renderer_names, GAME_ANY_RENDERER, &renderer, error) &&
        argument_choice(arguments, "format", formats, COUNT_OF(formats), &format, error) &&
        argument_number(arguments, "max-flip", 0, 1, &question->limits.max_flip, error) &&
        argument_number(arguments, "max-cpu-ms", 0, 1e6, &question->limits.max_cpu_ms, error) &&
        argument_number(arguments, "budget", 0.001, 1e6, &question->budget_ms, error);
    question->limits.renderer = (GameRenderer)renderer;
    question->json = format == 1;
    return read;
}

static bool answer(Arena *arena, const Question *question, Rows rows, AdviceList list, Error *error) {
    const Strings problems = rows_find_problems(arena, rows);
    Text out = {.arena = arena};
    if (question->json)
        advice_print_json(list, problems, &out);
    else
        advice_print(list, &question->limits, question->budget_ms, problems, &out);
    fputs(out.bytes, stdout);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].best)
            return true;
    return FAIL_AS(error, ERROR_FAILED,
                   "no technique is eligible under these limits; the advice gives each one's reason");
}

static bool advise_on_runs(Arena *arena, const Arguments *arguments, const Question *question, Error *error) {
    for (size_t i = 0; i < arguments->names.count; i++) {
        const Flag *flag = advice_flags;
        while (flag->name && !string_equal(flag->name, arguments->names.items[i]))
            flag++;
        if (!flag->name)
            return FAIL(error, "--%s is for measuring, and cannot go with a RUN", arguments->names.items[i]);
    }
    Rows rows = {0};
    for (size_t i = 0; i < arguments->operands.count; i++)
        if (!results_read(arena, arguments->operands.items[i], &rows, error))
            return false;
    const AdviceList list = advise_rows(arena, rows, &question->limits);
    if (!advice_check_figures(list, error) ||
        (!isnan(question->budget_ms) && !advice_fit_from_sweeps(arena, list, question->budget_ms, error)))
        return FAIL_IN(error, "%s", arguments->operands.items[0]);
    return answer(arena, question, rows, list, error);
}

static bool measure_and_advise(Arena *arena, const Arguments *arguments, const Question *question,
                               Error *error) {
    const bool has_budget = !isnan(question->budget_ms);
    if (has_budget && argument_given(arguments, "coverage"))
        return FAIL(error, "--budget cannot go with --coverage, which resizes the decals for each count");
    RunRequest request;
    if (!run_request_read(arena, arguments, true, &request, error))
        return false;
    request.settings.quiet = true;
    Rows rows = {0};
    if (!run_request_carry_out(arena, &request, error) ||
        !results_read(arena, request.settings.folder, &rows, error))
        return false;
    log_progress("Results are in %s; open report.html there.", request.settings.folder);
    const AdviceList list = advise_rows(arena, rows, &question->limits);
    if (!advice_check_figures(list, error) ||
        (has_budget && !budget_measure(&request.settings, request.batches, question->budget_ms,
                                       argument_given(arguments, "technique"), list, error)) ||
        !answer(arena, question, rows, list, error))
        return false;
    for (const Row *row = rows.items; row < rows.items + rows.count; row++)
        if (row_is_frame(row) && status_fails_run(row->status))
            return FAIL_AS(error, ERROR_FAILED, "%s: %s: %s", status_name(row->status), row->case_name,
                           row->note);
    return true;
}

static bool run(Arena *arena, const Arguments *arguments, Error *error) {
    Question question;
    return read_question(arguments, &question, error) &&
           (arguments->operands.count > 0 ? advise_on_runs : measure_and_advise)(arena, arguments, &question,
                                                                                 error);
}

const Command command_advise = {
    .name = "advise",
    .operands = "[RUN...]",
    .max_operands = SIZE_MAX,
    .summary =
        "Say which technique to ship, and how many decals fit in a budget; with no RUN, it measures first",
    .example = "advise --scene level.glb --renderer forward --max-cpu-ms 2 --budget 1",
    .flags = {advice_flags, scene_flags, device_flags, suite_flags, run_flags},
    .run = run,
};
