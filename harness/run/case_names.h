// A case's name, BACKEND/SCENE/WxH/DECALS/TECHNIQUE, and the way back from a name to its case.
#pragma once

#include "harness/run/cases.h"

const char *case_name(Arena *arena, const Batch *batch, const Variant *variant);

// The options of a run that were left to their defaults.
typedef struct OpenOptions {
    bool technique, scene, size, decals, coverage, triangles, lights;
} OpenOptions;

// Widens a summarized selection along those options, so that it holds each case that one of its globs spells
// out. A part that means nothing adds nothing.
void selection_add_named_cases(Arena *arena, OpenOptions open, Selection *selection);
