#include "base/file.h"
#include "harness/cli/commands.h"
#include "harness/cli/run_request.h"
#include "reports/results.h"
#include "reports/score.h"

#include <math.h>
#include <stdio.h>

enum { MAX_LOOPS = 1000 };

static const Flag flags[] = {
    {"backend", FLAG_LIST, "vulkan|gl|gles", "the graphics API (default vulkan, as far as present)"},
    {"device", FLAG_REPEATED, "WHICH", "hardware, index:N, uuid:U, or part of a device's or driver's name"},
    {"loops", FLAG_VALUE, "N", "repeats it, to show whether the device holds its speed"},
    {"format", FLAG_VALUE, "text|json", "how the score is printed (default text)"},
    {"out", FLAG_VALUE, "DIR", "the folder for the results (default: a new one under results/)"},
    {"overwrite", FLAG_SWITCH, NULL, "replaces a run that is in that folder"},
    {"label", FLAG_VALUE, "TEXT", "a name for this run in results and reports"},
    {"size", FLAG_VALUE, "WxH", "another size than 1920x1080, which makes the score invalid"},
    {"inject", FLAG_LIST, "FAULT", "breaks the GPU side on purpose, which makes it invalid too"},
    {0},
};

// The options of `run` that give the list.
static Arguments with_the_list(Arena *arena, const Arguments *given) {
    Arguments all = {.command_line = given->command_line};
    for (size_t i = 0; i < given->names.count; i++)
        argument_add(arena, &all, given->names.items[i], given->values.items[i]);
    for (const char *const *scene = score_scenes; *scene; scene++)
        argument_add(arena, &all, "scene", *scene);
    for (size_t part = 0; part < SCORE_PART_COUNT; part++)
        for (size_t i = 0; i < SCORE_PART_TECHNIQUES; i++)
            argument_add(arena, &all, "technique", score_parts[part].techniques[i]);
    if (!argument_given(given, "size"))
        argument_add(arena, &all, "size", string_format(arena, "%dx%d", SCORE_WIDTH, SCORE_HEIGHT));
    argument_add(arena, &all, "images", "failures");
    return all;
}

static bool keep_one_device(Arena *arena, const Arguments *arguments, Devices *devices, Error *error) {
    bool several = argument_values(arena, arguments, "backend").count > 1;
    for (size_t i = 1; i < devices->count; i++)
        several |= devices->items[i].info.backend == devices->items[0].info.backend;
    devices->count = 1;
    return !several || FAIL(error, "a score is for one device and one backend; run it once for each");
}

static bool score_once(Arena *arena, RunRequest *request, Score *score, Error *error) {
    Rows rows = {0};
    if (!run_request_carry_out(arena, request, error) ||
        !results_read(arena, request->settings.folder, &rows, error))
        return false;
    *score = score_of_rows(arena, rows);
    return true;
}

// The first loop is the run in the folder, and each later one a run in a folder within it.
static bool add_loops(Arena *arena, const RunRequest *first, uint32_t loops, Score *score, Error *error) {
    for (uint32_t number = 2; number <= loops && !isnan(score->value); number++) {
        log_progress("Loop %u of %u; the last scored %.1f", number, loops,
                     score->loops[score->loop_count - 1]);
        RunRequest request = *first;
        request.settings.folder = string_format(arena, "%s/loop-%u", first->settings.folder, number);
        request.settings.floors = false;
        Score loop;
        if (!score_once(arena, &request, &loop, error))
            return false;
        score_add_loop(arena, score, &loop);
    }
    return true;
}

static bool run(Arena *arena, const Arguments *given, Error *error) {
    static const char *const formats[] = {"text", "json"};
    const Arguments arguments = with_the_list(arena, given);
    size_t format = 0;
    uint32_t loops = 1;
    RunRequest request;
    if (!argument_choice(given, "format", formats, COUNT_OF(formats), &format, error) ||
        !argument_count(given, "loops", 1, MAX_LOOPS, &loops, error))
        return false;
    if (argument_values(arena, given, "size").count > 1)
        return FAIL(error, "a score takes one --size");
    if (!run_request_read(arena, &arguments, true, &request, error) ||
        !keep_one_device(arena, given, &request.selection.devices, error))
        return false;
    request.selection.with_baselines = false;
    request.settings.quiet = true;
    request.settings.warns_of_scenes = false; // the list is not the user's to change
    Score score;
    if (!score_once(arena, &request, &score, error) || !add_loops(arena, &request, loops, &score, error))
        return false;
    Text json = {.arena = arena};
    Text text = {.arena = arena};
    score_print_json(&score, &json);
    score_print(&score, &text);
    text_add(&text, "Results are in %s.\n", request.settings.folder);
    fputs(format == 1 ? json.bytes : text.bytes, stdout);
    return file_write(path_join(arena, request.settings.folder, "score.json"), json.bytes, json.length,
                      error) &&
           (!isnan(score.value) ||
            FAIL_AS(error, ERROR_FAILED, "there is no score: an image is wrong or missing"));
}

const Command command_score = {
    .name = "score",
    .summary = "Give one number for a device and backend, from a fixed list of cases",
    .example = "score --device hardware --loops 5",
    .flags = {flags},
    .run = run,
};
