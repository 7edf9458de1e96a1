// Meshes cut into patches of neighbouring triangles, so that what is out of view is not submitted.
#pragma once

#include "scenes/scene.h"

// A mesh's last patch may have fewer. Smaller ones cull little more, and cost more draws.
enum { PATCH_TRIANGLES = 1024 };

typedef struct Patches {
    uint32_t *indices;     // the scene's, reordered within each mesh
    Bounds *bounds;        // one a patch, in its mesh's space
    size_t *first_of_mesh; // and one more for the end
} Patches;

Patches patches_make(Arena *arena, const Scene *scene);
