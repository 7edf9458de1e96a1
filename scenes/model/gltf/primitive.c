#include "scenes/model/gltf/primitive.h"

#include "scenes/model/weld.h"

typedef struct Primitive {
    Attributes attributes;
    const GltfMaterial *material;
    const Pose *pose;
    uint32_t *palette_places; // null unless it is animated: for each of the pose's joints, its place in the
                              // palette plus one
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

// The heaviest four, heaviest first, by their place in the skin. Returns false if that leaves any out.
static bool strongest_joints(const Primitive *primitive, uint32_t vertex, uint32_t kept[JOINTS_A_VERTEX],
                             float shares[JOINTS_A_VERTEX]) {
    float joints[4 * MAX_JOINT_SETS];
    float weights[4 * MAX_JOINT_SETS];
    const size_t count = read_influences(&primitive->attributes, vertex, joints, weights);
    size_t unkept = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] = weights[i] > 0 ? MIN(weights[i], (float)UINT32_MAX) : 0;
        unkept += weights[i] > 0;
    }
    float total = 0;
    for (int k = 0; k < JOINTS_A_VERTEX; k++) {
        kept[k] = k > 0 ? kept[0] : 0;
        shares[k] = 0;
        if (unkept == 0)
            continue;
        size_t heaviest = 0;
        for (size_t i = 1; i < count; i++)
            heaviest = weights[i] > weights[heaviest] ? i : heaviest;
        kept[k] = (uint32_t)joints[heaviest];
        shares[k] = weights[heaviest];
        total += shares[k];
        weights[heaviest] = 0;
        unkept--;
    }
    for (int k = 0; k < JOINTS_A_VERTEX; k++)
        shares[k] = total > 0 ? shares[k] / total : (float)(k == 0);
    return unkept == 0;
}

static Influences influences_of(const Primitive *primitive, uint32_t vertex) {
    Influences influences;
    uint32_t joints[JOINTS_A_VERTEX];
    (void)strongest_joints(primitive, vertex, joints, influences.weights);
    for (int k = 0; k < JOINTS_A_VERTEX; k++)
        influences.joints[k] = (uint8_t)(primitive->palette_places[joints[k]] - 1);
    return influences;
}

// As in an engine, a mesh is drawn with only the joints that it uses.
static bool make_palette(const Gltf *gltf, const Json *json, const Primitive *primitive, Palette *palette) {
    for (size_t i = 0; i < 3 * primitive->attributes.triangle_count; i++) {
        uint32_t joints[JOINTS_A_VERTEX];
        float shares[JOINTS_A_VERTEX];
        if (!strongest_joints(primitive, primitive->attributes.indices[i], joints, shares))
            import_omit(gltf->import, "all but the %d strongest joints of a vertex", JOINTS_A_VERTEX);
        for (int k = 0; k < JOINTS_A_VERTEX; k++) {
            if (primitive->palette_places[joints[k]])
                continue;
            ARENA_PUSH(gltf->import->assets->scratch, palette->joints, palette->count,
                       primitive->pose->joints[joints[k]]);
            primitive->palette_places[joints[k]] = (uint32_t)palette->count;
        }
    }
    return palette->count <= MAX_SKIN_JOINTS ||
           JSON_FAIL(*json, gltf->error, "it uses %zu joints, past the limit of %d; split the mesh",
                     palette->count, MAX_SKIN_JOINTS);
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
    if (primitive->palette_places) {
        vertex.influences = influences_of(primitive, index);
    } else if (primitive->pose) {
        const Transform skin = blend_joints(primitive, index);
        const Transform for_normals = transform_for_normals(&skin);
        vertex.position = transform_point(&skin, vertex.position);
        vertex.normal = transform_vector(&for_normals, vertex.normal);
        vertex.tangent = transform_vector(&skin, vertex.tangent);
        vertex.mirrored ^= transform_volume(&skin) < 0;
    }
    return vertex;
}

static bool weld(const Gltf *gltf, const Json *json, const Primitive *primitive, Palette *palette,
                 Mesh *mesh) {
    const Attributes *attributes = &primitive->attributes;
    if (primitive->pose && !joints_exist(primitive))
        return JSON_FAIL(*json, gltf->error, "a vertex names a joint that its skin lacks");
    if (palette && !make_palette(gltf, json, primitive, palette))
        return false;
    // A mirrored skeleton would turn the mesh inside out.
    for (size_t i = 0; i < attributes->triangle_count && primitive->pose && !palette; i++) {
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
                                   primitive,
                                   palette != NULL};
    return mesh_weld(&source, mesh, gltf->error) || JSON_FAIL_IN(*json, gltf->error);
}

bool primitive_read(Gltf *gltf, const Json *primitive, const GltfMaterial *material, const Pose *pose,
                    Palette *palette, Mesh *mesh) {
    if (json_array_size(json_member(primitive, "targets").value) > 0)
        import_omit(gltf->import, "morph targets");
    Arena scratch = {0};
    Primitive source = {.material = material, .pose = pose};
    if (palette)
        source.palette_places = ARENA_NEW(&scratch, uint32_t, pose->joint_count);
    const size_t uv_sets[UV_USE_COUNT] = {material->uvs[UV_MAPS].set, material->uvs[UV_SECOND].set};
    const bool read = attributes_read(gltf, &scratch, primitive, uv_sets, &source.attributes) &&
                      weld(gltf, primitive, &source, palette, mesh);
    arena_free(&scratch);
    return read;
}
