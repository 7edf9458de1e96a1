// Writes scene files for people to edit.
#pragma once

#include "scenes/load.h"

// Writes the requested scene as seen by `camera`, with its paths made relative to the new file. The decals
// stay where they were. The request's decal count and `bake` are kept; a file has no place for its coverage
// or triangles. Like file_write, it replaces a file of that name.
bool scene_save_view(const SceneRequest *request, const Camera *camera, const char *path, Error *error);

// Writes a copy of a built-in scene; or a scene around a model, with the view that a bare model gets; or, if
// `source` is null, a small scene of shapes.
bool scene_save_starter(const char *source, const char *path, Error *error);
