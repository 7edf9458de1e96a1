// Reads glTF 2.0, as text or as GLB.
#pragma once

#include "scenes/model/import.h"

bool gltf_read(Import *import, const Text *file);
