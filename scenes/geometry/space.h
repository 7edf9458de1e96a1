// Vectors, angles, transforms and random numbers that come out the same on every machine: they use only the
// operations that IEEE 754 rounds exactly, and none of libm's approximations.
#pragma once

#include "base/arena.h"
#include "scenes/geometry/types.h"

#include <cglm/struct/vec3.h>

#define VEC3(x, y, z) ((vec3s){{(x), (y), (z)}})
#define WORLD_UP VEC3(0, 1, 0)
#define EMPTY_BOUNDS ((Bounds){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline vec3s vec3_from(const float *xyz) {
    return VEC3(xyz[0], xyz[1], xyz[2]);
}

static inline vec3s vec3_along(vec3s origin, vec3s direction, float distance) {
    return glms_vec3_add(origin, glms_vec3_scale(direction, distance));
}

static inline float clamp01(float value) {
    return value > 0 ? MIN(value, 1) : 0;
}

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline vec3s vec3_mix(vec3s from, vec3s to, float share) {
    return vec3_along(from, glms_vec3_sub(to, from), share);
}

static inline void bounds_add(Bounds *bounds, const Bounds *other) {
    for (int i = 0; i < 3; i++) {
        bounds->min.raw[i] = MIN(bounds->min.raw[i], other->min.raw[i]);
        bounds->max.raw[i] = MAX(bounds->max.raw[i], other->max.raw[i]);
    }
}

static inline void bounds_add_point(Bounds *bounds, vec3s point) {
    bounds_add(bounds, &(Bounds){point, point});
}

bool bounds_hold(const Bounds *bounds, vec3s point);
vec3s bounds_center(const Bounds *bounds);

static inline vec3s bounds_size(const Bounds *bounds) {
    return glms_vec3_sub(bounds->max, bounds->min);
}

// `fallback` if the vector has no direction.
vec3s vec3_unit_or(vec3s vector, vec3s fallback);
// The unit vector across `unit` that is nearest to `wish`, or any if the two are parallel.
vec3s vec3_across(vec3s unit, vec3s wish);

// A triangle's normal times its area.
vec3s triangle_area(vec3s a, vec3s b, vec3s c);

// Exact at multiples of 90.
double sin_degrees(double degrees);
double cos_degrees(double degrees);

#define IDENTITY ((Transform){.axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}})

// About the fixed X, then Y, then Z axis.
Transform transform_from_angles(vec3s degrees);
// Normalises x, y, z, w, which are not all zero.
Transform transform_from_quaternion(const float quaternion[4]);
// Scales, rotates, then moves.
Transform transform_place(Transform rotation, vec3s scale, vec3s position);
Transform transform_compose(const Transform *outer, const Transform *inner);
vec3s transform_vector(const Transform *transform, vec3s vector);
vec3s transform_point(const Transform *transform, vec3s point);
// Maps normals, though not to unit length. Its axes are zero where the transform flattens space.
Transform transform_for_normals(const Transform *transform);
// What it multiplies volumes by: negative if it mirrors.
float transform_volume(const Transform *transform);
// The axes that undo its axes. It must not flatten space.
Transform transform_inverse_axes(const Transform *transform);
// The axis-aligned bounds of a transformed box, widened to cover rounding.
Bounds transform_bounds(const Transform *transform, const Bounds *bounds);
// Turns the normal and the tangent. `for_normals` is transform_for_normals(transform).
Vertex transform_vertex(const Transform *transform, const Transform *for_normals, Vertex vertex);

// SplitMix64 (Steele, Lea and Flood, 2014). C leaves the order of a call's arguments open, so draw at most
// one number in a statement.
typedef struct Random {
    uint64_t state;
} Random;

// Streams of one seed are independent.
Random random_stream(uint64_t seed, uint64_t stream);
uint64_t random_bits(Random *random);
// At least 0 and below 1.
float random_share(Random *random);
float random_between(Random *random, float low, float high);
uint32_t random_below(Random *random, uint32_t count);
