// The evidence for why a case takes longer in one run than in another.
#pragma once

#include "base/json.h"
#include "reports/gate/compare.h"

// The run.json of a run's folder or of its results.csv. Its value is null if there is none; release it.
bool run_details_read(Arena *arena, const char *run, Json *details, Error *error);

typedef struct ExplainedSide {
    const Case *item;
    const json_t *details; // its run.json; may be null
} ExplainedSide;

// A phrase for each thing that differs in the case itself: passes, counts, floors, shader statistics, clocks.
// These and the next hold users' names unescaped.
Strings explain_case(Arena *arena, ExplainedSide base, ExplainedSide next);
// The same for what its device's other cases share: rates and layers.
Strings explain_devices(Arena *arena, ExplainedSide base, ExplainedSide next);

// Every case that differs, from the most to the least, with its evidence.
void comparison_explain(const Comparison *comparison, const json_t *base, const json_t *next, Text *out);
