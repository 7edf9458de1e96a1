// Figures as JSON. Each function that returns a value gives it to the caller.
#pragma once

#include "base/json.h"

// Both give null for a number that is not finite.
json_t *json_figure(double number);
json_t *json_count(double number);
json_t *json_strings(Strings strings);
// Appends the value, indented and with a line end, and frees it.
void json_print(json_t *value, Text *out);
