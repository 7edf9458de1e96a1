// What a scene file says, checked and with its defaults filled in. Paths are resolved, but not yet opened.
#pragma once

#include "base/json.h"
#include "scenes/geometry/space.h"
#include "scenes/limits.h"
#include "scenes/paths.h"
#include "scenes/scene.h"

enum { SCENE_FORMAT = 1, MAX_SCATTER_KINDS = 1024, MAX_SCENE_FILE_BYTES = 256 << 20 };

typedef enum Shape { SHAPE_PLANE, SHAPE_BOX, SHAPE_SPHERE, SHAPE_CYLINDER, SHAPE_COUNT } Shape;

// A value of MaterialParams that the file does not give.
#define UNSET_PARAM (-1.0F)

typedef struct ObjectSource {
    Shape shape;
    const char *model; // null for a shape
    Transform world_from_object;
    vec3s color;
    vec3s default_color; // of a model's meshes that have no material
    MaterialParams material;
    uint8_t layers;
    const char *texture, *normal_map, *lightmap;
} ObjectSource;

typedef enum AimKind { AIM_NONE, AIM_SCREEN, AIM_RAY } AimKind;

typedef struct Aim {
    AimKind kind;
    float screen[2]; // fractions from the top left
    vec3s from, toward;
    float roll;
} Aim;

#define WHOLE_REGION \
    { 0, 0, 1, 1 }

typedef struct DecalSource {
    Decal decal; // without its textures and place; with an aim, also without its position and rotation
    Aim aim;
    int32_t order;
    const char *texture, *normal_map, *material_map;
    float region[4];
    bool nearest;
    size_t table_line; // 0 unless it is from the table
} DecalSource;

typedef enum Surface { SURFACE_ANY, SURFACE_FLOOR, SURFACE_WALL } Surface;

// One entry of `scatter.textures`.
typedef struct ScatterKind {
    DecalSource look; // all but its box
    float weight;
    float size[2]; // the range of its width; zero if it is fitted to the view
    float aspect;  // height over width
    bool upright;
    Surface surface;
    Bounds within;
} ScatterKind;

typedef struct CameraSource {
    bool given;
    Camera camera;
} CameraSource;

typedef struct ScatterSource {
    uint32_t count;
    uint32_t seed;
    double visible;
    bool has_own_camera;
    CameraSource camera;
    ScatterKind *kinds;
    size_t kind_count;
} ScatterSource;

typedef struct BakeSource {
    bool given;
    vec3s sky;
    vec3s bounce; // what a ray that meets a surface brings
    vec3s sun_direction, sun_color;
} BakeSource;

typedef struct SceneSource {
    const char *file; // for messages
    const char *description;
    Scene scene;     // its name, size, light and background, and the hash of the file and its table
    bool has_lights; // which then replace any that its models hold
    CameraSource camera;
    bool has_aim_camera;
    CameraSource aim_camera;
    BakeSource bake;
    ObjectSource *objects;
    size_t object_count;
    DecalSource *decals; // `decals`, then the table
    size_t decal_count;
    const char *decal_table;
    ScatterSource scatter;
} SceneSource;
