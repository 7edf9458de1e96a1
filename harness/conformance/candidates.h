// The triangles that a conforming device could show at a sample: either side of an edge, a tie in depth, or
// the rim of a hole.
#pragma once

#include "harness/reference/tolerance.h"
#include "harness/reference/visibility.h"

enum { MAX_CANDIDATES = 16 };

typedef struct CandidateTriangles {
    uint32_t triangles[MAX_CANDIDATES]; // NO_TRIANGLE for the background
    double depths[MAX_CANDIDATES];
    size_t count;
    // Hidden, but so narrowly that their biased decal meshes may show.
    uint32_t occluded[MAX_CANDIDATES];
    size_t occluded_count;
} CandidateTriangles;

// At an offset from the pixel.
CandidateTriangles candidate_triangles_at(const SampleLocation *at, const DeviceErrors *errors, int32_t dx,
                                          int32_t dy);
enum { MAX_BLENDED_CANDIDATES = 64 };

// The blended triangles that a device could draw at a sample, in their order. See BLENDED_IN_DOUBT.
typedef struct BlendedCandidates {
    uint32_t entries[MAX_BLENDED_CANDIDATES];
    size_t count;
} BlendedCandidates;

// Over `opaque`, which is null for the background. False if there are too many to list.
bool blended_candidates_at(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *opaque,
                           BlendedCandidates *candidates);
// Whether the triangle is so thin that snapping can reverse its winding.
bool sliver_may_turn(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle);
