#include "scenes/geometry/sampler.h"

SurfaceSampler sampler_make(Arena *arena, const Scene *scene) {
    const SurfaceSampler sampler = {scene, ARENA_NEW(arena, double, scene->triangle_count)};
    double area = 0;
    const Object *object = scene->objects;
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        object += i == object->first_triangle + object->triangle_count;
        vec3s corners[3];
        object_triangle_corners(scene, object, i, corners);
        area += glms_vec3_norm(triangle_area(corners[0], corners[1], corners[2]));
        sampler.area_so_far[i] = area;
    }
    return sampler;
}

SurfacePoint sampler_pick(const SurfaceSampler *sampler, Random *random) {
    return sampler_pick_among(sampler, 0, (uint32_t)sampler->scene->triangle_count - 1, random);
}

SurfacePoint sampler_pick_among(const SurfaceSampler *sampler, uint32_t low, uint32_t high, Random *random) {
    const Scene *scene = sampler->scene;
    const double before = low > 0 ? sampler->area_so_far[low - 1] : 0;
    const double wanted =
        before + (double)(random_bits(random) >> 11) * 0x1p-53 * (sampler->area_so_far[high] - before);
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (sampler->area_so_far[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    vec3s corners[3];
    scene_triangle_corners(scene, low, corners);
    const vec3s on_edge = vec3_mix(corners[1], corners[2], random_share(random));
    return (SurfacePoint){vec3_mix(corners[0], on_edge, sqrtf(random_share(random))),
                          vec3_unit_or(triangle_area(corners[0], corners[1], corners[2]), WORLD_UP), low};
}
