// Whether a run's times can be trusted as a GPU's.
#pragma once

#include "reports/row.h"

// A phrase for each reason to doubt them: a software device, a CPU timer, a timing flag, an injected layer or
// fault, or an unfinished run. They hold users' names unescaped.
Strings rows_find_problems(Arena *arena, Rows rows);
