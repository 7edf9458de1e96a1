// Reads and checks a scene file.
#pragma once

#include "scenes/file/source.h"
#include "scenes/request.h"

// Applies the request's decal count and `bake`.
bool scene_source_read(Arena *arena, const SceneRequest *request, SceneSource *source, Error *error);
