// Decals that the viewer's user adds to a loaded scene.
#pragma once

#include "scenes/camera.h"

// All that sets such a decal's look apart from the defaults.
#define PLACED_DECAL_TEXTURE "builtin:target"

// Adds a decal over all others, where the view of `scene` meets a surface at (x, y). The scene's decals and
// textures may move, and must be in `arena`.
bool scene_place_decal(Arena *arena, Scene *scene, const SceneView *view, float x, float y, Error *error);
