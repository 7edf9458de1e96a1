// What a conforming device's depth buffer may hold. For one lane.
#pragma once

#include "harness/reference/context.h"

typedef struct DepthTap {
    double depth;
    double noise; // how far it may differ from its neighbours' for no reason
} DepthTap;

// A pixel's depth, under the deviation and the neighbours' overrides.
DepthTap deviating_tap(ShadingContext *context, int32_t x, int32_t y);
