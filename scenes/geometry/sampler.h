// Picks points evenly over all the surfaces of a scene.
#pragma once

#include "scenes/camera.h"
#include "scenes/geometry/space.h"

typedef struct SurfaceSampler {
    const Scene *scene;
    double *area_so_far; // up to and including each triangle
} SurfaceSampler;

// The scene has at least one triangle.
SurfaceSampler sampler_make(Arena *arena, const Scene *scene);
// The normal is that of the triangle's front.
SurfacePoint sampler_pick(const SurfaceSampler *sampler, Random *random);
// Among the triangles from `low` to `high`, both included.
SurfacePoint sampler_pick_among(const SurfaceSampler *sampler, uint32_t low, uint32_t high, Random *random);
