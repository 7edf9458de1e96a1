// Finds the files of techniques: the built-in ones, which are compiled in, and users' own.
#pragma once

#include "base/text.h"

// Starts the path of a file that is compiled in; the rest is its path under techniques/.
#define BUILTIN_TECHNIQUES "builtin:"
// The GLSL that all techniques share.
#define SHADER_LIBRARY BUILTIN_TECHNIQUES "shaders/"

bool technique_file_is_builtin(const char *path);
// Reads JSON or GLSL.
bool technique_file_read(Arena *arena, const char *path, Text *contents, Error *error);
// The paths of the built-in techniques' JSON files. Each is named after its technique.
Strings technique_builtin_paths(Arena *arena);
bool technique_builtin_path(Arena *arena, const char *name, const char **path, Error *error);
// Writes a built-in technique as FOLDER/technique.json with its own shaders, under the folder's name.
// Appends the paths that it wrote.
bool technique_copy(Arena *arena, const char *name, const char *folder, bool overwrite, Strings *written,
                    Error *error);
