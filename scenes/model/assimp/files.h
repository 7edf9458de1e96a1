// Hands assimp its files from memory, so that every byte of a model goes into the scene's hash.
#pragma once

#include "scenes/model/import.h"

#include <assimp/scene.h>

// `contents` stands for the model's own file. The caller releases the scene.
bool assimp_run(Import *import, const Text *contents, const struct aiScene **scene);
