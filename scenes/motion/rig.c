#include "scenes/motion/rig.h"

#include "scenes/motion/keyframes.h"
#include "scenes/motion/skin.h"

#include <assert.h>

uint32_t rig_add_keys(Arena *arena, Motion *motion, const Rig *rig) {
    const uint32_t first = (uint32_t)motion->key_count;
    for (size_t i = 0; i < rig->key_count; i++)
        ARENA_PUSH(arena, motion->keys, motion->key_count, rig->keys[i]);
    return first;
}

// An object on a path has its vertices where they are at time 0, so its joint first undoes that placement.
static Joint path_joint(uint32_t node, const Transform *world_from_object) {
    Transform inverse = transform_inverse_axes(world_from_object);
    inverse.origin = glms_vec3_negate(transform_vector(&inverse, world_from_object->origin));
    return (Joint){node, inverse};
}

PlacedRig rig_place(const Assets *assets, const ObjectSource *source, const Rig *rig, uint32_t first_key) {
    Motion *motion = &assets->scene->motion;
    PlacedRig placed = {(uint32_t)motion->node_count};
    MotionNode root = source->path;
    root.parent_from_node = source->world_from_object;
    ARENA_PUSH(assets->arena, motion->nodes, motion->node_count, root);
    if (object_source_has_path(source)) {
        ARENA_PUSH(assets->arena, motion->joints, motion->joint_count,
                   path_joint(placed.root, &source->world_from_object));
        placed.joint = (uint32_t)motion->joint_count;
    }
    // Evaluated by themselves, so that loading a crowd takes linear time.
    MotionNode *own = ARENA_NEW(assets->scratch, MotionNode, 1 + rig->node_count);
    own[0] = root;
    for (size_t i = 0; i < rig->node_count; i++) {
        MotionNode node = rig->nodes[i];
        for (int channel = 0; channel < NODE_CHANNEL_COUNT; channel++)
            node.channels[channel].first_key += first_key;
        node.parent++;
        own[1 + i] = node;
        node.parent += placed.root;
        ARENA_PUSH(assets->arena, motion->nodes, motion->node_count, node);
    }
    const Motion alone = {motion->keys, .nodes = own, .node_count = 1 + rig->node_count};
    placed.model_nodes = nodes_at(assets->scratch, &alone, 0) + 1;
    return placed;
}

const Transform *skin_add_joints(const Assets *assets, const PlacedRig *placed, const Instance *instance,
                                 Object *object) {
    assert(instance->joint_count > 0 && instance->joint_count <= MAX_SKIN_JOINTS);
    Motion *motion = &assets->scene->motion;
    Transform *at_start = ARENA_NEW(assets->scratch, Transform, instance->joint_count);
    object->skinned = true;
    object->first_joint = (uint32_t)motion->joint_count;
    object->joint_count = (uint32_t)instance->joint_count;
    for (size_t i = 0; i < instance->joint_count; i++) {
        const Joint *joint = &instance->joints[i];
        at_start[i] = transform_compose(&placed->model_nodes[joint->node], &joint->node_from_mesh);
        ARENA_PUSH(assets->arena, motion->joints, motion->joint_count,
                   (Joint){placed->root + 1 + joint->node, joint->node_from_mesh, EMPTY_BOUNDS});
    }
    return at_start;
}

void skin_add_vertices(const Assets *assets, const Mesh *mesh, const Object *object, const Transform *joints,
                       Mesh *geometry) {
    Motion *motion = &assets->scene->motion;
    Joint *own = &motion->joints[object->first_joint];
    const size_t first = geometry->vertex_count - mesh->vertex_count;
    while (motion->skin_vertex_count < first)
        ARENA_PUSH(assets->arena, motion->skin_vertices, motion->skin_vertex_count, (SkinVertex){0});
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const SkinVertex bound = {mesh->positions[i], vec3_from(mesh->vertices[i].normal),
                                  vec3_from(mesh->vertices[i].tangent),
                                  mesh->influences ? mesh->influences[i] : (Influences){.weights = {1}}};
        for (int k = 0; k < JOINTS_A_VERTEX; k++) {
            assert(bound.influences.joints[k] < object->joint_count);
            if (bound.influences.weights[k] > 0)
                bounds_add_point(&own[bound.influences.joints[k]].bounds, bound.position);
        }
        ARENA_PUSH(assets->arena, motion->skin_vertices, motion->skin_vertex_count, bound);
        geometry->positions[first + i] = skin_position(joints, &bound);
        geometry->vertices[first + i] = skin_vertex(joints, &bound, geometry->vertices[first + i]);
    }
    for (uint32_t i = 0; i < object->joint_count; i++)
        if (own[i].bounds.min.x > own[i].bounds.max.x)
            own[i].bounds = (Bounds){mesh->positions[0], mesh->positions[0]};
}
