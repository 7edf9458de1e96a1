// A comparison for a terminal, a pull request and a CI system.
#pragma once

#include "reports/gate/compare.h"

// `explanation` is comparison_explain's text, or "".
void comparison_print(const Comparison *comparison, const char *explanation, Text *out);
void comparison_print_markdown(const Comparison *comparison, Text *out);
bool comparison_write_junit(const Comparison *comparison, const char *path, Error *error);
