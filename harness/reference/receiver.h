// A triangle's own surface at a point, before any decal.
#pragma once

#include "harness/reference/filter.h"

typedef struct Surface {
    V3 base;
    V3 normal;
    V3 material; // metallic, specular, roughness
} Surface;

static inline V3 v3_from_params(MaterialParams material) {
    return v3_of((Uniform3){material.metallic, material.specular, material.roughness});
}

typedef struct Receiver {
    const Facet *facet;
    Real x, y; // where on screen it is shaded
    V3 point;
    V3 smooth_normal; // from the vertices, without the normal map
    UV lightmap_uv;
    Surface surface;
} Receiver;

// At the site's sample if `per_sample`, else at its pixel's centre.
LANEWISE Receiver receiver_at(Site *site, const Facet *facet, bool per_sample);
// Its lightmap, else the probes, else ambient.
LANEWISE V3 receiver_indirect(Site *site, const Receiver *receiver, V3 normal);

// Its alpha at the centre of the site's pixel, less its cutoff: negative in a hole.
LANEWISE Real receiver_solidity(Site *site, const Facet *facet);

// The points of a triangle's plane under the quad about (x, y), as steps along x and y. See Footprint.
typedef struct QuadSteps {
    V3 along_x[2], along_y[2];
} QuadSteps;

// The steps are of barycentric weights.
LANEWISE QuadSteps receiver_quad_steps(const Site *site, const Facet *facet, Real x, Real y);
