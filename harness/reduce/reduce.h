// From a failing case to a small folder that shows the same failure.
#pragma once

#include "harness/run/settings.h"

// The batch must hold one case. The folder is settings->folder, and must be empty or absent. Fails with
// ERROR_INPUT if the case does not fail. Shrinking ends after `seconds`.
bool reduce_case(const Settings *settings, const Batch *batch, double seconds, Error *error);
