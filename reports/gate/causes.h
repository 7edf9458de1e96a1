// What differs between two runs besides their figures, and may explain a change in them.
#pragma once

#include "reports/gate/compare.h"

// Fills in the comparison's causes, and adds to the notes of its judgements.
void comparison_find_causes(Arena *arena, Comparison *comparison);
