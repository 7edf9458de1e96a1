// Measures how many scattered decals fit in a budget.
#pragma once

#include "harness/run/settings.h"
#include "reports/advice/advice.h"

// Sets the fit of the candidates that a finished run of these batches gave: the eligible ones, or with
// `every_right_one` all whose image was right.
bool budget_measure(const Settings *settings, Batches batches, double budget_ms, bool every_right_one,
                    AdviceList list, Error *error);
