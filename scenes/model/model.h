// What an object places in the scene: a shape, a generated model or a model file.
#pragma once

#include "scenes/assets.h"
#include "scenes/geometry/mesh.h"

// A node's use of a mesh.
typedef struct Instance {
    uint32_t mesh;
    Transform model_from_mesh; // it does not flatten space
} Instance;

// In the scratch arena. The materials name the scene's textures.
typedef struct Model {
    const char *path;
    // Below 1, a shape or generated model has about this share of its triangles, as far as it can.
    float detail;
    Mesh *meshes;
    size_t mesh_count;
    Instance *instances; // null unless it is from a file: then each mesh is there once, as it is
    size_t instance_count;
    bool has_camera;
    Camera camera;
    PointLight *lights;
    size_t light_count;
} Model;
