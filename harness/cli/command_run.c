// `run` and `check`, which differ in whether they time.
#include "base/file.h"
#include "base/system.h"
#include "harness/cli/commands.h"
#include "harness/cli/run_request.h"
#include "harness/conformance/random_scene.h"
#include "harness/run/case_names.h"
#include "harness/run/suite.h"
#include "reports/advice/advice.h"
#include "reports/results.h"

#include <string.h>

#define DEFAULT_TIMEOUT_SECONDS 120.0
#define DEFAULT_SECONDS_PER_CASE 0.15

enum {
    MAX_SWEEPS = 6,
    MAX_RANDOM_SCENES = 100000,
    MAX_SHARDS = 100000,
    MAX_FIXED_ROUNDS = 100000,
    MAX_PROCESSES = 100
};

// Options that are given replace a preset's values on their axis.
static const char *const preset_names[] = {"default", "quick", "full"};
static const Sweep presets[][MAX_SWEEPS] = {
    {{0}},
    {{.scenes = "street"}},
    {{0},
     {.scenes = "street", .decals = "0,100,3000,10000,100000"},
     {.scenes = "overdraw", .coverages = "0.25,1,4,8"},
     {.scenes = "night", .lights = "0,8,64"},
     {.scenes = "dense", .triangles = "20000,200000,8000000"},
     {.scenes = "street", .sizes = "960x540,1280x720,2560x1440,3840x2160"}},
};

static bool choose_preset(Arena *arena, const Arguments *arguments, Selection *selection, Error *error) {
    size_t preset = 0;
    if (!argument_choice(arguments, "preset", preset_names, COUNT_OF(preset_names), &preset, error))
        return false;
    const Strings scenes = scene_builtin_names(arena, SCENES_BENCHMARK);
    for (size_t i = 0; i < MAX_SWEEPS && (i == 0 || presets[preset][i].scenes); i++)
        if (!choose_scenes(arena, arguments, &presets[preset][i], scenes, selection, error))
            return false;
    return true;
}

static bool choose_conformance(Arena *arena, const Arguments *arguments, Selection *selection, Error *error) {
    uint32_t count = 0;
    uint32_t seed = 1;
    if (!argument_count(arguments, "random", 1, MAX_RANDOM_SCENES, &count, error) ||
        !argument_count(arguments, "seed", 0, UINT32_MAX, &seed, error))
        return false;
    if (count == 0)
        return (!argument_given(arguments, "seed") || FAIL(error, "--seed goes with --random")) &&
               choose_scenes(arena, arguments, &(Sweep){0}, scene_builtin_names(arena, SCENES_CONFORMANCE),
                             selection, error);
    if (argument_given(arguments, "scene"))
        return FAIL(error, "--random makes its own scenes, and cannot go with --scene");
    for (uint64_t scene = seed; scene < (uint64_t)seed + count; scene++) {
        const char *name = string_format(arena, "random-%llu", (unsigned long long)scene);
        size_t first = selection->scene_count;
        if (!choose_scenes(arena, arguments, &(Sweep){0}, (Strings){&name, 1}, selection, error))
            return false;
        for (; first < selection->scene_count; first++)
            selection->scenes[first].request.json = random_scene_json(arena, scene);
    }
    return true;
}

static bool choose_shard(Arena *arena, const Arguments *arguments, Selection *selection, Error *error) {
    const char *text = argument_value(arguments, "shard", NULL);
    if (!text)
        return true;
    Strings parts = {0};
    string_split(arena, text, '/', &parts);
    return ((parts.count == 2 || FAIL(error, "it should be I/N, such as 1/4")) &&
            string_to_count(parts.items[1], 1, MAX_SHARDS, &selection->shard_count, error) &&
            string_to_count(parts.items[0], 1, selection->shard_count, &selection->shard, error)) ||
           FAIL_IN(error, "--shard %s", text);
}

static bool read_folder(const Arguments *arguments, Settings *settings, Error *error) {
    static const char *const images[] = {"all", "failures"};
    size_t kept = 0;
    settings->folder = argument_value(arguments, "out", NULL);
    settings->resume = argument_given(arguments, "resume");
    settings->overwrite = argument_given(arguments, "overwrite");
    if (settings->folder && !settings->folder[0])
        return FAIL(error, "--out is empty");
    if (settings->resume && (settings->overwrite || !settings->folder))
        return FAIL(error, "--resume needs the --out of the run to finish, and cannot go with --overwrite");
    if (!argument_choice(arguments, "images", images, COUNT_OF(images), &kept, error))
        return false;
    settings->keeps_all_images = kept == 0;
    return true;
}

static bool read_sampling(const Arguments *arguments, Settings *settings, Error *error) {
    static const char *const timers[] = {[TIMER_BY_AUDIT] = "audit", [TIMER_ALWAYS_CPU] = "cpu"};
    size_t timer = TIMER_BY_AUDIT;
    settings->seconds_per_case = DEFAULT_SECONDS_PER_CASE;
    settings->floors = settings->timed && !argument_given(arguments, "no-floors");
    settings->times_passes = !argument_given(arguments, "frame-only");
    const bool read =
        argument_choice(arguments, "timer", timers, COUNT_OF(timers), &timer, error) &&
        argument_count(arguments, "samples", 1, MAX_FIXED_ROUNDS, &settings->fixed_rounds, error) &&
        argument_count(arguments, "processes", 1, MAX_PROCESSES, &settings->processes, error) &&
        argument_number(arguments, "time-limit", 0, 3600, &settings->seconds_per_case, error);
    settings->timer = (TimerChoice)timer;
    return read;
}

static bool read_settings(Arena *arena, const Arguments *arguments, Settings *settings, Error *error) {
    settings->label = argument_value(arguments, "label", "");
    settings->command_line = arguments->command_line;
    settings->tries_faults =
        !settings->timed && argument_given(arguments, "random") && !argument_given(arguments, "inject");
    settings->warns_of_scenes = settings->timed || argument_given(arguments, "scene");
    settings->validate = argument_given(arguments, "validate");
    settings->fault_names = argument_values(arena, arguments, "inject");
    settings->timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
    settings->timeout_given = argument_given(arguments, "timeout");
    const Strings expected = argument_values(arena, arguments, "expect");
    settings->expectation_paths = expected;
    for (size_t i = 0; i < expected.count; i++)
        if (!expectations_read(arena, expected.items[i], &settings->expectations, error))
            return false;
    return read_folder(arguments, settings, error) && read_sampling(arguments, settings, error) &&
           choose_faults(arena, arguments, &settings->faults, error) &&
           argument_number(arguments, "timeout", 1e-6, 1e6, &settings->timeout_seconds, error) &&
           tiler_find(arena, argument_value(arguments, "tiler", TILER_DEFAULT), &settings->tiler, error);
}

static bool choose_cases(Arena *arena, const Arguments *arguments, bool timed, Selection *selection,
                         Error *error) {
    if (!choose_shard(arena, arguments, selection, error) ||
        !choose_variants(arena, arguments, selection, error) ||
        !(timed ? choose_preset : choose_conformance)(arena, arguments, selection, error) ||
        !selection_summarize(arena, selection, error))
        return false;
    const OpenOptions open = {.technique = !argument_given(arguments, "technique"),
                              .scene =
                                  !argument_given(arguments, "scene") && !argument_given(arguments, "random"),
                              .size = !argument_given(arguments, "size"),
                              .decals = !argument_given(arguments, "decals"),
                              .coverage = !argument_given(arguments, "coverage"),
                              .triangles = !argument_given(arguments, "triangles"),
                              .lights = !argument_given(arguments, "lights")};
    selection_add_named_cases(arena, open, selection);
    return choose_devices(arena, arguments, &selection->devices, error);
}

static bool create_default_folder(Arena *arena, const char **folder, Error *error) {
    char *stem = string_format(arena, "results/%s", system_utc_now(arena));
    for (char *colon = strchr(stem, ':'); colon; colon = strchr(colon, ':'))
        *colon = '-';
    return folder_create_new(arena, stem, folder, error);
}

bool run_request_read(Arena *arena, const Arguments *arguments, bool timed, RunRequest *request,
                      Error *error) {
    *request =
        (RunRequest){{timed}, {.globs = argument_values(arena, arguments, "case"), .with_baselines = timed}};
    return read_settings(arena, arguments, &request->settings, error) &&
           choose_cases(arena, arguments, timed, &request->selection, error);
}

bool run_request_carry_out(Arena *arena, RunRequest *request, Error *error) {
    Settings *settings = &request->settings;
    request->batches = (Batches){0};
    const bool existed = settings->folder && file_exists(settings->folder);
    FolderLock lock;
    if (!cases_list(arena, &request->selection, &request->batches, error) ||
        !(settings->folder ? folder_create(settings->folder, error)
                           : create_default_folder(arena, &settings->folder, error)) ||
        !folder_lock(arena, settings->folder, &lock, error))
        return false;
    const bool ran = suite_run(arena, settings, &request->selection, request->batches, error);
    folder_unlock(&lock);
    if (!existed)
        folder_remove(settings->folder); // if nothing came to be written
    return ran;
}

// An unchecked case could not have failed, so it cannot show that a build is good.
static bool check_any_passed(Arena *arena, const char *folder, Error *error) {
    Rows rows = {0};
    if (!results_read(arena, folder, &rows, error))
        return false;
    for (const Row *row = rows.items; row < rows.items + rows.count; row++)
        if (row->status == STATUS_PASS && !row_is_baseline(row))
            return true;
    return FAIL(error, "neither good nor bad: no technique failed, but none was checked and passed");
}

static bool run_cases(Arena *arena, const Arguments *arguments, bool timed, Error *error) {
    RunRequest request;
    return run_request_read(arena, arguments, timed, &request, error) &&
           run_request_carry_out(arena, &request, error) &&
           (!argument_given(arguments, "bisect") || check_any_passed(arena, request.settings.folder, error));
}

static bool run(Arena *arena, const Arguments *arguments, Error *error) {
    return run_cases(arena, arguments, true, error);
}

static bool check(Arena *arena, const Arguments *arguments, Error *error) {
    return run_cases(arena, arguments, false, error);
}

const Flag suite_flags[] = {
    {"case", FLAG_REPEATED, "GLOB",
     "keeps the cases that match, as in 'vulkan/*/mobile'; a whole name selects its case"},
    {"shard", FLAG_VALUE, "I/N", "runs the Ith of N parts, from 1"},
    {"out", FLAG_VALUE, "DIR", "the folder for the results (default: a new one under results/)"},
    {"overwrite", FLAG_SWITCH, NULL, "replaces a run that is in that folder"},
    {"resume", FLAG_SWITCH, NULL, "finishes the run in that folder; give the same options again"},
    {"label", FLAG_VALUE, "TEXT", "a name for this run in results and reports"},
    {"images", FLAG_VALUE, "all|failures", "whose full-size images are kept (default all)"},
    {"expect", FLAG_REPEATED, "FILE.csv", "known failures"},
    {"inject", FLAG_LIST, "FAULT", "breaks the GPU side on purpose; see 'list faults'"},
    {"timeout", FLAG_VALUE, "SECONDS", "how long a case may go without progress (default 120)"},
    {"tiler", FLAG_VALUE, "PROFILE",
     "for modelled traffic: from 'list tilers', or a .json file (default " TILER_DEFAULT ")"},
    {0},
};

const Flag run_flags[] = {
    {"preset", FLAG_VALUE, "quick|default|full", "one scene; every built-in scene; or those and four sweeps"},
    {"samples", FLAG_VALUE, "N", "a fixed number of rounds, in place of the stopping rule"},
    {"time-limit", FLAG_VALUE, "SECONDS", "the sampling time for each case (default 0.15)"},
    {"processes", FLAG_VALUE, "N",
     "how many fresh processes share the rounds (default 2; 1 on a software device)"},
    {"timer", FLAG_VALUE, "audit|cpu",
     "timestamps if they pass their audit (default), or always the CPU's clock"},
    {"no-floors", FLAG_SWITCH, NULL,
     "skips measuring and saving the device's rates, and leaves floor_ms empty"},
    {"frame-only", FLAG_SWITCH, NULL, "times frames but not passes"},
    {0},
};

const Flag check_flags[] = {
    {"random", FLAG_VALUE, "N", "checks N random scenes, each as it is and with a fault that must be caught"},
    {"seed", FLAG_VALUE, "S", "the first one's seed (default 1)"},
    {0},
};

static const Flag bisect_flags[] = {
    {"bisect", FLAG_SWITCH, NULL, "exits 125 where the answer is neither good nor bad, for 'git bisect run'"},
    {0},
};

const Command command_run = {
    .name = "run",
    .summary = "Time every case and check its image",
    .example = "run --scene level.glb --out results/level",
    .flags = {scene_flags, device_flags, suite_flags, run_flags, bisect_flags},
    .run = run,
};

const Command command_check = {
    .name = "check",
    .summary = "Check images only, of the conformance scenes unless others are named",
    .example = "check --backend vulkan --technique deferred",
    .flags = {scene_flags, device_flags, suite_flags, check_flags, bisect_flags},
    .run = check,
};
