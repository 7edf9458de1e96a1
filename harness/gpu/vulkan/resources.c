// Buffers, images and their memory.
#include "harness/gpu/vulkan/internal.h"

VkFormat vulkan_format(Format format) {
    static const VkFormat formats[FORMAT_COUNT] = {
        [FORMAT_R8] = VK_FORMAT_R8_UNORM,
        [FORMAT_RG8] = VK_FORMAT_R8G8_UNORM,
        [FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
        [FORMAT_RGBA8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
        [FORMAT_RGB10A2] = VK_FORMAT_A2B10G10R10_UNORM_PACK32,
        [FORMAT_R16F] = VK_FORMAT_R16_SFLOAT,
        [FORMAT_RG16F] = VK_FORMAT_R16G16_SFLOAT,
        [FORMAT_R32F] = VK_FORMAT_R32_SFLOAT,
        [FORMAT_R11G11B10F] = VK_FORMAT_B10G11R11_UFLOAT_PACK32,
        [FORMAT_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [FORMAT_RG16] = VK_FORMAT_R16G16_UNORM,
        [FORMAT_RG16UI] = VK_FORMAT_R16G16_UINT,
        [FORMAT_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
        [FORMAT_D24S8] = VK_FORMAT_D24_UNORM_S8_UINT,
        [FORMAT_D32] = VK_FORMAT_D32_SFLOAT,
        [FORMAT_D32S8] = VK_FORMAT_D32_SFLOAT_S8_UINT,
    };
    return formats[format];
}

VkImageAspectFlags vulkan_aspects(Format format) {
    if (!format_info[format].depth)
        return VK_IMAGE_ASPECT_COLOR_BIT;
    return VK_IMAGE_ASPECT_DEPTH_BIT | (format_info[format].stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0U);
}

// Drivers can compress and place an image better if they know that the memory is its alone.
static bool allocate(const Vulkan *vulkan, const char *name, VkMemoryRequirements needs, VkImage owner,
                     VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred, VkDeviceMemory *memory,
                     Error *error) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(vulkan->physical, &properties);
    const VkMemoryPropertyFlags wishes[] = {required | preferred, required};
    for (size_t wish = 0; wish < COUNT_OF(wishes); wish++) {
        for (uint32_t type = 0; type < properties.memoryTypeCount; type++) {
            if (!(needs.memoryTypeBits >> type & 1) ||
                (properties.memoryTypes[type].propertyFlags & wishes[wish]) != wishes[wish])
                continue;
            const VkMemoryDedicatedAllocateInfo dedicated = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                             .image = owner};
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &dedicated, needs.size,
                                               type};
            if (!vulkan_check(vkAllocateMemory(vulkan->device, &info, NULL, memory), "allocating", error))
                return FAIL_IN(error, "%s (%.0f MB)", name, (double)needs.size / 1e6);
            LABEL(vulkan, DEVICE_MEMORY, *memory, name);
            return true;
        }
    }
    return UNSUPPORTED(error, "no memory type suits %s", name);
}

bool vulkan_create_buffer(const Vulkan *vulkan, const char *name, size_t size, bool staging,
                          VulkanBuffer *buffer, Error *error) {
    const VkBufferUsageFlags drawing = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                       VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    // An empty buffer still has to be bound.
    const VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = MAX(size, sizeof(DecalRecord)),
        .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | (staging ? VK_BUFFER_USAGE_TRANSFER_SRC_BIT : drawing)};
    if (!vulkan_check(vkCreateBuffer(vulkan->device, &info, NULL, &buffer->handle), "making a buffer", error))
        return FAIL_IN(error, "%s", name);
    LABEL(vulkan, BUFFER, buffer->handle, name);
    buffer->size = info.size;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vulkan->device, buffer->handle, &needs);
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    return allocate(vulkan, name, needs, VK_NULL_HANDLE,
                    staging ? mappable : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                    staging ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0, &buffer->memory, error) &&
           vulkan_check(vkBindBufferMemory(vulkan->device, buffer->handle, buffer->memory, 0),
                        "binding memory", error) &&
           (!staging ||
            vulkan_check(vkMapMemory(vulkan->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped),
                         "mapping memory", error));
}

void vulkan_destroy_buffer(const Vulkan *vulkan, VulkanBuffer *buffer) {
    vkDestroyBuffer(vulkan->device, buffer->handle, NULL);
    vkFreeMemory(vulkan->device, buffer->memory, NULL);
    *buffer = (VulkanBuffer){0};
}

bool vulkan_check_image(const Vulkan *vulkan, Format format, const VkImageCreateInfo *info, Error *error) {
    VkImageFormatProperties limits;
    if (vulkan_format(format) == VK_FORMAT_UNDEFINED ||
        vkGetPhysicalDeviceImageFormatProperties(vulkan->physical, vulkan_format(format), info->imageType,
                                                 info->tiling, info->usage, 0, &limits) != VK_SUCCESS ||
        !(limits.sampleCounts & info->samples))
        return UNSUPPORTED(error, "the device lacks the format %s with %u samples", format_info[format].name,
                           (unsigned)info->samples);
    if (info->extent.width > limits.maxExtent.width || info->extent.height > limits.maxExtent.height ||
        info->arrayLayers > limits.maxArrayLayers)
        return UNSUPPORTED(error, "%ux%u with %u layers is past the device's limit of %ux%u with %u",
                           info->extent.width, info->extent.height, info->arrayLayers, limits.maxExtent.width,
                           limits.maxExtent.height, limits.maxArrayLayers);
    return true;
}

static bool create_view(const Vulkan *vulkan, const char *name, const VkImageViewCreateInfo *info,
                        VkImageView *view, Error *error) {
    const bool made =
        vulkan_check(vkCreateImageView(vulkan->device, info, NULL, view), "making an image view", error);
    LABEL(vulkan, IMAGE_VIEW, *view, name);
    return made;
}

bool vulkan_create_image(const Vulkan *vulkan, const char *name, Format format, VkImageCreateInfo info,
                         VkImageViewType view_type, VulkanImage *image, Error *error) {
    info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO;
    info.format = vulkan_format(format);
    if (!vulkan_check_image(vulkan, format, &info, error) ||
        !vulkan_check(vkCreateImage(vulkan->device, &info, NULL, &image->handle), "making an image", error))
        return FAIL_IN(error, "%s", name);
    LABEL(vulkan, IMAGE, image->handle, name);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vulkan->device, image->handle, &needs);
    const VkMemoryPropertyFlags lazy =
        info.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT ? VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT : 0;
    const VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image->handle, .viewType = view_type,
        .format = info.format,
        .subresourceRange = {vulkan_aspects(format), 0, info.mipLevels, 0, info.arrayLayers}};
    VkImageViewCreateInfo read_view = view;
    read_view.subresourceRange.aspectMask &= ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    return allocate(vulkan, name, needs, image->handle, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, lazy,
                    &image->memory, error) &&
           vulkan_check(vkBindImageMemory(vulkan->device, image->handle, image->memory, 0), "binding memory",
                        error) &&
           create_view(vulkan, name, &view, &image->view, error) &&
           create_view(vulkan, name, &read_view, &image->read_view, error);
}

void vulkan_destroy_image(const Vulkan *vulkan, const VulkanImage *image) {
    vkDestroyImageView(vulkan->device, image->view, NULL);
    vkDestroyImageView(vulkan->device, image->read_view, NULL);
    vkDestroyImage(vulkan->device, image->handle, NULL);
    vkFreeMemory(vulkan->device, image->memory, NULL);
}

void vulkan_transition(VkCommandBuffer commands, VkImage image, Format format, VkImageLayout from,
                       VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        NULL,
        VK_ACCESS_MEMORY_WRITE_BIT,
        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        from,
        to,
        VK_QUEUE_FAMILY_IGNORED,
        VK_QUEUE_FAMILY_IGNORED,
        image,
        {vulkan_aspects(format), 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, NULL, 0, NULL, 1, &barrier);
}

void vulkan_finish_transfers(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT |
                                         VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                         NULL, 0, NULL);
}
