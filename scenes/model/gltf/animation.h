// Reads the animation that an object plays, and makes the model's rig of the nodes that it needs.
#pragma once

#include "scenes/model/gltf/document.h"

typedef struct GltfAnimation {
    Gltf *gltf;
    const uint32_t *parents;                 // as nodes_find_parents gives them
    Channel (*channels)[NODE_CHANNEL_COUNT]; // for each of the file's nodes; null if none is played
    uint32_t *rig_nodes;                     // for each of the file's nodes: its place in the rig plus one
    float seconds;
} GltfAnimation;

// Reads the one that the model asks for, if it asks for any.
bool animation_read(Gltf *gltf, const uint32_t *parents, GltfAnimation *animation);
// Whether it moves the node or one of its ancestors.
bool animation_moves(const GltfAnimation *animation, size_t node);
// Adds the node and its ancestors to the rig, unless they are there.
bool animation_rig_node(GltfAnimation *animation, size_t node, uint32_t *rig_node);
