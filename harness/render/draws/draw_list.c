#include "harness/render/draws/decal_record.h"
#include "harness/render/draws/objects.h"
#include "harness/render/pipelines/pipelines.h"

#include <cglm/struct.h>

void builder_add_draw(DrawListBuilder *builder, size_t pass, Draw draw) {
    PassDraws *draws = &builder->draw_list->passes[pass];
    if (draw.pipeline != KEY_SYNTHETIC_LOAD)
        draws->vertices += (uint64_t)draw.count * draw.instance_count;
    draw.pipeline = builder->pipeline_set->pipeline_of[pass][draw.pipeline];
    ARENA_PUSH(builder->arena, draws->draws, draws->count, draw);
}

static bool keeps_normal_decals(const PipelineSet *pipeline_set) {
    const Variant *variant = pipeline_set->request.variant;
    return !(variant->technique->losses & LOSES_MATERIAL_MIX) &&
           variant_dbuffer_targets(variant, &pipeline_set->traits) != 1;
}

bool builder_pass_wants(const DrawListBuilder *builder, const Pass *pass, const Decal *decal) {
    if (pass->draw == DRAW_EMISSIVE_BOXES || pass->draw == DRAW_EMISSIVE_MESHES)
        return decal_emits(decal) || builder->pipeline_set->request.show == FEATURE_SHOW_OVERDRAW;
    return decal_changes_base(decal) ||
           (decal_changes_normal(decal) && keeps_normal_decals(builder->pipeline_set));
}

static void cull_decals(DrawListBuilder *builder) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const Scene *scene = pipeline_set->scene;
    const Faults *faults = &pipeline_set->request.faults;
    const Frustum frustum =
        frustum_make(builder->frame, (float)pipeline_set->request.width / (float)pipeline_set->drawn_width,
                     (float)pipeline_set->request.height / (float)pipeline_set->drawn_height);
    builder->visible = ARENA_NEW(builder->arena, VisibleDecal, scene->decal_count);
    for (size_t i = 0; i < scene->decal_count; i++) {
        const size_t index = faults->on[FAULT_REVERSE_ORDER] ? scene->decal_count - 1 - i : i;
        const Decal *decal = &scene->decals[index];
        VisibleDecal visible = {decal, glms_vec3_sub(decal_position_at(decal, builder->view->seconds),
                                                     builder->view->camera.position)};
        for (int axis = 0; axis < 3; axis++)
            visible.half_axes[axis] = glms_vec3_scale(decal->axes[axis], 0.5F * decal->size.raw[axis]);
        if (!frustum_may_see(&frustum, visible.center, visible.half_axes))
            continue;
        builder->draw_list->decals_in_view++;
        if (faults->on[FAULT_DROP_DECAL] && index == builder->view->dropped_decal)
            continue;
        builder->visible[builder->visible_count++] = visible;
        const bool left_out =
            !decal_changes_base(decal) && decal_changes_normal(decal) && !keeps_normal_decals(pipeline_set);
        builder->draw_list->decals_drawn += !left_out;
    }
}

// One draw for each run of decals with the same blend state, unless an option asks for more.
static void draw_boxes(DrawListBuilder *builder, size_t pass_index, size_t *record_count) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const Pass *pass = &pipeline_set->plan.frame.passes[pass_index];
    const bool stencil = pipeline_set->request.variant->values[OPTION_REJECT] == REJECT_STENCIL;
    const bool batches = !stencil && pipeline_set->request.variant->values[OPTION_BATCH] == BATCH_INSTANCED;
    const bool tints = pass_tints(pass);
    PassDraws *draws = &builder->draw_list->passes[pass_index];
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        const VisibleDecal *visible = &builder->visible[i];
        if (!builder_pass_wants(builder, pass, visible->decal))
            continue;
        const uint32_t instance = (uint32_t)*record_count;
        ARENA_PUSH(builder->arena, builder->records, *record_count, decal_record(builder, visible));
        const uint32_t key = tints && visible->decal->blend == DECAL_STAIN ? KEY_STAIN : 0;
        if (batches && draws->count > 0 &&
            draws->draws[draws->count - 1].pipeline == pipeline_set->pipeline_of[pass_index][key]) {
            draws->draws[draws->count - 1].instance_count++;
            draws->vertices += BOX_INDEX_COUNT;
            continue;
        }
        // A reference of its own keeps a mark that one box leaves on its rim from rejecting the next.
        const uint32_t reference = stencil ? instance % 255 + 1 : 0;
        if (stencil)
            builder_add_draw(builder, pass_index,
                             (Draw){KEY_MARK, 0, 0, BOX_INDEX_COUNT, instance, 1, reference});
        builder_add_draw(builder, pass_index, (Draw){key, 0, 0, BOX_INDEX_COUNT, instance, 1, reference});
    }
}

static size_t draw_passes(DrawListBuilder *builder) {
    const Frame *frame = &builder->pipeline_set->plan.frame;
    const ObjectRuns runs = objects_in_view(builder);
    size_t record_count = 0;
    const uint32_t layers = 1 + builder->view->extra_layers;
    for (size_t pass = 0; pass < frame->pass_count; pass++) {
        const DrawKind kind = frame->passes[pass].draw;
        for (uint32_t i = 0; i < layers && (kind == DRAW_OBJECTS || kind == DRAW_OBJECT_DEPTH); i++)
            objects_draw(builder, pass, runs);
        if (kind == DRAW_DECAL_BOXES || kind == DRAW_EMISSIVE_BOXES)
            draw_boxes(builder, pass, &record_count);
        else if (kind == DRAW_FULL_SCREEN)
            builder_add_draw(builder, pass, (Draw){.count = 3, .instance_count = layers});
    }
    return record_count;
}

bool draw_list_build(Arena *arena, const Assets *assets, const PipelineSet *pipeline_set, const View *view,
                     DrawList *draw_list, Error *error) {
    const Technique *technique = pipeline_set->request.variant->technique;
    *draw_list = (DrawList){.note = ""};
    DrawListBuilder builder = {
        arena,         assets, pipeline_set, view, ARENA_NEW(arena, FrameData, 1), .draw_list = draw_list,
        .error = error};
    view_fill_frame(pipeline_set, view, builder.frame);
    if (technique->baseline)
        cull_decals(&builder);
    size_t record_count = draw_passes(&builder);
    if (technique->cpu_step) {
        record_count = builder.visible_count;
        builder.records = ARENA_NEW(arena, DecalData, record_count);
        for (size_t i = 0; i < record_count; i++)
            builder.records[i] = decal_record(&builder, &builder.visible[i]);
        if (!technique->cpu_step(&builder))
            return false;
    }
    if (view->synthetic_load > 0)
        builder_add_draw(&builder, pipeline_set->plan.frame.pass_count - 1,
                         (Draw){KEY_SYNTHETIC_LOAD, .count = 3, .instance_count = 1});
    draw_list->buffers[BUFFER_FRAME] = (Bytes){builder.frame, sizeof *builder.frame};
    draw_list->buffers[BUFFER_DECALS] = (Bytes){builder.records, record_count * sizeof *builder.records};
    return true;
}
