// A bounding-volume hierarchy over a scene's triangles.
#pragma once

#include "scenes/scene.h"

typedef struct Bvh Bvh;

// The scene's arrays must outlive it.
const Bvh *bvh_build(Arena *arena, const Scene *scene);
// The same trees, for an instant of that scene. A skinned object is then searched triangle by triangle.
const Bvh *bvh_at(Arena *arena, const Bvh *bvh, const Scene *instant);

typedef void BvhVisitor(void *context, uint32_t triangle);
// Visits, once each, at least every triangle that has a point within `bounds`.
void bvh_visit_overlaps(const Bvh *bvh, const Bounds *bounds, BvhVisitor *visit, void *context);
// The same, for the objects that never move.
void bvh_visit_still(const Bvh *bvh, const Bounds *bounds, BvhVisitor *visit, void *context);
// The same, for one that does.
void bvh_visit_mover(const Bvh *bvh, uint32_t object, const Bounds *bounds, BvhVisitor *visit, void *context);

typedef struct Ray {
    vec3s origin;
    vec3s direction;
    float near, far; // in lengths of `direction`
    bool culls;      // passes through the backs of one-sided triangles, as a camera does
    bool bakes;      // passes through what moves or is blended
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
