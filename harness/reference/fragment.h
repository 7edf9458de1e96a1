// A triangle's own surface at a point, before any decal.
#pragma once

#include "harness/reference/filter.h"
#include "harness/reference/visibility.h"

typedef struct Surface {
    V3 base;
    V3 normal;
    V3 material; // metallic, specular, roughness
} Surface;

static inline V3 v3_from_params(MaterialParams material) {
    return v3_of((Uniform3){material.metallic, material.specular, material.roughness});
}

static inline uint32_t material_map_count(const Material *material) {
    return (uint32_t)(material->texture != NO_TEXTURE) + (material->normal_map != NO_TEXTURE) +
           (material->material_map != NO_TEXTURE) + (material->emissive_map != NO_TEXTURE);
}

typedef struct Fragment {
    const ScreenTriangle *triangle;
    Real x, y; // where on screen it is shaded
    V3 point;
    V3 smooth_normal; // from the vertices, without the normal map
    UV lightmap_uv;
    Surface surface;
    V3 emission; // its own, which is written along with its light
} Fragment;

// At the sample if `per_sample`, else at its pixel's centre.
LANEWISE Fragment fragment_at(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle,
                              bool per_sample);
// The light of the probes, or ambient if the scene is not baked.
LANEWISE V3 probe_light(const SampleLocation *at, DeviceErrors *errors, V3 point, V3 normal);
// Its lightmap, else the probes, else ambient.
LANEWISE V3 fragment_indirect(const SampleLocation *at, DeviceErrors *errors, const Fragment *fragment,
                              V3 normal);

// How much of a blended surface shows.
LANEWISE Real fragment_opacity(const SampleLocation *at, DeviceErrors *errors,
                               const ScreenTriangle *triangle);
// Its alpha at the centre of the pixel, less its cutoff: negative in a hole.
LANEWISE Real alpha_test_margin(const SampleLocation *at, DeviceErrors *errors,
                                const ScreenTriangle *triangle);

// The points of a triangle's plane under the quad about (x, y), as steps along x and y. See Footprint.
typedef struct QuadSteps {
    V3 along_x[2], along_y[2];
} QuadSteps;

// The steps are of barycentric weights.
LANEWISE QuadSteps barycentric_quad_steps(const SampleLocation *at, const DeviceErrors *errors,
                                          const ScreenTriangle *triangle, Real x, Real y);
