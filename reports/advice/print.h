// Advice as text and as JSON.
#pragma once

#include "reports/advice/advice.h"

// A few sentences: what to ship and what it costs, or why nothing will do. They hold users' names unescaped.
Strings advice_sentences(Arena *arena, const Advice *advice);
// Why a candidate is not the best, or that it is.
const char *candidate_standing(Arena *arena, const Advice *advice, const Candidate *candidate);
// As in "760", "about 760" or "1000 or more"; "" if it is unknown.
const char *fit_text(Arena *arena, Fit fit);

// `budget_ms` is NAN if there is none. `problems` are those of rows_find_problems.
void advice_print(AdviceList list, const AdviceLimits *limits, double budget_ms, Strings problems, Text *out);
void advice_print_json(AdviceList list, Strings problems, Text *out);
