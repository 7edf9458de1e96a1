#include "harness/render/draws/binning.h"
#include "harness/render/draws/boxes.h"
#include "harness/render/draws/decal_mesh.h"
#include "harness/render/draws/decal_record.h"
#include "harness/render/draws/fault_edits.h"
#include "harness/render/draws/objects.h"
#include "harness/render/draws/pairing.h"
#include "harness/render/draws/receivers.h"
#include "scenes/motion/instant.h"

#include <cglm/struct.h>

// `center` is relative to the eye.
static float distance_fade(const Decal *decal, vec3s center) {
    const float *range = decal->fade_distance;
    if (range[1] == 0)
        return 1;
    const float distance = glms_vec3_norm(center);
    return distance <= range[0]   ? 1
           : distance >= range[1] ? 0
                                  : (range[1] - distance) / (range[1] - range[0]);
}

static void cull_decals(DrawListBuilder *builder) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const Scene *scene = builder->scene;
    const bool can_stick = scene->stuck && !pipeline_set_draws_boxes(pipeline_set);
    const Frustum frustum =
        frustum_make(builder->frame, (float)pipeline_set->request.width / (float)pipeline_set->drawn_width,
                     (float)pipeline_set->request.height / (float)pipeline_set->drawn_height);
    builder->visible = ARENA_NEW(builder->arena, VisibleDecal, scene->decal_count);
    for (size_t i = 0; i < scene->decal_count; i++) {
        const Decal *decal = &scene->decals[i];
        VisibleDecal visible = {
            decal,
            glms_vec3_sub(decal_position_at(decal, builder->view->seconds), builder->view->camera.position),
            .index = decal_lasting_index(scene, i)};
        visible.fade = distance_fade(decal, visible.center);
        if (can_stick && decal_sticks(scene, decal)) {
            const Decal reach = decal_reach(scene, i);
            visible.at_start = &scene->stuck[i].at_start;
            visible.decal = decal = arena_copy(builder->arena, &reach, 1, sizeof reach);
            visible.center = glms_vec3_sub(reach.position, builder->view->camera.position);
        }
        for (int axis = 0; axis < 3; axis++)
            visible.half_axes[axis] = glms_vec3_scale(decal->axes[axis], 0.5F * decal->size.raw[axis]);
        if (visible.fade > 0 && frustum_may_see(&frustum, visible.center, visible.half_axes))
            builder->visible[builder->visible_count++] = visible;
    }
    builder->draw_list->decals_in_view = builder->visible_count;
    faults_edit_decals(builder);
    for (uint32_t i = 0; i < builder->visible_count; i++) {
        const Decal *decal = builder->visible[i].decal;
        builder->draw_list->decals_drawn +=
            decal_changes_base(decal) || !decal_changes_normal(decal) || builder_keeps_normal_decals(builder);
    }
}

static void dispatch_pass(const DrawListBuilder *builder, size_t pass) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const Dispatch dispatch = pipeline_set->plan.frame.passes[pass].dispatch;
    const uint32_t extents[][2] = {
        [DISPATCH_PIXELS] = {pipeline_set->drawn_width, pipeline_set->drawn_height},
        [DISPATCH_DECALS] = {(uint32_t)builder->frame->size[3], 1},
        [DISPATCH_TILES] = {builder->frame->tiles[0], builder->frame->tiles[1]}};
    const uint32_t *extent = extents[dispatch];
    uint32_t size[2];
    dispatch_group_size(dispatch, size);
    for (size_t axis = 0; axis < 2; axis++)
        builder->draw_list->passes[pass].groups[axis] = (extent[axis] + size[axis] - 1) / size[axis];
}

static void draw_passes(DrawListBuilder *builder) {
    const Frame *frame = &builder->pipeline_set->plan.frame;
    const ObjectsInView objects = objects_in_view(builder);
    const uint32_t layers = 1 + builder->view->extra_layers;
    for (size_t index = 0; index < frame->pass_count; index++) {
        const Pass *pass = &frame->passes[index];
        for (uint32_t i = 0; i < layers && pass_draws_objects(pass); i++)
            objects_draw(builder, index, pass->blended ? objects.blended : objects.opaque);
        if (pass_draws_boxes(pass))
            boxes_draw(builder, index);
        else if (pass_draws_meshes(pass))
            decal_meshes_draw(builder, index);
        else if (pass->draw == DRAW_FULL_SCREEN)
            builder_add_draw(builder, index, (Draw){.count = 3, .instance_count = layers});
        else if (pass->dispatch)
            dispatch_pass(builder, index);
    }
}

static void fill_storage(DrawListBuilder *builder) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    Bytes *buffers = builder->draw_list->buffers + FIRST_STORAGE_BUFFER;
    const bool by_entry = pipeline_set_draws_meshes(pipeline_set);
    const size_t count = by_entry ? builder->cache->entry_count : builder->visible_count;
    builder->frame->size[3] = (float)count;
    if (pipeline_set_reads_decals(pipeline_set) || pipeline_set->technique->lists == LISTS_OF_TILES) {
        const size_t records = decal_records_make(builder, count, by_entry);
        buffers[STORAGE_DECALS] = (Bytes){builder->records, records * sizeof *builder->records};
    }
    for (size_t i = FIRST_OWN_STORAGE; i < MAX_BUFFERS; i++) {
        const Buffer *buffer = &pipeline_set->plan.frame.buffers[i];
        const size_t bytes =
            buffer->bytes + (size_t)buffer->bytes_per_decal * count +
            (size_t)buffer->bytes_per_pixel * pipeline_set->drawn_width * pipeline_set->drawn_height;
        buffers[i].reserved = (bytes + 3) / 4 * 4;
    }
}

bool draw_list_build(Arena *arena, const Assets *assets, const PipelineSet *pipeline_set, const View *view,
                     DecalCache *cache, DrawList *draw_list, Error *error) {
    const ListKind lists = pipeline_set->technique->lists;
    *draw_list = (DrawList){.build_ms = NAN, .cache_bytes = NAN, .note = ""};
    DrawListBuilder builder = {arena,
                               assets,
                               pipeline_set,
                               view,
                               ARENA_NEW(arena, FrameData, 1),
                               scene_at(arena, pipeline_set->scene, view->seconds),
                               .cache = cache,
                               .draw_list = draw_list,
                               .error = error};
    view_fill_frame(pipeline_set, view, builder.frame);
    faults_edit_frame(&pipeline_set->request.faults, builder.frame);
    faults_edit_instant(&builder);
    if (pipeline_set->applies_decals)
        cull_decals(&builder);
    const TextureAsset *maps = &assets->textures[ASSET_DECAL_COLORS];
    maps = maps->depth > 1 ? maps : &assets->textures[ASSET_DECAL_NORMALS];
    record_set(builder.frame->decal_maps,
               vec3_of((float)maps->width, (float)maps->height, log2f((float)maps->width)), 0);
    if (pipeline_set_clips(pipeline_set) && !receivers_update_cache(&builder))
        return false;
    fill_storage(&builder);
    if (lists == LISTS_OF_OBJECTS)
        pair_decals(&builder);
    else if (lists != LISTS_NONE)
        bin_decals(&builder, MAX_LIST_WORDS);
    draw_passes(&builder);
    if (view->synthetic_load > 0)
        builder_add_draw(&builder, pipeline_set->plan.frame.pass_count - 1,
                         (Draw){KEY_SYNTHETIC_LOAD, .count = 3, .instance_count = 1});
    draw_list->buffers[BUFFER_FRAME] = (Bytes){builder.frame, sizeof *builder.frame};
    return true;
}
