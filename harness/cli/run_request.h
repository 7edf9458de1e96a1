// The options of `run` and `check`, for the commands that build on them.
#pragma once

#include "harness/cli/choices.h"
#include "harness/run/settings.h"

// Beyond scene_flags and device_flags: those of both, of `run` alone and of `check` alone.
extern const Flag suite_flags[];
extern const Flag run_flags[];
extern const Flag check_flags[];

typedef struct RunRequest {
    Settings settings;
    Selection selection;
    Batches batches; // once it has been carried out
} RunRequest;

bool run_request_read(Arena *arena, const Arguments *arguments, bool timed, RunRequest *request,
                      Error *error);
// Runs its cases. Afterwards settings.folder names the folder, even if none was asked for.
bool run_request_carry_out(Arena *arena, RunRequest *request, Error *error);
