// How a scene changes over time, as plain data. The rest of a Scene is as it stands at time 0.
#pragma once

#include "scenes/geometry/types.h"

#include <stddef.h>

enum { MAX_FRAMES = 100000, JOINTS_A_VERTEX = 4, MAX_SKIN_JOINTS = 256, DECALS_A_SPAN = 64 };

// Frame i shows the time i / fps.
typedef struct Timeline {
    double seconds, fps;
    uint32_t frames; // 0 if the scene has no timeline
} Timeline;

// The tangents are for a cubic spline, and in units a second.
typedef struct Keyframe {
    float time;
    float value[4], in_tangent[4], out_tangent[4];
} Keyframe;

typedef enum Interpolation { INTERPOLATE_LINEAR, INTERPOLATE_STEP, INTERPOLATE_CUBIC } Interpolation;

// A run of keyframes, whose times rise. It holds still before the first and after the last.
typedef struct Channel {
    uint32_t first_key, key_count;
    Interpolation interpolation;
} Channel;

typedef enum NodeChannel { NODE_POSITION, NODE_ROTATION, NODE_SCALE, NODE_CHANNEL_COUNT } NodeChannel;

// An object's path, or a node of an animated model.
typedef struct MotionNode {
    uint32_t parent;                      // an earlier node's index plus one, or 0
    Channel channels[NODE_CHANNEL_COUNT]; // all have keys, or none has; a rotation is a quaternion
    Transform parent_from_node;           // if none has
    float loop_seconds;                   // 0 if it does not loop
} MotionNode;

typedef struct Joint {
    uint32_t node;
    Transform node_from_mesh; // glTF's inverse bind matrix
    Bounds bounds;            // of the vertices that it moves, in the mesh's space
} Joint;

// The joints that move a vertex, counted from its object's first. The weights add up to 1.
typedef struct Influences {
    uint8_t joints[JOINTS_A_VERTEX];
    float weights[JOINTS_A_VERTEX];
} Influences;

// A skinned vertex in its bind pose.
typedef struct SkinVertex {
    vec3s position, normal, tangent;
    Influences influences;
} SkinVertex;

// An object of the scene file that some decal names as its `parent`: a run of Scene.objects.
typedef struct Parent {
    uint32_t first_object, object_count;
    uint32_t joint; // that of its path plus one, or 0
    bool deforms;   // it is animated or stretched, so no box can follow its surface
} Parent;

// Part of the surface that a stuck decal touches: bounds in the space of one joint's mesh.
typedef struct Reach {
    uint32_t joint; // plus one; 0 for world space
    Bounds bounds;
} Reach;

typedef struct Life {
    double spawn;
    double lifetime; // 0 for ever
    float fade_in, fade_out;
} Life;

// When any of DECALS_A_SPAN decals in a row may exist, so that a frame need not look at the others.
typedef struct LifeSpan {
    double from, until;
} LifeSpan;

// The lens is fov_y, ortho_height, near and far.
typedef enum CameraChannel {
    CAMERA_POSITION,
    CAMERA_TARGET,
    CAMERA_UP,
    CAMERA_LENS,
    CAMERA_CHANNEL_COUNT
} CameraChannel;

typedef struct Motion {
    Keyframe *keys;
    size_t key_count;
    Channel camera[CAMERA_CHANNEL_COUNT]; // all have keys, or none has
    MotionNode *nodes;
    size_t node_count;
    Joint *joints;
    size_t joint_count;
    SkinVertex *skin_vertices; // one for each of the scene's first vertices: skinned meshes come first
    size_t skin_vertex_count;
    Parent *parents;
    size_t parent_count;
    Reach *reaches;
    size_t reach_count;
    LifeSpan *spans; // null unless some decal spawns, ends, fades in or has a parent that moves
} Motion;

// Which of a model's animations an object plays.
typedef struct AnimationChoice {
    bool given;
    const char *name; // null if it is chosen by its index
    uint32_t index;
} AnimationChoice;
