// Runs every case, and leaves the results in the run's folder.
#pragma once

#include "harness/run/settings.h"

// The folder must exist, and be this run's alone. Once all is written, it fails with ERROR_FAILED if any case
// did (unless it is quiet), and with ERROR_UNSUPPORTED if all were skipped.
bool suite_run(Arena *arena, const Settings *settings, const Selection *selection, Batches batches,
               Error *error);
