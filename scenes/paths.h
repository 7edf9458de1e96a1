// The names by which scene files and models refer to other files.
#pragma once

#include "base/text.h"

#define BUILTIN_PREFIX "builtin:"

bool path_is_model(const char *path);
// Resolves a path as a file in `folder` has it, which may be with Windows's separators.
const char *path_written_in(Arena *arena, const char *folder, const char *name);
// What follows the last folder.
const char *path_file_name(const char *path);
