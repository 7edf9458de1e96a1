// The reference image of a model.
#pragma once

#include "harness/reference/models.h"
#include "harness/reference/tolerance.h"
#include "harness/reference/visibility.h"

// What the picture needed, at the first sample of each pixel: the least work that any technique could do for
// it.
typedef struct WorkCounts {
    uint64_t covered;       // by any triangle
    uint64_t decal_pixels;  // that any decal touches, at any sample
    uint64_t surface_maps;  // fetches of receivers' textures
    uint64_t decal_samples; // summed over decals
    uint64_t base_samples, normal_samples, material_samples, emissive_samples;
    uint64_t triangles; // in view, whichever way they face
} WorkCounts;

typedef struct Picture {
    Image image;
    uint32_t *top_decals; // for each pixel, the last decal that touches it, or NO_DECAL
    WorkCounts counts;
} Picture;

// The picture is the same with either.
typedef enum Instructions { INSTRUCTIONS_PORTABLE, INSTRUCTIONS_AVX2 } Instructions;

// Of those that this processor has.
Instructions instructions_fastest(void);

Picture picture_draw(Arena *arena, const VisibilityBuffer *visibility, const Model *model,
                     Instructions instructions);
