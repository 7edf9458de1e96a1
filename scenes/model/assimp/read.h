// Reads OBJ and FBX through assimp.
#pragma once

#include "scenes/model/import.h"

bool assimp_read(Import *import, const Text *file);
