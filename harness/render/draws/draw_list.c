#include "harness/render/draws/binning.h"
#include "harness/render/draws/decal_mesh.h"
#include "harness/render/draws/decal_record.h"
#include "harness/render/draws/objects.h"
#include "harness/render/draws/pairing.h"
#include "harness/render/fault_edits.h"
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
    return !(pipeline_set->technique->losses & (LOSES_MATERIAL_MIX | LOSES_NORMALS));
}

bool builder_pass_wants(const DrawListBuilder *builder, const Pass *pass, const Decal *decal) {
    if (pass_draws_emission(pass))
        return decal_emits(decal) || builder->pipeline_set->request.show == FEATURE_SHOW_OVERDRAW;
    return decal_changes_base(decal) ||
           (decal_changes_normal(decal) && keeps_normal_decals(builder->pipeline_set));
}

static void cull_decals(DrawListBuilder *builder) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const Scene *scene = pipeline_set->scene;
    const Frustum frustum =
        frustum_make(builder->frame, (float)pipeline_set->request.width / (float)pipeline_set->drawn_width,
                     (float)pipeline_set->request.height / (float)pipeline_set->drawn_height);
    builder->visible = ARENA_NEW(builder->arena, VisibleDecal, scene->decal_count);
    for (size_t i = 0; i < scene->decal_count; i++) {
        const Decal *decal = &scene->decals[i];
        VisibleDecal visible = {
            decal,
            glms_vec3_sub(decal_position_at(decal, builder->view->seconds), builder->view->camera.position),
            .index = (uint32_t)i};
        for (int axis = 0; axis < 3; axis++)
            visible.half_axes[axis] = glms_vec3_scale(decal->axes[axis], 0.5F * decal->size.raw[axis]);
        if (frustum_may_see(&frustum, visible.center, visible.half_axes))
            builder->visible[builder->visible_count++] = visible;
    }
    builder->draw_list->decals_in_view = builder->visible_count;
    faults_edit_decals(builder);
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        const Decal *decal = builder->visible[i].decal;
        builder->draw_list->decals_drawn +=
            decal_changes_base(decal) || !decal_changes_normal(decal) || keeps_normal_decals(pipeline_set);
    }
}

typedef struct BoxInstances {
    DecalData *items;
    size_t count;
} BoxInstances;

// One draw for each run of decals with the same blend state, unless an option asks for more.
static void draw_boxes(DrawListBuilder *builder, size_t pass_index, BoxInstances *boxes) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const Pass *pass = &pipeline_set->plan.frame.passes[pass_index];
    const bool stencil = pass->marks_stencil;
    const bool batches = !stencil && pipeline_set->request.variant->values[OPTION_BATCH] == BATCH_INSTANCED;
    const bool tints = pass_stains(pass);
    PassDraws *draws = &builder->draw_list->passes[pass_index];
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        const VisibleDecal *visible = &builder->visible[i];
        if (!builder_pass_wants(builder, pass, visible->decal))
            continue;
        const uint32_t instance = (uint32_t)boxes->count;
        ARENA_PUSH(builder->arena, boxes->items, boxes->count, decal_record(builder, visible));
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

static void dispatch_pass(const DrawListBuilder *builder, size_t pass) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const Dispatch dispatch = pipeline_set->plan.frame.passes[pass].dispatch;
    const uint32_t extent[2] = {dispatch == DISPATCH_DECALS ? builder->visible_count
                                                            : pipeline_set->drawn_width,
                                dispatch == DISPATCH_DECALS ? 1 : pipeline_set->drawn_height};
    uint32_t size[2];
    dispatch_group_size(dispatch, size);
    for (size_t axis = 0; axis < 2; axis++)
        builder->draw_list->passes[pass].groups[axis] = (extent[axis] + size[axis] - 1) / size[axis];
}

static void draw_passes(DrawListBuilder *builder) {
    const Frame *frame = &builder->pipeline_set->plan.frame;
    const ObjectRuns runs = objects_in_view(builder);
    BoxInstances boxes = {0};
    const uint32_t layers = 1 + builder->view->extra_layers;
    for (size_t index = 0; index < frame->pass_count; index++) {
        const Pass *pass = &frame->passes[index];
        for (uint32_t i = 0; i < layers && pass_draws_objects(pass); i++)
            objects_draw(builder, index, runs);
        if (pass_draws_boxes(pass))
            draw_boxes(builder, index, &boxes);
        else if (pass->draw == DRAW_FULL_SCREEN)
            builder_add_draw(builder, index, (Draw){.count = 3, .instance_count = layers});
        else if (pass->dispatch)
            dispatch_pass(builder, index);
    }
    builder->draw_list->buffers[BUFFER_BOXES] = (Bytes){boxes.items, boxes.count * sizeof *boxes.items};
}

static void fill_storage(DrawListBuilder *builder) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    Bytes *buffers = builder->draw_list->buffers + FIRST_STORAGE_BUFFER;
    if (pipeline_set_reads_decals(pipeline_set)) {
        builder->records = ARENA_NEW(builder->arena, DecalData, builder->visible_count);
        for (size_t i = 0; i < builder->visible_count; i++)
            builder->records[i] = decal_record(builder, &builder->visible[i]);
        buffers[STORAGE_DECALS] =
            (Bytes){builder->records, builder->visible_count * sizeof *builder->records};
    }
    for (size_t i = FIRST_OWN_STORAGE; i < MAX_BUFFERS; i++) {
        const Buffer *buffer = &pipeline_set->plan.frame.buffers[i];
        const size_t bytes =
            buffer->bytes + (size_t)buffer->bytes_per_decal * builder->visible_count +
            (size_t)buffer->bytes_per_pixel * pipeline_set->drawn_width * pipeline_set->drawn_height;
        buffers[i].reserved = (bytes + 3) / 4 * 4;
    }
}

bool draw_list_build(Arena *arena, const Assets *assets, const PipelineSet *pipeline_set, const View *view,
                     DrawList *draw_list, Error *error) {
    const ListKind lists = pipeline_set->technique->lists;
    *draw_list = (DrawList){.note = ""};
    DrawListBuilder builder = {
        arena,         assets, pipeline_set, view, ARENA_NEW(arena, FrameData, 1), .draw_list = draw_list,
        .error = error};
    view_fill_frame(pipeline_set, view, builder.frame);
    faults_edit_frame(&pipeline_set->request.faults, builder.frame);
    if (pipeline_set->applies_decals)
        cull_decals(&builder);
    builder.frame->size[3] = (float)builder.visible_count;
    fill_storage(&builder);
    if ((lists == LISTS_OF_CLUSTERS && !bin_decals(&builder)) ||
        (lists == LISTS_OF_OBJECTS && !pair_decals(&builder)) || !decal_meshes_draw(&builder))
        return false;
    draw_passes(&builder);
    if (view->synthetic_load > 0)
        builder_add_draw(&builder, pipeline_set->plan.frame.pass_count - 1,
                         (Draw){KEY_SYNTHETIC_LOAD, .count = 3, .instance_count = 1});
    draw_list->buffers[BUFFER_FRAME] = (Bytes){builder.frame, sizeof *builder.frame};
    return true;
}
