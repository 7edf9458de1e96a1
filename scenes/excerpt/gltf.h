// Writes triangles of an excerpt as a glTF 2.0 model, with a mesh for each object.
#pragma once

#include "scenes/excerpt/excerpt.h"

// Makes FOLDER/STEM.gltf and STEM.bin. There must be a triangle. The textures' files are the caller's to
// write.
bool excerpt_write_gltf(const Excerpt *excerpt, KeptList triangles, const char *folder, const char *stem,
                        Error *error);
