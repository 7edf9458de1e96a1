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

// A vertex in its bind pose. Each w is one of the first three weights.
typedef struct SkinRecord {
    float position[4], normal[4], tangent[4];
    float
        joints[4]; // the first plus 256 times the second; the third and fourth likewise; 0; the fourth weight
} SkinRecord;

// A skin's joints start at a multiple of the largest alignment that a device may ask for. Each is three
// columns, as in InstanceData.
enum { JOINTS_ALIGNMENT = 256, JOINT_BYTES = 48, JOINTS_RANGE = JOINT_CAPACITY * JOINT_BYTES };
_Static_assert(JOINT_CAPACITY == MAX_SKIN_JOINTS, "a skin's joints fit their uniform block");

// For a decal that sticks to a surface which deforms. It is written for each frame.
typedef struct StuckMeshVertex {
    MeshVertex now;
    vec3s position, normal;      // at time 0; the position is relative to the eye
    vec3s turned_x, turned_y;    // where the surface has taken those axes of the world since then
    vec4 u_gradient, v_gradient; // of the decal's uv, over the triangle as it is now
} StuckMeshVertex;
_Static_assert(sizeof(StuckMeshVertex) == sizeof(MeshVertex) + 80, "LAYOUT_STUCK_MESH has no gaps");
