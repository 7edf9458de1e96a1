// One evaluation of one sample in each lane: the model, the choices that a device is free to make, and its
// errors.
#pragma once

#include "harness/reference/leeway.h"
#include "harness/reference/models.h"
#include "harness/reference/stage.h"

enum { MAX_SWAPS = 9, MAX_TRACED_DECALS = 64 };

// Another triangle wins at a neighbouring pixel.
typedef struct Swap {
    int32_t dx, dy;
    uint32_t triangle;
} Swap;

// What an evaluation met.
typedef struct Trace {
    uint64_t leeways;                   // a bit for each that it consulted
    uint64_t branches;                  // a hash of its discontinuous choices
    uint32_t decals[MAX_TRACED_DECALS]; // those that touched it; the last of them if there are more
    uint32_t decal_count;               // of all
    uint32_t base_count, normal_count, material_count, emissive_count; // of those, by what they change
    Real top_decal;                                                    // left as it was if none touched it
} Trace;

typedef struct Site {
    const Stage *stage;
    const Model *model;
    int32_t x, y; // of the first lane
    Mask idle;    // lanes that show another triangle
    uint32_t sample;
    const Facet *facet; // the visible triangle; null for the background
    uint32_t left_out;  // a decal to pass over, or NO_DECAL

    // All zero for the reference image.
    const Precision *precision;
    const Deviation *deviation;
    bool other_row, other_column; // derivatives come from the quad's other row or column
    Swap swaps[MAX_SWAPS];
    size_t swap_count;
    const Facet *ghost; // a hidden triangle whose clipped decals show through, being biased
    bool ghost_first;

    Trace trace;
} Site;

static inline bool site_deviates(const Site *site) {
    return ONE_LANE && site->deviation;
}

static inline double site_leeway(Site *site, Leeway leeway) {
    if (!site_deviates(site))
        return 0;
    site->trace.leeways |= 1ULL << leeway;
    return site->deviation->shares[leeway];
}

// For the leeways of one decal; `decal` is NO_DECAL for a receiver's textures.
static inline double site_decal_leeway(Site *site, Leeway leeway, uint32_t decal) {
    const double share = site_leeway(site, leeway);
    const Deviation *deviation = site->deviation;
    if (!site_deviates(site) || decal == NO_DECAL || deviation->odd_leeway != leeway)
        return share;
    return decal == deviation->odd_decal || (deviation->odd_onward && decal > deviation->odd_decal)
               ? deviation->odd_share
               : share;
}

// Three leeways that follow one another.
static inline V3 site_leeways(Site *site, Leeway first) {
    return v3_of(
        (Uniform3){site_leeway(site, first), site_leeway(site, first + 1), site_leeway(site, first + 2)});
}

static inline void site_branch(Site *site, uint64_t choice) {
    if (site_deviates(site))
        site->trace.branches = (site->trace.branches + choice + 1) * 0x9E3779B97F4A7C15ULL;
}

// In pixels.
static inline double site_snap(const Site *site) {
    return site->precision ? 1.0 / (1U << MIN(site->precision->subpixel_bits, SUBPIXEL_BITS)) : 0;
}

static inline double site_sample_x(const Site *site) {
    return site->x + (double)site->stage->samples.offsets[site->sample][0];
}

static inline double site_sample_y(const Site *site) {
    return site->y + (double)site->stage->samples.offsets[site->sample][1];
}
