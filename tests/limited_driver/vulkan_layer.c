// A Vulkan layer that makes a software device look like a lesser or stranger one. LIMITED_DRIVER lists how:
//
//   vulkan-1.0, four-attachments, no-d32s8, no-rg16-blend   what it reports
//   panvk           it gives that driver's ID
//   merge-feedback  it has VK_EXT_subpass_merge_feedback, and merges no second subpass
//   statistics      it has VK_KHR_pipeline_executable_properties, with made-up figures
//   deaf-queries    it answers no query
//   endless-frame   it never returns from ending a render pass
//   tell-opaque     it prints a line for each pipeline that writes colour without blending
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

// clang-format off
#define INSTANCE_FUNCTIONS(X) X(CreateInstance) X(CreateDevice) X(EnumerateDeviceExtensionProperties) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFormatProperties)
#define DEVICE_FUNCTIONS(X) X(CreateImage) X(CreateRenderPass2) X(GetQueryPoolResults) X(CmdEndRenderPass) \
    X(GetPipelineExecutablePropertiesKHR) X(GetPipelineExecutableStatisticsKHR) X(CreateShaderModule) \
    X(CreateGraphicsPipelines)
#define INDEX(name) INDEX_##name,
enum { INSTANCE_FUNCTIONS(INDEX) DEVICE_FUNCTIONS(INDEX) FUNCTION_COUNT };
// clang-format on

// One process has one kind of device, so one set of the next layer's functions serves all of its handles.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static PFN_vkGetInstanceProcAddr next_instance_function;
static PFN_vkGetDeviceProcAddr next_device_function;
static PFN_vkVoidFunction next_functions[FUNCTION_COUNT];
static _Thread_local bool last_module_discards; // a pipeline's fragment shader is loaded last
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

#define NEXT(name) ((PFN_vk##name)next_functions[INDEX_##name])

static bool acts(const char *way) {
    const char *ways = getenv("LIMITED_DRIVER");
    return ways && strstr(ways, way);
}

static void *find_in_chain(const void *chain, VkStructureType type) {
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type)
        link = link->pNext;
    return (void *)link;
}

static VkResult CreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                               VkInstance *instance) {
    VkLayerInstanceCreateInfo *link = find_in_chain(info, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    while (link->function != VK_LAYER_LINK_INFO)
        link = find_in_chain(link->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next_instance_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    next_functions[INDEX_CreateInstance] = next_instance_function(NULL, "vkCreateInstance");
    const VkResult result = NEXT(CreateInstance)(info, allocator, instance);
#define LOAD_OF_INSTANCE(name) next_functions[INDEX_##name] = next_instance_function(*instance, "vk" #name);
    INSTANCE_FUNCTIONS(LOAD_OF_INSTANCE)
    return result;
}

static VkResult CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *device) {
    VkLayerDeviceCreateInfo *link = find_in_chain(info, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    while (link->function != VK_LAYER_LINK_INFO)
        link = find_in_chain(link->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_device_function = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const char *names[32];
    VkDeviceCreateInfo real = *info;
    real.ppEnabledExtensionNames = names;
    real.enabledExtensionCount = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (!strstr(info->ppEnabledExtensionNames[i], "merge_feedback") &&
            !strstr(info->ppEnabledExtensionNames[i], "pipeline_executable"))
            names[real.enabledExtensionCount++] = info->ppEnabledExtensionNames[i];
    // The loader's own links come first, and the features of the made-up extensions are dropped.
    for (VkBaseOutStructure *at = (VkBaseOutStructure *)&real; at; at = at->pNext)
        while (at->pNext &&
               (at->pNext->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBPASS_MERGE_FEEDBACK_FEATURES_EXT ||
                at->pNext->sType ==
                    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR))
            at->pNext = at->pNext->pNext;
    const VkResult result = NEXT(CreateDevice)(physical, &real, allocator, device);
#define LOAD_OF_DEVICE(name) next_functions[INDEX_##name] = next_device_function(*device, "vk" #name);
    DEVICE_FUNCTIONS(LOAD_OF_DEVICE)
    return result;
}

static VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                                   uint32_t *count, VkExtensionProperties *extensions) {
    const VkResult result = NEXT(EnumerateDeviceExtensionProperties)(physical, layer, count, extensions);
    // They take the places of two that decalbench does not use.
    for (uint32_t i = 0; extensions && i < *count; i++) {
        if (acts("merge-feedback") && strcmp(extensions[i].extensionName, "VK_KHR_8bit_storage") == 0)
            extensions[i] = (VkExtensionProperties){VK_EXT_SUBPASS_MERGE_FEEDBACK_EXTENSION_NAME, 2};
        if (acts("statistics") && strcmp(extensions[i].extensionName, "VK_KHR_draw_indirect_count") == 0)
            extensions[i] = (VkExtensionProperties){VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, 1};
    }
    return result;
}

static void limit_properties(VkPhysicalDeviceProperties *properties) {
    if (acts("vulkan-1.0"))
        properties->apiVersion = VK_API_VERSION_1_0;
    if (acts("four-attachments"))
        properties->limits.maxColorAttachments = properties->limits.maxFragmentOutputAttachments = 4;
}

static void GetPhysicalDeviceProperties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties) {
    NEXT(GetPhysicalDeviceProperties)(physical, properties);
    limit_properties(properties);
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all) {
    NEXT(GetPhysicalDeviceProperties2)(physical, all);
    limit_properties(&all->properties);
    VkPhysicalDeviceDriverProperties *driver =
        find_in_chain(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
    if (driver && acts("panvk"))
        driver->driverID = VK_DRIVER_ID_MESA_PANVK;
}

static void GetPhysicalDeviceFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                              VkFormatProperties *properties) {
    NEXT(GetPhysicalDeviceFormatProperties)(physical, format, properties);
    if (acts("no-d32s8") && format == VK_FORMAT_D32_SFLOAT_S8_UINT)
        *properties = (VkFormatProperties){0};
    if (acts("no-rg16-blend") && format == VK_FORMAT_R16G16_UNORM)
        properties->optimalTilingFeatures &= ~(VkFlags)VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
}

static VkResult CreateImage(VkDevice device, const VkImageCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkImage *image) {
    if (acts("no-d32s8") && info->format == VK_FORMAT_D32_SFLOAT_S8_UINT)
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    return NEXT(CreateImage)(device, info, allocator, image);
}

static VkResult CreateRenderPass2(VkDevice device, const VkRenderPassCreateInfo2 *info,
                                  const VkAllocationCallbacks *allocator, VkRenderPass *pass) {
    for (uint32_t i = 0; i < info->subpassCount; i++) {
        const VkRenderPassSubpassFeedbackCreateInfoEXT *question = find_in_chain(
            info->pSubpasses[i].pNext, VK_STRUCTURE_TYPE_RENDER_PASS_SUBPASS_FEEDBACK_CREATE_INFO_EXT);
        if (question && i == 1)
            *question->pSubpassFeedback = (VkRenderPassSubpassFeedbackInfoEXT){
                VK_SUBPASS_MERGE_STATUS_NOT_MERGED_INSUFFICIENT_STORAGE_EXT, "the tile is full", 1};
        else if (question)
            *question->pSubpassFeedback =
                (VkRenderPassSubpassFeedbackInfoEXT){VK_SUBPASS_MERGE_STATUS_MERGED_EXT, "", i > 0};
    }
    return NEXT(CreateRenderPass2)(device, info, allocator, pass);
}

static VkResult GetPipelineExecutablePropertiesKHR(VkDevice device, const VkPipelineInfoKHR *info,
                                                   uint32_t *count, VkPipelineExecutablePropertiesKHR *out) {
    static const VkPipelineExecutablePropertiesKHR executables[] = {
        {.stages = VK_SHADER_STAGE_VERTEX_BIT, .name = "VS"},
        {.stages = VK_SHADER_STAGE_FRAGMENT_BIT, .name = "SIMD8"},
        {.stages = VK_SHADER_STAGE_FRAGMENT_BIT, .name = "SIMD16"}};
    *count = 3;
    if (out)
        memcpy(out, executables, sizeof executables);
    return VK_SUCCESS;
}

static VkResult GetPipelineExecutableStatisticsKHR(VkDevice device, const VkPipelineExecutableInfoKHR *info,
                                                   uint32_t *count, VkPipelineExecutableStatisticKHR *out) {
    const VkPipelineExecutableStatisticKHR statistics[] = {
        {.name = "Instructions",
         .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR,
         .value.u64 = 100 + info->executableIndex},
        {.name = "Cycles, \"longest\"",
         .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR,
         .value.f64 = 2.5},
        {.name = "Local Memory Size",
         .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR,
         .value.u64 = (1ULL << 36) + 1024}};
    *count = sizeof statistics / sizeof *statistics;
    if (out)
        memcpy(out, statistics, sizeof statistics);
    return VK_SUCCESS;
}

static VkResult GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                                    size_t size, void *data, VkDeviceSize stride, VkQueryResultFlags flags) {
    while (acts("deaf-queries") && (flags & VK_QUERY_RESULT_WAIT_BIT))
        pause();
    return acts("deaf-queries")
               ? VK_NOT_READY
               : NEXT(GetQueryPoolResults)(device, pool, first, count, size, data, stride, flags);
}

static void CmdEndRenderPass(VkCommandBuffer commands) {
    while (acts("endless-frame"))
        pause();
    NEXT(CmdEndRenderPass)(commands);
}

static VkResult CreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkShaderModule *module) {
    enum { HEADER_WORDS = 5, OP_KILL = 252 };
    last_module_discards = false;
    for (size_t i = HEADER_WORDS; i < info->codeSize / 4; i += info->pCode[i] >> 16)
        last_module_discards |= (info->pCode[i] & 0xFFFF) == OP_KILL;
    return NEXT(CreateShaderModule)(device, info, allocator, module);
}

static VkResult CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                        const VkGraphicsPipelineCreateInfo *infos,
                                        const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    const VkPipelineColorBlendStateCreateInfo *blend = infos->pColorBlendState;
    if (acts("tell-opaque") && blend->attachmentCount > 0 && !blend->pAttachments->blendEnable)
        fprintf(stderr, "driver: %s\n",
                last_module_discards ? "an unblended pipeline that may discard" : "an opaque pipeline");
    return NEXT(CreateGraphicsPipelines)(device, cache, count, infos, allocator, pipelines);
}

static PFN_vkVoidFunction own_function(const char *name) {
#define OFFER(function)                    \
    if (strcmp(name, "vk" #function) == 0) \
        return (PFN_vkVoidFunction)(function);
    INSTANCE_FUNCTIONS(OFFER)
    DEVICE_FUNCTIONS(OFFER)
    return NULL;
}

static PFN_vkVoidFunction instance_function(VkInstance instance, const char *name) {
    const PFN_vkVoidFunction own = own_function(name);
    return own ? own : next_instance_function(instance, name);
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name) {
    const PFN_vkVoidFunction own = own_function(name);
    return own ? own : next_device_function(device, name);
}

VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = device_function;
    return VK_SUCCESS;
}
