// What the Vulkan backend's files share.
#pragma once

#include "harness/gpu/backend.h"
#include "harness/render/assets/records.h"

#include <volk.h>

typedef struct VulkanBuffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    size_t size;
    void *mapped; // if it is for staging
} VulkanBuffer;

typedef struct VulkanImage {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;      // every aspect
    VkImageView read_view; // without the stencil
} VulkanImage;

enum { JOINTS_SET_INDEX = 3 };
enum { SET_FRAME, SET_MATERIAL, SET_SAMPLED, SET_INPUTS, SET_JOINTS, SET_KINDS };

// Two wraps, two filters and the mip filter of a TextureSampler.
enum { SAMPLER_KINDS = 3 * 3 * 2 * 2 * 3 };

// What a frame in flight has to itself.
typedef struct VulkanSlot {
    VkCommandBuffer commands;
    VkFence finished;
    VulkanBuffer staging;
} VulkanSlot;

typedef struct Vulkan {
    Arena arena;
    DeviceInfo info;
    VkInstance instance;
    bool labels;
    VkDebugUtilsMessengerEXT messenger;
    Error validation;
    const Assets *assets; // null if cases are only to be built, with no memory
    Gpu *twin;            // a second device, opened when a case first needs it

    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features; // those that are enabled
    bool merge_feedback;               // VK_EXT_subpass_merge_feedback is enabled
    uint32_t timestamp_bits;
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands, upload_commands;
    VkQueryPool timestamps, statistics;
    VulkanSlot slots[FRAMES_IN_FLIGHT]; // made when first used

    VkSampler nearest;                 // for attachments
    VkSampler samplers[SAMPLER_KINDS]; // those that the textures need
    VkDescriptorSetLayout set_layouts[SET_KINDS];
    VkPipelineLayout pipeline_layouts[2]; // by whether reads are on tile
    VkDescriptorPool material_pool;
    VkDescriptorSet *material_sets;
    VulkanBuffer buffers[FIRST_FRAME_BUFFER];
    VulkanImage *textures;
    size_t texture_count;
} Vulkan;

typedef struct VulkanPass {
    VkRenderPass handle;
    VkFramebuffer framebuffer;
} VulkanPass;

typedef struct VulkanCase {
    Arena arena;
    Vulkan *vulkan;
    const PipelineSet *pipeline_set;
    VulkanImage attachments[TECHNIQUE_ATTACHMENTS];
    VulkanPass render_passes[MAX_TECHNIQUE_PASSES];
    VulkanPass *garbage_passes; // of the checked frame that is being recorded
    size_t garbage_pass_count;
    VkPipeline *pipelines;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet frame_set, joints_set;
    VkDescriptorSet read_sets[MAX_TECHNIQUE_PASSES];
    VulkanBuffer buffers[BUFFER_COUNT];
    VulkanBuffer staging;
    Text note; // for DriverFeedback
} VulkanCase;

// instance.c
bool vulkan_check(VkResult result, const char *doing, Error *error);
bool vulkan_create_instance(Vulkan *vulkan, bool validate, Error *error);
void vulkan_destroy_instance(const Vulkan *vulkan);
void vulkan_label(const Vulkan *vulkan, VkObjectType type, uint64_t handle, const char *name);
#define LABEL(vulkan, TYPE, handle, name) \
    vulkan_label((vulkan), VK_OBJECT_TYPE_##TYPE, (uint64_t)(handle), (name))

// device.c
void vulkan_enumerate(BackendId id, DeviceList *list);
bool vulkan_create_device(Vulkan *vulkan, Error *error);
void vulkan_destroy_device(const Vulkan *vulkan);
bool vulkan_begin(VkCommandBuffer commands, Error *error);
bool vulkan_submit(const Vulkan *vulkan, VkCommandBuffer commands, Error *error);
bool vulkan_wait(const Vulkan *vulkan, Error *error);

// resources.c
VkFormat vulkan_format(Format format);
VkImageAspectFlags vulkan_aspects(Format format);
bool vulkan_create_buffer(const Vulkan *vulkan, const char *name, size_t size, bool staging,
                          VulkanBuffer *buffer, Error *error);
void vulkan_destroy_buffer(const Vulkan *vulkan, VulkanBuffer *buffer);
// Whether the device could make it.
bool vulkan_check_image(const Vulkan *vulkan, Format format, const VkImageCreateInfo *info, Error *error);
// The format comes from `format`; the rest of the image from `info`.
bool vulkan_create_image(const Vulkan *vulkan, const char *name, Format format, VkImageCreateInfo info,
                         VkImageViewType view_type, VulkanImage *image, Error *error);
void vulkan_destroy_image(const Vulkan *vulkan, const VulkanImage *image);
// Waits for all earlier work: only for set-up and read-back.
void vulkan_transition(VkCommandBuffer commands, VkImage image, Format format, VkImageLayout from,
                       VkImageLayout to);
void vulkan_finish_transfers(VkCommandBuffer commands);

// descriptors.c
bool vulkan_create_layouts(Vulkan *vulkan, Error *error);
bool vulkan_create_material_sets(Vulkan *vulkan, const Assets *assets, Error *error);
void vulkan_destroy_layouts(const Vulkan *vulkan);
bool vulkan_create_case_sets(VulkanCase *prepared, Error *error);
void vulkan_bind_frame_buffers(const VulkanCase *prepared);

// upload.c
bool vulkan_upload_assets(Vulkan *vulkan, const Assets *assets, Error *error);
// Begins the command buffer, and records the copies and their barriers. With `headroom`, buffers that must
// grow get room to spare.
bool vulkan_record_upload(VulkanCase *prepared, const DrawList *draw_list, bool headroom,
                          VulkanBuffer *staging, VkCommandBuffer commands, Error *error);
bool vulkan_upload(GpuCase *gpu_case, const DrawList *draw_list, Error *error);
bool vulkan_read_back(GpuCase *gpu_case, const Image *image, Error *error);

// render_pass.c
bool vulkan_create_attachments(VulkanCase *prepared, Error *error);
bool vulkan_create_render_pass(VulkanCase *prepared, size_t index, Error *error);
// One that only clears the attachment, and leaves it ready for the passes from `next_pass` on.
bool vulkan_create_garbage_pass(VulkanCase *prepared, AttachmentId id, size_t next_pass, VulkanPass *pass,
                                Error *error);
void vulkan_destroy_pass(const Vulkan *vulkan, const VulkanPass *pass);
// The layout in which the first pass to use it from `pass` on, in this frame or the next, needs it.
VkImageLayout vulkan_next_layout(const PipelineSet *pipeline_set, size_t pass, AttachmentId id);
// The pass after the last render pass to attach it before this one, in this frame or the one before.
size_t vulkan_pass_after_last_use(const PipelineSet *pipeline_set, size_t render_pass, AttachmentId id);
// Such a store is a write, which must wait for the shaders' reads.
bool vulkan_stores_sampled_depth(const Plan *plan, const RenderPass *render_pass);
// The load and store operations that the driver is given.
VkAttachmentDescription vulkan_describe_attachment(const PipelineSet *pipeline_set, size_t render_pass,
                                                   const AttachmentUse *use);
uint32_t vulkan_color_count(const Pass *pass);
// Records what the plan says must finish before the render pass.
void vulkan_record_barrier(VkCommandBuffer commands, const Plan *plan, const RenderPass *render_pass);

// pipeline.c
bool vulkan_create_pipeline(VulkanCase *prepared, size_t index, Error *error);

// play.c
bool vulkan_queue(GpuCase *gpu_case, const DrawList *draw_list, QueuedFrame *frame, Error *error);
bool vulkan_finish(GpuCase *gpu_case, const QueuedFrame *frame, FrameResult *result, Error *error);
void vulkan_destroy_slots(Vulkan *vulkan);

// run.c
// Into Vulkan.commands.
void vulkan_record_render_pass(const VulkanCase *prepared, const DrawList *draw_list, size_t index);
// The work has finished. Times are since the first of them.
bool vulkan_read_stamps(const Vulkan *vulkan, uint32_t first, uint32_t count, double *stamps_ms,
                        Error *error);
bool vulkan_read_counters(const VulkanCase *prepared, uint32_t first, uint64_t *vertex, uint64_t *fragment,
                          Error *error);
bool vulkan_run(GpuCase *gpu_case, const DrawList *draw_list, const Burst *burst, BurstResult *result,
                Error *error);
