// One evaluation of one sample in each lane: the model, the choices that a device is free to make, and its
// errors.
#pragma once

#include "harness/reference/models.h"
#include "harness/reference/mutation.h"
#include "harness/reference/tolerance.h"
#include "harness/reference/visibility.h"

enum { MAX_OVERRIDES = 9, MAX_TRACED_DECALS = 64 };

// Another triangle wins at a neighbouring pixel.
typedef struct NeighbourOverride {
    int32_t dx, dy;
    uint32_t triangle_id;
} NeighbourOverride;

// The decals that an evaluation met.
typedef struct Trace {
    uint32_t decals[MAX_TRACED_DECALS]; // those that touched it; the last of them if there are more
    uint32_t decal_count;               // of all
    uint32_t base_count, normal_count, material_count, emissive_count; // of those, by what they change
    uint32_t textured_count,
        textured_emissive_count; // of all and of the emissive, those with a colour texture
    uint32_t material_map_count;
    uint32_t blended_surface_maps, blended_decal_maps; // the counts by kind leave blended surfaces out
    Real top_decal;                                    // left as it was if none touched it
} Trace;

// Added to a blended triangle's id: a device may or may not draw it here; and it drew only its decal meshes.
#define BLENDED_IN_DOUBT (1U << 31)
#define BLENDED_ONLY_DECALS (1U << 30)
#define BLENDED_ID(entry) ((entry) & ~(BLENDED_IN_DOUBT | BLENDED_ONLY_DECALS))

typedef struct ShadingContext {
    SampleLocation at;
    const Model *model;
    const ScreenTriangle *triangle; // the visible triangle; null for the background
    Mutation mutation;

    // All zero for the reference image.
    DeviceErrors errors;
    bool other_row, other_column; // derivatives come from the quad's other row or column
    NeighbourOverride overrides[MAX_OVERRIDES];
    size_t override_count;
    const ScreenTriangle *occluded; // a hidden triangle whose clipped decals show through, being biased
    bool occluded_first;
    const IndexList *blended; // replaces the sample's blended triangles

    Trace trace;
} ShadingContext;
