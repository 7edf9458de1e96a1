// Shades the pixels of a picture.
#pragma once

#include "harness/reference/picture.h"

// Each fills in an area of the picture that starts on even coordinates, and counts the work that it needed.
typedef WorkCounts ResolveArea(const VisibilityBuffer *visibility, const Model *model, const Picture *picture,
                               Rectangle area);
LANEWISE ResolveArea resolve_area;
// Four pixels at a time. It takes no model with a debug view, tapped normals or corrected mips.
ResolveArea resolve_area_avx2;

// One pixel, as it would be without a decal.
LANEWISE void resolve_pixel_without(const VisibilityBuffer *visibility, const Model *model, int32_t x,
                                    int32_t y, uint32_t decal, uint8_t rgba[4]);
