#include "harness/render/draws/hull.h"

#include <cglm/struct.h>

// A box's faces and its receivers each snap to the sub-pixel grid, and their depths are rounded.
#define PAD_PIXELS 0.5F
#define PAD_RELATIVE 0x1p-18F
// A quad's differences against the exact derivatives.
#define FOOTPRINT_MARGIN 1.1F

static void widen_cone(Hull *hull, vec3s normal) {
    if (glms_vec3_norm2(hull->cone_axis) == 0)
        hull->cone_axis = normal;
    hull->cone_chord =
        fmaxf(hull->cone_chord, fminf(glms_vec3_distance(normal, hull->cone_axis),
                                      glms_vec3_distance(glms_vec3_negate(normal), hull->cone_axis)));
}

void hull_add(Hull *hull, const Decal *decal, vec3s center, const ReceiverPiece *receiver, bool two_sided) {
    double local[3][3] = {{0}}; // of each corner of the triangle
    for (int corner = 0; corner < 3; corner++) {
        hull->reach = fmaxf(hull->reach, glms_vec3_distance(receiver->corners[corner], center));
        for (int axis = 0; axis < 3; axis++)
            for (int k = 0; k < 3; k++)
                local[corner][axis] += ((double)receiver->corners[corner].raw[k] - center.raw[k]) *
                                       decal->axes[axis].raw[k] / decal->size.raw[axis];
    }
    for (int i = 0; i < receiver->piece.count; i++) {
        const double *weights = receiver->piece.weights[i];
        vec3s point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = (float)(local[0][axis] * weights[0] + local[1][axis] * weights[1] +
                                      local[2][axis] * weights[2]);
        bounds_add_point(&hull->bounds, point);
    }
    const float cosine = glms_vec3_dot(receiver->normal, decal->axes[1]);
    if ((two_sided ? fabsf(cosine) : cosine) > cosf(glm_rad(decal->angle_fade[1])) - 0.01F)
        widen_cone(hull, receiver->normal);
}

// The most metres of any surface in the hull that one pixel spans.
static float widest_footprint(const DrawListBuilder *builder, const Hull *hull, vec3s center,
                              const vec3s half_axes[3], float pixel) {
    const FrameData *frame = builder->frame;
    float facing = fabsf(glms_vec3_dot(hull->cone_axis, vec3_at(frame->forward)));
    if (frame->forward[3] != 0) {
        const float radius = sqrtf(glms_vec3_norm2(half_axes[0]) + glms_vec3_norm2(half_axes[1]) +
                                   glms_vec3_norm2(half_axes[2]));
        facing = (fabsf(glms_vec3_dot(hull->cone_axis, center)) - box_reach(half_axes, hull->cone_axis)) /
                 (glms_vec3_norm(center) + radius);
    }
    return facing > hull->cone_chord ? FOOTPRINT_MARGIN * pixel / (facing - hull->cone_chord) : INFINITY;
}

static void cut_to_texture(const DrawListBuilder *builder, const Decal *decal, float footprint,
                           Bounds *bounds) {
    const Texture *texture = &builder->assets->scene->textures[decal->texture];
    const float texels = footprint * fmaxf((float)texture->levels[0].width / decal->size.x,
                                           (float)texture->levels[0].height / decal->size.z);
    uint32_t level = 0;
    while (level + 1 < texture->level_count && (float)(1U << level) < texels)
        level++;
    const UvBounds *opaque = &builder->assets->opaque_bounds[decal->texture].levels[level];
    for (int axis = 0; axis < 2; axis++) {
        bounds->min.raw[2 * axis] = fmaxf(bounds->min.raw[2 * axis], opaque->min[axis] - 0.5F);
        bounds->max.raw[2 * axis] = fminf(bounds->max.raw[2 * axis], opaque->max[axis] - 0.5F);
    }
}

bool hull_in_view(const DrawListBuilder *builder, const VisibleDecal *visible, Bounds *bounds) {
    const FrameData *frame = builder->frame;
    const Decal *decal = visible->decal;
    const Hull *hull =
        visible->moving_hull ? visible->moving_hull : &builder->cache->entries[visible->entry].hull;
    const bool perspective = frame->forward[3] != 0;
    *bounds = hull->bounds;
    if (bounds->min.x > bounds->max.x)
        return false;
    vec3s half_axes[3];
    const vec3s center = box_part(visible, bounds, half_axes);
    const float depth =
        glms_vec3_dot(center, vec3_at(frame->forward)) + box_reach(half_axes, vec3_at(frame->forward));
    const float pixel = glms_vec3_norm(vec3_at(frame->right)) * (perspective ? fmaxf(depth, 0) : 1);
    // At a depth edge, implicit gradients pick a level so coarse that the texture is smeared over its margin.
    if (decal->texture != NO_TEXTURE &&
        builder->pipeline_set->request.variant->values[OPTION_MIPS] == MIPS_CORRECTED)
        cut_to_texture(builder, decal, widest_footprint(builder, hull, center, half_axes, pixel), bounds);
    const float extent = glms_vec3_norm(visible->center) + hull->reach + (perspective ? 0 : frame->range[1]);
    for (int axis = 0; axis < 3; axis++) {
        const float pad = (PAD_PIXELS * pixel + PAD_RELATIVE * extent) / decal->size.raw[axis];
        bounds->min.raw[axis] -= pad;
        bounds->max.raw[axis] += pad;
    }
    return bounds->min.x < bounds->max.x && bounds->min.z < bounds->max.z;
}
