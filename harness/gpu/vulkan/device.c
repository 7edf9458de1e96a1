#include "harness/gpu/vulkan/internal.h"

#include <stdio.h>
#include <string.h>

enum { MAX_QUEUE_FAMILIES = 16 };

static uint32_t physical_devices(const Vulkan *vulkan, VkPhysicalDevice devices[MAX_BACKEND_DEVICES]) {
    uint32_t count = MAX_BACKEND_DEVICES;
    return vkEnumeratePhysicalDevices(vulkan->instance, &count, devices) >= 0 ? count : 0;
}

static bool has_extension(Arena *arena, VkPhysicalDevice device, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL);
    VkExtensionProperties *extensions = ARENA_NEW(arena, VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, extensions);
    for (uint32_t i = 0; i < count; i++)
        if (string_equal(extensions[i].extensionName, name))
            return true;
    return false;
}

static bool find_graphics_queue(VkPhysicalDevice device, uint32_t *family, uint32_t *timestamp_bits) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (*family = 0; *family < count; ++*family) {
        *timestamp_bits = families[*family].timestampValidBits;
        if (families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            return true;
    }
    return false;
}

// The loader answers this with the layers that are active on the instance, implicit ones included.
static void name_layers(Arena *arena, VkPhysicalDevice device, DeviceInfo *info) {
    uint32_t count = 0;
    vkEnumerateDeviceLayerProperties(device, &count, NULL);
    VkLayerProperties *layers = ARENA_NEW(arena, VkLayerProperties, count);
    vkEnumerateDeviceLayerProperties(device, &count, layers);
    Text names = {.arena = arena};
    for (uint32_t i = 0; i < count; i++)
        text_add_item(&names, " ", "%s", layers[i].layerName);
    snprintf(info->layers, sizeof info->layers, "%s", text_string(&names));
}

static void name_vendor(uint32_t id, DeviceInfo *info) {
    static const struct {
        uint32_t id;
        const char *name;
    } vendors[] = {{0x1002, "AMD"},   {0x1010, "Imagination"},    {0x106B, "Apple"},  {0x10DE, "NVIDIA"},
                   {0x13B5, "Arm"},   {0x14E4, "Broadcom"},       {0x1AE0, "Google"}, {0x5143, "Qualcomm"},
                   {0x8086, "Intel"}, {VK_VENDOR_ID_MESA, "Mesa"}};
    snprintf(info->vendor, sizeof info->vendor, "0x%04x", id);
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (vendors[i].id == id)
            snprintf(info->vendor, sizeof info->vendor, "%s", vendors[i].name);
}

// Mesa's software driver calls itself llvmpipe, as its GL driver does; users know it as lavapipe.
static void name_driver(const VkPhysicalDeviceDriverProperties *driver, uint32_t version, DeviceInfo *info) {
    const char *name = driver->driverID == VK_DRIVER_ID_MESA_LLVMPIPE ? "lavapipe" : driver->driverName;
    if (driver->driverInfo[0])
        snprintf(info->driver, sizeof info->driver, "%.63s %.255s", name, driver->driverInfo);
    else
        snprintf(info->driver, sizeof info->driver, "%.63s version 0x%x", name, version);
}

// These tilers' drivers leave render passes to Mesa's common code (vk_render_pass.c), which ends rendering
// after each subpass and begins it again. So they never read on tile, and have no way to say so.
static bool splits_every_subpass(VkDriverId driver) {
    enum { MESA_HONEYKRISP = 26, MESA_KOSMICKRISP = 28 }; // newer than the oldest headers that we build with
    return driver == VK_DRIVER_ID_MESA_PANVK || (int)driver == MESA_HONEYKRISP ||
           (int)driver == MESA_KOSMICKRISP;
}

// Vulkan promises one of D32S8 and D24S8.
static bool has_d32s8(VkPhysicalDevice device) {
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_D32_SFLOAT_S8_UINT, &format);
    return format.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
}

// Without a half type, as Mesa 22's has on arm64, lavapipe gives LLVM code for unpackHalf2x16 that aborts it.
static bool fails_to_unpack_halves(VkPhysicalDevice device, VkDriverId driver) {
    if (driver != VK_DRIVER_ID_MESA_LLVMPIPE)
        return false;
    VkPhysicalDeviceShaderFloat16Int8Features types = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
    vkGetPhysicalDeviceFeatures2(
        device, &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &types});
    return !types.shaderFloat16;
}

static bool describe(Arena *arena, VkPhysicalDevice device, DeviceInfo *info, Error *error) {
    static const float standard_samples[4][2] = {
        {0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}};
    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceIDProperties identity = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties subgroup = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
                                                   &identity};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
    const VkPhysicalDeviceProperties *properties = &all.properties;
    vkGetPhysicalDeviceProperties(device, &all.properties);
    uint32_t family = 0;
    uint32_t timestamp_bits = 0;
    snprintf(info->name, sizeof info->name, "%s", properties->deviceName);
    if (properties->apiVersion < VK_API_VERSION_1_1)
        return UNSUPPORTED(error, "it lacks Vulkan 1.1");
    if (!find_graphics_queue(device, &family, &timestamp_bits))
        return UNSUPPORTED(error, "it has no graphics queue");
    if (properties->apiVersion >= VK_API_VERSION_1_2 ||
        has_extension(arena, device, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME))
        identity.pNext = &driver;
    vkGetPhysicalDeviceProperties2(device, &all);
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(device, &features);

    snprintf(info->pci_id, sizeof info->pci_id, "0x%04x:0x%04x", properties->vendorID, properties->deviceID);
    name_layers(arena, device, info);
    name_vendor(properties->vendorID, info);
    name_driver(&driver, properties->driverVersion, info);
    device_identify(info, identity.deviceUUID);
    info->software = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    info->platform =
        (Platform){!splits_every_subpass(driver.driverID),
                   properties->apiVersion >= VK_API_VERSION_1_3 ||
                       has_extension(arena, device, VK_EXT_LOAD_STORE_OP_NONE_EXTENSION_NAME),
                   .subgroups = (subgroup.supportedStages & VK_SHADER_STAGE_FRAGMENT_BIT) &&
                                (subgroup.supportedOperations & VK_SUBGROUP_FEATURE_VOTE_BIT) &&
                                (subgroup.supportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT),
                   .favours_divergent_loops = driver.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY ||
                                              string_equal(info->vendor, "Arm"),
                   .lacks_d32s8 = !has_d32s8(device),
                   .emulates_half_unpacking = fails_to_unpack_halves(device, driver.driverID)};
    info->subpixel_bits = properties->limits.subPixelPrecisionBits;
    info->subtexel_bits = properties->limits.subTexelPrecisionBits;
    info->mip_bits = properties->limits.mipmapPrecisionBits;
    memcpy(info->sample_offsets, standard_samples, sizeof standard_samples);
    info->max_image_side =
        MIN(properties->limits.maxFramebufferWidth, properties->limits.maxImageDimension2D);
    info->tick_ms = timestamp_bits > 0 ? properties->limits.timestampPeriod * 1e-6 : 0;
    info->counters = features.pipelineStatisticsQuery;
    // Its one feature is required of any device that has it.
    info->shader_statistics =
        has_extension(arena, device, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
    return true;
}

void vulkan_enumerate(BackendId id, DeviceList *list) {
    Vulkan vulkan = {0};
    if (vulkan_create_instance(&vulkan, false, &list->absence)) {
        VkPhysicalDevice devices[MAX_BACKEND_DEVICES];
        const uint32_t count = physical_devices(&vulkan, devices);
        error_set(&list->absence, ERROR_UNSUPPORTED, "no Vulkan driver lists a device");
        for (uint32_t i = 0; i < count; i++) {
            DeviceInfo info = {id, i};
            Error reason;
            if (describe(&vulkan.arena, devices[i], &info, &reason))
                list->devices[list->count++] = info;
            else
                device_list_add_shortfall(list, info.name, &reason);
        }
    }
    vulkan_destroy_instance(&vulkan);
    arena_free(&vulkan.arena);
}

static bool create_pools(Vulkan *vulkan, uint32_t family, Error *error) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family};
    if (!vulkan_check(vkCreateCommandPool(vulkan->device, &pool, NULL, &vulkan->command_pool),
                      "making a command pool", error))
        return false;
    const VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                                vulkan->command_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkQueryPoolCreateInfo timestamps = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                              .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                              .queryCount = 1 + MAX_BURST_FRAMES * MAX_TECHNIQUE_PASSES};
    const VkQueryPoolCreateInfo statistics = {
        VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
        .queryCount = FRAMES_IN_FLIGHT * MAX_TECHNIQUE_PASSES,
        .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_VERTEX_SHADER_INVOCATIONS_BIT |
                              VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT};
    const bool made =
        vulkan_check(vkAllocateCommandBuffers(vulkan->device, &buffer, &vulkan->commands),
                     "making a command buffer", error) &&
        vulkan_check(vkAllocateCommandBuffers(vulkan->device, &buffer, &vulkan->upload_commands),
                     "making a command buffer", error) &&
        (vulkan->timestamp_bits == 0 ||
         vulkan_check(vkCreateQueryPool(vulkan->device, &timestamps, NULL, &vulkan->timestamps),
                      "making timestamps", error)) &&
        (!vulkan->info.counters ||
         vulkan_check(vkCreateQueryPool(vulkan->device, &statistics, NULL, &vulkan->statistics),
                      "making counters", error));
    LABEL(vulkan, COMMAND_POOL, vulkan->command_pool, "commands");
    LABEL(vulkan, COMMAND_BUFFER, (uintptr_t)vulkan->commands, "frames");
    LABEL(vulkan, COMMAND_BUFFER, (uintptr_t)vulkan->upload_commands, "uploads");
    LABEL(vulkan, QUERY_POOL, vulkan->timestamps, "timestamps");
    LABEL(vulkan, QUERY_POOL, vulkan->statistics, "counters");
    return made;
}

typedef struct Extensions {
    Strings names;
    void *features; // a chain of their structures
} Extensions;

// False if the device lacks it. `features` may be null, and must hold only what the extension requires.
static bool add_extension(Vulkan *vulkan, const char *name, void *features, Extensions *extensions) {
    if (!has_extension(&vulkan->arena, vulkan->physical, name))
        return false;
    ARENA_PUSH(&vulkan->arena, extensions->names.items, extensions->names.count, name);
    if (features) {
        memcpy((char *)features + offsetof(VkBaseOutStructure, pNext), &extensions->features, sizeof(void *));
        extensions->features = features;
    }
    return true;
}

bool vulkan_create_device(Vulkan *vulkan, Error *error) {
    VkPhysicalDevice devices[MAX_BACKEND_DEVICES];
    DeviceInfo found = {0};
    uint32_t family = 0;
    if (vulkan->info.api_index >= physical_devices(vulkan, devices) ||
        !describe(&vulkan->arena, devices[vulkan->info.api_index], &found, error) ||
        !string_equal(found.uuid, vulkan->info.uuid))
        return GPU_FAILED(error, "%s is no longer present", vulkan->info.name);
    vulkan->physical = devices[vulkan->info.api_index];
    find_graphics_queue(vulkan->physical, &family, &vulkan->timestamp_bits);
    vkGetPhysicalDeviceProperties(vulkan->physical, &vulkan->properties);
    VkPhysicalDeviceFeatures has;
    vkGetPhysicalDeviceFeatures(vulkan->physical, &has);
    vulkan->features = (VkPhysicalDeviceFeatures){.fullDrawIndexUint32 = has.fullDrawIndexUint32,
                                                  .independentBlend = has.independentBlend,
                                                  .sampleRateShading = has.sampleRateShading,
                                                  .pipelineStatisticsQuery = has.pipelineStatisticsQuery};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, NULL, true};
    VkPhysicalDeviceSubpassMergeFeedbackFeaturesEXT merging = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBPASS_MERGE_FEEDBACK_FEATURES_EXT, NULL, true};
    Extensions extensions = {0};
    add_extension(vulkan, VK_EXT_LOAD_STORE_OP_NONE_EXTENSION_NAME, NULL, &extensions);
    add_extension(vulkan, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, &statistics, &extensions);
    vulkan->merge_feedback =
        vulkan->properties.apiVersion >= VK_API_VERSION_1_2 &&
        add_extension(vulkan, VK_EXT_SUBPASS_MERGE_FEEDBACK_EXTENSION_NAME, &merging, &extensions);
    const VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        extensions.features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = family,
                                       .queueCount = 1, .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = (uint32_t)extensions.names.count,
        .ppEnabledExtensionNames = extensions.names.items,
        .pEnabledFeatures = &vulkan->features,
    };
    if (!vulkan_check(vkCreateDevice(vulkan->physical, &info, NULL, &vulkan->device), "opening the device",
                      error))
        return false;
    vkGetDeviceQueue(vulkan->device, family, 0, &vulkan->queue);
    return create_pools(vulkan, family, error);
}

void vulkan_destroy_device(const Vulkan *vulkan) {
    vkDestroyQueryPool(vulkan->device, vulkan->timestamps, NULL);
    vkDestroyQueryPool(vulkan->device, vulkan->statistics, NULL);
    vkDestroyCommandPool(vulkan->device, vulkan->command_pool, NULL);
    vkDestroyDevice(vulkan->device, NULL);
}

bool vulkan_begin(VkCommandBuffer commands, Error *error) {
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                           VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return vulkan_check(vkBeginCommandBuffer(commands, &info), "recording commands", error);
}

bool vulkan_submit(const Vulkan *vulkan, VkCommandBuffer commands, Error *error) {
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    return vulkan_check(vkEndCommandBuffer(commands), "recording commands", error) &&
           vulkan_check(vkQueueSubmit(vulkan->queue, 1, &info, VK_NULL_HANDLE), "submitting commands", error);
}

bool vulkan_wait(const Vulkan *vulkan, Error *error) {
    return vulkan_check(vkQueueWaitIdle(vulkan->queue), "waiting for the GPU", error);
}
