// One evaluation of one sample in each lane: the model, the choices that a device is free to make, and its
// errors.
#pragma once

#include "harness/reference/models.h"
#include "harness/reference/tolerance.h"
#include "harness/reference/visibility.h"

enum { MAX_OVERRIDES = 9, MAX_TRACED_DECALS = 64 };

// Another triangle wins at a neighbouring pixel.
typedef struct NeighbourOverride {
    int32_t dx, dy;
    uint32_t triangle_id;
} NeighbourOverride;

// What an evaluation met.
typedef struct Trace {
    uint64_t tolerances;                // a bit for each that it consulted
    uint64_t branches;                  // a hash of its discontinuous choices
    uint32_t decals[MAX_TRACED_DECALS]; // those that touched it; the last of them if there are more
    uint32_t decal_count;               // of all
    uint32_t base_count, normal_count, material_count, emissive_count; // of those, by what they change
    Real top_decal;                                                    // left as it was if none touched it
} Trace;

typedef struct ShadingContext {
    const VisibilityBuffer *visibility;
    const Model *model;
    int32_t x, y; // of the first lane
    Mask idle;    // lanes that show another triangle
    uint32_t sample;
    const ScreenTriangle *triangle; // the visible triangle; null for the background
    uint32_t left_out;              // a decal to pass over, or NO_DECAL

    // All zero for the reference image.
    const Precision *precision;
    const Deviation *deviation;
    bool other_row, other_column; // derivatives come from the quad's other row or column
    NeighbourOverride overrides[MAX_OVERRIDES];
    size_t override_count;
    const ScreenTriangle *occluded; // a hidden triangle whose clipped decals show through, being biased
    bool occluded_first;

    Trace trace;
} ShadingContext;

static inline bool context_deviates(const ShadingContext *context) {
    return ONE_LANE && context->deviation;
}

static inline double error_share(ShadingContext *context, Tolerance tolerance) {
    if (!context_deviates(context))
        return 0;
    context->trace.tolerances |= 1ULL << tolerance;
    return context->deviation->shares[tolerance];
}

// For the tolerances of one decal; `decal` is NO_DECAL for a receiver's textures.
static inline double decal_error_share(ShadingContext *context, Tolerance tolerance, uint32_t decal) {
    const double share = error_share(context, tolerance);
    const Deviation *deviation = context->deviation;
    if (!context_deviates(context) || decal == NO_DECAL || deviation->lone_tolerance != tolerance)
        return share;
    return decal == deviation->lone_decal || (deviation->lone_onward && decal > deviation->lone_decal)
               ? deviation->lone_share
               : share;
}

// Three tolerances that follow one another.
static inline V3 error_shares(ShadingContext *context, Tolerance first) {
    return v3_of((Uniform3){error_share(context, first), error_share(context, first + 1),
                            error_share(context, first + 2)});
}

static inline void trace_branch(ShadingContext *context, uint64_t choice) {
    if (context_deviates(context))
        context->trace.branches = (context->trace.branches + choice + 1) * 0x9E3779B97F4A7C15ULL;
}

// In pixels.
static inline double subpixel_step(const ShadingContext *context) {
    return context->precision ? 1.0 / (1U << MIN(context->precision->subpixel_bits, SUBPIXEL_BITS)) : 0;
}

static inline double sample_x(const ShadingContext *context) {
    return context->x + (double)context->visibility->samples.offsets[context->sample][0];
}

static inline double sample_y(const ShadingContext *context) {
    return context->y + (double)context->visibility->samples.offsets[context->sample][1];
}
