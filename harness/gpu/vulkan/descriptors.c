// Samplers, and the four descriptor sets: the frame's, a material's, a pass's reads, and a skin's joints.
#include "harness/gpu/vulkan/internal.h"

#define TEXTURE VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER

static size_t sampler_kind(TextureSampler sampler) {
    return (((sampler.wrap[0] * 3U + sampler.wrap[1]) * 2U + sampler.magnifies_nearest) * 2U +
            sampler.minifies_nearest) *
               3U +
           sampler.mips;
}

// A texture that takes no mips has only one level.
static bool create_sampler(const Vulkan *vulkan, const char *name, TextureSampler wanted, VkSampler *sampler,
                           Error *error) {
    static const VkSamplerAddressMode wraps[] = {[WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 [WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                 [WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = wanted.magnifies_nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = wanted.minifies_nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .mipmapMode =
            wanted.mips == MIPS_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[wanted.wrap[0]],
        .addressModeV = wraps[wanted.wrap[1]],
        .addressModeW = wraps[WRAP_CLAMP],
        .maxLod = VK_LOD_CLAMP_NONE};
    const bool made =
        vulkan_check(vkCreateSampler(vulkan->device, &info, NULL, sampler), "making a sampler", error);
    LABEL(vulkan, SAMPLER, *sampler, name);
    return made;
}

static VkDescriptorType type_of(int set, uint32_t binding) {
    if (set == SET_JOINTS)
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    if (binding == BINDING_FRAME)
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (binding < BINDING_STORAGE + MAX_BUFFERS)
        return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return set == SET_INPUTS ? VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT : TEXTURE;
}

static bool create_set_layout(Vulkan *vulkan, int set, Error *error) {
    static const struct {
        const char *name;
        uint32_t first, count;
    } sets[SET_KINDS] = {{"frame", BINDING_STORAGE, BINDING_COLOR_MAP},
                         {"material", BINDING_COLOR_MAP, MATERIAL_TEXTURES},
                         {"sampled reads", BINDING_READS, READ_SLOTS},
                         {"on-tile reads", BINDING_READS, READ_SLOTS},
                         {"joints", BINDING_JOINTS, 1}};
    VkDescriptorSetLayoutBinding bindings[BINDING_COLOR_MAP];
    for (uint32_t i = 0; i < sets[set].count; i++) {
        const uint32_t binding = sets[set].first + i;
        bindings[i] = (VkDescriptorSetLayoutBinding){
            binding, type_of(set, binding), 1,
            VK_SHADER_STAGE_FRAGMENT_BIT | (set != SET_INPUTS ? VK_SHADER_STAGE_COMPUTE_BIT : 0U) |
                (binding == BINDING_FRAME ? VK_SHADER_STAGE_VERTEX_BIT : 0U)};
        if (set == SET_JOINTS)
            bindings[i].stageFlags = VK_SHADER_STAGE_VERTEX_BIT;
    }
    const VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = sets[set].count, .pBindings = bindings};
    const bool made =
        vulkan_check(vkCreateDescriptorSetLayout(vulkan->device, &info, NULL, &vulkan->set_layouts[set]),
                     "making a descriptor layout", error);
    LABEL(vulkan, DESCRIPTOR_SET_LAYOUT, vulkan->set_layouts[set], sets[set].name);
    return made;
}

bool vulkan_create_layouts(Vulkan *vulkan, Error *error) {
    for (int set = 0; set < SET_KINDS; set++)
        if (!create_set_layout(vulkan, set, error))
            return false;
    for (int on_tile = 0; on_tile < 2; on_tile++) {
        const VkDescriptorSetLayout sets[] = {
            vulkan->set_layouts[SET_FRAME], vulkan->set_layouts[SET_MATERIAL],
            vulkan->set_layouts[SET_SAMPLED + on_tile], vulkan->set_layouts[SET_JOINTS]};
        const VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                 .setLayoutCount = COUNT_OF(sets), .pSetLayouts = sets};
        if (!vulkan_check(
                vkCreatePipelineLayout(vulkan->device, &info, NULL, &vulkan->pipeline_layouts[on_tile]),
                "making a pipeline layout", error))
            return false;
        LABEL(vulkan, PIPELINE_LAYOUT, vulkan->pipeline_layouts[on_tile],
              on_tile ? "on-tile reads" : "sampled reads");
    }
    return create_sampler(vulkan, "nearest",
                          (TextureSampler){{WRAP_CLAMP, WRAP_CLAMP}, true, true, MIPS_NEAREST},
                          &vulkan->nearest, error);
}

void vulkan_destroy_layouts(const Vulkan *vulkan) {
    vkDestroyDescriptorPool(vulkan->device, vulkan->material_pool, NULL);
    for (size_t i = 0; i < SAMPLER_KINDS; i++)
        vkDestroySampler(vulkan->device, vulkan->samplers[i], NULL);
    vkDestroySampler(vulkan->device, vulkan->nearest, NULL);
    for (int i = 0; i < 2; i++)
        vkDestroyPipelineLayout(vulkan->device, vulkan->pipeline_layouts[i], NULL);
    for (int set = 0; set < SET_KINDS; set++)
        vkDestroyDescriptorSetLayout(vulkan->device, vulkan->set_layouts[set], NULL);
}

// Large enough for `count` sets of any kind.
static bool create_pool(const Vulkan *vulkan, const char *name, uint32_t count, VkDescriptorPool *pool,
                        Error *error) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX_BUFFERS},
        {TEXTURE, READ_SLOTS * count},
        {VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, READ_SLOTS * MAX_TECHNIQUE_PASSES}};
    const VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = count,
                                             .poolSizeCount = COUNT_OF(sizes), .pPoolSizes = sizes};
    const bool made = vulkan_check(vkCreateDescriptorPool(vulkan->device, &info, NULL, pool),
                                   "making a descriptor pool", error);
    LABEL(vulkan, DESCRIPTOR_POOL, *pool, name);
    return made;
}

static bool allocate_set(const Vulkan *vulkan, const char *name, VkDescriptorPool pool, int kind,
                         VkDescriptorSet *set, Error *error) {
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool, 1,
                                              &vulkan->set_layouts[kind]};
    const bool made =
        vulkan_check(vkAllocateDescriptorSets(vulkan->device, &info, set), "making a descriptor set", error);
    LABEL(vulkan, DESCRIPTOR_SET, *set, name);
    return made;
}

static void write_image(const Vulkan *vulkan, VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                        VkDescriptorImageInfo image) {
    const VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, set, binding, 0, 1, type, &image};
    vkUpdateDescriptorSets(vulkan->device, 1, &write, 0, NULL);
}

static void write_texture(const Vulkan *vulkan, VkDescriptorSet set, uint32_t binding, uint32_t texture,
                          TextureSampler sampler) {
    write_image(vulkan, set, binding, TEXTURE,
                (VkDescriptorImageInfo){vulkan->samplers[sampler_kind(sampler)],
                                        vulkan->textures[texture].view,
                                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
}

bool vulkan_create_material_sets(Vulkan *vulkan, const Assets *assets, Error *error) {
    for (const TextureAsset *texture = assets->textures; texture < assets->textures + assets->texture_count;
         texture++) {
        VkSampler *sampler = &vulkan->samplers[sampler_kind(texture->sampler)];
        if (!*sampler && !create_sampler(vulkan, texture->name, texture->sampler, sampler, error))
            return false;
    }
    vulkan->material_sets = arena_alloc(&vulkan->arena, assets->set_count, sizeof(VkDescriptorSet));
    if (!create_pool(vulkan, "materials", (uint32_t)assets->set_count, &vulkan->material_pool, error))
        return false;
    for (size_t i = 0; i < assets->set_count; i++) {
        const uint32_t *textures = assets->sets[i].textures;
        if (!allocate_set(vulkan, assets->textures[textures[0]].name, vulkan->material_pool, SET_MATERIAL,
                          &vulkan->material_sets[i], error))
            return false;
        for (uint32_t map = 0; map < MATERIAL_TEXTURES; map++)
            write_texture(vulkan, vulkan->material_sets[i], BINDING_COLOR_MAP + map, textures[map],
                          assets->textures[textures[map]].sampler);
    }
    return true;
}

static bool create_read_set(VulkanCase *prepared, size_t index, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    const Frame *frame = &prepared->pipeline_set->plan.frame;
    const Pass *pass = &frame->passes[index];
    const int kind = pass->inputs[0] ? SET_INPUTS : SET_SAMPLED;
    const AttachmentId *slots = pass_reads(pass);
    if (!slots[0])
        return true;
    if (!allocate_set(vulkan, pass->name, prepared->descriptor_pool, kind, &prepared->read_sets[index],
                      error))
        return false;
    // lavapipe 22 reads every descriptor of a set, so spare slots repeat the first.
    for (uint32_t slot = 0; slot < READ_SLOTS; slot++) {
        const AttachmentId id = slots[slot] ? slots[slot] : slots[0];
        write_image(vulkan, prepared->read_sets[index], BINDING_READS + slot, type_of(kind, BINDING_READS),
                    (VkDescriptorImageInfo){kind == SET_SAMPLED ? vulkan->nearest : VK_NULL_HANDLE,
                                            prepared->attachments[id].read_view,
                                            vulkan_next_layout(prepared->pipeline_set, index, id)});
    }
    return true;
}

bool vulkan_create_case_sets(VulkanCase *prepared, Error *error) {
    const Vulkan *vulkan = prepared->vulkan;
    if (!create_pool(vulkan, prepared->pipeline_set->request.variant->name, 2 + MAX_TECHNIQUE_PASSES,
                     &prepared->descriptor_pool, error) ||
        !allocate_set(vulkan, "frame", prepared->descriptor_pool, SET_FRAME, &prepared->frame_set, error) ||
        !allocate_set(vulkan, "joints", prepared->descriptor_pool, SET_JOINTS, &prepared->joints_set, error))
        return false;
    for (uint32_t texture = 0; texture < FRAME_TEXTURES; texture++)
        write_texture(vulkan, prepared->frame_set, BINDING_DECAL_COLORS + texture, texture, CLAMPING_SAMPLER);
    for (size_t pass = 0; pass < prepared->pipeline_set->plan.frame.pass_count; pass++)
        if (!create_read_set(prepared, pass, error))
            return false;
    return true;
}

void vulkan_bind_frame_buffers(const VulkanCase *prepared) {
    const uint32_t largest = prepared->vulkan->properties.limits.maxStorageBufferRange;
    for (uint32_t binding = 0; binding <= BINDING_FRAME; binding++) {
        const VulkanBuffer *buffer =
            &prepared->buffers[binding == BINDING_FRAME ? BUFFER_FRAME : FIRST_STORAGE_BUFFER + binding];
        const VkWriteDescriptorSet write = {
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            NULL,
            prepared->frame_set,
            binding,
            0,
            1,
            type_of(SET_FRAME, binding),
            .pBufferInfo = &(VkDescriptorBufferInfo){buffer->handle, 0, MIN(buffer->size, largest)}};
        vkUpdateDescriptorSets(prepared->vulkan->device, 1, &write, 0, NULL);
    }
    const VulkanBuffer *joints = &prepared->buffers[BUFFER_JOINTS];
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        NULL,
                                        prepared->joints_set,
                                        BINDING_JOINTS,
                                        0,
                                        1,
                                        type_of(SET_JOINTS, BINDING_JOINTS),
                                        .pBufferInfo =
                                            &(VkDescriptorBufferInfo){joints->handle, 0, JOINTS_RANGE}};
    if (joints->size >= JOINTS_RANGE)
        vkUpdateDescriptorSets(prepared->vulkan->device, 1, &write, 0, NULL);
}
