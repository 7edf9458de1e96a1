// Runs every case, and leaves the results in the run's folder.
#pragma once

#include "harness/run/settings.h"

// Fails with ERROR_FAILED, once all is written, if any case did.
bool suite_run(Arena *arena, const Settings *settings, const Selection *selection, Error *error);
