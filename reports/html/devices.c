#include "reports/html/devices.h"

#include "reports/problems.h"

#include <string.h>

static bool share_device(const Target *a, const Target *b) {
    return string_equal(a->row->gpu, b->row->gpu) && string_equal(a->row->label, b->row->label);
}

static TargetPair pair_of(const Report *report, size_t base, size_t next) {
    TargetPair pair = {base, next};
    for (size_t setting = 0; setting < report->setting_count; setting++) {
        const Entries entries = report_panel(report, next, setting)->entries;
        for (size_t i = 0; i < entries.count; i++) {
            const Entry *other = panel_entry(report_panel(report, base, setting), entries.items[i]->variant);
            if (!entry_is_timed(entries.items[i]) || !entry_is_timed(other))
                continue;
            ARENA_PUSH(report->arena, pair.bases.items, pair.bases.count, other);
            ARENA_PUSH(report->arena, pair.nexts.items, pair.nexts.count, entries.items[i]);
        }
    }
    return pair;
}

// The reference, then its device's other backends, then the rest.
static size_t *targets_by_precedence(const Report *report) {
    size_t *order = ARENA_NEW(report->arena, size_t, report->target_count);
    size_t count = 0;
    for (int likeness = 2; likeness >= 0; likeness--)
        for (size_t i = 0; i < report->target_count; i++)
            if ((i == report->reference) +
                    share_device(&report->targets[i], &report->targets[report->reference]) ==
                likeness)
                order[count++] = i;
    return order;
}

// With the first of the targets before it that is like it and shares a case: on its backend, or else its
// device.
static TargetPair pair_with_earlier(const Report *report, const size_t *order, size_t place) {
    const Target *next = &report->targets[order[place]];
    TargetPair pair = {0};
    for (size_t i = 0; i < place && pair.nexts.count == 0; i++)
        if (string_equal(report->targets[order[i]].row->backend, next->row->backend))
            pair = pair_of(report, order[i], order[place]);
    for (size_t i = 0; i < place && pair.nexts.count == 0; i++)
        if (share_device(&report->targets[order[i]], next))
            pair = pair_of(report, order[i], order[place]);
    return pair;
}

TargetPairs find_target_pairs(const Report *report) {
    const size_t *order = targets_by_precedence(report);
    TargetPair *found = ARENA_NEW(report->arena, TargetPair, report->target_count);
    for (size_t place = 1; place < report->target_count; place++)
        found[place] = pair_with_earlier(report, order, place);
    // Devices come before backends.
    TargetPairs pairs = {0};
    for (int of_backends = 0; of_backends < 2; of_backends++)
        for (const TargetPair *pair = found; pair < found + report->target_count; pair++)
            if (pair->nexts.count > 0 &&
                string_equal(report->targets[pair->base].row->backend,
                             report->targets[pair->next].row->backend) != of_backends)
                ARENA_PUSH(report->arena, pairs.items, pairs.count, *pair);
    return pairs;
}

OverallRatio pair_ratio(const TargetPair *pair, size_t first, size_t count) {
    Arena scratch = {0};
    const Comparison comparison = {ARENA_NEW(&scratch, Judgement, count), count};
    for (size_t i = 0; i < count; i++)
        comparison.items[i] =
            (Judgement){&pair->bases.items[first + i]->item, &pair->nexts.items[first + i]->item};
    const OverallRatio ratio = comparison_ratio(&comparison);
    arena_free(&scratch);
    return ratio;
}

// A choice of a run's rows must not look like an unfinished run.
static Rows frame_rows(const Report *report, size_t target, bool (*wanted)(const Entry *)) {
    Rows rows = {0};
    for (size_t i = 0; i < report->current.count; i++) {
        const Entry *entry = report->current.items[i];
        if (entry->target != target || !wanted(entry))
            continue;
        Row row = *entry->row;
        row.shard = row.shard_count = row.planned_cases = NAN;
        ARENA_PUSH(report->arena, rows.items, rows.count, row);
    }
    return rows;
}

Strings target_problems(const Report *report, size_t target) {
    return rows_find_problems(report->arena, frame_rows(report, target, entry_is_timed));
}

// Only the command that repeats a case shows that its scene is the built-in one, with nothing swept.
static bool is_scored(const Entry *entry) {
    const Row *row = entry->row;
    const char *command = entry_detail(entry, "repeat");
    if (!command || row->width != SCORE_WIDTH || row->height != SCORE_HEIGHT || strchr(row->case_name, '@') ||
        strstr(command, " --decals ") || strstr(command, " --bake"))
        return false;
    bool listed = false;
    for (size_t part = 0; part < SCORE_PART_COUNT; part++)
        for (size_t i = 0; i < SCORE_PART_TECHNIQUES; i++)
            listed |= string_equal(row_variant(row), score_parts[part].techniques[i]);
    Arena scratch = {0};
    bool built_in = false;
    for (const char *const *scene = score_scenes; listed && *scene; scene++)
        built_in |= strstr(command, string_format(&scratch, " --scene %s --technique %s ", *scene,
                                                  row_variant(row))) != NULL;
    arena_free(&scratch);
    return built_in;
}

Score target_score(const Report *report, size_t target) {
    return score_of_rows(report->arena, frame_rows(report, target, is_scored));
}
