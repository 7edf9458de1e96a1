// Makes a Mesh of a file's triangles. Welding, normals and tangents are done here, so that they are the same
// for every format and every version of assimp.
#pragma once

#include "scenes/geometry/mesh.h"

// What a file lacks is zero.
typedef struct SourceVertex {
    vec3s position, normal, tangent;
    bool mirrored; // the bitangent is against cross(normal, tangent)
    float uv[2], lightmap_uv[2];
    float color[4];
    Influences influences;
} SourceVertex;

typedef SourceVertex VertexReader(const void *context, uint32_t index);

typedef struct TriangleSource {
    const uint32_t *indices; // three a triangle, each below vertex_count
    size_t triangle_count;
    size_t vertex_count;
    bool has_tangents;
    VertexReader *read;
    const void *context;
    bool has_influences;
} TriangleSource;

// Fills an empty mesh. A vertex with no normal takes its triangle's.
bool mesh_weld(const TriangleSource *source, Mesh *mesh, Error *error);
