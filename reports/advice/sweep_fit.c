#include "reports/advice/sweep_fit.h"

#include "reports/index.h"

#include <stdlib.h>
#include <string.h>

static int by_decals(const void *first, const void *second) {
    const double a = (*(const Row *const *)first)->decals;
    const double b = (*(const Row *const *)second)->decals;
    return (a > b) - (a < b);
}

Fit fit_from_sweep(const Row **sweep, size_t count, double budget_ms) {
    size_t timed = 0;
    for (size_t i = 0; i < count; i++)
        if (status_is_valid(sweep[i]->status) && !isnan(sweep[i]->decal_ms + sweep[i]->decals))
            sweep[timed++] = sweep[i];
    qsort((void *)sweep, timed, sizeof(const Row *), by_decals);
    if (timed < 2 || sweep[0]->decals == sweep[timed - 1]->decals)
        return (Fit){FIT_UNKNOWN};
    size_t over = 0;
    while (over < timed && sweep[over]->decal_ms <= budget_ms && !row_dropped_decals(sweep[over]))
        over++;
    if (over == 0)
        return sweep[0]->decals > 0 ? (Fit){FIT_FEWER_THAN, sweep[0]->decals} : (Fit){FIT_MEASURED, 0};
    const Row *low = sweep[over - 1];
    if (over == timed)
        return (Fit){FIT_AT_LEAST, low->decals};
    const Row *high = sweep[over];
    if (row_dropped_decals(high))
        return (Fit){FIT_DROPS, low->decals};
    const double share = (budget_ms - low->decal_ms) / (high->decal_ms - low->decal_ms);
    return (Fit){FIT_INTERPOLATED, floor(low->decals + share * (high->decals - low->decals))};
}

typedef struct SweepRows {
    const Row **items;
    size_t count;
    Fit fit;
} SweepRows;

// Its key is the case's name without the decal count.
static size_t sweep_number(Index *index, const Row *row) {
    const char *setting = row_setting(index->arena, row);
    const char *last = strrchr(setting, '/');
    const char *scene_and_size =
        last ? string_format(index->arena, "%.*s", (int)(last - setting), setting) : setting;
    return index_add(index,
                     KEY(row->label, row->gpu, row->driver, row->backend, scene_and_size, row_variant(row)));
}

bool advice_fit_from_sweeps(Arena *arena, AdviceList list, double budget_ms, Error *error) {
    Index index = {.arena = arena};
    size_t candidates = 0;
    for (size_t i = 0; i < list.count; i++)
        candidates += list.items[i].count;
    SweepRows *sweeps = ARENA_NEW(arena, SweepRows, candidates);
    for (const Advice *advice = list.items; advice < list.items + list.count; advice++) {
        for (const Candidate *one = advice->candidates; one < advice->candidates + advice->count; one++) {
            SweepRows *sweep = &sweeps[sweep_number(&index, one->row)];
            ARENA_PUSH(arena, sweep->items, sweep->count, one->row);
        }
    }
    bool any = false;
    for (SweepRows *sweep = sweeps; sweep < sweeps + index.count; sweep++) {
        sweep->fit = fit_from_sweep(sweep->items, sweep->count, budget_ms);
        any |= sweep->fit.kind != FIT_UNKNOWN;
    }
    for (const Advice *advice = list.items; advice < list.items + list.count; advice++)
        for (Candidate *one = advice->candidates; one < advice->candidates + advice->count; one++)
            one->fit = sweeps[sweep_number(&index, one->row)].fit;
    return any || FAIL(error, "--budget needs decal_ms at two or more decal counts, as from 'run --decals "
                              "100,1000,10000'; or name no run, and advise measures");
}
