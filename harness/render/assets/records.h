// The shaders' records, for C.
#pragma once

#include "scenes/scene.h"

typedef uint32_t uvec4[4]; // NOLINT(readability-identifier-naming): GLSL's name

#include "techniques/shaders/decal_records.glsl"
#include "techniques/shaders/records.glsl"

typedef struct FrameData FrameData;
typedef struct DecalRecord DecalRecord;
typedef struct ObjectData ObjectData;
typedef struct InstanceData InstanceData;
typedef struct MeshVertex MeshVertex;

typedef struct BoxInstance {
    DecalRecord decal;
    // The part of the box that is drawn, from -0.5 to 0.5. The first w is 1 if it crosses the plane that
    // would clip the faces that are drawn.
    vec4 hull_min, hull_max;
} BoxInstance;

_Static_assert(LIGHT_CAPACITY == MAX_POINT_LIGHTS, "the frame record holds every point light");

static inline void record_set(float field[4], vec3s xyz, float w) {
    field[0] = xyz.x;
    field[1] = xyz.y;
    field[2] = xyz.z;
    field[3] = w;
}

static inline vec3s vec3_of(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline vec3s vec3_at(const float field[3]) {
    return vec3_of(field[0], field[1], field[2]);
}
