#include "scenes/light/bake.h"

Baker baker_make(const Scene *scene, const Bvh *bvh, const BakeSource *light, Progress *progress) {
    const Bounds bounds = scene_bounds(scene);
    const float reach = MAX(glms_vec3_norm(bounds.min), glms_vec3_norm(bounds.max));
    return (Baker){scene, bvh, light, progress, reach * 1e-5F};
}

Sight baker_look(const Baker *baker, vec3s origin, vec3s direction) {
    Hit hit;
    if (!bvh_trace(baker->bvh, &(Ray){origin, direction, 0, FLT_MAX, .bakes = true}, &hit))
        return SEES_SKY;
    return hit.from_behind && !scene_triangle_is_two_sided(baker->scene, hit.triangle) ? SEES_BACK
                                                                                       : SEES_FRONT;
}

bool baker_sees_sun(const Baker *baker, vec3s origin) {
    Hit hit;
    return glms_vec3_max(baker->light->sun_color) > 0 &&
           !bvh_trace_any(
               baker->bvh,
               &(Ray){origin, glms_vec3_negate(baker->light->sun_direction), 0, FLT_MAX, .bakes = true},
               &hit);
}

vec3s spiral_point(uint32_t index, uint32_t count) {
    const double golden_angle = 137.50776405003785;
    const double square = (index + 0.5) / count;
    return VEC3((float)(sqrt(square) * cos_degrees(index * golden_angle)),
                (float)(sqrt(square) * sin_degrees(index * golden_angle)), (float)square);
}
