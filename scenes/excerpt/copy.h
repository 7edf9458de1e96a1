// Copies a scene with every file that it reads, so that it loads as it did from one folder.
#pragma once

#include "base/json.h"
#include "scenes/request.h"

// Writes FOLDER/scene.json, and the other files under FOLDER/source/ as they lay beside each other. The
// request's coverage and triangles have no place in a file. Release `scene` afterwards, even on failure.
bool scene_copy(Arena *arena, const SceneRequest *request, const char *folder, Json *scene, Error *error);
// Writes FOLDER/scene.json again, after an edit.
bool scene_copy_write(const json_t *scene, const char *folder, Error *error);
