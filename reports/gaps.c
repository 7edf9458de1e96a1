#include "reports/gaps.h"

#include "reports/index.h"

#include <math.h>

enum { MAX_NAMED_SHARDS = 16 };

static const char *number(Arena *arena, double value) {
    return string_format(arena, "%.12g", value);
}

static const char *labelled(Arena *arena, const Row *row) {
    return row->label[0] ? string_format(arena, " labelled '%s'", row->label) : "";
}

// One process's part of the results: a whole run, or a shard.
typedef struct Part {
    const Row *row;
    size_t cases;
} Part;

typedef struct Parts {
    Part *items;
    size_t count;
} Parts;

static Parts find_parts(Arena *arena, Rows rows) {
    Parts parts = {ARENA_NEW(arena, Part, rows.count), 0};
    Index index = {.arena = arena};
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        if (!row_is_frame(row) || (isnan(row->planned_cases) && isnan(row->shard_count)))
            continue;
        const size_t at =
            index_add(&index, KEY(row->label, row->started, number(arena, row->shard),
                                  number(arena, row->shard_count), number(arena, row->planned_cases)));
        if (at == parts.count)
            parts.items[parts.count++].row = row;
        parts.items[at].cases++;
    }
    return parts;
}

static const char *describe_unfinished(Arena *arena, Part part) {
    const Row *row = part.row;
    const char *shard =
        isnan(row->shard) ? "" : string_format(arena, "shard %.12g/%.12g of ", row->shard, row->shard_count);
    return string_format(arena, "%sthe run%s that started at %s is unfinished, with %zu of its %.12g cases",
                         shard, labelled(arena, row), row->started, part.cases, row->planned_cases);
}

#define SHARD_KEY(arena, row, shard) \
    KEY((row)->label, number((arena), (row)->shard_count), number((arena), (shard)))

// The shards of a run share its label. Null if all are present.
static const char *describe_absent_shards(Arena *arena, const Index *present, const Row *row) {
    Text list = {.arena = arena};
    size_t absent = 0;
    for (size_t shard = 1; (double)shard <= row->shard_count && absent <= MAX_NAMED_SHARDS; shard++)
        if (index_find(present, SHARD_KEY(arena, row, (double)shard)) == INDEX_ABSENT)
            text_add_item(&list, ", ", "%s",
                          ++absent > MAX_NAMED_SHARDS ? "..." : number(arena, (double)shard));
    return absent == 0 ? NULL
                       : string_format(arena, "the run%s lacks shard%s %s of %.12g", labelled(arena, row),
                                       absent > 1 ? "s" : "", list.bytes, row->shard_count);
}

Strings rows_find_gaps(Arena *arena, Rows rows) {
    const Parts parts = find_parts(arena, rows);
    Strings gaps = {0};
    Index present = {.arena = arena};
    for (size_t i = 0; i < parts.count; i++) {
        const Row *row = parts.items[i].row;
        index_add(&present, SHARD_KEY(arena, row, row->shard));
        if ((double)parts.items[i].cases < row->planned_cases)
            ARENA_PUSH(arena, gaps.items, gaps.count, describe_unfinished(arena, parts.items[i]));
    }
    Index runs = {.arena = arena};
    for (size_t i = 0; i < parts.count; i++) {
        const Row *row = parts.items[i].row;
        const size_t known = runs.count;
        if (index_add(&runs, KEY(row->label, number(arena, row->shard_count))) < known)
            continue;
        const char *absent = describe_absent_shards(arena, &present, row);
        if (absent)
            ARENA_PUSH(arena, gaps.items, gaps.count, absent);
    }
    return gaps;
}
