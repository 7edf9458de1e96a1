// Writes an excerpt as a scene file, glTF models and PNG textures.
#pragma once

#include "scenes/excerpt/excerpt.h"

// The scene file is FOLDER/scene.json. Triangles are written in world space. A texture's file is kept if it
// is there, so a folder must serve one scene only.
bool excerpt_write(const Excerpt *excerpt, const char *folder, Error *error);
