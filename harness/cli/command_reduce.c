#include "base/file.h"
#include "harness/cli/commands.h"
#include "harness/cli/run_request.h"
#include "harness/reduce/reduce.h"

#define DEFAULT_TIMEOUT_SECONDS 20.0
#define DEFAULT_SHRINKING_SECONDS 100.0

static const Flag flags[] = {
    {"output", FLAG_VALUE, "DIR", "the folder to write, which must be new or empty", 'o'},
    {"case", FLAG_REPEATED, "GLOB", "keeps the cases that match; a whole name selects its case"},
    {"expect", FLAG_REPEATED, "FILE.csv",
     "is accepted as check takes it; a known failure is reduced all the same"},
    {"inject", FLAG_LIST, "FAULT", "breaks the GPU side on purpose; see 'list faults'"},
    {"timeout", FLAG_VALUE, "SECONDS", "how long the case may go without progress (default 20)"},
    {"time-limit", FLAG_VALUE, "SECONDS", "when to stop shrinking, and write what there is (default 100)"},
    {0},
};

// Where the options leave only the backend open, Vulkan is taken, as other commands of one case take it.
static bool check_one_case(const Arguments *arguments, Batches batches, Error *error) {
    size_t cases = 0;
    for (const Batch *batch = batches.items; batch < batches.items + batches.count; batch++)
        if (argument_given(arguments, "backend") ||
            batch->device->info.backend == batches.items->device->info.backend)
            cases += batch->case_count;
    return cases == 1 ||
           FAIL(error,
                "the options pick %zu cases, and reduce takes one; give --scene and --technique, or "
                "--case with a name such as %s",
                cases, batches.items->cases->name);
}

static bool run(Arena *arena, const Arguments *arguments, Error *error) {
    const char *folder = argument_value(arguments, "output", "");
    if (!folder[0])
        return FAIL(error, "-o DIR is needed: the folder to write");
    Strings contents = {0};
    folder_list(arena, folder, &contents);
    if (contents.count > 0 || (file_exists(folder) && !file_is_folder(folder)))
        return FAIL(error, "%s is not an empty folder; choose another with -o", folder);
    double seconds = DEFAULT_SHRINKING_SECONDS;
    RunRequest request;
    if (!argument_number(arguments, "time-limit", 0, 3600, &seconds, error) ||
        !run_request_read(arena, arguments, false, &request, error) ||
        !cases_list(arena, &request.selection, &request.batches, error) ||
        !check_one_case(arguments, request.batches, error))
        return false;
    request.settings.folder = folder;
    if (!request.settings.timeout_given)
        request.settings.timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
    return reduce_case(&request.settings, request.batches.items, seconds, error);
}

const Command command_reduce = {
    .name = "reduce",
    .summary = "Shrink one failing case to a small folder that a driver's team can take",
    .example = "reduce --scene level.glb --technique deferred --backend vulkan -o bug",
    .flags = {scene_flags, device_flags, check_flags, flags},
    .run = run,
};
