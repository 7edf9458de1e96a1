#include "reports/played_frames.h"

#include "base/file.h"
#include "base/table.h"

enum { DEVICE_ID, CASE, FRAME, TIME_MS, CPU_MS, DECALS_IN_VIEW, COLUMN_COUNT };
static const char *const names[] = {"device_id", "case",           "frame", "time_ms",
                                    "cpu_ms",    "decals_in_view", NULL};

bool frame_rows_write(const char *path, FrameRows rows, Error *error) {
    Arena scratch = {0};
    TableWriter writer = {.text = {.arena = &scratch}};
    table_add_row(&writer, names);
    for (size_t i = 0; i < rows.count; i++) {
        const FrameRow *row = &rows.items[i];
        table_add_text(&writer, row->device_id);
        table_add_text(&writer, row->case_name);
        table_add_number(&writer, row->frame);
        table_add_number(&writer, row->time_ms);
        table_add_number(&writer, row->cpu_ms);
        table_add_number(&writer, row->decals_in_view);
        table_end_row(&writer);
    }
    const bool written = file_write(path, writer.text.bytes, writer.text.length, error);
    arena_free(&scratch);
    return written;
}

bool frame_rows_read(Arena *arena, const char *path, FrameRows *rows, Error *error) {
    Table table;
    if (!file_exists(path))
        return true;
    if (!table_read(arena, path, names, &table, error))
        return false;
    size_t places[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        places[i] = table_column(&table, names[i]);
    for (size_t i = 0; i < table.count; i++) {
        FrameRow row = {table_text(&table, i, places[DEVICE_ID]), table_text(&table, i, places[CASE])};
        if (!string_to_count(table_text(&table, i, places[FRAME]), 0, UINT32_MAX, &row.frame, error))
            return table_locate(&table, i, places[FRAME], error);
        if (!table_number(&table, i, places[TIME_MS], &row.time_ms, error) ||
            !table_number(&table, i, places[CPU_MS], &row.cpu_ms, error) ||
            !table_number(&table, i, places[DECALS_IN_VIEW], &row.decals_in_view, error))
            return false;
        ARENA_PUSH(arena, rows->items, rows->count, row);
    }
    return true;
}
