// Makes a Scene from a built-in name, a scene file or a bare model.
#pragma once

#include "scenes/builtin.h"
#include "scenes/limits.h"
#include "scenes/request.h"
#include "scenes/scene.h"

// What names a case, known without building geometry, scattering or baking.
typedef struct SceneSummary {
    const char *name;
    size_t decal_count;
    uint32_t width, height;
    uint32_t first_scattered, scatter_count; // the places of the decals that `scatter.count` gives
} SceneSummary;

bool scene_summarize(Arena *arena, const SceneRequest *request, SceneSummary *summary, Error *error);
// Whatever is left out of a model is named in a warning.
bool scene_load(Arena *arena, const SceneRequest *request, Scene *scene, Error *error);
// Stops short of baking. The source's decals are aimed, and followed by the scattered ones; its camera is the
// scene's even if it gives none.
struct SceneSource;
bool scene_load_source(Arena *arena, const SceneRequest *request, struct SceneSource *source, Error *error);

// One line about a built-in scene.
const char *scene_builtin_description(Arena *arena, const char *name);
