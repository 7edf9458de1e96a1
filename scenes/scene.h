// A loaded scene, as every renderer sees it: right-handed, +Y up, in metres, and with linear colours.
#pragma once

#include "scenes/geometry/types.h"
#include "scenes/motion/types.h"
#include "scenes/texture.h"

enum { NO_TEXTURE = -1, MAX_POINT_LIGHTS = 64 };

typedef struct Camera {
    vec3s position;
    vec3s right, up, forward; // orthonormal
    float fov_y;              // degrees
    float ortho_height;       // 0 for perspective
    float near, far;          // 0 < near < far
} Camera;

typedef struct MaterialParams {
    float metallic, specular, roughness;
} MaterialParams;

#define DEFAULT_MATERIAL_PARAMS ((MaterialParams){0, 0.5F, 0.8F})

typedef enum Blending {
    BLENDING_NONE,
    BLENDING_EVEN,     // by its opacity
    BLENDING_BY_ALPHA, // by its opacity x texture alpha x vertex alpha
} Blending;

typedef struct Material {
    vec3s color;
    MaterialParams params;
    float alpha_cutoff; // texture alpha x vertex alpha below this is a hole; 0 for none
    bool two_sided;     // from behind, the shading normal is reversed
    // Indices into Scene.textures, or NO_TEXTURE. The material map's green scales roughness, its blue
    // metallic.
    int32_t texture, normal_map, material_map;
    vec3s emissive; // times the emissive map's colour
    int32_t emissive_map;
    bool emits_by_second_uv; // that map is read at Vertex.lightmap_uv, and the object is not lightmapped
    Blending blending;
    float opacity; // if it is blended
} Material;

static inline bool material_emits(const Material *material) {
    return material->emissive.x > 0 || material->emissive.y > 0 || material->emissive.z > 0;
}

// Triangles that one or more objects draw: a run of Scene.indices, which name vertices within a run.
typedef struct SceneMesh {
    uint32_t first_index, triangle_count;
    uint32_t first_vertex, vertex_count;
} SceneMesh;

// A mesh, a material and a transform. The scene's triangles are numbered object by object, so a mesh that
// several objects share is counted once for each.
typedef struct Object {
    uint32_t first_triangle;
    uint32_t triangle_count; // its mesh's; at least 1
    uint32_t material;
    uint8_t layers;
    bool lightmapped;
    // If not, the transform is the identity and the mesh is the object's alone, as engines batch static
    // geometry.
    bool has_transform;
    Bounds bounds; // in world space
    uint32_t mesh;
    Transform world_from_mesh; // it neither mirrors nor flattens: a mirrored object has a mirrored mesh
    // A run of Motion.joints. An object that moves has a mesh of its own, in world space at time 0. Unless it
    // is skinned it has one joint, which is its transform at an instant.
    uint32_t first_joint, joint_count;
    bool skinned;
    uint32_t as_parent; // its place in Motion.parents plus one, or 0
} Object;

static inline bool object_moves(const Object *object) {
    return object->joint_count > 0;
}

typedef enum DecalBlend { DECAL_TRANSLUCENT, DECAL_STAIN, DECAL_NORMAL, DECAL_EMISSIVE } DecalBlend;

typedef struct Decal {
    vec3s position; // when it spawns
    vec3s velocity;
    vec3s axes[3]; // the box's X, Y and Z in world space: orthonormal, and left-handed if it is mirrored
    vec3s size;    // positive, along those axes
    vec3s color;
    vec3s emissive;
    float opacity;
    DecalBlend blend;
    bool has_material;
    MaterialParams material; // DEFAULT_MATERIAL_PARAMS's values where the file has null
    float angle_fade[2];     // start <= end, in degrees
    float depth_fade;
    uint8_t layers;
    // Indices into Scene.textures, or NO_TEXTURE. Each is cropped to the decal's region, and has its filter.
    int32_t texture, normal_map, material_map;
    float fade_distance[2]; // start <= end, from the eye to its centre; both 0 if it does not fade
    uint32_t place;         // for messages: its position among `decals`, then the table, then `scatter`
    uint32_t parent;        // it touches only objects whose `as_parent` is this; 0 for any
    uint32_t first_reach, reach_count; // a run of Motion.reaches, if it sticks
    Life life;
} Decal;

// A decal on a surface that deforms, at some instant.
typedef struct StuckDecal {
    Decal at_start; // it applies to where each point of the surface was at time 0
    Bounds reach;   // holds every point that it now touches
} StuckDecal;

#define DEFAULT_DECAL                             \
    ((Decal){.color = {{1, 1, 1}},                \
             .opacity = 1,                        \
             .material = DEFAULT_MATERIAL_PARAMS, \
             .angle_fade = {60, 80},              \
             .layers = UINT8_MAX,                 \
             .texture = NO_TEXTURE,               \
             .normal_map = NO_TEXTURE,            \
             .material_map = NO_TEXTURE})

typedef struct PointLight {
    vec3s position;
    vec3s color;
    float range;
} PointLight;

// Filtered bilinearly, with no mips. At most 4096 texels a side; empty if no object is lightmapped.
typedef struct LightmapAtlas {
    uint32_t width, height;
    vec3s *texels;
} LightmapAtlas;

// First-order spherical harmonics, already convolved: channel c of the light on a unit normal n is
// max(0, dot(channels[c], (n, 1))).
typedef struct Probe {
    float channels[3][4];
} Probe;

// Probes at the corners of a regular grid over `bounds`, x fastest; interpolated trilinearly, and clamped
// outside. Each count is 2 to 64, and the bounds have volume.
typedef struct ProbeGrid {
    uint32_t counts[3];
    Bounds bounds;
    Probe *probes; // null unless the scene is baked
} ProbeGrid;

typedef struct Scene {
    const char *name;
    uint64_t source_hash;   // of every source byte, the generator's version and the request
    uint64_t content_hash;  // of all that is drawn; see content_hash.h
    uint32_t width, height; // the image size that the scene asks for, or 0
    Camera camera;
    vec3s sun_direction; // unit, the way the light travels
    vec3s sun_color;
    vec3s ambient;
    vec3s background;
    PointLight *lights;
    size_t light_count;

    vec3s *positions; // in their mesh's space, as the normals and tangents are
    Vertex *vertices;
    size_t vertex_count;
    uint32_t *indices; // three a triangle, counter-clockwise from the front
    size_t index_count;
    SceneMesh *meshes;
    size_t mesh_count;
    size_t triangle_count; // of all objects together
    Object *objects;       // by rising first_triangle, covering every triangle
    size_t object_count;
    Material *materials;
    size_t material_count;
    Texture *textures;
    size_t texture_count;

    Decal *decals; // in the order in which they apply
    size_t decal_count;

    LightmapAtlas lightmap;
    ProbeGrid probe_grid;

    Timeline timeline;
    Motion motion;

    // These are null except in an instant; see motion/instant.h.
    const struct Scene *start;         // the scene that it is an instant of
    const Transform *joint_transforms; // world_from_mesh, for each of Motion.joints
    uint32_t *decal_indices;           // of its decals among those of `start`; null if it has them all
    StuckDecal *stuck;                 // for each decal that sticks, at that decal's index
} Scene;

// A decal's index at every instant.
static inline uint32_t decal_lasting_index(const Scene *scene, size_t decal) {
    return scene->decal_indices ? scene->decal_indices[decal] : (uint32_t)decal;
}

// Its parent deforms. The Decal of an instant is then only the box that follows the parent's path.
static inline bool decal_sticks(const Scene *scene, const Decal *decal) {
    return decal->parent && scene->motion.parents[decal->parent - 1].deforms;
}

// Decals stick to it.
static inline bool object_deforms(const Scene *scene, const Object *object) {
    return object->as_parent && scene->motion.parents[object->as_parent - 1].deforms;
}

static inline bool object_is_blended(const Scene *scene, const Object *object) {
    return scene->materials[object->material].blending != BLENDING_NONE;
}

static inline bool decal_may_touch(const Decal *decal, const Object *object) {
    return (decal->layers & object->layers) && (!decal->parent || decal->parent == object->as_parent);
}

static inline vec3s decal_position_at(const Decal *decal, double seconds) {
    vec3s position;
    for (int i = 0; i < 3; i++)
        position.raw[i] =
            (float)(decal->position.raw[i] + decal->velocity.raw[i] * (seconds - decal->life.spawn));
    return position;
}

// The axis-aligned bounds of its box.
Bounds decal_bounds_at(const Decal *decal, double seconds);

uint32_t scene_object_of_triangle(const Scene *scene, uint32_t triangle);
// These read one of the object's triangles, by its number in the scene. Corners and vertices are in world
// space, and at an instant they are moved and bent.
const uint32_t *object_triangle_indices(const Scene *scene, const Object *object, uint32_t triangle);
void object_triangle_corners(const Scene *scene, const Object *object, uint32_t triangle, vec3s corners[3]);
void object_triangle_vertices(const Scene *scene, const Object *object, uint32_t triangle,
                              Vertex vertices[3]);
// The same, by those indices.
vec3s object_position(const Scene *scene, const Object *object, uint32_t index);
void object_vertices(const Scene *scene, const Object *object, const uint32_t *indices, size_t count,
                     Vertex *vertices);
void scene_triangle_corners(const Scene *scene, uint32_t triangle, vec3s corners[3]);
// A triangle's normal times its area.
vec3s scene_triangle_area(const Scene *scene, uint32_t triangle);
// Of every object; its minimum is above its maximum if there is none.
Bounds scene_bounds(const Scene *scene);
bool scene_triangle_is_two_sided(const Scene *scene, uint32_t triangle);
bool scene_has_transforms(const Scene *scene);
bool scene_has_stuck_decals(const Scene *scene);
bool scene_has_blending(const Scene *scene);
