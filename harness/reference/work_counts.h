#pragma once

#include <stdint.h>

// What the picture needed, at the first sample of each pixel: the least work that any technique could do for
// it.
typedef struct WorkCounts {
    uint64_t covered;       // by any triangle
    uint64_t decal_pixels;  // that any decal touches, at any sample
    uint64_t surface_maps;  // fetches of receivers' textures
    uint64_t decal_samples; // summed over decals
    uint64_t base_samples, normal_samples, material_samples, emissive_samples;
    uint64_t textured_samples, textured_emissive_samples; // of decals that have a colour texture
    uint64_t material_map_samples;
    uint64_t triangles; // opaque ones in view, whichever way they face
    // Texture fetches on blended surfaces, which only `decal_pixels` and `decal_samples` also count.
    uint64_t blended_surface_maps, blended_decal_maps;
} WorkCounts;
