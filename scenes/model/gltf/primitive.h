// Turns a glTF primitive into a Mesh.
#pragma once

#include "scenes/model/gltf/material.h"
#include "scenes/model/gltf/nodes.h"

// Adds the triangles to an empty mesh. With a pose, they are skinned into the model's space.
bool primitive_read(Gltf *gltf, const Json *primitive, const GltfMaterial *material, const Pose *pose,
                    Mesh *mesh);
