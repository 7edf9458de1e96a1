// The scene files that are compiled in.
#pragma once

#include "base/embedded.h"
#include "base/text.h"

typedef enum SceneSet { SCENES_BENCHMARK, SCENES_CONFORMANCE } SceneSet;

Strings scene_builtin_names(Arena *arena, SceneSet set);
// Null if no built-in scene has that name.
const EmbeddedFile *scene_builtin_find(Arena *arena, const char *name);
// The file behind a path such as "builtin:test/samplers.gltf", or null.
const EmbeddedFile *scene_builtin_model(Arena *arena, const char *path);
// Fails with the nearest name, or the choices.
bool scene_builtin_refuse(Arena *arena, const char *name, Error *error);
