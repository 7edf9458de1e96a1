// frames.csv: the times of each frame of a timeline.
#pragma once

#include "base/text.h"

typedef struct FrameRow {
    const char *device_id, *case_name;
    uint32_t frame; // from 0
    double time_ms, cpu_ms;
    double decals_in_view;
} FrameRow;

// A case's frames stand together, in order.
typedef struct FrameRows {
    FrameRow *items;
    size_t count;
} FrameRows;

// Whole or not at all.
bool frame_rows_write(const char *path, FrameRows rows, Error *error);
// Appends the file's rows. A run that played no timeline has no such file, which is no error.
bool frame_rows_read(Arena *arena, const char *path, FrameRows *rows, Error *error);
