#include "harness/render/draws/boxes.h"

#include "harness/render/draws/decal_record.h"
#include "harness/render/draws/hull.h"

#include <cglm/struct.h>

// False if there is nothing to draw.
static bool make_instance(const DrawListBuilder *builder, const Pass *pass, const VisibleDecal *visible,
                          BoxInstance *instance) {
    const Camera *camera = &builder->view->camera;
    Bounds bounds = {{{-0.5F, -0.5F, -0.5F}}, {{0.5F, 0.5F, 0.5F}}};
    if (builder->pipeline_set->request.variant->values[OPTION_BOUNDS] == BOUNDS_TIGHT &&
        !hull_in_view(builder, visible, &bounds))
        return false;
    vec3s half_axes[3];
    const float depth = glms_vec3_dot(box_part(visible, &bounds, half_axes), camera->forward);
    const float reach = box_reach(half_axes, camera->forward);
    const bool crosses_plane = pass_draws_front_faces(builder->pipeline_set, pass)
                                   ? depth - 1.001F * reach <= 1.001F * camera->near
                                   : depth + reach >= 0.999F * camera->far;
    instance->decal = decal_record(builder, visible);
    record_set(instance->hull_min, bounds.min, crosses_plane);
    record_set(instance->hull_max, bounds.max, 0);
    return true;
}

void boxes_draw(DrawListBuilder *builder, size_t pass) {
    const Pass *drawn = &builder->pipeline_set->plan.frame.passes[pass];
    const bool batches = !drawn->marks_stencil &&
                         builder->pipeline_set->request.variant->values[OPTION_BATCH] == BATCH_INSTANCED;
    const bool stains = pass_stains(drawn);
    builder->boxes = arena_reserve(builder->arena, builder->boxes,
                                   builder->box_count + builder->visible_count, sizeof *builder->boxes);
    for (const VisibleDecal *visible = builder->visible; visible < builder->visible + builder->visible_count;
         visible++) {
        if (!builder_pass_wants(builder, drawn, visible->decal) ||
            !make_instance(builder, drawn, visible, &builder->boxes[builder->box_count]))
            continue;
        const uint32_t instance = (uint32_t)builder->box_count++;
        // A reference of its own keeps a mark that one box leaves on its rim from rejecting the next.
        Draw draw = {
            KEY_MARK, 0, 0, BOX_INDEX_COUNT, instance, 1, drawn->marks_stencil ? instance % 255 + 1 : 0};
        if (drawn->marks_stencil)
            builder_add_draw(builder, pass, draw);
        draw.pipeline = stains && visible->decal->blend == DECAL_STAIN ? KEY_STAIN : 0;
        (batches ? builder_merge_draw : builder_add_draw)(builder, pass, draw);
    }
    builder->draw_list->buffers[BUFFER_BOXES] =
        (Bytes){builder->boxes, builder->box_count * sizeof *builder->boxes};
}
