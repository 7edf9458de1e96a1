#include "scenes/model/gltf/attributes.h"

#include "scenes/limits.h"
#include "scenes/model/gltf/draco.h"

#include <stdio.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct AttributeReader {
    Gltf *gltf;
    Arena *arena;
    Json accessors;          // by attribute name
    Json draco_ids;          // likewise
    struct DracoMesh *draco; // null unless it is compressed
    const Accessor *positions;
} AttributeReader;

#ifdef DECALBENCH_DRACO
static bool decode_draco(AttributeReader *reader, const Json *extension, Accessor *indices) {
    ByteRange packed;
    if (!gltf_view(reader->gltf, extension, &packed, NULL))
        return false;
    reader->draco = draco_decode(packed.bytes, packed.length);
    if (!reader->draco)
        return JSON_FAIL(*extension, reader->gltf->error, "the compressed data is damaged");
    const size_t count = 3 * draco_triangle_count(reader->draco);
    uint32_t *decoded = ARENA_NEW(reader->arena, uint32_t, count);
    draco_read_indices(reader->draco, decoded);
    *indices = (Accessor){(const uint8_t *)decoded, count, sizeof *decoded, 1, COMPONENT_U32};
    return true;
}

// Replaces an accessor that is only described with its decoded floats.
static bool read_from_draco(const AttributeReader *reader, Json id, Accessor *accessor) {
    uint32_t number = 0;
    if (!json_to_count(id, 0, UINT32_MAX, &number, reader->gltf->error))
        return false;
    const size_t count = draco_vertex_count(reader->draco);
    float *values = ARENA_NEW(reader->arena, float, count * accessor->components);
    if (!draco_read_attribute(reader->draco, number, accessor->components, values))
        return JSON_FAIL(id, reader->gltf->error, "the compressed data has no such attribute");
    for (size_t i = 0; i < count * accessor->components; i++)
        values[i] /= accessor_unit(accessor);
    *accessor = (Accessor){(const uint8_t *)values, count, accessor->components * sizeof *values,
                           accessor->components, COMPONENT_FLOAT};
    return true;
}
#else
static bool decode_draco(AttributeReader *reader, const Json *extension, Accessor *indices) {
    (void)indices;
    return JSON_FAIL(*extension, reader->gltf->error,
                     "this decalbench was built without Draco (DECALBENCH_DRACO is off)");
}
#define read_from_draco(reader, id, accessor) false
#define draco_free(mesh) (void)(mesh)
#endif

static bool read_attribute(const AttributeReader *reader, const char *name, size_t least, size_t most,
                           Accessor *accessor) {
    Gltf *gltf = reader->gltf;
    const Json index = json_member(&reader->accessors, name);
    const Json id = json_member(&reader->draco_ids, name);
    if (!index.value)
        return true;
    if (id.value ? !(accessor_describe(gltf, index, least, most, accessor) &&
                     read_from_draco(reader, id, accessor))
                 : !accessor_open(gltf, index, least, most, accessor))
        return false;
    return accessor->count >= reader->positions->count ||
           JSON_FAIL(index, gltf->error, "it has %zu elements, for %zu positions", accessor->count,
                     reader->positions->count);
}

static bool read_set(const AttributeReader *reader, const char *kind, size_t set, size_t least, size_t most,
                     Accessor *accessor) {
    char name[32];
    snprintf(name, sizeof name, "%s_%zu", kind, set);
    return read_attribute(reader, name, least, most, accessor);
}

static bool read_vertices(const AttributeReader *reader, const size_t uv_sets[UV_USE_COUNT],
                          Attributes *attributes) {
    bool read = read_attribute(reader, "POSITION", 3, 3, &attributes->positions) &&
                read_attribute(reader, "NORMAL", 3, 3, &attributes->normals) &&
                read_attribute(reader, "TANGENT", 4, 4, &attributes->tangents) &&
                read_set(reader, "COLOR", 0, 3, 4, &attributes->colors);
    for (size_t use = 0; use < UV_USE_COUNT && read; use++)
        read = read_set(reader, "TEXCOORD", uv_sets[use], 2, 2, &attributes->uvs[use]);
    for (size_t set = 0; set < MAX_JOINT_SETS && read; set++)
        read = read_set(reader, "JOINTS", set, 4, 4, &attributes->joints[set]) &&
               read_set(reader, "WEIGHTS", set, 4, 4, &attributes->weights[set]);
    // Exporters do not always mark colours as normalized.
    attributes->colors.normalized = true;
    return read;
}

// Which of the primitive's indices a triangle's corner is, by the specification's table of topologies.
static size_t corner_place(size_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_STRIP)
        return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
    if (mode == MODE_FAN)
        return corner == 0 ? 0 : triangle + corner;
    return 3 * triangle + corner;
}

static bool list_triangles(const AttributeReader *reader, const Json *primitive, size_t mode,
                           const Accessor *indices, Attributes *attributes) {
    Error *error = reader->gltf->error;
    const size_t vertex_count = attributes->positions.count;
    const size_t count = indices->bytes ? indices->count : vertex_count;
    const size_t triangle_count = mode == MODE_TRIANGLES ? count / 3 : MAX(count, 2) - 2;
    if (indices->bytes && !accessor_is_unsigned(indices))
        return JSON_FAIL(*primitive, error, "its indices are not unsigned integers");
    if (triangle_count > MAX_TRIANGLES)
        return JSON_FAIL(*primitive, error, "past the limit of %d triangles", MAX_TRIANGLES);
    if (mode == MODE_TRIANGLES && count % 3 != 0)
        import_omit(reader->gltf->import, "vertices that are left over after a mesh's last whole triangle");
    attributes->triangle_count = triangle_count;
    attributes->indices = ARENA_NEW(reader->arena, uint32_t, 3 * triangle_count);
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        const size_t place = corner_place(mode, i / 3, i % 3);
        attributes->indices[i] = indices->bytes ? accessor_whole(indices, place, 0) : (uint32_t)place;
        if (attributes->indices[i] >= vertex_count)
            return JSON_FAIL(*primitive, error, "the index %u is past its %zu vertices",
                             attributes->indices[i], vertex_count);
    }
    return true;
}

bool attributes_read(Gltf *gltf, Arena *arena, const Json *primitive, const size_t uv_sets[UV_USE_COUNT],
                     Attributes *attributes) {
    *attributes = (Attributes){0};
    const Json draco = gltf_extension(primitive, "KHR_draco_mesh_compression");
    AttributeReader reader = {gltf, arena, json_member(primitive, "attributes"),
                              json_member(&draco, "attributes"), .positions = &attributes->positions};
    uint32_t mode = MODE_TRIANGLES;
    if (!json_to_count(json_member(primitive, "mode"), 0, MODE_FAN, &mode, gltf->error))
        return false;
    if (mode < MODE_TRIANGLES || !json_member(&reader.accessors, "POSITION").value) {
        import_omit(gltf->import,
                    mode < MODE_TRIANGLES ? "points and lines" : "meshes that have no positions");
        return true;
    }
    Accessor indices = {0};
    const bool read =
        (draco.value ? decode_draco(&reader, &draco, &indices)
                     : accessor_open(gltf, json_member(primitive, "indices"), 1, 1, &indices)) &&
        read_vertices(&reader, uv_sets, attributes) &&
        list_triangles(&reader, primitive, draco.value ? MODE_TRIANGLES : mode, &indices, attributes);
    draco_free(reader.draco);
    return read;
}
