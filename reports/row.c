#include "reports/row.h"

#include "reports/columns.h"
#include "reports/index.h"

#include <math.h>
#include <string.h>

Row row_blank(void) {
    Row row = {.gpu = ""};
    for (const Column *column = result_columns; column < result_columns + result_column_count; column++) {
        if (column->kind == COLUMN_TEXT)
            column_set_text(column, &row, "");
        else if (column_is_number(column))
            column_set_number(column, &row, NAN);
    }
    return row;
}

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {"pass",  "fail",  "skip",    "xfail",
                                                    "xpass", "crash", "timeout", "unchecked"};
    return names[status];
}

bool status_fails_run(Status status) {
    return status == STATUS_FAIL || status == STATUS_XPASS || status == STATUS_CRASH ||
           status == STATUS_TIMEOUT;
}

bool status_is_valid(Status status) {
    return status == STATUS_PASS || status == STATUS_XPASS || status == STATUS_UNCHECKED;
}

bool row_is_frame(const Row *row) {
    return string_equal(row->pass, "frame");
}

bool row_is_software(const Row *row) {
    return string_equal(row->device_type, "software");
}

bool row_dropped_decals(const Row *row) {
    return row->decals_drawn < row->decals_in_view;
}

bool row_is_flagged(const Row *row, const char *flag) {
    return string_contains_nocase(row->timing_flags, flag);
}

bool rows_share_workload(const Row *a, const Row *b) {
    return string_equal(a->workload, b->workload) ||
           (a->scene_hash[0] && string_equal(a->scene_hash, b->scene_hash));
}

bool rows_share_tile_model(const Row *a, const Row *b) {
    // Rows without the column are of the first model; fmax passes over NAN.
    return fmax(a->tile_model, 1) == fmax(b->tile_model, 1);
}

Cases cases_from_rows(Arena *arena, Rows rows) {
    Cases all = {0};
    Index index = {.arena = arena};
    size_t *latest = ARENA_NEW(arena, size_t, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        const size_t known = index.count;
        const size_t key = index_add(
            &index, KEY(row->label, row->started, row->device_id, row->gpu, row->driver, row->case_name));
        // A row that the case already has begins a second copy of it.
        const Case *open = key < known ? &all.items[latest[key]] : NULL;
        if (!open || (row_is_frame(row) ? open->frame : case_pass(open, row->pass))) {
            latest[key] = all.count;
            ARENA_PUSH(arena, all.items, all.count, (Case){0});
        }
        Case *item = &all.items[latest[key]];
        if (row_is_frame(row))
            item->frame = row;
        else
            ARENA_PUSH(arena, item->passes, item->pass_count, row);
    }
    Cases cases = {all.items, 0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].frame)
            cases.items[cases.count++] = all.items[i];
    return cases;
}

const Row *case_pass(const Case *item, const char *pass) {
    for (size_t i = 0; i < item->pass_count; i++)
        if (string_equal(item->passes[i]->pass, pass))
            return item->passes[i];
    return NULL;
}

double case_prepass_vertices(const Case *item) {
    const Row *prepass = case_pass(item, "depth-prepass");
    return prepass ? prepass->vertices : NAN;
}

double row_tile_bytes(const Row *row) {
    // fmax passes over NAN: these two parts are optional.
    return row->load_bytes + row->store_bytes + row->sampled_bytes + fmax(row->geometry_bytes, 0) +
           fmax(row->texture_bytes, 0);
}

const char *row_variant(const Row *row) {
    const char *slash = strrchr(row->case_name, '/');
    return slash ? slash + 1 : row->case_name;
}

const char *row_setting(Arena *arena, const Row *row) {
    const char *first = strchr(row->case_name, '/');
    const char *last = strrchr(row->case_name, '/');
    return first == last ? row->scene : string_format(arena, "%.*s", (int)(last - first - 1), first + 1);
}
