// Typed arrays within a glTF file's buffers.
#pragma once

#include "scenes/model/gltf/document.h"

typedef enum ComponentType {
    COMPONENT_I8 = 5120,
    COMPONENT_U8,
    COMPONENT_I16,
    COMPONENT_U16,
    COMPONENT_U32 = 5125,
    COMPONENT_FLOAT,
} ComponentType;

// Every element is known to lie within its buffer.
typedef struct Accessor {
    const uint8_t *bytes; // null if the file has no such accessor
    size_t count, stride;
    size_t components;
    ComponentType type;
    bool normalized;
} Accessor;

// The type and count alone. The accessor must have `least` to `most` components.
bool accessor_describe(const Gltf *gltf, Json index, size_t least, size_t most, Accessor *accessor);
// With its data, sparse or not. It is left as it is if `index` is absent.
bool accessor_open(Gltf *gltf, Json index, size_t least, size_t most, Accessor *accessor);

// Writes an element's components, or nothing if the accessor is absent.
void accessor_read(const Accessor *accessor, size_t element, float *values);
// The accessor holds unsigned integers.
uint32_t accessor_whole(const Accessor *accessor, size_t element, size_t component);
bool accessor_is_unsigned(const Accessor *accessor);
// What divides a normalized integer of its type, or 1.
float accessor_unit(const Accessor *accessor);
