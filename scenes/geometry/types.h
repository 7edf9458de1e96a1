// The plain geometric values that a Scene is made of. space.h has the arithmetic on them.
#pragma once

#include <cglm/types-struct.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Bounds {
    vec3s min;
    vec3s max;
} Bounds;

// An affine map: where the three unit vectors go, and where the origin goes.
typedef struct Transform {
    vec3s axes[3];
    vec3s origin;
} Transform;

// What a vertex has besides its position.
typedef struct Vertex {
    float normal[3];  // unit
    float tangent[4]; // a normal map's red axis, unit; its green axis is cross(normal, tangent) * tangent[3]
    float uv[2];      // (0, 0) is an image's top left corner
    float lightmap_uv[2]; // in the atlas
    uint8_t color[4];     // linear; multiplies the base colour and alpha
} Vertex;

// Touching counts.
static inline bool bounds_overlap(const Bounds *a, const Bounds *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}
