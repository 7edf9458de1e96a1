#include "harness/render/draws/objects.h"

#include "harness/render/pipelines/pipelines.h"
#include "scenes/geometry/space.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

static vec3s center_from_eye(const DrawListBuilder *builder, const Bounds *bounds) {
    return glms_vec3_sub(bounds_center(bounds), builder->view->camera.position);
}

static bool may_see(const DrawListBuilder *builder, const Frustum *frustum, const Bounds *bounds) {
    // Slightly wide, so that rounding cannot cull what touches an edge.
    const vec3s half = glms_vec3_scale(bounds_size(bounds), 0.501F);
    const vec3s half_axes[3] = {vec3_of(half.x, 0, 0), vec3_of(0, half.y, 0), vec3_of(0, 0, half.z)};
    return frustum_may_see(frustum, center_from_eye(builder, bounds), half_axes);
}

static bool may_see_patch(const DrawListBuilder *builder, const Frustum *frustum, const Object *object,
                          const Bounds *bounds) {
    if (!object->has_transform)
        return may_see(builder, frustum, bounds);
    const Bounds in_world = transform_bounds(&object->world_from_mesh, bounds);
    return may_see(builder, frustum, &in_world);
}

static void add_runs(const DrawListBuilder *builder, const Frustum *frustum, uint32_t index,
                     ObjectRuns *runs) {
    const Scene *scene = builder->pipeline_set->scene;
    const Object *object = &scene->objects[index];
    const Material *material = &scene->materials[object->material];
    const Patches *patches = &builder->assets->patches;
    const Bounds *bounds = patches->bounds + patches->first_of_mesh[object->mesh];
    const float distance = glms_vec3_norm2(center_from_eye(builder, &object->bounds));
    const uint64_t state = (uint64_t)builder->assets->set_of_material[object->material] << 32 |
                           object_key(NULL, object, material);
    bool running = false;
    for (uint32_t first = 0; first < object->triangle_count; first += PATCH_TRIANGLES, bounds++) {
        const bool seen = may_see_patch(builder, frustum, object, bounds);
        if (seen && !running)
            ARENA_PUSH(builder->arena, runs->items, runs->count,
                       (ObjectRun){index, scene->meshes[object->mesh].first_index + 3 * first, 0, distance,
                                   state, index, 1});
        if (seen)
            runs->items[runs->count - 1].index_count +=
                3 * MIN(object->triangle_count - first, PATCH_TRIANGLES);
        running = seen;
    }
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int nearer_first(const void *left, const void *right) {
    const ObjectRun *a = left;
    const ObjectRun *b = right;
    if (a->distance != b->distance)
        return COMPARE(a->distance, b->distance);
    return a->object != b->object ? COMPARE(a->object, b->object) : COMPARE(a->first_index, b->first_index);
}

static int compare_draws(const ObjectRun *a, const ObjectRun *b) {
    if (a->first_index != b->first_index)
        return COMPARE(a->first_index, b->first_index);
    return a->index_count != b->index_count ? COMPARE(a->index_count, b->index_count)
                                            : COMPARE(a->state, b->state);
}

static int by_draw_then_distance(const void *left, const void *right) {
    const int order = compare_draws(left, right);
    return order != 0 ? order : nearer_first(left, right);
}

static InstanceData instance_record(const Scene *scene, uint32_t index) {
    const Object *object = &scene->objects[index];
    const Material *material = &scene->materials[object->material];
    const Transform *transform = &object->world_from_mesh;
    const ObjectData common = object_record(scene, index);
    InstanceData record;
    memcpy(&record, &common, sizeof common);
    record_set(record.emissive, material->emissive, material->emits_by_second_uv);
    record_set(record.axis_x, transform->axes[0], transform->origin.x);
    record_set(record.axis_y, transform->axes[1], transform->origin.y);
    record_set(record.axis_z, transform->axes[2], transform->origin.z);
    return record;
}

// Appends one run to `runs` for each set of `instances` that can be one draw.
static void merge_instances(const DrawListBuilder *builder, ObjectRuns instances, ObjectRuns *runs) {
    InstanceData *records = ARENA_NEW(builder->arena, InstanceData, instances.count);
    qsort(instances.items, instances.count, sizeof *instances.items, by_draw_then_distance);
    for (uint32_t i = 0; i < instances.count; i++) {
        ObjectRun *run = &instances.items[i];
        records[i] = instance_record(builder->pipeline_set->scene, run->object);
        run->first_instance = i;
        if (i > 0 && compare_draws(run, run - 1) == 0)
            runs->items[runs->count - 1].instance_count++;
        else
            ARENA_PUSH(builder->arena, runs->items, runs->count, *run);
    }
    builder->draw_list->buffers[BUFFER_INSTANCES] = (Bytes){records, instances.count * sizeof *records};
}

ObjectRuns objects_in_view(const DrawListBuilder *builder) {
    const Scene *scene = builder->pipeline_set->scene;
    const Frustum frustum = frustum_make(builder->frame, 1, 1);
    ObjectRuns runs = {ARENA_NEW(builder->arena, ObjectRun, scene->object_count)};
    ObjectRuns instances = {0};
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        if (may_see(builder, &frustum, &object->bounds))
            add_runs(builder, &frustum, i,
                     object_is_instanced(object, &scene->materials[object->material]) ? &instances : &runs);
    }
    if (instances.count > 0)
        merge_instances(builder, instances, &runs);
    qsort(runs.items, runs.count, sizeof *runs.items, nearer_first);
    return runs;
}

void objects_draw(DrawListBuilder *builder, size_t pass, ObjectRuns runs) {
    const Scene *scene = builder->pipeline_set->scene;
    const Pass *own = &builder->pipeline_set->plan.frame.passes[pass];
    for (const ObjectRun *run = runs.items; run < runs.items + runs.count; run++) {
        const Object *object = &scene->objects[run->object];
        const uint32_t key = object_key(own, object, &scene->materials[object->material]);
        const bool textured = own->draw == DRAW_OBJECTS || (key & KEY_MASKED);
        builder_add_draw(builder, pass,
                         (Draw){key, textured ? builder->assets->set_of_material[object->material] : 0,
                                run->first_index, run->index_count, run->first_instance,
                                run->instance_count});
    }
}
