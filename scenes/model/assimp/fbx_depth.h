// Assimp recurses through an FBX file's records and nodes with no limit, and would overflow its stack.
#pragma once

#include "scenes/model/import.h"

// Refuses records or nodes that are nested too deep, and a node that is its own ancestor. `binary_version` is
// 0 for a text file.
bool fbx_check_depth(const Text *file, size_t binary_version, Error *error);
