#pragma once

#include "scenes/model/import.h"

#include <assimp/scene.h>

typedef struct AssimpMaterial {
    Material material;
    bool made_up, invisible;
    unsigned uv_set;
    struct aiUVTransform uv_transform;
} AssimpMaterial;

bool assimp_material(Import *import, const struct aiScene *scene, unsigned index, AssimpMaterial *material);
