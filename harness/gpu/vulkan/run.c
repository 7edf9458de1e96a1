// Records a burst of frames into one command buffer, and reads its queries.
#include "base/system.h"
#include "harness/gpu/vulkan/internal.h"

#include <string.h>

#define QUERY_PATIENCE_SECONDS 2.0

static VkClearValue clear_value(const Attachment *attachment) {
    VkClearValue value = {0};
    if (!format_info[attachment->format].depth)
        memcpy(value.color.float32, attachment->clear, sizeof attachment->clear);
    return value;
}

static VkRect2D whole_area(const PipelineSet *pipeline_set) {
    return (VkRect2D){{0, 0}, {pipeline_set->drawn_width, pipeline_set->drawn_height}};
}

static void begin_pass(const VulkanCase *prepared, const VulkanPass *pass, const VkClearValue *clears,
                       size_t count) {
    const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        NULL,
                                        pass->handle,
                                        pass->framebuffer,
                                        whole_area(prepared->pipeline_set),
                                        (uint32_t)count,
                                        clears};
    vkCmdBeginRenderPass(prepared->vulkan->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

static bool fill_with_garbage(VulkanCase *prepared, AttachmentId id, size_t next_pass, Error *error) {
    VkClearValue value = {.depthStencil = {GARBAGE_DEPTH, GARBAGE_INTEGER}};
    if (prepared->pipeline_set->plan.frame.attachments[id].format == FORMAT_RG16UI)
        value.color = (VkClearColorValue){.uint32 = {GARBAGE_INTEGER, GARBAGE_INTEGER}};
    else if (id != DEPTH)
        memcpy(value.color.float32, garbage_color, sizeof garbage_color);
    ARENA_PUSH(&prepared->arena, prepared->garbage_passes, prepared->garbage_pass_count, (VulkanPass){0});
    VulkanPass *pass = &prepared->garbage_passes[prepared->garbage_pass_count - 1];
    if (!vulkan_create_garbage_pass(prepared, id, next_pass, pass, error))
        return false;
    begin_pass(prepared, pass, &value, 1);
    vkCmdEndRenderPass(prepared->vulkan->commands);
    return true;
}

static void wipe_targets(const VulkanCase *prepared, size_t index) {
    const Plan *plan = &prepared->pipeline_set->plan;
    const Pass *pass = &plan->frame.passes[index];
    const VkClearRect area = {whole_area(prepared->pipeline_set), 0, 1};
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const Attachment *attachment =
            &prepared->pipeline_set->plan.frame.attachments[pass->targets[i].attachment];
        const VkClearAttachment clear = {
            vulkan_aspects(attachment->format),
            target_location(plan, index, API_VULKAN, pass->targets[i].attachment), clear_value(attachment)};
        if (pass->targets[i].wipe)
            vkCmdClearAttachments(prepared->vulkan->commands, 1, &clear, 1, &area);
    }
}

static void bind_pipeline(const VulkanCase *prepared, uint32_t index) {
    const Vulkan *vulkan = prepared->vulkan;
    const Layout *layout = &layouts[prepared->pipeline_set->pipelines[index].layout];
    vkCmdBindPipeline(vulkan->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, prepared->pipelines[index]);
    for (uint32_t binding = 0; layout->streams[binding].buffer; binding++) {
        const BufferId id = layout->streams[binding].buffer;
        const VulkanBuffer *buffer = id < FIRST_FRAME_BUFFER ? &vulkan->buffers[id] : &prepared->buffers[id];
        vkCmdBindVertexBuffers(vulkan->commands, binding, 1, &buffer->handle, &(VkDeviceSize){0});
    }
    if (layout->indices)
        vkCmdBindIndexBuffer(vulkan->commands, vulkan->buffers[layout->indices].handle, 0,
                             VK_INDEX_TYPE_UINT32);
}

static void begin_label(const Vulkan *vulkan, const char *name) {
    if (vulkan->labels)
        vkCmdBeginDebugUtilsLabelEXT(
            vulkan->commands, &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, name});
}

static void end_label(const Vulkan *vulkan) {
    if (vulkan->labels)
        vkCmdEndDebugUtilsLabelEXT(vulkan->commands);
}

static void record_draws(const VulkanCase *prepared, size_t index, const PassDraws *draws) {
    const Vulkan *vulkan = prepared->vulkan;
    VkCommandBuffer commands = vulkan->commands;
    VkPipelineLayout layout =
        vulkan->pipeline_layouts[prepared->pipeline_set->plan.frame.passes[index].inputs[0] != 0];
    // lavapipe 22 crashes if an attachment is bound for sampling before any pipeline.
    if (draws->count == 0)
        return;
    const VkDescriptorSet sets[] = {prepared->frame_set, vulkan->material_sets[0],
                                    prepared->read_sets[index]};
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, sets[2] ? 3 : 2, sets, 0,
                            NULL);
    Draw bound = {UINT32_MAX};
    for (size_t i = 0; i < draws->count; bound = draws->draws[i++]) {
        const Draw *draw = &draws->draws[i];
        const Pipeline *pipeline = &prepared->pipeline_set->pipelines[draw->pipeline];
        if (draw->pipeline != bound.pipeline)
            bind_pipeline(prepared, draw->pipeline);
        if (draw->texture_set != bound.texture_set)
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, SET_MATERIAL, 1,
                                    &vulkan->material_sets[draw->texture_set], 0, NULL);
        if (layout_is_skinned(pipeline->layout))
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, JOINTS_SET_INDEX, 1,
                                    &prepared->joints_set, 1, &draw->joints_offset);
        if (draw->stencil_reference != bound.stencil_reference && pipeline->stencil != STENCIL_OFF)
            vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, draw->stencil_reference);
        if (layouts[pipeline->layout].indices)
            vkCmdDrawIndexed(commands, draw->count, draw->instance_count, draw->first, 0,
                             draw->first_instance);
        else
            vkCmdDraw(commands, draw->count, draw->instance_count, draw->first, draw->first_instance);
    }
}

static void record_dispatch(const VulkanCase *prepared, size_t index, const uint32_t groups[2]) {
    const Vulkan *vulkan = prepared->vulkan;
    const VkDescriptorSet sets[] = {prepared->frame_set, vulkan->material_sets[0],
                                    prepared->read_sets[index]};
    begin_label(vulkan, prepared->pipeline_set->plan.frame.passes[index].name);
    vkCmdBindPipeline(vulkan->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                      prepared->pipelines[prepared->pipeline_set->pipeline_of[index][0]]);
    vkCmdBindDescriptorSets(vulkan->commands, VK_PIPELINE_BIND_POINT_COMPUTE, vulkan->pipeline_layouts[0], 0,
                            sets[2] ? 3 : 2, sets, 0, NULL);
    vkCmdDispatch(vulkan->commands, groups[0], groups[1], 1);
    end_label(vulkan);
}

void vulkan_record_render_pass(const VulkanCase *prepared, const DrawList *draw_list, size_t index) {
    const Vulkan *vulkan = prepared->vulkan;
    const Frame *frame = &prepared->pipeline_set->plan.frame;
    const RenderPass *render_pass = &prepared->pipeline_set->plan.render_passes[index];
    vulkan_record_barrier(vulkan->commands, &prepared->pipeline_set->plan, render_pass);
    if (frame->passes[render_pass->first_pass].dispatch) {
        record_dispatch(prepared, render_pass->first_pass, draw_list->passes[render_pass->first_pass].groups);
        return;
    }
    VkClearValue clears[TECHNIQUE_ATTACHMENTS];
    for (size_t i = 0; i < render_pass->use_count; i++)
        clears[i] = clear_value(&frame->attachments[render_pass->uses[i].attachment]);
    begin_pass(prepared, &prepared->render_passes[index], clears, render_pass->use_count);
    for (size_t pass = render_pass->first_pass; pass < render_pass->first_pass + render_pass->pass_count;
         pass++) {
        if (pass > render_pass->first_pass)
            vkCmdNextSubpass(vulkan->commands, VK_SUBPASS_CONTENTS_INLINE);
        begin_label(vulkan, frame->passes[pass].name);
        wipe_targets(prepared, pass);
        record_draws(prepared, pass, &draw_list->passes[pass]);
        if (pass == render_pass->first_pass &&
            vulkan_stores_sampled_depth(&prepared->pipeline_set->plan, render_pass))
            vkCmdPipelineBarrier(vulkan->commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                 VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT, VK_DEPENDENCY_BY_REGION_BIT, 0,
                                 NULL, 0, NULL, 0, NULL);
        end_label(vulkan);
    }
    vkCmdEndRenderPass(vulkan->commands);
}

static bool record_checked_frame(VulkanCase *prepared, const DrawList *draw_list, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    const Plan *plan = &prepared->pipeline_set->plan;
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++)
        if (plan->frame.attachments[id].name &&
            !fill_with_garbage(prepared, id, vulkan_pass_after_last_use(prepared->pipeline_set, 0, id),
                               error))
            return false;
    for (BufferId id = FIRST_STORAGE_BUFFER; id < BUFFER_COUNT; id++) {
        const Bytes *bytes = &draw_list->buffers[id];
        if (bytes->reserved > 0) {
            vkCmdFillBuffer(vulkan->commands, prepared->buffers[id].handle, bytes->length, bytes->reserved,
                            GARBAGE_INTEGER);
            vulkan_finish_transfers(vulkan->commands);
        }
    }
    if (vulkan->statistics)
        vkCmdResetQueryPool(vulkan->commands, vulkan->statistics, 0, MAX_TECHNIQUE_PASSES);
    for (uint32_t index = 0; index < plan->render_pass_count; index++) {
        const RenderPass *render_pass = &plan->render_passes[index];
        if (vulkan->statistics)
            vkCmdBeginQuery(vulkan->commands, vulkan->statistics, index, 0);
        vulkan_record_render_pass(prepared, draw_list, index);
        if (vulkan->statistics)
            vkCmdEndQuery(vulkan->commands, vulkan->statistics, index);
        for (size_t i = 0; i < render_pass->use_count; i++)
            if (render_pass->uses[i].store == STORE_DONT_CARE &&
                !fill_with_garbage(prepared, render_pass->uses[i].attachment,
                                   render_pass->first_pass + render_pass->pass_count, error))
                return false;
    }
    return true;
}

static void stamp(const Vulkan *vulkan, uint32_t *count) {
    if (vulkan->timestamps)
        vkCmdWriteTimestamp(vulkan->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, vulkan->timestamps,
                            (*count)++);
}

// Returns the number of timestamps.
static uint32_t record_timed_frames(const VulkanCase *prepared, const DrawList *draw_list,
                                    const Burst *burst) {
    const Vulkan *vulkan = prepared->vulkan;
    uint32_t stamps = 0;
    if (vulkan->timestamps)
        vkCmdResetQueryPool(vulkan->commands, vulkan->timestamps, 0,
                            1 + burst->frames * MAX_TECHNIQUE_PASSES);
    stamp(vulkan, &stamps);
    for (uint32_t frame = 0; frame < burst->frames; frame++) {
        for (size_t index = burst->first_render_pass; index < burst->end_render_pass; index++) {
            vulkan_record_render_pass(prepared, draw_list, index);
            if (burst_stamps(burst, frame, index))
                stamp(vulkan, &stamps);
        }
    }
    return stamps;
}

// The work has finished, so the answers are due. VK_QUERY_RESULT_WAIT_BIT would wait for ever on a driver
// that never gives them.
static bool read_query(const Vulkan *vulkan, VkQueryPool pool, uint32_t first, uint32_t count,
                       size_t values_each, uint64_t *values, Error *error) {
    const size_t stride = values_each * sizeof *values;
    const double deadline = system_seconds() + QUERY_PATIENCE_SECONDS;
    VkResult result = VK_NOT_READY;
    for (bool late = false; result == VK_NOT_READY && !late;) {
        late = system_seconds() > deadline;
        result = vkGetQueryPoolResults(vulkan->device, pool, first, count, count * stride, values, stride,
                                       VK_QUERY_RESULT_64_BIT);
    }
    if (result == VK_NOT_READY)
        return GPU_FAILED(error, "the driver finished the frame but never answered its queries");
    return vulkan_check(result, "reading queries", error);
}

bool vulkan_read_counters(const VulkanCase *prepared, uint32_t first, uint64_t *vertex, uint64_t *fragment,
                          Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    const size_t count = vulkan->statistics ? prepared->pipeline_set->plan.render_pass_count : 0;
    uint64_t values[2 * MAX_TECHNIQUE_PASSES];
    if (count > 0 && !read_query(vulkan, vulkan->statistics, first, (uint32_t)count, 2, values, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        vertex[i] = values[2 * i];
        fragment[i] = values[2 * i + 1];
    }
    return true;
}

bool vulkan_read_stamps(const Vulkan *vulkan, uint32_t first, uint32_t count, double *stamps_ms,
                        Error *error) {
    uint64_t values[1 + MAX_BURST_FRAMES * MAX_TECHNIQUE_PASSES];
    if (count > 0 && !read_query(vulkan, vulkan->timestamps, first, count, 1, values, error))
        return false;
    // The counter wraps at its valid bits.
    for (uint32_t i = 0; i < count; i++)
        stamps_ms[i] = (double)((values[i] - values[0]) & (UINT64_MAX >> (64 - vulkan->timestamp_bits))) *
                       vulkan->info.tick_ms;
    return true;
}

bool vulkan_run(GpuCase *gpu_case, const DrawList *draw_list, const Burst *burst, BurstResult *result,
                Error *error) {
    VulkanCase *prepared = gpu_case;
    const Vulkan *vulkan = prepared->vulkan;
    *result = (BurstResult){0};
    if (!vulkan_wait(vulkan, error))
        return false;
    const double start = system_seconds();
    bool ran = vulkan_begin(vulkan->commands, error) &&
               (burst->kind != BURST_CHECKED || record_checked_frame(prepared, draw_list, error));
    const uint32_t stamps =
        ran && burst->kind != BURST_CHECKED ? record_timed_frames(prepared, draw_list, burst) : 0;
    const double recorded = system_seconds();
    ran = ran && vulkan_submit(vulkan, vulkan->commands, error);
    result->submit_ms = (system_seconds() - start) * 1e3;
    ran = ran && vulkan_wait(vulkan, error);
    result->wall_ms = (system_seconds() - recorded) * 1e3;
    while (prepared->garbage_pass_count > 0)
        vulkan_destroy_pass(vulkan, &prepared->garbage_passes[--prepared->garbage_pass_count]);
    return ran && vulkan_read_stamps(vulkan, 0, stamps, result->stamps_ms, error) &&
           (burst->kind != BURST_CHECKED ||
            vulkan_read_counters(prepared, 0, result->vs_invocations, result->fs_invocations, error));
}
