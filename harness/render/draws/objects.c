#include "harness/render/draws/objects.h"

#include "harness/render/pipelines/pipelines.h"
#include "scenes/geometry/space.h"

#include <cglm/struct.h>
#include <stdlib.h>

static vec3s center_from_eye(const DrawListBuilder *builder, const Bounds *bounds) {
    return glms_vec3_sub(bounds_center(bounds), builder->view->camera.position);
}

static bool may_see(const DrawListBuilder *builder, const Frustum *frustum, const Bounds *bounds) {
    // Slightly wide, so that rounding cannot cull what touches an edge.
    const vec3s half = glms_vec3_scale(bounds_size(bounds), 0.501F);
    const vec3s half_axes[3] = {vec3_of(half.x, 0, 0), vec3_of(0, half.y, 0), vec3_of(0, 0, half.z)};
    return frustum_may_see(frustum, center_from_eye(builder, bounds), half_axes);
}

static void add_runs(const DrawListBuilder *builder, const Frustum *frustum, uint32_t index,
                     ObjectRuns *runs) {
    const Object *object = &builder->pipeline_set->scene->objects[index];
    const Patches *patches = &builder->assets->patches;
    const Bounds *bounds = patches->bounds + patches->first_of_object[index];
    const float distance = glms_vec3_norm2(center_from_eye(builder, &object->bounds));
    bool running = false;
    for (uint32_t first = 0; first < object->triangle_count; first += PATCH_TRIANGLES, bounds++) {
        const bool seen = may_see(builder, frustum, bounds);
        if (seen && !running)
            ARENA_PUSH(builder->arena, runs->items, runs->count,
                       (ObjectRun){index, object->first_triangle + first, 0, distance});
        if (seen)
            runs->items[runs->count - 1].triangle_count +=
                MIN(object->triangle_count - first, PATCH_TRIANGLES);
        running = seen;
    }
}

static int nearer_first(const void *left, const void *right) {
    const ObjectRun *a = left;
    const ObjectRun *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->first_triangle < b->first_triangle ? -1 : 1;
}

ObjectRuns objects_in_view(const DrawListBuilder *builder) {
    const Scene *scene = builder->pipeline_set->scene;
    const Frustum frustum = frustum_make(builder->frame, 1, 1);
    ObjectRuns runs = {ARENA_NEW(builder->arena, ObjectRun, scene->object_count)};
    for (uint32_t i = 0; i < scene->object_count; i++)
        if (may_see(builder, &frustum, &scene->objects[i].bounds))
            add_runs(builder, &frustum, i, &runs);
    qsort(runs.items, runs.count, sizeof *runs.items, nearer_first);
    return runs;
}

void objects_draw(DrawListBuilder *builder, size_t pass, ObjectRuns runs) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    for (const ObjectRun *run = runs.items; run < runs.items + runs.count; run++) {
        const uint32_t material = pipeline_set->scene->objects[run->object].material;
        const uint32_t key =
            object_key(&pipeline_set->plan.frame.passes[pass], &pipeline_set->scene->materials[material]);
        const bool textured =
            pipeline_set->plan.frame.passes[pass].draw == DRAW_OBJECTS || (key & KEY_MASKED);
        builder_add_draw(builder, pass,
                         (Draw){key, textured ? builder->assets->set_of_material[material] : 0,
                                3 * run->first_triangle, 3 * run->triangle_count, run->object, 1});
    }
}
