// Triangles with one material, and the simple solids that shapes and generated models are made of.
#pragma once

#include "scenes/geometry/space.h"
#include "scenes/scene.h"

// Starts as `Mesh mesh = {.arena = arena}`.
typedef struct Mesh {
    Arena *arena;
    vec3s *positions;
    Vertex *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t triangle_count;
    Material material;
    bool lacks_material;    // a model file gave it none
    float lightmap_scale;   // how finely it is baked, against other meshes; 0 if it has no lightmap uv
    uint8_t layers;         // if not 0, a generated model's own, which replace the object's
    Influences *influences; // one for each vertex; null unless an animation bends it
} Mesh;

#define DEFAULT_MATERIAL                           \
    ((Material){.color = {{1, 1, 1}},              \
                .params = DEFAULT_MATERIAL_PARAMS, \
                .texture = NO_TEXTURE,             \
                .normal_map = NO_TEXTURE,          \
                .material_map = NO_TEXTURE,        \
                .emissive_map = NO_TEXTURE})

// White, with `uv` for texture and lightmap alike. `right` is the way in which u grows.
Vertex vertex_make(vec3s normal, vec3s right, float u, float v);

uint32_t mesh_add_vertex(Mesh *mesh, vec3s position, Vertex vertex);
void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c);
// Makes columns x rows cells of the last vertices added, which run left to right, then top to bottom.
void mesh_join_grid(Mesh *mesh, uint32_t columns, uint32_t rows);
// Copies the triangles of `part`. They still face outward if the transform mirrors.
void mesh_append(Mesh *mesh, const Mesh *part, const Transform *mesh_from_part);

// From its top left corner, as seen from the front.
void mesh_add_quad(Mesh *mesh, vec3s corner, vec3s right, vec3s down);
void mesh_add_box(Mesh *mesh, const Bounds *box);

// These fill the unit cube, about the Y axis.
void mesh_add_sphere(Mesh *mesh, uint32_t segments);
void mesh_add_cylinder(Mesh *mesh, uint32_t segments);

typedef struct ProfilePoint {
    float radius, height;
} ProfilePoint;

// Turns a profile, listed from the top down, about the Y axis. Each stretch is shaded flat along its length.
void mesh_add_lathe(Mesh *mesh, const ProfilePoint *profile, size_t count, uint32_t segments);

// The mesh's arrays become the scene's.
void mesh_give_to_scene(const Mesh *mesh, Scene *scene);

// How a triangle's position changes with u, and with v. Both are zero if its uvs have no area.
void triangle_uv_gradients(const vec3s corners[3], const float *const uvs[3], vec3s gradients[2]);
