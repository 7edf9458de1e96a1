// Decal textures of any sizes, packed into two arrays without mips. techniques/shaders/decal_atlas.glsl reads
// them.
//
// Each mip level is a rectangle of its own. One that is larger than a layer is cut into tiles that overlap by
// a texel, so that a bilinear fetch never needs two. The first texels of the linear array are a directory,
// which says where each tile lies.
#pragma once

#include "harness/render/assets/assets.h"

// Gives the arrays their sizes and texels, and fills in the handle of each of the scene's decal textures.
void decal_atlas_make(Arena *arena, const Scene *scene, DecalArrays *arrays, MapHandle *handles);
