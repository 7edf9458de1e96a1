#include "harness/gpu/vulkan/internal.h"

bool vulkan_check(VkResult result, const char *doing, Error *error) {
    switch (result) {
    case VK_SUCCESS:
        return true;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return GPU_FAILED(error, "out of host memory while %s", doing);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return GPU_FAILED(error, "out of device memory while %s", doing);
    case VK_ERROR_DEVICE_LOST:
        return FAIL_AS(error, ERROR_DEVICE_LOST, "the device was lost while %s", doing);
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return UNSUPPORTED(error, "no Vulkan driver is installed");
    case VK_ERROR_LAYER_NOT_PRESENT:
        return UNSUPPORTED(error, "--validate needs the Vulkan validation layer (vulkan-validationlayers)");
    default:
        return GPU_FAILED(error, "Vulkan error %d while %s", result, doing);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL keep_first_error(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                       VkDebugUtilsMessageTypeFlagsEXT types,
                                                       const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                       void *context) {
    Error *validation = context;
    (void)severity;
    (void)types;
    if (!validation->message[0])
        error_set(validation, ERROR_FAILED, "validation: %s", data->pMessage);
    return VK_FALSE;
}

static bool has_instance_extension(Arena *arena, const char *name) {
    uint32_t count = 0;
    vkEnumerateInstanceExtensionProperties(NULL, &count, NULL);
    VkExtensionProperties *extensions = ARENA_NEW(arena, VkExtensionProperties, count);
    vkEnumerateInstanceExtensionProperties(NULL, &count, extensions);
    for (uint32_t i = 0; i < count; i++)
        if (string_equal(extensions[i].extensionName, name))
            return true;
    return false;
}

bool vulkan_create_instance(Vulkan *vulkan, bool validate, Error *error) {
    if (volkInitialize() != VK_SUCCESS)
        return UNSUPPORTED(error, "the Vulkan loader (libvulkan.so.1 or vulkan-1.dll) is not installed");
    if (volkGetInstanceVersion() < VK_API_VERSION_1_1)
        return UNSUPPORTED(error, "the Vulkan loader is older than 1.1");
    vulkan->labels = validate || has_instance_extension(&vulkan->arena, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    const VkValidationFeaturesEXT synchronization = {
        VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        validate ? &synchronization : NULL,
        .pApplicationInfo =
            &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "decalbench",
                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = (const char *const[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = (uint32_t)vulkan->labels + validate,
        .ppEnabledExtensionNames = (const char *const[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                                         VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME},
    };
    if (!vulkan_check(vkCreateInstance(&info, NULL, &vulkan->instance), "starting Vulkan", error))
        return false;
    volkLoadInstance(vulkan->instance);
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, .pfnUserCallback = keep_first_error,
        .pUserData = &vulkan->validation};
    return !validate || vulkan_check(vkCreateDebugUtilsMessengerEXT(vulkan->instance, &messenger, NULL,
                                                                    &vulkan->messenger),
                                     "starting validation", error);
}

void vulkan_destroy_instance(const Vulkan *vulkan) {
    if (vulkan->messenger)
        vkDestroyDebugUtilsMessengerEXT(vulkan->instance, vulkan->messenger, NULL);
    if (vulkan->instance)
        vkDestroyInstance(vulkan->instance, NULL);
}

void vulkan_label(const Vulkan *vulkan, VkObjectType type, uint64_t handle, const char *name) {
    const VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL,
                                                type, handle, name};
    if (vulkan->labels && handle)
        vkSetDebugUtilsObjectNameEXT(vulkan->device, &info);
}
