#include "reports/gate/thresholds.h"

#include <math.h>
#include <string.h>

static const double DEFAULT_TIME_PERCENT = 2;
static const double LARGEST_PERCENT = 1e9;

const char *const gate_metrics[] = {
    "time_ms",        "decal_ms",     "cpu_ms",      "vertices",      "vs_invocations",
    "fs_invocations", "load_bytes",   "store_bytes", "sampled_bytes", "geometry_bytes",
    "texture_bytes",  "memory_bytes", "bad_pixels",  "flip",          "flip_decals",
    "time_p99_ms",    "time_max_ms",  "cpu_max_ms",  "upload_bytes",  NULL,
};

bool thresholds_add(Arena *arena, const char *rule, Thresholds *thresholds, Error *error) {
    // Case names hold colons and equals signs too, so the rule is read from its end.
    const char *colon = strrchr(rule, ':');
    const char *setting = colon ? colon + 1 : rule;
    const char *equals = strchr(setting, '=');
    const char *value = equals ? equals + 1 : setting;
    Threshold threshold = {
        .glob = colon ? string_format(arena, "%.*s", (int)(colon - rule), rule) : "*",
        .metric = equals ? string_format(arena, "%.*s", (int)(equals - setting), setting) : "time_ms",
        .percent = NAN,
    };
    const char *number =
        string_format(arena, "%.*s", (int)strlen(value) - string_ends_with_nocase(value, "%"), value);
    if (!name_find("metric", threshold.metric, gate_metrics, COUNT_OF(gate_metrics), NULL, error) ||
        (!string_equal(value, "off") &&
         !string_to_number(number, 0, LARGEST_PERCENT, &threshold.percent, error)))
        return FAIL_IN(error, "--threshold %s", rule);
    ARENA_PUSH(arena, thresholds->items, thresholds->count, threshold);
    return true;
}

bool threshold_matches(const Threshold *threshold, const Row *row) {
    Arena scratch = {0};
    const bool matches =
        string_matches_glob(row->case_name, threshold->glob) ||
        string_matches_glob(string_format(&scratch, "%s/%s", row->case_name, row->pass), threshold->glob);
    arena_free(&scratch);
    return matches;
}

double thresholds_percent(Thresholds thresholds, const char *metric, const Row *row) {
    for (size_t i = thresholds.count; i-- > 0;)
        if (string_equal(thresholds.items[i].metric, metric) && threshold_matches(&thresholds.items[i], row))
            return thresholds.items[i].percent;
    if (string_equal(metric, "time_ms"))
        return DEFAULT_TIME_PERCENT;
    return string_equal(metric, "vertices") || string_ends_with_nocase(metric, "_bytes") ? 0 : NAN;
}
