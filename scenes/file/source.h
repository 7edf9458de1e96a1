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
    const char *name; // may be null
    Shape shape;
    const char *model;           // null for a shape
    Transform world_from_object; // at time 0
    vec3s color;
    vec3s default_color; // of a model's meshes that have no material
    MaterialParams material;
    uint8_t layers;
    const char *texture, *normal_map, *lightmap;
    float opacity;
    MotionNode path; // its keys are the scene's
    bool stretches;  // the path scales it unevenly
    AnimationChoice animation;
    uint32_t as_parent; // as in Object
} ObjectSource;

static inline bool object_source_has_path(const ObjectSource *object) {
    return object->path.channels[0].key_count > 0;
}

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
    const char *parent; // may be null
    int32_t order;
    const char *texture, *normal_map, *material_map;
    float region[4];
    bool nearest;
    size_t table_line; // 0 unless it is from the table
} DecalSource;

typedef enum Surface { SURFACE_ANY, SURFACE_FLOOR, SURFACE_WALL } Surface;

typedef enum KindUse { USED_FOR_BOTH, USED_FOR_COUNT, USED_FOR_RATE } KindUse;

// One entry of `scatter.textures`.
typedef struct ScatterKind {
    DecalSource look; // all but its box
    float weight;
    float size[2]; // the range of its width; zero if it is fitted to the view
    float aspect;  // height over width
    bool upright;
    Surface surface;
    Bounds within;
    KindUse used_for;
} ScatterKind;

typedef struct CameraSource {
    bool given;
    Camera camera;                      // at time 0
    Channel path[CAMERA_CHANNEL_COUNT]; // its keys are the scene's
} CameraSource;

typedef struct ScatterSource {
    uint32_t count;
    double rate;
    uint32_t spawned; // how many the rate adds over the timeline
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
    Scene scene; // its name, size, light, background, timeline and keyframes, and the hash of the file and
                 // its table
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

static inline size_t scatter_total(const ScatterSource *scatter) {
    return (size_t)scatter->count + scatter->spawned;
}

// Puts the place of one of the file's or the table's decals before the error's message. Returns false.
static inline bool decal_locate(const SceneSource *source, size_t index, Error *error) {
    const size_t line = source->decals[index].table_line;
    return line ? FAIL_IN(error, "%s: line %zu", source->decal_table, line)
                : FAIL_IN(error, "decals[%zu]", index);
}
