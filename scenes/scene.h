// A loaded scene, as every renderer sees it: right-handed, +Y up, metres, all geometry in world space, and
// colours linear.
#pragma once

#include "scenes/texture.h"

#include <cglm/types-struct.h>

enum { NO_TEXTURE = -1, MAX_POINT_LIGHTS = 64 };

typedef struct Bounds {
    vec3s min;
    vec3s max;
} Bounds;

typedef struct Camera {
    vec3s position;
    vec3s right, up, forward; // orthonormal
    float fov_y;              // degrees
    float ortho_height;       // 0 for perspective
    float near, far;          // 0 < near < far
} Camera;

// What a vertex has besides its position.
typedef struct Vertex {
    float normal[3];  // unit
    float tangent[4]; // a normal map's red axis, unit; its green axis is cross(normal, tangent) * tangent[3]
    float uv[2];      // (0, 0) is an image's top left corner
    float lightmap_uv[2]; // in the atlas
    uint8_t color[4];     // linear; multiplies the base colour and alpha
} Vertex;

typedef struct MaterialParams {
    float metallic, specular, roughness;
} MaterialParams;

#define DEFAULT_MATERIAL_PARAMS ((MaterialParams){0, 0.5F, 0.8F})

typedef struct Material {
    vec3s color;
    MaterialParams params;
    float alpha_cutoff; // texture alpha x vertex alpha below this is a hole; 0 for none
    bool two_sided;     // from behind, the shading normal is reversed
    // Indices into Scene.textures, or NO_TEXTURE. The finish map's green scales roughness, its blue metallic.
    int32_t texture, normal_map, material_map;
} Material;

// One draw: a run of triangles with one material.
typedef struct Object {
    uint32_t first_triangle;
    uint32_t triangle_count; // at least 1
    uint32_t material;
    uint8_t layers;
    bool lightmapped;
    Bounds bounds;
} Object;

typedef enum DecalBlend { DECAL_TRANSLUCENT, DECAL_STAIN, DECAL_NORMAL, DECAL_EMISSIVE } DecalBlend;

typedef struct Decal {
    vec3s position; // at time 0
    vec3s velocity;
    vec3s axes[3]; // the box's X, Y and Z in world space: orthonormal, and left-handed if it is mirrored
    vec3s size;    // positive, along those axes
    vec3s color;
    vec3s emissive;
    float opacity;
    DecalBlend blend;
    bool has_material;
    MaterialParams material; // DEFAULT_FINISH's values where the file has null
    float angle_fade[2];     // start <= end, in degrees
    float depth_fade;
    uint8_t layers;
    int32_t texture, normal_map; // indices into Scene.textures, or NO_TEXTURE
    uint32_t place;              // for messages: its position among `decals`, then the table, then `scatter`
} Decal;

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

    vec3s *positions;
    Vertex *vertices;
    size_t vertex_count;
    uint32_t *indices; // three a triangle, counter-clockwise from the front, mirrored or not
    size_t triangle_count;
    Object *objects; // by rising first_triangle, covering every triangle
    size_t object_count;
    Material *materials;
    size_t material_count;
    Texture *textures;
    size_t texture_count;

    Decal *decals; // in the order in which they apply
    size_t decal_count;

    LightmapAtlas lightmap;
    ProbeGrid probe_grid;
} Scene;

vec3s decal_position_at(const Decal *decal, double seconds);
// The axis-aligned bounds of its box.
Bounds decal_bounds_at(const Decal *decal, double seconds);
// Touching counts.
bool bounds_overlap(const Bounds *a, const Bounds *b);
uint32_t scene_object_of_triangle(const Scene *scene, uint32_t triangle);
// A triangle's normal times its area.
vec3s scene_triangle_area(const Scene *scene, uint32_t triangle);
// Of every object; its minimum is above its maximum if there is none.
Bounds scene_bounds(const Scene *scene);
bool scene_triangle_is_two_sided(const Scene *scene, uint32_t triangle);
