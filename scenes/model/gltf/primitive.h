// Turns a glTF primitive into a Mesh.
#pragma once

#include "scenes/model/gltf/material.h"
#include "scenes/model/gltf/nodes.h"

// The joints that one mesh uses.
typedef struct Palette {
    Joint *joints;
    size_t count;
} Palette;

// Fills an empty mesh. `pose` is null unless it is skinned. With a `palette` it stays in its bind pose, and
// has influences; without one it is put in the pose.
bool primitive_read(Gltf *gltf, const Json *primitive, const GltfMaterial *material, const Pose *pose,
                    Palette *palette, Mesh *mesh);
