#include "scenes/model/gltf/nodes.h"

#include "scenes/limits.h"
#include "scenes/model/gltf/accessor.h"

#define DEFAULT_TRS ((Trs){.rotation = {0, 0, 0, 1}, .scale = {{1, 1, 1}}})

// Some exporters write a zero quaternion for no rotation.
static Transform transform_from_trs(const Trs *trs) {
    const float *q = trs->rotation;
    const bool turns = q[0] != 0 || q[1] != 0 || q[2] != 0;
    return transform_place(turns ? transform_from_quaternion(q) : IDENTITY, trs->scale, trs->translation);
}

static Transform transform_from_columns(const float matrix[16]) {
    return (Transform){{vec3_from(matrix), vec3_from(matrix + 4), vec3_from(matrix + 8)},
                       vec3_from(matrix + 12)};
}

bool node_trs(const Gltf *gltf, const Json *node, Trs *trs) {
    *trs = DEFAULT_TRS;
    return json_to_floats(json_member(node, "rotation"), 4, -FLT_MAX, FLT_MAX, trs->rotation, gltf->error) &&
           json_to_floats(json_member(node, "scale"), 3, -FLT_MAX, FLT_MAX, trs->scale.raw, gltf->error) &&
           json_to_floats(json_member(node, "translation"), 3, -FLT_MAX, FLT_MAX, trs->translation.raw,
                          gltf->error);
}

bool node_local_transform(const Gltf *gltf, const Json *node, Transform *parent_from_node) {
    float matrix[16] = {0};
    Trs trs;
    const Json given = json_member(node, "matrix");
    if (!json_to_floats(given, 16, -FLT_MAX, FLT_MAX, matrix, gltf->error) || !node_trs(gltf, node, &trs))
        return false;
    *parent_from_node = given.value ? transform_from_columns(matrix) : transform_from_trs(&trs);
    return true;
}

bool node_instance_transforms(Gltf *gltf, Arena *arena, const Json *node, Transform **node_from_mesh,
                              size_t *count) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const size_t components[] = {3, 4, 3};
    const Json extension = gltf_extension(node, "EXT_mesh_gpu_instancing");
    const Json attributes = json_member(&extension, "attributes");
    Accessor parts[3] = {0};
    bool counted = false;
    *count = 1;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!accessor_open(gltf, json_member(&attributes, names[i]), components[i], components[i], &parts[i]))
            return false;
        if (!parts[i].bytes)
            continue;
        if (counted && parts[i].count != *count)
            return JSON_FAIL(attributes, gltf->error, "their counts differ");
        counted = true;
        *count = parts[i].count;
    }
    if (*count > MAX_OBJECTS)
        return JSON_FAIL(attributes, gltf->error, "past the limit of %d meshes", MAX_OBJECTS);
    *node_from_mesh = ARENA_NEW(arena, Transform, *count);
    for (size_t i = 0; i < *count; i++) {
        Trs trs = DEFAULT_TRS;
        accessor_read(&parts[0], i, trs.translation.raw);
        accessor_read(&parts[1], i, trs.rotation);
        accessor_read(&parts[2], i, trs.scale.raw);
        (*node_from_mesh)[i] = transform_from_trs(&trs);
    }
    return true;
}

uint32_t *nodes_find_parents(const Gltf *gltf) {
    const json_t *nodes = gltf->lists[GLTF_NODES].value;
    const size_t count = json_array_size(nodes);
    uint32_t *parents = ARENA_NEW(gltf->arena, uint32_t, count);
    for (uint32_t parent = 0; parent < count; parent++) {
        const json_t *children = json_object_get(json_array_get(nodes, parent), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const double child = json_number_value(json_array_get(children, i));
            if (child >= 0 && child < (double)count)
                parents[(size_t)child] = parent + 1;
        }
    }
    return parents;
}

static bool node_model_transform(const Gltf *gltf, const uint32_t *parents, Json node,
                                 Transform *model_from_node) {
    *model_from_node = IDENTITY;
    for (int depth = 0; depth < MAX_NODE_DEPTH; depth++) {
        Transform local;
        if (!node_local_transform(gltf, &node, &local))
            return false;
        *model_from_node = transform_compose(&local, model_from_node);
        if (parents[node.index] == 0)
            return true;
        node = json_item(&gltf->lists[GLTF_NODES], parents[node.index] - 1);
    }
    return JSON_FAIL(node, gltf->error, "past the limit of nodes nested %d deep", MAX_NODE_DEPTH);
}

bool skin_rest_pose(Gltf *gltf, const uint32_t *parents, const Json *skin, Pose *pose) {
    const Json joints = json_member(skin, "joints");
    Accessor inverse_binds = {0};
    if (!json_require(joints, gltf->error) || !json_expect_array(joints, 1, UINT16_MAX + 1, gltf->error) ||
        !accessor_open(gltf, json_member(skin, "inverseBindMatrices"), 16, 16, &inverse_binds))
        return false;
    const size_t count = json_array_size(joints.value);
    if (inverse_binds.bytes && inverse_binds.count < count)
        return JSON_FAIL(*skin, gltf->error, "it has %zu inverse bind matrices, for %zu joints",
                         inverse_binds.count, count);
    *pose = (Pose){ARENA_NEW(gltf->arena, Transform, count), ARENA_NEW(gltf->arena, Joint, count), count};
    for (size_t i = 0; i < count; i++) {
        Json joint;
        Transform model_from_joint;
        if (!gltf_follow(gltf, &gltf->lists[GLTF_NODES], json_item(&joints, i), &joint) ||
            !node_model_transform(gltf, parents, joint, &model_from_joint))
            return false;
        float matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        accessor_read(&inverse_binds, i, matrix);
        const Transform joint_from_mesh = transform_from_columns(matrix);
        pose->model_from_mesh[i] = transform_compose(&model_from_joint, &joint_from_mesh);
        pose->joints[i] = (Joint){(uint32_t)joint.index, joint_from_mesh};
    }
    return true;
}
