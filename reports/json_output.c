#include "reports/json_output.h"

#include <math.h>

json_t *json_figure(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *json_count(double number) {
    return fabs(number) < 0x1p53 ? json_integer((json_int_t)number) : json_figure(number);
}

json_t *json_strings(Strings strings) {
    json_t *list = json_array();
    for (size_t i = 0; i < strings.count; i++)
        json_array_append_new(list, json_string(strings.items[i]));
    return list;
}

static int append(const char *bytes, size_t length, void *text) {
    text_append(text, bytes, length);
    return 0;
}

void json_print(json_t *value, Text *out) {
    json_dump_callback(value, append, out, JSON_INDENT(1) | JSON_REAL_PRECISION(10));
    text_add(out, "\n");
    json_decref(value);
}
