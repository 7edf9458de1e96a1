// Linear blend skinning, as glTF has it.
#pragma once

#include "scenes/motion/types.h"

// `joints` are the object's own, as world_from_mesh.
Transform skin_blend(const Transform *joints, const Influences *influences);
// `vertex` gives all but the normal and the tangent.
Vertex skin_vertex(const Transform *joints, const SkinVertex *bound, Vertex vertex);
vec3s skin_position(const Transform *joints, const SkinVertex *bound);
