// glTF's materials, with their textures and samplers.
#pragma once

#include "scenes/model/gltf/attributes.h"

// A set of texture coordinates under KHR_texture_transform.
typedef struct UvMapping {
    size_t set;
    float rows[2][3]; // give u and v from (u, v, 1)
} UvMapping;

typedef struct GltfMaterial {
    bool is_read;
    bool invisible;
    Material material;
    UvMapping uvs[UV_USE_COUNT];
} GltfMaterial;

// An absent material is the default one.
bool gltf_material_read(Gltf *gltf, const Json *json, GltfMaterial *material);
