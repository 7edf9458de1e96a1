// Attachments and render passes, as the plan has them.
#include "harness/gpu/vulkan/feedback.h"

#define ATTACHMENT_STAGES                                                                 \
    (VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | \
     VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
#define ATTACHMENT_WRITES \
    (VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT)
#define ATTACHMENT_READS                                                                 \
    (VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | \
     VK_ACCESS_INPUT_ATTACHMENT_READ_BIT | VK_ACCESS_SHADER_READ_BIT)

static VkImageLayout depth_layout(const PipelineSet *pipeline_set, size_t pass) {
    VkImageLayout layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
    for (size_t i = 0; i < pipeline_set->pipeline_count; i++) {
        const Pipeline *pipeline = &pipeline_set->pipelines[i];
        if (pipeline->pass == pass && pipeline->stencil != STENCIL_OFF)
            layout = VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_STENCIL_ATTACHMENT_OPTIMAL;
    }
    const Frame *frame = &pipeline_set->plan.frame;
    return pass_writes(frame, &frame->passes[pass], DEPTH) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                                           : layout;
}

// Undefined if the pass does not use it.
static VkImageLayout layout_in_pass(const PipelineSet *pipeline_set, size_t index, AttachmentId id) {
    const Pass *pass = &pipeline_set->plan.frame.passes[index];
    const Target *color = pass_target(pass, SCENE_COLOR);
    const bool drawn = pass_target(pass, id) || (color && color->resolve == id);
    if (!drawn && !attachment_list_has(pass->sampled, id) && !attachment_list_has(pass->inputs, id))
        return VK_IMAGE_LAYOUT_UNDEFINED;
    if (id == DEPTH)
        return depth_layout(pipeline_set, index);
    return drawn ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
}

VkImageLayout vulkan_next_layout(const PipelineSet *pipeline_set, size_t pass, AttachmentId id) {
    const size_t count = pipeline_set->plan.frame.pass_count;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
    for (size_t i = 0; i < count && layout == VK_IMAGE_LAYOUT_UNDEFINED; i++)
        layout = layout_in_pass(pipeline_set, (pass + i) % count, id);
    return layout;
}

size_t vulkan_pass_after_last_use(const PipelineSet *pipeline_set, size_t render_pass, AttachmentId id) {
    const Plan *plan = &pipeline_set->plan;
    for (size_t back = 1;; back++) {
        const RenderPass *earlier =
            &plan->render_passes[(render_pass + plan->render_pass_count - back) % plan->render_pass_count];
        if (render_pass_use(earlier, id))
            return earlier->first_pass + earlier->pass_count;
    }
}

static VkImageLayout layout_before(const PipelineSet *pipeline_set, size_t render_pass, AttachmentId id) {
    return vulkan_next_layout(pipeline_set, vulkan_pass_after_last_use(pipeline_set, render_pass, id), id);
}

bool vulkan_stores_sampled_depth(const Plan *plan, const RenderPass *render_pass) {
    const AttachmentUse *depth = render_pass_use(render_pass, DEPTH);
    return depth && depth->store == STORE_STORE &&
           attachment_list_has(plan->frame.passes[render_pass->first_pass].sampled, DEPTH);
}

static VkAttachmentDescription describe(const Attachment *attachment, Load load, Store store,
                                        VkImageLayout before, VkImageLayout after) {
    static const VkAttachmentLoadOp loads[] = {[LOAD_LOAD] = VK_ATTACHMENT_LOAD_OP_LOAD,
                                               [LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                               [LOAD_DONT_CARE] = VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    static const VkAttachmentStoreOp stores[] = {[STORE_STORE] = VK_ATTACHMENT_STORE_OP_STORE,
                                                 [STORE_DONT_CARE] = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                                 [STORE_NONE] = VK_ATTACHMENT_STORE_OP_NONE};
    const bool stencil = format_info[attachment->format].stencil;
    return (VkAttachmentDescription){0,
                                     vulkan_format(attachment->format),
                                     (VkSampleCountFlagBits)attachment->samples,
                                     loads[load],
                                     stores[store],
                                     loads[stencil ? load : LOAD_DONT_CARE],
                                     stores[stencil ? store : STORE_DONT_CARE],
                                     load == LOAD_LOAD ? before : VK_IMAGE_LAYOUT_UNDEFINED,
                                     after};
}

VkAttachmentDescription vulkan_describe_attachment(const PipelineSet *pipeline_set, size_t render_pass,
                                                   const AttachmentUse *use) {
    const RenderPass *described = &pipeline_set->plan.render_passes[render_pass];
    return describe(
        &pipeline_set->plan.frame.attachments[use->attachment], use->load, use->store,
        layout_before(pipeline_set, render_pass, use->attachment),
        vulkan_next_layout(pipeline_set, described->first_pass + described->pass_count, use->attachment));
}

static VkImageUsageFlags usage_of(const Frame *frame, AttachmentId id) {
    const Attachment *attachment = &frame->attachments[id];
    VkImageUsageFlags usage =
        id == DEPTH ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    usage |= attachment->memoryless ? VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT : 0U;
    usage |= attachment->output ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0U;
    for (size_t i = 0; i < frame->pass_count; i++) {
        usage |= attachment_list_has(frame->passes[i].sampled, id) ? VK_IMAGE_USAGE_SAMPLED_BIT : 0U;
        usage |= attachment_list_has(frame->passes[i].inputs, id) ? VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT : 0U;
    }
    return usage;
}

bool vulkan_create_attachments(VulkanCase *prepared, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    const PipelineSet *pipeline_set = prepared->pipeline_set;
    const Frame *frame = &pipeline_set->plan.frame;
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++) {
        const Attachment *attachment = &frame->attachments[id];
        const VkImageCreateInfo info = {.imageType = VK_IMAGE_TYPE_2D,
                                        .extent = {pipeline_set->drawn_width, pipeline_set->drawn_height, 1},
                                        .mipLevels = 1,
                                        .arrayLayers = 1,
                                        .samples = (VkSampleCountFlagBits)attachment->samples,
                                        .usage = usage_of(frame, id)};
        if (attachment->name &&
            !(vulkan->assets ? vulkan_create_image(vulkan, attachment->name, attachment->format, info,
                                                   VK_IMAGE_VIEW_TYPE_2D, &prepared->attachments[id], error)
                             : vulkan_check_image(vulkan, attachment->format, &info, error)))
            return false;
    }
    if (!vulkan->assets)
        return true;
    if (!vulkan_wait(vulkan, error) || !vulkan_begin(vulkan->upload_commands, error))
        return false;
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++)
        if (frame->attachments[id].name)
            vulkan_transition(vulkan->upload_commands, prepared->attachments[id].handle,
                              frame->attachments[id].format, VK_IMAGE_LAYOUT_UNDEFINED,
                              layout_before(pipeline_set, 0, id));
    return vulkan_submit(vulkan, vulkan->upload_commands, error);
}

uint32_t vulkan_color_count(const Pass *pass) {
    return (uint32_t)pass_target_count(pass) - (pass_target(pass, DEPTH) != NULL);
}

void vulkan_record_barrier(VkCommandBuffer commands, const Plan *plan, const RenderPass *render_pass) {
    const bool computes = plan->frame.passes[render_pass->first_pass].dispatch;
    const VkPipelineStageFlags before =
        (render_pass->waits_for_compute ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0U) |
        (render_pass->waits_for_raster ? ATTACHMENT_STAGES : 0U);
    const VkMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
        VK_ACCESS_SHADER_WRITE_BIT | (render_pass->waits_for_raster ? ATTACHMENT_WRITES : 0U),
        VK_ACCESS_SHADER_READ_BIT | (computes ? VK_ACCESS_SHADER_WRITE_BIT : 0U)};
    if (before)
        vkCmdPipelineBarrier(commands, before,
                             computes ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : ATTACHMENT_STAGES, 0, 1,
                             &barrier, 0, NULL, 0, NULL);
}

typedef struct SubpassLists {
    VkAttachmentReference colors[MAX_TARGETS], resolves[MAX_TARGETS], inputs[READ_SLOTS], depth;
    uint32_t preserved[TECHNIQUE_ATTACHMENTS];
} SubpassLists;

static VkAttachmentReference reference(const PipelineSet *pipeline_set, const RenderPass *render_pass,
                                       size_t pass, AttachmentId id) {
    if (!id)
        return (VkAttachmentReference){VK_ATTACHMENT_UNUSED};
    return (VkAttachmentReference){(uint32_t)(render_pass_use(render_pass, id) - render_pass->uses),
                                   layout_in_pass(pipeline_set, pass, id)};
}

static VkSubpassDescription describe_subpass(const PipelineSet *pipeline_set, const RenderPass *render_pass,
                                             size_t index, SubpassLists *lists) {
    const Frame *frame = &pipeline_set->plan.frame;
    const Pass *pass = &frame->passes[index];
    VkSubpassDescription subpass = {.pInputAttachments = lists->inputs,
                                    .colorAttachmentCount = vulkan_color_count(pass),
                                    .pColorAttachments = lists->colors,
                                    .pDepthStencilAttachment = &lists->depth,
                                    .pPreserveAttachments = lists->preserved};
    lists->depth = reference(pipeline_set, render_pass, index, pass_target(pass, DEPTH) ? DEPTH : 0);
    for (size_t i = 0; i < MAX_TARGETS; i++)
        lists->colors[i] = lists->resolves[i] = reference(pipeline_set, render_pass, index, 0);
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const Target *target = &pass->targets[i];
        if (target->attachment == DEPTH)
            continue;
        const uint32_t location = target_location(&pipeline_set->plan, index, API_VULKAN, target->attachment);
        lists->colors[location] = reference(pipeline_set, render_pass, index, target->attachment);
        lists->resolves[location] = reference(pipeline_set, render_pass, index, target->resolve);
        if (target->resolve)
            subpass.pResolveAttachments = lists->resolves;
    }
    subpass.inputAttachmentCount = (uint32_t)attachment_list_count(pass->inputs);
    for (size_t slot = 0; slot < subpass.inputAttachmentCount; slot++)
        lists->inputs[slot] = reference(pipeline_set, render_pass, index, pass->inputs[slot]);
    for (uint32_t i = 0; i < render_pass->use_count; i++)
        if (layout_in_pass(pipeline_set, index, render_pass->uses[i].attachment) == VK_IMAGE_LAYOUT_UNDEFINED)
            lists->preserved[subpass.preserveAttachmentCount++] = i;
    return subpass;
}

// Only fragment work waits, so a pass's vertices may overlap the pass before it.
static VkSubpassDependency dependency(uint32_t from, uint32_t to) {
    const bool inside = from != VK_SUBPASS_EXTERNAL && to != VK_SUBPASS_EXTERNAL;
    return (VkSubpassDependency){from,
                                 to,
                                 ATTACHMENT_STAGES,
                                 ATTACHMENT_STAGES,
                                 ATTACHMENT_WRITES,
                                 ATTACHMENT_READS | ATTACHMENT_WRITES,
                                 inside ? VK_DEPENDENCY_BY_REGION_BIT : 0U};
}

static bool create_pass(VulkanCase *prepared, const char *name, VkRenderPassCreateInfo info,
                        bool waits_for_itself, const VkImageView *views, VulkanPass *pass, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    VkSubpassDependency dependencies[MAX_TECHNIQUE_PASSES * (MAX_TECHNIQUE_PASSES + 2)];
    if (waits_for_itself)
        dependencies[info.dependencyCount++] = (VkSubpassDependency){
            0, 0, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
            .dependencyFlags = VK_DEPENDENCY_BY_REGION_BIT};
    for (uint32_t to = 0; to < info.subpassCount; to++) {
        dependencies[info.dependencyCount++] = dependency(VK_SUBPASS_EXTERNAL, to);
        dependencies[info.dependencyCount++] = dependency(to, VK_SUBPASS_EXTERNAL);
        for (uint32_t from = 0; from < to; from++)
            dependencies[info.dependencyCount++] = dependency(from, to);
    }
    info.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO;
    info.pDependencies = dependencies;
    if (!vulkan_check(vkCreateRenderPass(vulkan->device, &info, NULL, &pass->handle), "making a render pass",
                      error))
        return false;
    if (!vulkan_note_unmerged_subpasses(vulkan, name, &info, &prepared->note, error))
        return false;
    if (!vulkan->assets)
        return true;
    const VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 NULL,
                                                 0,
                                                 pass->handle,
                                                 info.attachmentCount,
                                                 views,
                                                 prepared->pipeline_set->drawn_width,
                                                 prepared->pipeline_set->drawn_height,
                                                 1};
    const bool made =
        vulkan_check(vkCreateFramebuffer(vulkan->device, &framebuffer, NULL, &pass->framebuffer),
                     "making a framebuffer", error);
    LABEL(vulkan, RENDER_PASS, pass->handle, name);
    LABEL(vulkan, FRAMEBUFFER, pass->framebuffer, name);
    return made;
}

bool vulkan_create_render_pass(VulkanCase *prepared, size_t index, Error *error) {
    const PipelineSet *pipeline_set = prepared->pipeline_set;
    const RenderPass *render_pass = &pipeline_set->plan.render_passes[index];
    if (pipeline_set->plan.frame.passes[render_pass->first_pass].dispatch)
        return true;
    VkAttachmentDescription attachments[TECHNIQUE_ATTACHMENTS];
    VkImageView views[TECHNIQUE_ATTACHMENTS];
    for (size_t i = 0; i < render_pass->use_count; i++) {
        attachments[i] = vulkan_describe_attachment(pipeline_set, index, &render_pass->uses[i]);
        views[i] = prepared->attachments[render_pass->uses[i].attachment].view;
    }
    SubpassLists lists[MAX_TECHNIQUE_PASSES];
    VkSubpassDescription subpasses[MAX_TECHNIQUE_PASSES];
    // Naming the aspect that is read lets a subpass write the stencil meanwhile.
    VkInputAttachmentAspectReference aspects[MAX_TECHNIQUE_PASSES * READ_SLOTS];
    VkRenderPassInputAttachmentAspectCreateInfo aspect_info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_INPUT_ATTACHMENT_ASPECT_CREATE_INFO, .pAspectReferences = aspects};
    for (uint32_t i = 0; i < render_pass->pass_count; i++) {
        subpasses[i] = describe_subpass(pipeline_set, render_pass, render_pass->first_pass + i, &lists[i]);
        if (subpasses[i].colorAttachmentCount > prepared->vulkan->properties.limits.maxColorAttachments)
            return UNSUPPORTED(error, "the device lacks maxColorAttachments of %u",
                               subpasses[i].colorAttachmentCount);
        for (uint32_t slot = 0; slot < subpasses[i].inputAttachmentCount; slot++)
            if (render_pass->uses[lists[i].inputs[slot].attachment].attachment == DEPTH)
                aspects[aspect_info.aspectReferenceCount++] =
                    (VkInputAttachmentAspectReference){i, slot, VK_IMAGE_ASPECT_DEPTH_BIT};
    }
    const VkRenderPassCreateInfo info = {.pNext = aspect_info.aspectReferenceCount > 0 ? &aspect_info : NULL,
                                         .attachmentCount = (uint32_t)render_pass->use_count,
                                         .pAttachments = attachments,
                                         .subpassCount = (uint32_t)render_pass->pass_count,
                                         .pSubpasses = subpasses};
    return create_pass(prepared, render_pass->name, info,
                       vulkan_stores_sampled_depth(&pipeline_set->plan, render_pass), views,
                       &prepared->render_passes[index], error);
}

bool vulkan_create_garbage_pass(VulkanCase *prepared, AttachmentId id, size_t next_pass, VulkanPass *pass,
                                Error *error) {
    const VkAttachmentDescription attachment =
        describe(&prepared->pipeline_set->plan.frame.attachments[id], LOAD_CLEAR, STORE_STORE,
                 VK_IMAGE_LAYOUT_UNDEFINED, vulkan_next_layout(prepared->pipeline_set, next_pass, id));
    const VkAttachmentReference depth = {0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = id != DEPTH,
                                          .pColorAttachments = &color,
                                          .pDepthStencilAttachment = id == DEPTH ? &depth : NULL};
    const VkRenderPassCreateInfo info = {
        .attachmentCount = 1, .pAttachments = &attachment, .subpassCount = 1, .pSubpasses = &subpass};
    return create_pass(prepared, "garbage", info, false, &prepared->attachments[id].view, pass, error);
}

void vulkan_destroy_pass(const Vulkan *vulkan, const VulkanPass *pass) {
    vkDestroyFramebuffer(vulkan->device, pass->framebuffer, NULL);
    vkDestroyRenderPass(vulkan->device, pass->handle, NULL);
}
