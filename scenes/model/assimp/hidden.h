// The nodes of an FBX or OBJ file that a game would not draw.
#pragma once

#include "base/text.h"

#include <assimp/scene.h>

typedef enum Hidden { NOT_HIDDEN, HIDDEN_NODE, HIDDEN_LOD, HIDDEN_COLLISION, HIDDEN_COUNT } Hidden;

// Why a parent's child is left out, along with all below it.
Hidden child_hidden(const struct aiNode *parent, unsigned child, const Strings *lod_groups);

// A number among a node's or a scene's properties.
double metadata_number_or(const struct aiMetadata *metadata, const char *key, double fallback);
// Without what assimp appends to the names of the nodes that it makes for pivots.
size_t node_name_length(const struct aiNode *node);
