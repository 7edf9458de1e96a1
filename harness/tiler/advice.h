// What a plan moves or keeps for nothing.
#pragma once

#include "harness/render/plan/plan.h"

typedef struct Advice {
    bool certain; // a needless load or store; the rest depend on what the shaders do, or save only memory
    const char *message; // names the pass, the attachment and the bytes that it would save
} Advice;

typedef struct AdviceList {
    Advice *items;
    size_t count;
} AdviceList;

AdviceList advice_for_plan(Arena *arena, const Plan *plan);
