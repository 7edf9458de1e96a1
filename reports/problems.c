#include "reports/problems.h"

#include "reports/gaps.h"
#include "reports/index.h"

#include <math.h>
#include <string.h>

typedef struct Problem {
    const char *phrase;
    const char *first_case;
    size_t cases;
} Problem;

typedef struct Tally {
    Index index;
    Problem *items;
    size_t count;
} Tally;

static void count_problem(Tally *tally, const char *phrase, const Row *row) {
    const size_t at = index_add(&tally->index, KEY(phrase));
    if (at == tally->count)
        ARENA_PUSH(tally->index.arena, tally->items, tally->count, (Problem){phrase, row->case_name});
    tally->items[at].cases++;
}

// Drivers install layers of their own, which choose a device or present frames, and take no part in drawing.
static bool is_injected(const char *layer) {
    static const char *const harmless[] = {"",
                                           "none",
                                           "VK_LAYER_MESA_device_select",
                                           "VK_LAYER_NV_optimus",
                                           "VK_LAYER_NV_present",
                                           "VK_LAYER_AMD_switchable_graphics"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (string_equal(layer, harmless[i]))
            return false;
    return true;
}

static void count_row(Tally *tally, const Row *row) {
    static const struct {
        const char *flag, *phrase;
    } flags[] = {{"throttled", "the device throttled"},
                 {"noisy", "times are noisy"},
                 {"drift", "times drifted"},
                 {"unrepeatable", "times differ between processes"},
                 {"unsettled", "times had not settled after warm-up"},
                 {"cpu-bound", "the GPU waited for the CPU"}};
    Arena *arena = tally->index.arena;
    if (row_is_software(row))
        count_problem(tally, "a software device's times mean nothing for a GPU", row);
    if (string_equal(row->timer, "cpu"))
        count_problem(tally, "a CPU timer stood in for the device's timestamps", row);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (row_is_flagged(row, flags[i].flag))
            count_problem(tally, flags[i].phrase, row);
    Strings layers = {0};
    string_split(arena, row->layers, ' ', &layers);
    for (size_t i = 0; i < layers.count; i++)
        if (is_injected(layers.items[i]))
            count_problem(tally, string_format(arena, "a Vulkan layer was injected: %s", layers.items[i]),
                          row);
    for (const char *at = strstr(row->note, "injected "); at; at = strstr(at + 1, "injected "))
        count_problem(tally, string_format(arena, "a fault was %.*s", (int)strcspn(at, ";"), at), row);
}

Strings rows_find_problems(Arena *arena, Rows rows) {
    Tally tally = {{.arena = arena}};
    size_t timed = 0;
    for (const Row *row = rows.items; row < rows.items + rows.count; row++) {
        if (row_is_frame(row) && !isnan(row->time_ms)) {
            timed++;
            count_row(&tally, row);
        }
    }
    Strings problems = rows_find_gaps(arena, rows);
    for (const Problem *one = tally.items; one < tally.items + tally.count; one++)
        ARENA_PUSH(arena, problems.items, problems.count,
                   one->cases == timed ? one->phrase
                                       : string_format(arena, "%s (%zu of %zu cases, such as %s)",
                                                       one->phrase, one->cases, timed, one->first_case));
    return problems;
}
