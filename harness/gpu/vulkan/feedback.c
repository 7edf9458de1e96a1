#include "harness/gpu/vulkan/feedback.h"

#include <stdio.h>

static const VkAttachmentReference2 *references_2(Arena *arena, const VkAttachmentDescription *attachments,
                                                  const VkAttachmentReference *references, uint32_t count) {
    VkAttachmentReference2 *converted = references ? ARENA_NEW(arena, VkAttachmentReference2, count) : NULL;
    for (uint32_t i = 0; converted && i < count; i++) {
        const uint32_t index = references[i].attachment;
        const bool depth = index != VK_ATTACHMENT_UNUSED &&
                           attachments[index].format >= VK_FORMAT_D16_UNORM &&
                           attachments[index].format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
        converted[i] = (VkAttachmentReference2){
            VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, NULL, index, references[i].layout,
            depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT};
    }
    return converted;
}

// Feedback comes only from vkCreateRenderPass2, which Vulkan 1.1 lacks; so it is asked of a copy.
static VkRenderPassCreateInfo2 render_pass_2(Arena *arena, const VkRenderPassCreateInfo *info,
                                             const VkRenderPassSubpassFeedbackCreateInfoEXT *questions) {
    VkAttachmentDescription2 *attachments = ARENA_NEW(arena, VkAttachmentDescription2, info->attachmentCount);
    VkSubpassDescription2 *subpasses = ARENA_NEW(arena, VkSubpassDescription2, info->subpassCount);
    VkSubpassDependency2 *dependencies = ARENA_NEW(arena, VkSubpassDependency2, info->dependencyCount);
    for (uint32_t i = 0; i < info->attachmentCount; i++) {
        const VkAttachmentDescription *a = &info->pAttachments[i];
        attachments[i] = (VkAttachmentDescription2){VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
                                                    NULL,
                                                    a->flags,
                                                    a->format,
                                                    a->samples,
                                                    a->loadOp,
                                                    a->storeOp,
                                                    a->stencilLoadOp,
                                                    a->stencilStoreOp,
                                                    a->initialLayout,
                                                    a->finalLayout};
    }
    for (uint32_t i = 0; i < info->subpassCount; i++) {
        const VkSubpassDescription *s = &info->pSubpasses[i];
        subpasses[i] = (VkSubpassDescription2){
            VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2,
            &questions[i],
            s->flags,
            s->pipelineBindPoint,
            0,
            s->inputAttachmentCount,
            references_2(arena, info->pAttachments, s->pInputAttachments, s->inputAttachmentCount),
            s->colorAttachmentCount,
            references_2(arena, info->pAttachments, s->pColorAttachments, s->colorAttachmentCount),
            references_2(arena, info->pAttachments, s->pResolveAttachments, s->colorAttachmentCount),
            references_2(arena, info->pAttachments, s->pDepthStencilAttachment, 1),
            s->preserveAttachmentCount,
            s->pPreserveAttachments};
    }
    for (uint32_t i = 0; i < info->dependencyCount; i++) {
        const VkSubpassDependency *d = &info->pDependencies[i];
        dependencies[i] = (VkSubpassDependency2){VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2,
                                                 NULL,
                                                 d->srcSubpass,
                                                 d->dstSubpass,
                                                 d->srcStageMask,
                                                 d->dstStageMask,
                                                 d->srcAccessMask,
                                                 d->dstAccessMask,
                                                 d->dependencyFlags};
    }
    return (VkRenderPassCreateInfo2){VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
                                     NULL,
                                     info->flags,
                                     info->attachmentCount,
                                     attachments,
                                     info->subpassCount,
                                     subpasses,
                                     info->dependencyCount,
                                     dependencies};
}

bool vulkan_note_unmerged_subpasses(const Vulkan *vulkan, const char *name,
                                    const VkRenderPassCreateInfo *info, Text *note, Error *error) {
    if (!vulkan->merge_feedback || info->subpassCount == 1)
        return true;
    VkRenderPassSubpassFeedbackInfoEXT answers[MAX_TECHNIQUE_PASSES] = {0};
    VkRenderPassSubpassFeedbackCreateInfoEXT questions[MAX_TECHNIQUE_PASSES];
    for (uint32_t i = 0; i < info->subpassCount; i++)
        questions[i] = (VkRenderPassSubpassFeedbackCreateInfoEXT){
            VK_STRUCTURE_TYPE_RENDER_PASS_SUBPASS_FEEDBACK_CREATE_INFO_EXT, NULL, &answers[i]};
    Arena scratch = {0};
    const VkRenderPassCreateInfo2 copy = render_pass_2(&scratch, info, questions);
    VkRenderPass handle = VK_NULL_HANDLE;
    const bool made = vulkan_check(vkCreateRenderPass2(vulkan->device, &copy, NULL, &handle),
                                   "asking whether subpasses merge", error);
    vkDestroyRenderPass(vulkan->device, handle, NULL);
    arena_free(&scratch);
    for (uint32_t i = 1; made && i < info->subpassCount; i++)
        if (answers[i].postMergeIndex != answers[i - 1].postMergeIndex)
            text_add_item(note, "; ",
                          "not on tile, though costed so: the driver splits '%s' before subpass %u (%.200s)",
                          name, i + 1, answers[i].description);
    return made;
}

// Vulkan promises that capturing them leaves the compiled code as it is, so the timed pipelines can serve.
bool vulkan_captures_statistics(const VulkanCase *prepared) {
    return prepared->vulkan->info.shader_statistics;
}

static double value_of(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
        return (double)statistic->value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
        // NVIDIA 580 adds 2^36 to this one: an array of 256 floats reads as 2^36 + 1024.
        if (string_equal(statistic->name, "Local Memory Size"))
            return (uint32_t)statistic->value.u64;
        return (double)statistic->value.u64;
    default:
        return statistic->value.f64;
    }
}

static const char *stage_name(VkShaderStageFlags stages) {
    if (stages & VK_SHADER_STAGE_FRAGMENT_BIT)
        return "fragment";
    if (stages & VK_SHADER_STAGE_COMPUTE_BIT)
        return "compute";
    return stages & VK_SHADER_STAGE_VERTEX_BIT ? "vertex" : "other";
}

// A stage may have been compiled several times: for binning, or at each SIMD width.
static const char *executable_label(Arena *arena, const VkPipelineExecutablePropertiesKHR *executables,
                                    uint32_t count, uint32_t index) {
    const char *stage = stage_name(executables[index].stages);
    for (uint32_t i = 0; i < count; i++)
        if (i != index && string_equal(stage_name(executables[i].stages), stage))
            return string_format(arena, "%s (%s)", stage, executables[index].name);
    return stage;
}

static void add_executable(Arena *arena, const VulkanCase *prepared, uint32_t pipeline, uint32_t executable,
                           const char *stage, DriverFeedback *feedback) {
    const VkPipelineExecutableInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL,
                                              prepared->pipelines[pipeline], executable};
    uint32_t count = 0;
    vkGetPipelineExecutableStatisticsKHR(prepared->vulkan->device, &info, &count, NULL);
    VkPipelineExecutableStatisticKHR *statistics = ARENA_NEW(arena, VkPipelineExecutableStatisticKHR, count);
    for (uint32_t i = 0; i < count; i++)
        statistics[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    if (vkGetPipelineExecutableStatisticsKHR(prepared->vulkan->device, &info, &count, statistics) < 0)
        return;
    for (uint32_t i = 0; i < count; i++) {
        ShaderStatistic statistic = {pipeline, .value = value_of(&statistics[i])};
        snprintf(statistic.stage, sizeof statistic.stage, "%.63s", stage);
        snprintf(statistic.name, sizeof statistic.name, "%.63s", statistics[i].name);
        // A 64-bit hash measures nothing, and would not fit in a double.
        if (!string_contains_nocase(statistic.name, "hash"))
            ARENA_PUSH(arena, feedback->statistics, feedback->statistic_count, statistic);
    }
}

static void add_pipeline(Arena *arena, const VulkanCase *prepared, uint32_t pipeline,
                         DriverFeedback *feedback) {
    const VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, prepared->pipelines[pipeline]};
    uint32_t count = 0;
    vkGetPipelineExecutablePropertiesKHR(prepared->vulkan->device, &info, &count, NULL);
    VkPipelineExecutablePropertiesKHR *executables =
        ARENA_NEW(arena, VkPipelineExecutablePropertiesKHR, count);
    for (uint32_t i = 0; i < count; i++)
        executables[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR;
    if (vkGetPipelineExecutablePropertiesKHR(prepared->vulkan->device, &info, &count, executables) < 0)
        return;
    for (uint32_t i = 0; i < count; i++)
        add_executable(arena, prepared, pipeline, i, executable_label(arena, executables, count, i),
                       feedback);
}

void vulkan_feedback(Arena *arena, const GpuCase *gpu_case, DriverFeedback *feedback) {
    const VulkanCase *prepared = gpu_case;
    const PipelineSet *pipeline_set = prepared->pipeline_set;
    *feedback = (DriverFeedback){string_format(arena, "%s", text_string(&prepared->note))};
    for (uint32_t i = 0; i < pipeline_set->pipeline_count && vulkan_captures_statistics(prepared); i++)
        if (pipeline_set->pipelines[i].layout != LAYOUT_SYNTHETIC_LOAD)
            add_pipeline(arena, prepared, i, feedback);
}
