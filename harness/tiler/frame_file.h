// Frames as JSON, in the format of docs/bandwidth.md.
#pragma once

#include "harness/tiler/bandwidth.h"

#include <jansson.h>

enum { FRAME_FILE_VERSION = 1, FRAME_DEFAULT_FPS = 60, FRAME_MAX_FPS = 10000 };

typedef struct FrameFile {
    Frame frame;
    PassWork work[MAX_PASSES]; // zero where the file gives none
} FrameFile;

// These check names and ranges; plan_make checks that the passes make sense together.
bool frame_file_read(Arena *arena, const char *path, FrameFile *file, Error *error);
// `name` is for messages.
bool frame_file_parse(Arena *arena, const char *name, const char *bytes, size_t length, FrameFile *file,
                      Error *error);

// A frame file that reads back to the same cost. The caller releases it with json_decref.
json_t *frame_to_json(const Frame *frame);
