// Adds triangles to a scene without changing its surfaces.
#pragma once

#include "scenes/scene.h"

// Splits the longest edges until there are about `triangles`. Neighbours split a shared edge alike, so no
// cracks open. No object may have a transform.
void scene_subdivide(Arena *arena, Scene *scene, size_t triangles);
