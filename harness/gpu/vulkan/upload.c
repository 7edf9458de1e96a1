// Moves bytes to and from the device, through staging buffers.
#include "harness/gpu/vulkan/internal.h"

#include <string.h>

// Large scenes go in pieces, so that they are not held twice.
enum { STAGING_BYTES = 32 << 20 };

static bool reserve(const Vulkan *vulkan, const char *name, size_t size, bool staging, VulkanBuffer *buffer,
                    Error *error) {
    if (buffer->handle && buffer->size >= size)
        return true;
    vulkan_destroy_buffer(vulkan, buffer);
    return vulkan_create_buffer(vulkan, name, size, staging, buffer, error);
}

static bool submit_and_wait(const Vulkan *vulkan, Error *error) {
    vulkan_finish_transfers(vulkan->upload_commands);
    return vulkan_submit(vulkan, vulkan->upload_commands, error) && vulkan_wait(vulkan, error);
}

static bool upload_buffer(Vulkan *vulkan, BufferId id, Bytes bytes, VulkanBuffer *staging, Error *error) {
    if (!vulkan_create_buffer(vulkan, buffer_names[id], bytes.length, false, &vulkan->buffers[id], error))
        return false;
    for (size_t offset = 0; offset < bytes.length; offset += STAGING_BYTES) {
        const VkBufferCopy piece = {0, offset, MIN(bytes.length - offset, STAGING_BYTES)};
        if (!reserve(vulkan, "staging", piece.size, true, staging, error) ||
            !vulkan_begin(vulkan->upload_commands, error))
            return false;
        memcpy(staging->mapped, (const char *)bytes.data + offset, piece.size);
        vkCmdCopyBuffer(vulkan->upload_commands, staging->handle, vulkan->buffers[id].handle, 1, &piece);
        if (!submit_and_wait(vulkan, error))
            return false;
    }
    return true;
}

// A volume is one layer. The image is ready to sample after its last.
static bool upload_layers(const Vulkan *vulkan, const TextureAsset *asset, const VulkanImage *image,
                          uint32_t first, uint32_t count, VulkanBuffer *staging, Error *error) {
    const uint32_t layers = asset->shape == SHAPE_3D ? 1 : asset->depth;
    VkBufferImageCopy levels[MAX_TEXTURE_LEVELS];
    size_t total = 0;
    for (uint32_t level = 0; level < asset->level_count; level++) {
        levels[level] = (VkBufferImageCopy){
            total, .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, first, count},
            .imageExtent = {texture_level_side(asset->width, level), texture_level_side(asset->height, level),
                            asset->depth / layers}};
        total += texture_level_bytes(asset, level) / layers * count;
    }
    VkCommandBuffer commands = vulkan->upload_commands;
    if (!reserve(vulkan, "staging", total, true, staging, error) || !vulkan_begin(commands, error))
        return false;
    for (uint32_t level = 0; level < asset->level_count; level++) {
        const size_t layer_bytes = texture_level_bytes(asset, level) / layers;
        memcpy((char *)staging->mapped + levels[level].bufferOffset,
               (const char *)asset->levels[level] + first * layer_bytes, count * layer_bytes);
    }
    if (first == 0)
        vulkan_transition(commands, image->handle, asset->format, VK_IMAGE_LAYOUT_UNDEFINED,
                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(commands, staging->handle, image->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                           asset->level_count, levels);
    if (first + count == layers)
        vulkan_transition(commands, image->handle, asset->format, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return submit_and_wait(vulkan, error);
}

static bool upload_texture(const Vulkan *vulkan, const TextureAsset *asset, VulkanImage *image,
                           VulkanBuffer *staging, Error *error) {
    static const VkImageViewType view_types[] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                                 VK_IMAGE_VIEW_TYPE_3D};
    const bool volume = asset->shape == SHAPE_3D;
    const VkImageCreateInfo info = {.imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                    .extent = {asset->width, asset->height, volume ? asset->depth : 1},
                                    .mipLevels = asset->level_count,
                                    .arrayLayers = volume ? 1 : asset->depth,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (!vulkan_create_image(vulkan, asset->name, asset->format, info, view_types[asset->shape], image,
                             error))
        return false;
    const uint32_t step =
        (uint32_t)MAX(STAGING_BYTES / (texture_level_bytes(asset, 0) / info.arrayLayers), 1);
    for (uint32_t first = 0; first < info.arrayLayers; first += step)
        if (!upload_layers(vulkan, asset, image, first, MIN(step, info.arrayLayers - first), staging, error))
            return false;
    return true;
}

bool vulkan_upload_assets(Vulkan *vulkan, const Assets *assets, Error *error) {
    VulkanBuffer staging = {0};
    vulkan->textures = ARENA_NEW(&vulkan->arena, VulkanImage, assets->texture_count);
    vulkan->texture_count = assets->texture_count;
    bool uploaded = true;
    for (BufferId id = BUFFER_POSITIONS; uploaded && id < FIRST_FRAME_BUFFER; id++)
        uploaded = upload_buffer(vulkan, id, assets->buffers[id], &staging, error);
    for (size_t i = 0; uploaded && i < assets->texture_count; i++)
        uploaded = upload_texture(vulkan, &assets->textures[i], &vulkan->textures[i], &staging, error);
    vulkan_destroy_buffer(vulkan, &staging);
    return uploaded;
}

// A buffer is replaced only once no frame uses it. `kept` gets what each still holds of the draw list.
static bool grow_buffers(VulkanCase *prepared, const DrawList *draw_list, bool headroom,
                         size_t kept[BUFFER_COUNT], Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    bool grown = false;
    for (BufferId id = FIRST_FRAME_BUFFER; id < BUFFER_COUNT; id++) {
        const Bytes *bytes = &draw_list->buffers[id];
        const bool fits =
            prepared->buffers[id].handle && prepared->buffers[id].size >= bytes->length + bytes->reserved;
        kept[id] = fits ? bytes->unchanged : 0;
        if (!fits && (!vulkan_wait(vulkan, error) ||
                      !reserve(vulkan, buffer_names[id],
                               headroom ? bytes_with_headroom(bytes) : bytes_to_allocate(bytes), false,
                               &prepared->buffers[id], error)))
            return false;
        grown |= !fits;
    }
    if (grown)
        vulkan_bind_frame_buffers(prepared);
    return true;
}

bool vulkan_record_upload(VulkanCase *prepared, const DrawList *draw_list, bool headroom,
                          VulkanBuffer *staging, VkCommandBuffer commands, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    size_t kept[BUFFER_COUNT] = {0};
    if (!draw_list_fits(draw_list, vulkan->properties.limits.maxStorageBufferRange, error) ||
        !grow_buffers(prepared, draw_list, headroom, kept, error))
        return false;
    size_t total = 0;
    for (BufferId id = FIRST_FRAME_BUFFER; id < BUFFER_COUNT; id++)
        total += draw_list->buffers[id].length - kept[id];
    if (!reserve(vulkan, "staging", headroom && total > staging->size ? 2 * total : total, true, staging,
                 error) ||
        !vulkan_begin(commands, error))
        return false;
    // The frame before may still be using these buffers.
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_TRANSFER_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
    VkBufferCopy copy = {0};
    for (BufferId id = FIRST_FRAME_BUFFER; id < BUFFER_COUNT; id++, copy.srcOffset += copy.size) {
        copy.dstOffset = kept[id];
        copy.size = draw_list->buffers[id].length - kept[id];
        if (copy.size == 0)
            continue;
        memcpy((char *)staging->mapped + copy.srcOffset, (const char *)draw_list->buffers[id].data + kept[id],
               copy.size);
        vkCmdCopyBuffer(commands, staging->handle, prepared->buffers[id].handle, 1, &copy);
    }
    vulkan_finish_transfers(commands);
    return true;
}

// Does not wait for the copy: the next burst does, before its clock starts.
bool vulkan_upload(GpuCase *gpu_case, const DrawList *draw_list, Error *error) {
    VulkanCase *prepared = gpu_case;
    const Vulkan *vulkan = prepared->vulkan;
    return vulkan_wait(vulkan, error) &&
           vulkan_record_upload(prepared, draw_list, false, &prepared->staging, vulkan->upload_commands,
                                error) &&
           vulkan_submit(vulkan, vulkan->upload_commands, error);
}

static bool copy_output(const VulkanCase *prepared, const Image *image, const VulkanBuffer *pixels,
                        Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    const AttachmentId id = pipeline_set_output(prepared->pipeline_set);
    const Format format = prepared->pipeline_set->plan.frame.attachments[id].format;
    const VkImageLayout layout = vulkan_next_layout(prepared->pipeline_set, 0, id);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {image->width, image->height, 1}};
    VkImage output = prepared->attachments[id].handle;
    if (!vulkan_begin(vulkan->upload_commands, error))
        return false;
    vulkan_transition(vulkan->upload_commands, output, format, layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(vulkan->upload_commands, output, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           pixels->handle, 1, &region);
    vulkan_transition(vulkan->upload_commands, output, format, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, layout);
    return submit_and_wait(vulkan, error);
}

bool vulkan_read_back(GpuCase *gpu_case, const Image *image, Error *error) {
    const VulkanCase *prepared = gpu_case;
    const Format format = prepared->pipeline_set->plan.frame.attachments[SCENE_COLOR].format;
    VulkanBuffer pixels = {0};
    const bool read = vulkan_create_buffer(prepared->vulkan, "read-back",
                                           (size_t)image->width * image->height * format_info[format].bytes,
                                           true, &pixels, error) &&
                      copy_output(prepared, image, &pixels, error);
    if (read)
        image_from_pixels(pixels.mapped, format == FORMAT_RGBA16F ? PIXELS_HALF : PIXELS_SRGB8, image->width,
                          image);
    vulkan_destroy_buffer(prepared->vulkan, &pixels);
    return read;
}
