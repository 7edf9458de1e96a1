#pragma once

#include "scenes/model/assimp/materials.h"

// It has no triangles if it holds only points and lines.
bool assimp_mesh(Import *import, const struct aiMesh *source, const AssimpMaterial *material, Mesh *mesh);
