// What `run` and `check` print when they finish.
#pragma once

#include "reports/row.h"

// A table for each device and workload. Many untimed cases shrink to a count for each technique. Failures and
// totals come last.
void terminal_summary(Rows rows, Text *out);
// How a timed run ends: the advice for its main scene, its failures, and whether its times can be trusted.
void terminal_answer(Rows rows, const char *folder, Text *out);
