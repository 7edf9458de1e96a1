// The lifetimes of the Vulkan backend's objects.
#include "base/parallel.h"
#include "harness/gpu/vulkan/feedback.h"

static bool open_gpu(const DeviceInfo *info, const Assets *assets, bool validate, Gpu **gpu, Error *error) {
    Arena arena = {0};
    Vulkan *vulkan = ARENA_NEW(&arena, Vulkan, 1);
    *vulkan = (Vulkan){arena, *info};
    vulkan->assets = assets;
    *gpu = vulkan;
    return vulkan_create_instance(vulkan, validate, error) && vulkan_create_device(vulkan, error) &&
           vulkan_create_layouts(vulkan, error) &&
           (!assets || (vulkan_upload_assets(vulkan, assets, error) &&
                        vulkan_create_material_sets(vulkan, assets, error)));
}

static void close_gpu(Gpu *gpu) {
    Vulkan *vulkan = gpu;
    if (!vulkan)
        return;
    close_gpu(vulkan->twin);
    if (vulkan->device) {
        vkDeviceWaitIdle(vulkan->device);
        for (size_t i = 0; i < vulkan->texture_count; i++)
            vulkan_destroy_image(vulkan, &vulkan->textures[i]);
        for (size_t i = 0; i < COUNT_OF(vulkan->buffers); i++)
            vulkan_destroy_buffer(vulkan, &vulkan->buffers[i]);
        vulkan_destroy_slots(vulkan);
        vulkan_destroy_layouts(vulkan);
        vulkan_destroy_device(vulkan);
    }
    vulkan_destroy_instance(vulkan);
    Arena arena = vulkan->arena;
    arena_free(&arena);
}

typedef struct PipelineJob {
    VulkanCase *prepared;
    bool made;
    Error error;
} PipelineJob;

static void create_pipeline(void *context, size_t index) {
    PipelineJob *job = &((PipelineJob *)context)[index];
    job->made = vulkan_create_pipeline(job->prepared, index, &job->error);
}

// Side by side, unless the validation layer is on: its messages go to one place.
static bool create_pipelines(VulkanCase *prepared, Error *error) {
    const size_t count = prepared->pipeline_set->pipeline_count;
    PipelineJob *jobs = ARENA_NEW(&prepared->arena, PipelineJob, count);
    for (size_t i = 0; i < count; i++) {
        jobs[i].prepared = prepared;
        if (prepared->vulkan->messenger)
            create_pipeline(jobs, i);
    }
    if (!prepared->vulkan->messenger)
        parallel_for(count, create_pipeline, jobs);
    for (size_t i = 0; i < count; i++) {
        if (!jobs[i].made) {
            *error = jobs[i].error;
            return false;
        }
    }
    return true;
}

// Once it has run a subpass that tests the depth which it reads on tile, NVIDIA's driver shades many hidden
// pixels in every later frame of that VkDevice. Such cases are timed on a device of their own, lest they slow
// the rest.
static bool needs_twin(const PipelineSet *pipeline_set) {
    const Frame *frame = &pipeline_set->plan.frame;
    for (const Pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++)
        if (pass_target(pass, DEPTH) && attachment_list_has(pass->inputs, DEPTH))
            return pipeline_set->request.timed;
    return false;
}

static bool open_twin(Vulkan *vulkan, Error *error) {
    if (vulkan->twin ||
        open_gpu(&vulkan->info, vulkan->assets, vulkan->messenger != VK_NULL_HANDLE, &vulkan->twin, error))
        return true;
    close_gpu(vulkan->twin);
    vulkan->twin = NULL;
    return false;
}

static bool prepare(Gpu *gpu, const PipelineSet *pipeline_set, GpuCase **gpu_case, Error *error) {
    *gpu_case = NULL;
    if (needs_twin(pipeline_set)) {
        if (!open_twin(gpu, error))
            return false;
        gpu = ((Vulkan *)gpu)->twin;
    }
    Arena arena = {0};
    VkPipeline *pipelines = arena_alloc(&arena, pipeline_set->pipeline_count, sizeof(VkPipeline));
    VulkanCase *prepared = ARENA_NEW(&arena, VulkanCase, 1);
    *prepared = (VulkanCase){arena, gpu, pipeline_set, .pipelines = pipelines};
    *gpu_case = prepared;
    prepared->note.arena = &prepared->arena;
    bool made = vulkan_create_attachments(prepared, error) &&
                (!prepared->vulkan->assets || vulkan_create_case_sets(prepared, error));
    for (size_t i = 0; made && i < pipeline_set->plan.render_pass_count; i++)
        made = vulkan_create_render_pass(prepared, i, error);
    return made && create_pipelines(prepared, error);
}

static void release(GpuCase *gpu_case) {
    VulkanCase *prepared = gpu_case;
    if (!prepared)
        return;
    const Vulkan *vulkan = prepared->vulkan;
    vkDeviceWaitIdle(vulkan->device);
    for (size_t i = 0; i < prepared->pipeline_set->pipeline_count; i++)
        vkDestroyPipeline(vulkan->device, prepared->pipelines[i], NULL);
    for (size_t i = 0; i < COUNT_OF(prepared->render_passes); i++)
        vulkan_destroy_pass(vulkan, &prepared->render_passes[i]);
    for (size_t i = 0; i < COUNT_OF(prepared->attachments); i++)
        vulkan_destroy_image(vulkan, &prepared->attachments[i]);
    for (size_t i = 0; i < COUNT_OF(prepared->buffers); i++)
        vulkan_destroy_buffer(vulkan, &prepared->buffers[i]);
    vulkan_destroy_buffer(vulkan, &prepared->staging);
    vkDestroyDescriptorPool(vulkan->device, prepared->descriptor_pool, NULL);
    Arena arena = prepared->arena;
    arena_free(&arena);
}

static bool validated(Gpu *gpu, Error *error) {
    Vulkan *vulkan = gpu;
    if (!vulkan->validation.message[0])
        return !vulkan->twin || validated(vulkan->twin, error);
    *error = vulkan->validation;
    vulkan->validation = (Error){0};
    return false;
}

const Backend vulkan_backend = {vulkan_enumerate, open_gpu,        close_gpu,    prepare,
                                release,          vulkan_upload,   vulkan_run,   vulkan_read_back,
                                validated,        vulkan_feedback, vulkan_queue, vulkan_finish};
