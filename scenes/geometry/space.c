#include "scenes/geometry/space.h"

#include <string.h>

bool bounds_hold(const Bounds *bounds, vec3s point) {
    return bounds_overlap(bounds, &(Bounds){point, point});
}

vec3s bounds_center(const Bounds *bounds) {
    return glms_vec3_scale(glms_vec3_add(bounds->min, bounds->max), 0.5F);
}

vec3s vec3_unit_or(vec3s vector, vec3s fallback) {
    const double x = vector.x;
    const double y = vector.y;
    const double z = vector.z;
    const double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0 && isfinite(length)))
        return fallback;
    return VEC3((float)(x / length), (float)(y / length), (float)(z / length));
}

vec3s vec3_across(vec3s unit, vec3s wish) {
    const float least_sine = 1e-4F;
    vec3s side = glms_vec3_cross(unit, vec3_unit_or(wish, unit));
    if (glms_vec3_norm(side) < least_sine)
        side = glms_vec3_cross(unit, fabsf(unit.z) < 0.9F ? VEC3(0, 0, -1) : WORLD_UP);
    return vec3_unit_or(glms_vec3_cross(side, unit), WORLD_UP);
}

vec3s triangle_area(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_scale(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)), 0.5F);
}

double sin_degrees(double degrees) {
    double angle = remainder(degrees, 360);
    if (fabs(angle) > 90)
        angle = copysign(180, angle) - angle;
    if (fabs(angle) == 90)
        return copysign(1, angle);
    const double radians = angle * (GLM_PI / 180);
    double series = 1;
    for (int power = 21; power > 1; power -= 2)
        series = 1 - series * radians * radians / (power * (power - 1));
    return radians * series;
}

double cos_degrees(double degrees) {
    return sin_degrees(90 - degrees);
}

Transform transform_from_angles(vec3s degrees) {
    Transform all = IDENTITY;
    for (int axis = 0; axis < 3; axis++) {
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        Transform turn = IDENTITY;
        turn.axes[a].raw[a] = turn.axes[b].raw[b] = (float)cos_degrees(degrees.raw[axis]);
        turn.axes[a].raw[b] = (float)sin_degrees(degrees.raw[axis]);
        turn.axes[b].raw[a] = -turn.axes[a].raw[b];
        all = transform_compose(&turn, &all);
    }
    return all;
}

Transform transform_from_quaternion(const float quaternion[4]) {
    const double x = quaternion[0];
    const double y = quaternion[1];
    const double z = quaternion[2];
    const double w = quaternion[3];
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const double axes[3][3] = {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                               {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                               {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
    Transform rotation = IDENTITY;
    for (int i = 0; i < 3; i++)
        rotation.axes[i] = VEC3((float)axes[i][0], (float)axes[i][1], (float)axes[i][2]);
    return rotation;
}

Transform transform_place(Transform rotation, vec3s scale, vec3s position) {
    Transform placed = {.origin = position};
    for (int i = 0; i < 3; i++)
        placed.axes[i] = glms_vec3_scale(rotation.axes[i], scale.raw[i]);
    return placed;
}

Transform transform_compose(const Transform *outer, const Transform *inner) {
    Transform both = {.origin = transform_point(outer, inner->origin)};
    for (int i = 0; i < 3; i++)
        both.axes[i] = transform_vector(outer, inner->axes[i]);
    return both;
}

vec3s transform_vector(const Transform *transform, vec3s vector) {
    const vec3s *axes = transform->axes;
    return vec3_along(vec3_along(glms_vec3_scale(axes[0], vector.x), axes[1], vector.y), axes[2], vector.z);
}

vec3s transform_point(const Transform *transform, vec3s point) {
    return glms_vec3_add(transform_vector(transform, point), transform->origin);
}

Transform transform_for_normals(const Transform *transform) {
    const float sign = transform_volume(transform) < 0 ? -1 : 1;
    Transform cofactors = IDENTITY;
    for (int i = 0; i < 3; i++)
        cofactors.axes[i] = glms_vec3_scale(
            glms_vec3_cross(transform->axes[(i + 1) % 3], transform->axes[(i + 2) % 3]), sign);
    return cofactors;
}

float transform_volume(const Transform *transform) {
    return glms_vec3_dot(glms_vec3_cross(transform->axes[0], transform->axes[1]), transform->axes[2]);
}

// Cramer's rule: the transposed cofactors over the determinant.
Transform transform_inverse_axes(const Transform *transform) {
    const Transform cofactors = transform_for_normals(transform);
    const float volume = fabsf(transform_volume(transform));
    Transform inverse = {0};
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            inverse.axes[column].raw[row] = cofactors.axes[row].raw[column] / volume;
    return inverse;
}

// Arvo, "Transforming axis-aligned bounding boxes" (1990).
Bounds transform_bounds(const Transform *transform, const Bounds *bounds) {
    Bounds result = {transform->origin, transform->origin};
    for (int row = 0; row < 3; row++) {
        float magnitude = fabsf(transform->origin.raw[row]);
        for (int column = 0; column < 3; column++) {
            const float a = transform->axes[column].raw[row] * bounds->min.raw[column];
            const float b = transform->axes[column].raw[row] * bounds->max.raw[column];
            result.min.raw[row] += MIN(a, b);
            result.max.raw[row] += MAX(a, b);
            magnitude += MAX(fabsf(a), fabsf(b));
        }
        result.min.raw[row] -= 8 * FLT_EPSILON * magnitude;
        result.max.raw[row] += 8 * FLT_EPSILON * magnitude;
    }
    return result;
}

Vertex transform_vertex(const Transform *transform, const Transform *for_normals, Vertex vertex) {
    const vec3s normal = vec3_unit_or(transform_vector(for_normals, vec3_from(vertex.normal)), WORLD_UP);
    const vec3s tangent = vec3_across(normal, transform_vector(transform, vec3_from(vertex.tangent)));
    memcpy(vertex.normal, normal.raw, sizeof normal.raw);
    memcpy(vertex.tangent, tangent.raw, sizeof tangent.raw);
    return vertex;
}

Random random_stream(uint64_t seed, uint64_t stream) {
    Random random = {seed};
    random.state = random_bits(&random) ^ stream;
    return (Random){random_bits(&random)};
}

uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

float random_share(Random *random) {
    return (float)(random_bits(random) >> 40) * 0x1p-24F;
}

float random_between(Random *random, float low, float high) {
    return mix(low, high, random_share(random));
}

uint32_t random_below(Random *random, uint32_t count) {
    return (uint32_t)(((random_bits(random) >> 32) * count) >> 32);
}
