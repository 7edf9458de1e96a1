// A bounding-volume hierarchy over a scene's triangles.
#pragma once

#include "scenes/scene.h"

typedef struct Bvh Bvh;

// The scene's arrays must outlive it.
const Bvh *bvh_build(Arena *arena, const Scene *scene);

typedef void BvhVisitor(void *context, uint32_t triangle);
// Visits, once each, at least every triangle that has a point within `bounds`.
void bvh_visit_overlaps(const Bvh *bvh, const Bounds *bounds, BvhVisitor *visit, void *context);

typedef struct Ray {
    vec3s origin;
    vec3s direction;
    float near, far; // in lengths of `direction`
    bool culls;      // passes through the backs of one-sided triangles, as a camera does
} Ray;

typedef struct Hit {
    uint32_t triangle;
    float distance;
    bool from_behind;
} Hit;

// Finds the nearest hit. Holes in alpha masks count as solid.
bool bvh_trace(const Bvh *bvh, const Ray *ray, Hit *hit);
// Finds any hit, which is quicker.
bool bvh_trace_any(const Bvh *bvh, const Ray *ray, Hit *hit);
