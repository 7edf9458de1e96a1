// Gives a scene's objects their paths and animations, while it is loaded.
#pragma once

#include "scenes/file/source.h"
#include "scenes/model/model.h"

// Where one object of the scene file has its nodes among the scene's.
typedef struct PlacedRig {
    uint32_t root;                // its own transform or path; the model's nodes follow it
    uint32_t joint;               // of its path, plus one; 0 if it has none
    const Transform *model_nodes; // world_from_node at time 0
} PlacedRig;

// Appends the model's keyframes, which all its objects share, and returns where they start.
uint32_t rig_add_keys(Arena *arena, Motion *motion, const Rig *rig);
// The object has a path, or its model has an animation.
PlacedRig rig_place(const Assets *assets, const ObjectSource *source, const Rig *rig, uint32_t first_key);

// Appends a skinned mesh's joints, and returns them as world_from_mesh at time 0. A mesh with no influences
// follows the instance's one joint.
const Transform *skin_add_joints(const Assets *assets, const PlacedRig *placed, const Instance *instance,
                                 Object *object);
// Appends the mesh's bind pose to the scene's, and puts the last vertices of `geometry`, which are its copy,
// where they are at time 0.
void skin_add_vertices(const Assets *assets, const Mesh *mesh, const Object *object, const Transform *joints,
                       Mesh *geometry);
