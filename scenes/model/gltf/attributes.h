// The vertices and triangles of one glTF primitive, whether Draco compressed them or not.
#pragma once

#include "scenes/model/gltf/accessor.h"

enum { MAX_JOINT_SETS = 4 };

// Which sets of texture coordinates a primitive is read with.
typedef enum UvUse { UV_MAPS, UV_SECOND, UV_USE_COUNT } UvUse;

// Each accessor that is present has at least as many elements as `positions`.
typedef struct Attributes {
    Accessor positions, normals, tangents, colors;
    Accessor uvs[UV_USE_COUNT];
    Accessor joints[MAX_JOINT_SETS], weights[MAX_JOINT_SETS];
    uint32_t *indices; // a list of triangles, each index below positions.count
    size_t triangle_count;
} Attributes;

// Points and lines give no triangles. What is decoded for it goes in `arena`.
bool attributes_read(Gltf *gltf, Arena *arena, const Json *primitive, const size_t uv_sets[UV_USE_COUNT],
                     Attributes *attributes);
