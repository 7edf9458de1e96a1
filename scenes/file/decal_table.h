// Reads a CSV file of decals.
#pragma once

#include "scenes/file/source.h"

// These append the rows of `source->decal_table` to its decals.
bool decal_table_read(Arena *arena, SceneSource *source, Error *error);
bool decal_table_parse(Arena *arena, const char *bytes, size_t length, SceneSource *source, Error *error);
