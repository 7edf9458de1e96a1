// A triangle as functions of screen position (Olano and Greer, "Triangle Scan Conversion using 2D
// Homogeneous Coordinates"). They are exact, and need no clipping.
#pragma once

#include "harness/reference/projection.h"

#define NO_TRIANGLE UINT32_MAX

// The value at (x, y) is dot(plane, (x, y, 1)).
typedef struct ScreenTriangle {
    uint32_t id;
    const Object *object;
    const Material *material;
    Vertex vertices[3];  // in world space
    Uniform3 corners[3]; // relative to the eye
    Uniform3 weights[3]; // planes of each corner's barycentric weight over w: all positive inside
    Uniform3 depth;      // a plane
    bool front;
    bool degenerate; // edge-on, or of no area
} ScreenTriangle;

static inline Real plane_at(Uniform3 plane, Real x, Real y) {
    return plane.x * x + plane.y * y + plane.z;
}

ScreenTriangle triangle_make(const Scene *scene, const Projection *projection, uint32_t triangle_id);

// Perspective-correct, and extrapolated outside the triangle.
static inline V3 triangle_barycentric(const ScreenTriangle *triangle, Real x, Real y) {
    const V3 weights = {plane_at(triangle->weights[0], x, y), plane_at(triangle->weights[1], x, y),
                        plane_at(triangle->weights[2], x, y)};
    return v3_scale(weights, 1 / (weights.x + weights.y + weights.z));
}

static inline V3 triangle_point(const ScreenTriangle *triangle, V3 barycentric) {
    return v3_add_scaled(v3_add_scaled(v3_scale(v3_of(triangle->corners[0]), barycentric.x),
                                       v3_of(triangle->corners[1]), barycentric.y),
                         v3_of(triangle->corners[2]), barycentric.z);
}

// Unit, by the winding.
Uniform3 triangle_normal(const ScreenTriangle *triangle);
// The distance of its farthest corner from the eye, whose rounding in floats moves the whole triangle.
double triangle_extent(const ScreenTriangle *triangle);
// How far (x, y) is inside the nearest edge, in pixels along both axes at once; negative outside.
double triangle_inset(const ScreenTriangle *triangle, double x, double y);
// The triangle's least width on screen, in the same measure.
double triangle_thickness(const ScreenTriangle *triangle, double x, double y);
