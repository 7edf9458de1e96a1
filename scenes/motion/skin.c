#include "scenes/motion/skin.h"

#include "scenes/geometry/space.h"

#include <string.h>

Transform skin_blend(const Transform *joints, const Influences *influences) {
    Transform blended = {0};
    for (int i = 0; i < JOINTS_A_VERTEX; i++) {
        const Transform *joint = &joints[influences->joints[i]];
        const float weight = influences->weights[i];
        for (int axis = 0; axis < 3 && weight > 0; axis++)
            blended.axes[axis] = vec3_along(blended.axes[axis], joint->axes[axis], weight);
        blended.origin = vec3_along(blended.origin, joint->origin, weight);
    }
    return blended;
}

Vertex skin_vertex(const Transform *joints, const SkinVertex *bound, Vertex vertex) {
    const Transform blended = skin_blend(joints, &bound->influences);
    const Transform for_normals = transform_for_normals(&blended);
    memcpy(vertex.normal, bound->normal.raw, sizeof bound->normal.raw);
    memcpy(vertex.tangent, bound->tangent.raw, sizeof bound->tangent.raw);
    return transform_vertex(&blended, &for_normals, vertex);
}

vec3s skin_position(const Transform *joints, const SkinVertex *bound) {
    const Transform blended = skin_blend(joints, &bound->influences);
    return transform_point(&blended, bound->position);
}
