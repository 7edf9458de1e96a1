#include "scenes/model/gltf/primitive.h"

#include "scenes/model/weld.h"

typedef struct Primitive {
    Attributes attributes;
    const GltfMaterial *material;
    const Pose *pose;
} Primitive;

// Reads a vertex's joints and weights, and returns how many it has.
static size_t read_influences(const Attributes *attributes, size_t vertex, float joints[4 * MAX_JOINT_SETS],
                              float weights[4 * MAX_JOINT_SETS]) {
    size_t set = 0;
    for (; set < MAX_JOINT_SETS && attributes->joints[set].bytes && attributes->weights[set].bytes; set++) {
        accessor_read(&attributes->joints[set], vertex, &joints[4 * set]);
        accessor_read(&attributes->weights[set], vertex, &weights[4 * set]);
    }
    return 4 * set;
}

static bool joints_exist(const Primitive *primitive) {
    for (size_t i = 0; i < 3 * primitive->attributes.triangle_count; i++) {
        float joints[4 * MAX_JOINT_SETS];
        float weights[4 * MAX_JOINT_SETS];
        const size_t count =
            read_influences(&primitive->attributes, primitive->attributes.indices[i], joints, weights);
        for (size_t k = 0; k < count; k++)
            if (weights[k] > 0 && !(joints[k] >= 0 && joints[k] < (float)primitive->pose->joint_count))
                return false;
    }
    return true;
}

// Linear blend skinning. The weights are normalised, and a vertex with none follows the first joint.
static Transform blend_joints(const Primitive *primitive, uint32_t vertex) {
    float joints[4 * MAX_JOINT_SETS];
    float weights[4 * MAX_JOINT_SETS];
    const size_t count = read_influences(&primitive->attributes, vertex, joints, weights);
    float total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i] > 0 ? weights[i] : 0;
    Transform blended = {0};
    for (size_t i = 0; i < count; i++) {
        if (!(weights[i] > 0))
            continue;
        const Transform *joint = &primitive->pose->model_from_mesh[(size_t)joints[i]];
        for (int axis = 0; axis < 3; axis++)
            blended.axes[axis] = vec3_along(blended.axes[axis], joint->axes[axis], weights[i] / total);
        blended.origin = vec3_along(blended.origin, joint->origin, weights[i] / total);
    }
    return total > 0 ? blended : primitive->pose->model_from_mesh[0];
}

static SourceVertex read_vertex(const void *context, uint32_t index) {
    const Primitive *primitive = context;
    const Attributes *attributes = &primitive->attributes;
    SourceVertex vertex = {.color = {1, 1, 1, 1}};
    float tangent[4] = {0};
    accessor_read(&attributes->positions, index, vertex.position.raw);
    accessor_read(&attributes->normals, index, vertex.normal.raw);
    accessor_read(&attributes->tangents, index, tangent);
    accessor_read(&attributes->colors, index, vertex.color);
    vertex.tangent = vec3_from(tangent);
    vertex.mirrored = tangent[3] < 0;
    float *const uvs[UV_USE_COUNT] = {vertex.uv, vertex.lightmap_uv};
    for (int use = 0; use < UV_USE_COUNT; use++) {
        float uv[2] = {0};
        accessor_read(&attributes->uvs[use], index, uv);
        for (int axis = 0; axis < 2; axis++) {
            const float *row = primitive->material->uvs[use].rows[axis];
            uvs[use][axis] = row[0] * uv[0] + row[1] * uv[1] + row[2];
        }
    }
    if (primitive->pose) {
        const Transform skin = blend_joints(primitive, index);
        const Transform for_normals = transform_for_normals(&skin);
        vertex.position = transform_point(&skin, vertex.position);
        vertex.normal = transform_vector(&for_normals, vertex.normal);
        vertex.tangent = transform_vector(&skin, vertex.tangent);
        vertex.mirrored ^= transform_volume(&skin) < 0;
    }
    return vertex;
}

static bool weld(const Gltf *gltf, const Json *json, const Primitive *primitive, Mesh *mesh) {
    const Attributes *attributes = &primitive->attributes;
    if (primitive->pose && !joints_exist(primitive))
        return JSON_FAIL(*json, gltf->error, "a vertex names a joint that its skin lacks");
    // A mirrored skeleton would turn the mesh inside out.
    for (size_t i = 0; i < attributes->triangle_count && primitive->pose; i++) {
        uint32_t *corners = &attributes->indices[3 * i];
        const Transform skin = blend_joints(primitive, corners[0]);
        const uint32_t second = corners[1];
        if (transform_volume(&skin) < 0) {
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
    mesh->lightmap_scale = attributes->uvs[UV_SECOND].bytes && !mesh->material.emits_by_second_uv ? 1 : 0;
    const TriangleSource source = {attributes->indices,
                                   attributes->triangle_count,
                                   attributes->positions.count,
                                   attributes->tangents.bytes && attributes->normals.bytes,
                                   read_vertex,
                                   primitive};
    return mesh_weld(&source, mesh, gltf->error) || JSON_FAIL_IN(*json, gltf->error);
}

bool primitive_read(Gltf *gltf, const Json *primitive, const GltfMaterial *material, const Pose *pose,
                    Mesh *mesh) {
    if (json_array_size(json_member(primitive, "targets").value) > 0)
        import_omit(gltf->import, "morph targets");
    Arena scratch = {0};
    Primitive source = {.material = material, .pose = pose};
    const size_t uv_sets[UV_USE_COUNT] = {material->uvs[UV_MAPS].set, material->uvs[UV_SECOND].set};
    const bool read = attributes_read(gltf, &scratch, primitive, uv_sets, &source.attributes) &&
                      weld(gltf, primitive, &source, mesh);
    arena_free(&scratch);
    return read;
}
