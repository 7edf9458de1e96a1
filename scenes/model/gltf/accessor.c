#include "scenes/model/gltf/accessor.h"

#include <assert.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are copied as glTF stores them");

// 0 for a type that glTF lacks.
static size_t bytes_of(size_t type) {
    static const uint8_t bytes[] = {1, 1, 2, 2, 0, 4, 4};
    return type - COMPONENT_I8 < COUNT_OF(bytes) ? bytes[type - COMPONENT_I8] : 0;
}

bool accessor_is_unsigned(const Accessor *accessor) {
    return accessor->type == COMPONENT_U8 || accessor->type == COMPONENT_U16 ||
           accessor->type == COMPONENT_U32;
}

float accessor_unit(const Accessor *accessor) {
    static const float units[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, 1, (float)UINT32_MAX, 1};
    return accessor->normalized ? units[accessor->type - COMPONENT_I8] : 1;
}

uint32_t accessor_whole(const Accessor *accessor, size_t element, size_t component) {
    assert(element < accessor->count && component < accessor->components);
    const size_t size = bytes_of(accessor->type);
    const uint8_t *bytes = accessor->bytes + element * accessor->stride + component * size;
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint32_t)bytes[i] << (8 * i);
    return bits;
}

void accessor_read(const Accessor *accessor, size_t element, float *values) {
    if (!accessor->bytes)
        return;
    assert(element < accessor->count);
    if (accessor->type == COMPONENT_FLOAT) {
        memcpy(values, accessor->bytes + element * accessor->stride, accessor->components * sizeof *values);
        return;
    }
    for (size_t i = 0; i < accessor->components; i++) {
        const uint32_t bits = accessor_whole(accessor, element, i);
        float value = (float)bits;
        if (!accessor_is_unsigned(accessor))
            value = accessor->type == COMPONENT_I8 ? (float)(int8_t)bits : (float)(int16_t)bits;
        values[i] = accessor->normalized ? MAX(value / accessor_unit(accessor), -1) : value;
    }
}

static bool read_component_type(const Gltf *gltf, const Json *owner, ComponentType *type) {
    size_t number = 0;
    if (!gltf_size(gltf, owner, "componentType", &number))
        return false;
    *type = (ComponentType)number;
    return bytes_of(number) > 0 ||
           JSON_FAIL(*owner, gltf->error, "%zu is not a componentType of glTF's", number);
}

static bool describe(const Gltf *gltf, const Json *json, size_t least, size_t most, Accessor *accessor) {
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    static const size_t components[] = {1, 2, 3, 4, 16};
    const Json type = json_member(json, "type");
    size_t shape = 0;
    *accessor = (Accessor){0};
    if (!json_require(type, gltf->error) ||
        !json_to_choice(type, "type", names, COUNT_OF(names), &shape, gltf->error) ||
        !read_component_type(gltf, json, &accessor->type) ||
        !json_require(json_member(json, "count"), gltf->error) ||
        !gltf_size(gltf, json, "count", &accessor->count) ||
        !json_to_bool(json_member(json, "normalized"), &accessor->normalized, gltf->error))
        return false;
    accessor->components = components[shape];
    return (accessor->components >= least && accessor->components <= most) ||
           JSON_FAIL(type, gltf->error, "%s is the wrong type for what it is used as", names[shape]);
}

bool accessor_describe(const Gltf *gltf, Json index, size_t least, size_t most, Accessor *accessor) {
    Json json;
    return gltf_follow(gltf, &gltf->lists[GLTF_ACCESSORS], index, &json) &&
           describe(gltf, &json, least, most, accessor);
}

// Finds the elements in the view that `owner` names.
static bool locate(Gltf *gltf, const Json *owner, Accessor *accessor) {
    const size_t size = accessor->components * bytes_of(accessor->type);
    ByteRange view;
    size_t offset = 0;
    size_t stride = 0;
    if (!gltf_view(gltf, owner, &view, &stride) || !gltf_size(gltf, owner, "byteOffset", &offset))
        return false;
    accessor->stride = stride > 0 ? stride : size;
    if (accessor->stride < size)
        return JSON_FAIL(*owner, gltf->error, "its elements are longer than its buffer view's stride");
    if (offset > view.length ||
        (accessor->count > 0 && (accessor->count - 1) * accessor->stride + size > view.length - offset))
        return JSON_FAIL(*owner, gltf->error, "it runs past the end of its buffer view");
    accessor->bytes = view.bytes + offset;
    return true;
}

// Copies the elements, or makes zeros if there are none, and then replaces those that `sparse` lists.
static bool apply_sparse(Gltf *gltf, const Json *sparse, Accessor *accessor) {
    const size_t size = accessor->components * bytes_of(accessor->type);
    uint8_t *bytes = arena_alloc(gltf->arena, accessor->count, size);
    for (size_t i = 0; i < accessor->count && accessor->bytes; i++)
        memcpy(bytes + i * size, accessor->bytes + i * accessor->stride, size);
    accessor->bytes = bytes;
    accessor->stride = size;
    if (!sparse->value)
        return true;
    const Json index_json = json_member(sparse, "indices");
    const Json value_json = json_member(sparse, "values");
    Accessor indices = {.components = 1};
    Accessor values = *accessor;
    if (!gltf_size(gltf, sparse, "count", &indices.count) ||
        !read_component_type(gltf, &index_json, &indices.type))
        return false;
    values.count = indices.count;
    if (!locate(gltf, &index_json, &indices) || !locate(gltf, &value_json, &values))
        return false;
    for (size_t i = 0; i < indices.count; i++) {
        const size_t element = accessor_whole(&indices, i, 0);
        if (element >= accessor->count)
            return JSON_FAIL(index_json, gltf->error, "%zu is past the accessor's %zu elements", element,
                             accessor->count);
        memcpy(bytes + element * size, values.bytes + i * values.stride, size);
    }
    return true;
}

bool accessor_open(Gltf *gltf, Json index, size_t least, size_t most, Accessor *accessor) {
    enum { MOST_ZEROS_A_BYTE = 16 };
    Json json;
    if (!index.value)
        return true;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_ACCESSORS], index, &json) ||
        !describe(gltf, &json, least, most, accessor))
        return false;
    const Json sparse = json_member(&json, "sparse");
    if (json_member(&json, "bufferView").value)
        return locate(gltf, &json, accessor) && (!sparse.value || apply_sparse(gltf, &sparse, accessor));
    if (accessor->count > MOST_ZEROS_A_BYTE * gltf->buffer_bytes)
        return JSON_FAIL(json, gltf->error, "it has %zu elements and no data", accessor->count);
    return apply_sparse(gltf, &sparse, accessor);
}
