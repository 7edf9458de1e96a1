// Places decals in a scene that moves, and ties them to their parents, while it is loaded.
#pragma once

#include "scenes/camera.h"

// `view` is at time 0, and `path` is its camera's. It is returned as it is if nothing has moved.
const SceneView *view_at(Arena *arena, const SceneView *view, const Channel *path, double seconds);

// Takes a decal that stands on `point` at some instant back to where that part of its parent was at time 0.
void decal_take_to_start(const Scene *now, const SurfacePoint *point, Decal *decal);

// Fills in the reaches of the decals that stick. `bvh` is the scene's.
void reaches_build(Arena *arena, Scene *scene, const Bvh *bvh);
