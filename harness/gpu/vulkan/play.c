// Frames in flight: each is one command buffer, with its upload, its draws and its queries.
#include "base/system.h"
#include "harness/gpu/vulkan/internal.h"

enum { STAMPS_A_SLOT = 1 + MAX_TECHNIQUE_PASSES };

static bool create_slot(const Vulkan *vulkan, VulkanSlot *slot, Error *error) {
    const VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                                vulkan->command_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const bool made =
        vulkan_check(vkAllocateCommandBuffers(vulkan->device, &buffer, &slot->commands),
                     "making a command buffer", error) &&
        vulkan_check(vkCreateFence(vulkan->device, &fence, NULL, &slot->finished), "making a fence", error);
    LABEL(vulkan, COMMAND_BUFFER, (uintptr_t)slot->commands, "frame in flight");
    LABEL(vulkan, FENCE, slot->finished, "frame in flight");
    return made;
}

void vulkan_destroy_slots(Vulkan *vulkan) {
    for (VulkanSlot *slot = vulkan->slots; slot < vulkan->slots + FRAMES_IN_FLIGHT; slot++) {
        vkDestroyFence(vulkan->device, slot->finished, NULL);
        vulkan_destroy_buffer(vulkan, &slot->staging);
    }
}

static void stamp(const Vulkan *vulkan, uint32_t *next) {
    if (vulkan->timestamps)
        vkCmdWriteTimestamp(vulkan->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, vulkan->timestamps,
                            (*next)++);
}

static void record_frame(const VulkanCase *prepared, const DrawList *draw_list, const QueuedFrame *frame) {
    const Vulkan *vulkan = prepared->vulkan;
    const size_t passes = prepared->pipeline_set->plan.render_pass_count;
    const bool counts = frame->counts && vulkan->statistics;
    const uint32_t first_counter = frame->slot * MAX_TECHNIQUE_PASSES;
    uint32_t next_stamp = frame->slot * STAMPS_A_SLOT;
    if (vulkan->timestamps)
        vkCmdResetQueryPool(vulkan->commands, vulkan->timestamps, next_stamp, STAMPS_A_SLOT);
    if (counts)
        vkCmdResetQueryPool(vulkan->commands, vulkan->statistics, first_counter, MAX_TECHNIQUE_PASSES);
    stamp(vulkan, &next_stamp);
    for (uint32_t index = 0; index < passes; index++) {
        if (counts)
            vkCmdBeginQuery(vulkan->commands, vulkan->statistics, first_counter + index, 0);
        vulkan_record_render_pass(prepared, draw_list, index);
        if (counts)
            vkCmdEndQuery(vulkan->commands, vulkan->statistics, first_counter + index);
        if (frame->times_passes || index + 1 == passes)
            stamp(vulkan, &next_stamp);
    }
}

bool vulkan_queue(GpuCase *gpu_case, const DrawList *draw_list, QueuedFrame *frame, Error *error) {
    VulkanCase *prepared = gpu_case;
    Vulkan *vulkan = prepared->vulkan;
    VulkanSlot *slot = &vulkan->slots[frame->slot];
    if ((!slot->finished && !create_slot(vulkan, slot, error)) ||
        !vulkan_record_upload(prepared, draw_list, true, &slot->staging, slot->commands, error))
        return false;
    VkCommandBuffer bursts = vulkan->commands;
    vulkan->commands = slot->commands;
    if (frame->draws)
        record_frame(prepared, draw_list, frame);
    vulkan->commands = bursts;
    frame->drawing_began = system_seconds();
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &slot->commands};
    return vulkan_check(vkEndCommandBuffer(slot->commands), "recording commands", error) &&
           vulkan_check(vkResetFences(vulkan->device, 1, &slot->finished), "resetting a fence", error) &&
           vulkan_check(vkQueueSubmit(vulkan->queue, 1, &info, slot->finished), "submitting commands", error);
}

bool vulkan_finish(GpuCase *gpu_case, const QueuedFrame *frame, FrameResult *result, Error *error) {
    const VulkanCase *prepared = gpu_case;
    const Vulkan *vulkan = prepared->vulkan;
    const uint32_t stamps =
        frame->times_passes ? 1 + (uint32_t)prepared->pipeline_set->plan.render_pass_count : 2;
    if (!vulkan_check(
            vkWaitForFences(vulkan->device, 1, &vulkan->slots[frame->slot].finished, true, UINT64_MAX),
            "waiting for a frame", error))
        return false;
    return !frame->draws ||
           (vulkan_read_stamps(vulkan, frame->slot * STAMPS_A_SLOT, vulkan->timestamps ? stamps : 0,
                               result->stamps_ms, error) &&
            (!frame->counts || vulkan_read_counters(prepared, frame->slot * MAX_TECHNIQUE_PASSES,
                                                    result->vs_invocations, result->fs_invocations, error)));
}
