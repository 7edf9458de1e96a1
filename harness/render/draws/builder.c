#include "harness/render/draws/builder.h"

#include <cglm/struct.h>

void builder_add_draw(DrawListBuilder *builder, size_t pass, Draw draw) {
    PassDraws *draws = &builder->draw_list->passes[pass];
    if (draw.pipeline != KEY_SYNTHETIC_LOAD)
        draws->vertices += (uint64_t)draw.count * draw.instance_count;
    draw.pipeline = builder->pipeline_set->pipeline_of[pass][draw.pipeline];
    ARENA_PUSH(builder->arena, draws->draws, draws->count, draw);
}

void builder_merge_draw(DrawListBuilder *builder, size_t pass, Draw draw) {
    PassDraws *draws = &builder->draw_list->passes[pass];
    Draw *last = draws->count > 0 ? &draws->draws[draws->count - 1] : NULL;
    const bool same_state = last &&
                            last->pipeline == builder->pipeline_set->pipeline_of[pass][draw.pipeline] &&
                            last->texture_set == draw.texture_set;
    if (same_state && last->first == draw.first && last->count == draw.count &&
        last->first_instance + last->instance_count == draw.first_instance) {
        last->instance_count += draw.instance_count;
    } else if (same_state && last->first + last->count == draw.first &&
               last->first_instance == draw.first_instance && last->instance_count == draw.instance_count) {
        last->count += draw.count;
    } else {
        builder_add_draw(builder, pass, draw);
        return;
    }
    draws->vertices += (uint64_t)draw.count * draw.instance_count;
}

bool builder_keeps_normal_decals(const DrawListBuilder *builder) {
    return !(builder->pipeline_set->technique->losses & (LOSES_MATERIAL_MIX | LOSES_NORMALS));
}

bool builder_pass_wants(const DrawListBuilder *builder, const Pass *pass, const Decal *decal) {
    if (pass_draws_emission(pass))
        return decal_emits(decal) || builder->pipeline_set->request.show == FEATURE_SHOW_OVERDRAW;
    return decal_changes_base(decal) || (decal_changes_normal(decal) && builder_keeps_normal_decals(builder));
}

vec3s box_part(const VisibleDecal *visible, const Bounds *part, vec3s half_axes[3]) {
    vec3s center = visible->center;
    for (int axis = 0; axis < 3; axis++) {
        center =
            glms_vec3_muladds(visible->half_axes[axis], part->min.raw[axis] + part->max.raw[axis], center);
        half_axes[axis] =
            glms_vec3_scale(visible->half_axes[axis], part->max.raw[axis] - part->min.raw[axis]);
    }
    return center;
}
