#include "harness/gpu/vulkan/feedback.h"

// A pipeline may lack the stage.
static bool create_module(const Vulkan *vulkan, const Shader *shader, VkShaderModule *module, Error *error) {
    if (!shader->spirv)
        return true;
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = shader->spirv_bytes, .pCode = shader->spirv};
    const bool made =
        vulkan_check(vkCreateShaderModule(vulkan->device, &info, NULL, module), "loading a shader", error);
    LABEL(vulkan, SHADER_MODULE, *module, shader->path);
    return made;
}

typedef struct VertexLists {
    VkVertexInputBindingDescription bindings[MAX_STREAMS];
    VkVertexInputAttributeDescription attributes[MAX_STREAMS * MAX_STREAM_ATTRIBUTES];
} VertexLists;

static VkPipelineVertexInputStateCreateInfo vertex_state(const Layout *layout, VertexLists *lists) {
    static const VkFormat formats[] = {[ATTRIBUTE_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
                                       [ATTRIBUTE_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
                                       [ATTRIBUTE_UINT4] = VK_FORMAT_R32G32B32A32_UINT,
                                       [ATTRIBUTE_UNORM4] = VK_FORMAT_R8G8B8A8_UNORM};
    uint32_t binding = 0;
    uint32_t location = 0;
    for (; layout->streams[binding].buffer; binding++) {
        const Stream *stream = &layout->streams[binding];
        lists->bindings[binding] = (VkVertexInputBindingDescription){
            binding, stream_stride(stream),
            stream->per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
        uint32_t offset = 0;
        for (const AttributeType *type = stream->attributes; *type;
             offset += attribute_bytes(*type++), location++)
            lists->attributes[location] =
                (VkVertexInputAttributeDescription){location, binding, formats[*type], offset};
    }
    return (VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                  NULL,
                                                  0,
                                                  binding,
                                                  lists->bindings,
                                                  location,
                                                  lists->attributes};
}

static VkPipelineDepthStencilStateCreateInfo depth_state(const Pipeline *pipeline) {
    static const VkCompareOp tests[] = {[DEPTH_ALWAYS] = VK_COMPARE_OP_ALWAYS,
                                        [DEPTH_NEARER_OR_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
                                        [DEPTH_EQUAL] = VK_COMPARE_OP_EQUAL,
                                        [DEPTH_FARTHER_OR_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL};
    static const VkStencilOpState stencils[] = {
        [STENCIL_MARK] = {VK_STENCIL_OP_KEEP, VK_STENCIL_OP_KEEP, VK_STENCIL_OP_REPLACE, VK_COMPARE_OP_ALWAYS,
                          255, 255},
        [STENCIL_REJECT] = {VK_STENCIL_OP_ZERO, VK_STENCIL_OP_ZERO, VK_STENCIL_OP_ZERO,
                            VK_COMPARE_OP_NOT_EQUAL, 255, 255}};
    return (VkPipelineDepthStencilStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = pipeline->depth_test != DEPTH_ALWAYS ||
                                                                      pipeline->depth_write,
                                                   .depthWriteEnable = pipeline->depth_write,
                                                   .depthCompareOp = tests[pipeline->depth_test],
                                                   .stencilTestEnable = pipeline->stencil != STENCIL_OFF,
                                                   .front = stencils[pipeline->stencil],
                                                   .back = stencils[pipeline->stencil]};
}

static VkPipelineColorBlendStateCreateInfo
blend_state(const Plan *plan, const Pipeline *pipeline,
            VkPipelineColorBlendAttachmentState targets[MAX_TARGETS]) {
    static const VkBlendFactor factors[] = {[FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
                                            [FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
                                            [FACTOR_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
                                            [FACTOR_ONE_MINUS_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                            [FACTOR_TARGET] = VK_BLEND_FACTOR_DST_COLOR};
    const VkColorComponentFlags rgb =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT;
    const Pass *pass = &plan->frame.passes[pipeline->pass];
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const AttachmentId id = pass->targets[i].attachment;
        const BlendState *blend = &pipeline->blends[id];
        if (id != DEPTH)
            targets[target_location(plan, pipeline->pass, API_VULKAN, id)] =
                (VkPipelineColorBlendAttachmentState){
                    blend->enabled,
                    factors[blend->source],
                    factors[blend->target],
                    VK_BLEND_OP_ADD,
                    factors[blend->source_alpha],
                    factors[blend->target_alpha],
                    VK_BLEND_OP_ADD,
                    (blend->writes_color ? rgb : 0U) | (blend->writes_alpha ? VK_COLOR_COMPONENT_A_BIT : 0U)};
    }
    return (VkPipelineColorBlendStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = vulkan_color_count(pass),
                                                 .pAttachments = targets};
}

static VkPipelineCreateFlags flags_of(const VulkanCase *prepared) {
    return vulkan_captures_statistics(prepared) ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0;
}

static VkResult link_compute_pipeline(VulkanCase *prepared, size_t index, VkShaderModule module) {
    const VkSpecializationInfo features = {1, &(VkSpecializationMapEntry){0, 0, sizeof(uint32_t)},
                                           sizeof(uint32_t),
                                           &prepared->pipeline_set->pipelines[index].features};
    const VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .flags = flags_of(prepared),
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_COMPUTE_BIT,
                  module, "main", &features},
        .layout = prepared->vulkan->pipeline_layouts[0]};
    return vkCreateComputePipelines(prepared->vulkan->device, VK_NULL_HANDLE, 1, &info, NULL,
                                    &prepared->pipelines[index]);
}

static VkResult link_pipeline(VulkanCase *prepared, size_t index, const VkShaderModule modules[2]) {
    static const VkCullModeFlags culls[] = {[CULL_BACK] = VK_CULL_MODE_BACK_BIT,
                                            [CULL_FRONT] = VK_CULL_MODE_FRONT_BIT,
                                            [CULL_NONE] = VK_CULL_MODE_NONE};
    const PipelineSet *pipeline_set = prepared->pipeline_set;
    const Pipeline *pipeline = &pipeline_set->pipelines[index];
    const RenderPass *render_pass = plan_render_pass_of(&pipeline_set->plan, pipeline->pass);
    const VkSpecializationInfo features = {1, &(VkSpecializationMapEntry){0, 0, sizeof(uint32_t)},
                                           sizeof(uint32_t), &pipeline->features};
    const VkPipelineShaderStageCreateInfo stages[] = {
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_VERTEX_BIT, modules[0],
         "main", &features},
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_FRAGMENT_BIT,
         modules[1], "main", &features}};
    VertexLists vertex_lists;
    VkPipelineColorBlendAttachmentState targets[MAX_TARGETS] = {0};
    const VkPipelineVertexInputStateCreateInfo vertices =
        vertex_state(&layouts[pipeline->layout], &vertex_lists);
    const VkPipelineDepthStencilStateCreateInfo depth = depth_state(pipeline);
    const VkPipelineColorBlendStateCreateInfo blend = blend_state(&pipeline_set->plan, pipeline, targets);
    const VkViewport viewport = {0, 0, (float)pipeline_set->drawn_width, (float)pipeline_set->drawn_height,
                                 0, 1};
    const VkRect2D scissor = {{0, 0}, {pipeline_set->drawn_width, pipeline_set->drawn_height}};
    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .flags = flags_of(prepared),
        .stageCount = pipeline_shades(pipeline) ? 2 : 1,
        .pStages = stages,
        .pVertexInputState = &vertices,
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL,
                                                 0, 1, &viewport, 1, &scissor},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .cullMode = culls[pipeline->cull],
                .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = (VkSampleCountFlagBits)variant_samples(pipeline_set->request.variant),
                .sampleShadingEnable = pipeline->per_sample, .minSampleShading = 1},
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0,
                                                pipeline->stencil != STENCIL_OFF,
                                                &(VkDynamicState){VK_DYNAMIC_STATE_STENCIL_REFERENCE}},
        .layout = prepared->vulkan
                      ->pipeline_layouts[pipeline_set->plan.frame.passes[pipeline->pass].inputs[0] != 0],
        .renderPass = prepared->render_passes[render_pass - pipeline_set->plan.render_passes].handle,
        .subpass = (uint32_t)(pipeline->pass - render_pass->first_pass),
    };
    return vkCreateGraphicsPipelines(prepared->vulkan->device, VK_NULL_HANDLE, 1, &info, NULL,
                                     &prepared->pipelines[index]);
}

static bool can_blend(const Vulkan *vulkan, Format format) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(vulkan->physical, vulkan_format(format), &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
}

static bool check_features(const VulkanCase *prepared, const Pipeline *pipeline, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    const Frame *frame = &prepared->pipeline_set->plan.frame;
    if (pipeline->per_sample && !vulkan->features.sampleRateShading)
        return UNSUPPORTED(error, "the device lacks sampleRateShading");
    if (variant_samples(prepared->pipeline_set->request.variant) > 1 &&
        !vulkan->properties.limits.standardSampleLocations)
        return UNSUPPORTED(error, "the device lacks standardSampleLocations");
    if (vulkan_color_count(&frame->passes[pipeline->pass]) > 1 && !vulkan->features.independentBlend)
        return UNSUPPORTED(error, "the device lacks independentBlend");
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++)
        if (pipeline->blends[id].enabled && !can_blend(vulkan, frame->attachments[id].format))
            return UNSUPPORTED(error, "the device cannot blend into %s",
                               format_info[frame->attachments[id].format].name);
    return true;
}

bool vulkan_create_pipeline(VulkanCase *prepared, size_t index, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    const Pipeline *pipeline = &prepared->pipeline_set->pipelines[index];
    VkShaderModule modules[2] = {0};
    const bool made = check_features(prepared, pipeline, error) &&
                      create_module(vulkan, &pipeline->vertex, &modules[0], error) &&
                      create_module(vulkan, &pipeline->fragment, &modules[1], error) &&
                      vulkan_check(pipeline->vertex.path ? link_pipeline(prepared, index, modules)
                                                         : link_compute_pipeline(prepared, index, modules[1]),
                                   "making a pipeline", error);
    LABEL(vulkan, PIPELINE, prepared->pipelines[index], pipeline->name);
    vkDestroyShaderModule(vulkan->device, modules[0], NULL);
    vkDestroyShaderModule(vulkan->device, modules[1], NULL);
    return made;
}
