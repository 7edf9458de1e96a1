#include "scenes/blending.h"

#include "scenes/geometry/space.h"

#include <stdlib.h>

typedef struct Ranked {
    float distance;
    uint32_t object;
} Ranked;

static int farther_first(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return (a->object > b->object) - (a->object < b->object);
}

BlendOrder blend_order(Arena *arena, const Scene *scene, const Camera *camera) {
    Ranked *ranked = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        if (!object_is_blended(scene, &scene->objects[i]))
            continue;
        const vec3s offset = glms_vec3_sub(bounds_center(&scene->objects[i].bounds), camera->position);
        ARENA_PUSH(arena, ranked, count,
                   (Ranked){glms_vec3_dot(offset, camera->ortho_height > 0 ? camera->forward : offset), i});
    }
    if (count == 0)
        return (BlendOrder){0};
    qsort(ranked, count, sizeof *ranked, farther_first);
    const BlendOrder order = {ARENA_NEW(arena, uint32_t, count), count};
    for (size_t i = 0; i < count; i++)
        order.objects[i] = ranked[i].object;
    return order;
}
