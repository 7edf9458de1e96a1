// One instanced draw must reach every decal texture, without bindless, or decals could not keep their order.
// So all colour textures share one array, and all normal and material maps another.
#pragma once

#include "harness/render/assets/assets.h"

// Whether they are packed as decal_atlas.h has it. If not, each has a layer, which is quicker to sample.
bool decal_textures_need_atlas(const Scene *scene);

// Fills in the handle of each of the scene's decal textures.
DecalArrays decal_textures_make(Arena *arena, const Scene *scene, MapHandle *handles);
