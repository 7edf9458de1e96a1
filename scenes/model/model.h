// What an object places in the scene: a shape, a generated model or a model file.
#pragma once

#include "scenes/assets.h"
#include "scenes/geometry/mesh.h"

// A node's use of a mesh.
typedef struct Instance {
    uint32_t mesh;
    Transform model_from_mesh; // it does not flatten space
    // If an animation moves it, these place it instead. Their nodes are the rig's, and they need no bounds. A
    // mesh with no influences has one.
    const Joint *joints;
    size_t joint_count;
} Instance;

// A model's nodes, under one of its animations.
typedef struct Rig {
    MotionNode *nodes;
    size_t node_count;
    Keyframe *keys;
    size_t key_count;
} Rig;

// In the scratch arena. The materials name the scene's textures.
typedef struct Model {
    const char *path;
    // Below 1, a shape or generated model has about this share of its triangles, as far as it can.
    float detail;
    AnimationChoice animation;
    Rig rig; // empty unless an animation is chosen
    Mesh *meshes;
    size_t mesh_count;
    Instance *instances; // if null, each mesh is there once, as it is
    size_t instance_count;
    bool has_camera;
    Camera camera;
    PointLight *lights;
    size_t light_count;
} Model;
