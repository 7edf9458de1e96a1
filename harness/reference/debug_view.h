// What `render --show` draws in place of light. For one lane.
#pragma once

#include "harness/reference/fragment.h"

V3 debug_view(const ShadingContext *context, const Surface *surface, V3 point);
