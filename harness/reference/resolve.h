// Shades each sample of a pixel, and averages them.
#pragma once

#include "harness/reference/models.h"
#include "harness/reference/mutation.h"
#include "harness/reference/tolerance.h"
#include "harness/reference/visibility.h"
#include "harness/reference/work_counts.h"

// Each fills in an area of the picture that starts on even coordinates, and counts the work that it needed.
typedef WorkCounts ResolveArea(const VisibilityBuffer *visibility, const Model *model, const Image *image,
                               uint32_t *top_decals, Rectangle area);
LANEWISE ResolveArea resolve_area;
// Four pixels at a time. It takes no model with a debug view, tapped normals or corrected mips, and no area
// with a blended surface or a stuck decal.
ResolveArea resolve_area_avx2;

// One pixel, under a mutation.
LANEWISE void resolve_pixel(const VisibilityBuffer *visibility, const Model *model, int32_t x, int32_t y,
                            Mutation mutation, uint8_t rgba[4]);
