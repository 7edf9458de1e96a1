// Where a glTF file's nodes stand at rest, and the joints of its skins.
#pragma once

#include "scenes/model/gltf/document.h"

typedef struct Trs {
    vec3s translation;
    float rotation[4];
    vec3s scale;
} Trs;

bool node_trs(const Gltf *gltf, const Json *node, Trs *trs);
bool node_local_transform(const Gltf *gltf, const Json *node, Transform *parent_from_node);
// The transforms of EXT_mesh_gpu_instancing, or the identity alone.
bool node_instance_transforms(Gltf *gltf, Arena *arena, const Json *node, Transform **node_from_mesh,
                              size_t *count);

// For each node, its parent's index plus one, or 0.
uint32_t *nodes_find_parents(const Gltf *gltf);

typedef struct Pose {
    Transform *model_from_mesh; // for each joint
    Joint *joints;              // likewise; their nodes are the file's
    size_t joint_count;
} Pose;

bool skin_rest_pose(Gltf *gltf, const uint32_t *parents, const Json *skin, Pose *pose);
