// What `render --show` draws in place of light. For one lane.
#pragma once

#include "harness/reference/fragment.h"
#include "harness/reference/models.h"

V3 debug_view(Show show, const Projection *projection, const Surface *surface, V3 point);
