// Why the tolerances at a pixel are wide, in terms of the scene file.
#pragma once

#include "harness/reference/context.h"

// Adds the cause, and what to change.
void explain_blindness(SampleLocation at, const Model *model, const Precision *precision, Text *text);
