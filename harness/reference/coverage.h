// Which samples a triangle covers: clipping, fixed-point edges and the top-left rule.
#pragma once

#include "harness/reference/projection.h"

enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS, MAX_POLYGON_CORNERS = 8 };

typedef struct FixedPoint {
    int64_t x, y;
} FixedPoint;

// Half-open, in pixels.
typedef struct Rectangle {
    int32_t left, top, right, bottom;
} Rectangle;

// What is left of a triangle after clipping, snapped to the sub-pixel grid: a convex polygon, or nothing.
typedef struct ClippedPolygon {
    FixedPoint corners[MAX_POLYGON_CORNERS];
    int count;
} ClippedPolygon;

ClippedPolygon clip_triangle(const ClipPosition corners[3]);
// The pixels that come within `margin` sub-pixels of it, inside `limit`.
Rectangle polygon_bounds(const ClippedPolygon *clipped, int64_t margin, Rectangle limit);

// Three edge functions (Pineda 1988) over pixel indices, each at least 0 where the sample is covered.
typedef struct Edges {
    int64_t step_x[3], step_y[3], origin[3];
} Edges;

// For the sample at `offset` within each pixel. False if the triangle has no area, or if it is seen from
// behind and is not `two_sided`.
bool edges_make(FixedPoint a, FixedPoint b, FixedPoint c, bool two_sided, FixedPoint offset, Edges *edges);
// Narrows the half-open run of pixels in row y to those that are covered.
void edges_span(const Edges *edges, int32_t y, int32_t *left, int32_t *right);
