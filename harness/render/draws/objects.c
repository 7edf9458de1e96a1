#include "harness/render/draws/objects.h"

#include "harness/render/pipelines/pipelines.h"
#include "scenes/blending.h"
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
    if (object->skinned)
        return true;
    if (!object->has_transform)
        return may_see(builder, frustum, bounds);
    const Bounds in_world = transform_bounds(&object->world_from_mesh, bounds);
    return may_see(builder, frustum, &in_world);
}

static void add_runs(const DrawListBuilder *builder, const Frustum *frustum, uint32_t index,
                     ObjectRuns *runs) {
    const Scene *scene = builder->scene;
    const Object *object = &scene->objects[index];
    const Patches *patches = &builder->assets->patches;
    const Bounds *bounds = patches->bounds + patches->first_of_mesh[object->mesh];
    const float distance = glms_vec3_norm2(center_from_eye(builder, &object->bounds));
    const uint64_t state =
        (uint64_t)builder->assets->set_of_material[object->material] << 32 | object_key(NULL, scene, object);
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

static void set_columns(float *const columns[3], const Transform *transform) {
    for (int i = 0; i < 3; i++)
        record_set(columns[i], transform->axes[i], transform->origin.raw[i]);
}

static InstanceData instance_record(const Scene *scene, uint32_t index) {
    const Object *object = &scene->objects[index];
    const Material *material = &scene->materials[object->material];
    const ObjectData common = object_record(scene, index);
    InstanceData record;
    memcpy(&record, &common, sizeof common);
    record_set(record.emissive, material->emissive, material->emits_by_second_uv);
    set_columns((float *const[]){record.axis_x, record.axis_y, record.axis_z}, &object->world_from_mesh);
    return record;
}

// What this frame writes for its objects.
typedef struct ObjectRecords {
    InstanceData *instances;
    size_t instance_count;
    float *joints;
    size_t joint_floats;
} ObjectRecords;

static void add_records(const DrawListBuilder *builder, ObjectRun *run, ObjectRecords *records) {
    const Scene *scene = builder->scene;
    const Object *object = &scene->objects[run->object];
    run->first_instance = (uint32_t)records->instance_count;
    ARENA_PUSH(builder->arena, records->instances, records->instance_count,
               instance_record(scene, run->object));
    if (!object->skinned)
        return;
    const size_t first = records->joint_floats;
    const size_t bytes = ((size_t)object->joint_count * JOINT_BYTES + JOINTS_ALIGNMENT - 1) /
                         JOINTS_ALIGNMENT * JOINTS_ALIGNMENT;
    run->joints_offset = (uint32_t)(first * sizeof(float));
    records->joint_floats += bytes / sizeof(float);
    records->joints = arena_reserve(builder->arena, records->joints, records->joint_floats, sizeof(float));
    float *joint = memset(records->joints + first, 0, bytes);
    for (uint32_t i = 0; i < object->joint_count; i++, joint += JOINT_BYTES / sizeof(float))
        set_columns((float *const[]){joint, joint + 4, joint + 8},
                    &scene->joint_transforms[object->first_joint + i]);
}

// Appends one run to `runs` for each set of `instances` that can be one draw.
static void merge_instances(const DrawListBuilder *builder, ObjectRuns instances, ObjectRecords *records,
                            ObjectRuns *runs) {
    qsort(instances.items, instances.count, sizeof *instances.items, by_draw_then_distance);
    for (uint32_t i = 0; i < instances.count; i++) {
        ObjectRun *run = &instances.items[i];
        add_records(builder, run, records);
        if (i > 0 && compare_draws(run, run - 1) == 0)
            runs->items[runs->count - 1].instance_count++;
        else
            ARENA_PUSH(builder->arena, runs->items, runs->count, *run);
    }
}

static ObjectRuns opaque_runs(const DrawListBuilder *builder, const Frustum *frustum,
                              ObjectRecords *records) {
    const Scene *scene = builder->scene;
    ObjectRuns runs = {ARENA_NEW(builder->arena, ObjectRun, scene->object_count)};
    ObjectRuns instances = {0};
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        if (may_see(builder, frustum, &object->bounds) && !object_is_blended(scene, object))
            add_runs(builder, frustum, i,
                     object_is_instanced(object, &scene->materials[object->material]) ? &instances : &runs);
    }
    if (instances.count > 0)
        merge_instances(builder, instances, records, &runs);
    qsort(runs.items, runs.count, sizeof *runs.items, nearer_first);
    return runs;
}

static ObjectRuns blended_runs(const DrawListBuilder *builder, const Frustum *frustum,
                               ObjectRecords *records) {
    const Scene *scene = builder->scene;
    const BlendOrder order = blend_order(builder->arena, scene, &builder->view->camera);
    ObjectRuns runs = {0};
    for (size_t i = 0; i < order.count; i++)
        if (may_see(builder, frustum, &scene->objects[order.objects[i]].bounds))
            add_runs(builder, frustum, order.objects[i], &runs);
    for (size_t i = 0; i < runs.count; i++) {
        const Object *object = &scene->objects[runs.items[i].object];
        if (object_is_instanced(object, &scene->materials[object->material]))
            add_records(builder, &runs.items[i], records);
    }
    return runs;
}

ObjectsInView objects_in_view(const DrawListBuilder *builder) {
    const Frustum frustum = frustum_make(builder->frame, 1, 1);
    ObjectRecords records = {0};
    ObjectsInView objects = {opaque_runs(builder, &frustum, &records)};
    if (builder->pipeline_set->traits.blended)
        objects.blended = blended_runs(builder, &frustum, &records);
    Bytes *buffers = builder->draw_list->buffers;
    buffers[BUFFER_INSTANCES] =
        (Bytes){records.instances, records.instance_count * sizeof *records.instances};
    // The last skin's range must lie inside the buffer too.
    buffers[BUFFER_JOINTS] =
        (Bytes){records.joints, records.joint_floats * sizeof(float), records.joints ? JOINTS_RANGE : 0};
    return objects;
}

void objects_draw(DrawListBuilder *builder, size_t pass, ObjectRuns runs) {
    const Scene *scene = builder->scene;
    const Pass *own = &builder->pipeline_set->plan.frame.passes[pass];
    for (const ObjectRun *run = runs.items; run < runs.items + runs.count; run++) {
        const Object *object = &scene->objects[run->object];
        const uint32_t key = object_key(own, scene, object);
        const bool textured = own->draw == DRAW_OBJECTS || (key & KEY_MASKED);
        builder_add_draw(builder, pass,
                         (Draw){key, textured ? builder->assets->set_of_material[object->material] : 0,
                                run->first_index, run->index_count, run->first_instance, run->instance_count,
                                .joints_offset = run->joints_offset});
    }
}
