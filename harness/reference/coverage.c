#include "harness/reference/coverage.h"

#include <string.h>

// In pixels: far past any image, yet edge functions stay well within 64 bits.
#define GUARD_BAND 262144.0

enum { CLIP_PLANES = 5 };

// The near plane, then the guard band. The far plane is left to the depth test.
static double inside_by(ClipPosition p, int plane) {
    const double distances[CLIP_PLANES] = {p.w - p.z, GUARD_BAND * p.w + p.x, GUARD_BAND * p.w - p.x,
                                           GUARD_BAND * p.w + p.y, GUARD_BAND * p.w - p.y};
    return distances[plane];
}

// Always from the inner end, so that two triangles cut a shared edge at the same point.
static ClipPosition cut(ClipPosition inner, ClipPosition outer, int plane) {
    const double t = inside_by(inner, plane) / (inside_by(inner, plane) - inside_by(outer, plane));
    return (ClipPosition){inner.x + (outer.x - inner.x) * t, inner.y + (outer.y - inner.y) * t,
                          inner.z + (outer.z - inner.z) * t, inner.w + (outer.w - inner.w) * t};
}

// Sutherland and Hodgman's algorithm, for one plane.
static int clip(ClipPosition *polygon, int count, int plane) {
    ClipPosition kept[2 * MAX_POLYGON_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const ClipPosition from = polygon[i];
        const ClipPosition to = polygon[(i + 1) % count];
        const bool from_inside = inside_by(from, plane) >= 0;
        if (from_inside)
            kept[kept_count++] = from;
        if (from_inside != (inside_by(to, plane) >= 0))
            kept[kept_count++] = from_inside ? cut(from, to, plane) : cut(to, from, plane);
    }
    kept_count = MIN(kept_count, MAX_POLYGON_CORNERS);
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static bool needs_clipping(ClipPosition p) {
    return p.z > p.w || fabs(p.x) > GUARD_BAND * p.w || fabs(p.y) > GUARD_BAND * p.w;
}

ClippedPolygon clip_triangle(const ClipPosition corners[3]) {
    ClipPosition polygon[MAX_POLYGON_CORNERS];
    memcpy(polygon, corners, 3 * sizeof *corners);
    int count = 3;
    if (needs_clipping(corners[0]) || needs_clipping(corners[1]) || needs_clipping(corners[2]))
        for (int plane = 0; plane < CLIP_PLANES; plane++)
            count = clip(polygon, count, plane);
    ClippedPolygon clipped;
    clipped.count = count;
    for (int i = 0; i < count; i++)
        clipped.corners[i] = (FixedPoint){llrint(polygon[i].x / polygon[i].w * SUBPIXELS),
                                          llrint(polygon[i].y / polygon[i].w * SUBPIXELS)};
    return clipped;
}

static int64_t floor_divide(int64_t a, int64_t positive) {
    return a / positive - (a % positive < 0);
}

Rectangle polygon_bounds(const ClippedPolygon *clipped, int64_t margin, Rectangle limit) {
    if (clipped->count < 3)
        return (Rectangle){0};
    FixedPoint low = clipped->corners[0];
    FixedPoint high = low;
    for (int i = 1; i < clipped->count; i++) {
        low = (FixedPoint){MIN(low.x, clipped->corners[i].x), MIN(low.y, clipped->corners[i].y)};
        high = (FixedPoint){MAX(high.x, clipped->corners[i].x), MAX(high.y, clipped->corners[i].y)};
    }
    // The pixels whose centres lie within the widened bounds.
    const int64_t half = SUBPIXELS / 2;
    return (Rectangle){(int32_t)MAX(limit.left, -floor_divide(half + margin - low.x, SUBPIXELS)),
                       (int32_t)MAX(limit.top, -floor_divide(half + margin - low.y, SUBPIXELS)),
                       (int32_t)MIN(limit.right, floor_divide(high.x + margin - half, SUBPIXELS) + 1),
                       (int32_t)MIN(limit.bottom, floor_divide(high.y + margin - half, SUBPIXELS) + 1)};
}

bool edges_make(FixedPoint a, FixedPoint b, FixedPoint c, bool two_sided, FixedPoint offset, Edges *edges) {
    const int64_t clockwise = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (clockwise == 0 || (clockwise > 0 && !two_sided))
        return false;
    const FixedPoint corners[3] = {a, clockwise > 0 ? b : c, clockwise > 0 ? c : b};
    for (int i = 0; i < 3; i++) {
        const FixedPoint from = corners[i];
        const int64_t dx = corners[(i + 1) % 3].x - from.x;
        const int64_t dy = corners[(i + 1) % 3].y - from.y;
        // Going clockwise with y down, a left edge runs up and a top edge runs right.
        const bool owns_ties = dy < 0 || (dy == 0 && dx > 0);
        edges->step_x[i] = -dy * SUBPIXELS;
        edges->step_y[i] = dx * SUBPIXELS;
        edges->origin[i] = dx * (offset.y - from.y) - dy * (offset.x - from.x) - (owns_ties ? 0 : 1);
    }
    return true;
}

void edges_span(const Edges *edges, int32_t y, int32_t *left, int32_t *right) {
    int64_t first = *left;
    int64_t end = *right;
    for (int i = 0; i < 3 && first < end; i++) {
        const int64_t at_zero = edges->origin[i] + edges->step_y[i] * y;
        const int64_t step = edges->step_x[i];
        const bool first_inside = at_zero + step * first >= 0;
        const bool last_inside = at_zero + step * (end - 1) >= 0;
        if (!first_inside && !last_inside)
            end = first;
        else if (!first_inside)
            first = -floor_divide(at_zero, step);
        else if (!last_inside)
            end = floor_divide(at_zero, -step) + 1;
    }
    *left = (int32_t)first;
    *right = (int32_t)end;
}
