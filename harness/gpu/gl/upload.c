// Moves bytes to and from the device.
#include "harness/gpu/gl/internal.h"

GlFormat gl_format(Format format) {
    static const GlFormat formats[FORMAT_COUNT] = {
        [FORMAT_R8] = {GL_R8},
        [FORMAT_RG8] = {GL_RG8},
        [FORMAT_RGBA8] = {GL_RGBA8, GL_UNSIGNED_BYTE},
        [FORMAT_RGBA8_SRGB] = {GL_SRGB8_ALPHA8, GL_UNSIGNED_BYTE},
        [FORMAT_RGB10A2] = {GL_RGB10_A2},
        [FORMAT_R16F] = {GL_R16F},
        [FORMAT_RG16] = {GL_RG16},
        [FORMAT_RG16F] = {GL_RG16F},
        [FORMAT_R32F] = {GL_R32F},
        [FORMAT_R11G11B10F] = {GL_R11F_G11F_B10F},
        [FORMAT_RGBA32F] = {GL_RGBA32F},
        [FORMAT_RG16UI] = {GL_RG16UI},
        [FORMAT_RGBA16F] = {GL_RGBA16F, GL_HALF_FLOAT},
        [FORMAT_D24S8] = {GL_DEPTH24_STENCIL8},
        [FORMAT_D32] = {GL_DEPTH_COMPONENT32F},
        [FORMAT_D32S8] = {GL_DEPTH32F_STENCIL8},
    };
    return formats[format];
}

static void fill_buffer(BufferId id, GLuint *buffer, Bytes bytes) {
    const bool is_new = *buffer == 0;
    if (is_new)
        glGenBuffers(1, buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, *buffer);
    if (is_new)
        gl_label(GL_BUFFER, *buffer, buffer_names[id]);
    GLint64 capacity = 0;
    if (bytes.unchanged > 0)
        glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &capacity);
    if (bytes.unchanged > 0 && bytes.length <= (size_t)capacity) {
        if (bytes.length > bytes.unchanged)
            glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)bytes.unchanged,
                            (GLsizeiptr)(bytes.length - bytes.unchanged),
                            (const char *)bytes.data + bytes.unchanged);
        return;
    }
    // An empty buffer still has to be bound. Static storage lies on the device, as Vulkan's buffers do.
    const size_t size = MAX(bytes_to_allocate(&bytes), sizeof(DecalRecord));
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, size == bytes.length ? bytes.data : NULL,
                 GL_STATIC_DRAW);
    if (size != bytes.length && bytes.length > 0)
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)bytes.length, bytes.data);
}

void gl_fill_reserves_with_garbage(const GlCase *prepared, const DrawList *draw_list) {
    Arena scratch = {0};
    for (BufferId id = FIRST_STORAGE_BUFFER; id < BUFFER_COUNT; id++) {
        const Bytes *bytes = &draw_list->buffers[id];
        uint32_t *garbage = arena_alloc(&scratch, bytes->reserved, 1);
        for (size_t i = 0; i < bytes->reserved / sizeof *garbage; i++)
            garbage[i] = GARBAGE_INTEGER;
        glBindBuffer(GL_COPY_WRITE_BUFFER, prepared->buffers[id]);
        if (bytes->reserved > 0)
            glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)bytes->length, (GLsizeiptr)bytes->reserved,
                            garbage);
    }
    arena_free(&scratch);
}

static void set_sampler(GLenum target, const TextureSampler *sampler) {
    static const GLint wraps[] = {
        [WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [WRAP_REPEAT] = GL_REPEAT, [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[][2] = {[MIPS_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
                                       [MIPS_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                       [MIPS_NONE] = {GL_LINEAR, GL_NEAREST}};
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filters[sampler->mips][sampler->minifies_nearest]);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filters[MIPS_NONE][sampler->magnifies_nearest]);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wraps[sampler->wrap[0]]);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wraps[sampler->wrap[1]]);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
}

static bool upload_texture(const Gl *gl, const TextureAsset *asset, GLuint unit, GLuint *texture,
                           Error *error) {
    static const GLenum targets[] = {
        [SHAPE_2D] = GL_TEXTURE_2D, [SHAPE_ARRAY] = GL_TEXTURE_2D_ARRAY, [SHAPE_3D] = GL_TEXTURE_3D};
    const GLenum target = targets[asset->shape];
    const GlFormat format = gl_format(asset->format);
    GLint max_layers = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    if (MAX(asset->width, asset->height) > gl->info.max_image_side || asset->depth > (uint32_t)max_layers)
        return UNSUPPORTED(error, "%ux%u with %u layers is past the device's limit of %u a side with %d",
                           asset->width, asset->height, asset->depth, gl->info.max_image_side, max_layers);
    glGenTextures(1, texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, *texture);
    gl_label(GL_TEXTURE, *texture, asset->name);
    if (asset->shape == SHAPE_2D)
        glTexStorage2D(target, (GLsizei)asset->level_count, format.internal, (GLsizei)asset->width,
                       (GLsizei)asset->height);
    else
        glTexStorage3D(target, (GLsizei)asset->level_count, format.internal, (GLsizei)asset->width,
                       (GLsizei)asset->height, (GLsizei)asset->depth);
    for (uint32_t level = 0; level < asset->level_count; level++) {
        const GLsizei width = (GLsizei)texture_level_side(asset->width, level);
        const GLsizei height = (GLsizei)texture_level_side(asset->height, level);
        if (asset->shape == SHAPE_2D)
            glTexSubImage2D(target, (GLint)level, 0, 0, width, height, GL_RGBA, format.type,
                            asset->levels[level]);
        else
            glTexSubImage3D(target, (GLint)level, 0, 0, 0, width, height, (GLsizei)asset->depth, GL_RGBA,
                            format.type, asset->levels[level]);
    }
    set_sampler(target, &asset->sampler);
    return gl_check("uploading a texture", error);
}

bool gl_upload_assets(Gl *gl, Error *error) {
    const Assets *assets = gl->assets;
    for (BufferId id = BUFFER_POSITIONS; id < FIRST_FRAME_BUFFER; id++)
        fill_buffer(id, &gl->buffers[id], assets->buffers[id]);
    if (!gl_check("uploading the geometry", error))
        return false;
    gl->textures = ARENA_NEW(&gl->arena, GLuint, assets->texture_count);
    // The frame's textures stay on their units for good.
    for (uint32_t i = 0; i < assets->texture_count; i++)
        if (!upload_texture(gl, &assets->textures[i],
                            i < FRAME_TEXTURES ? BINDING_DECAL_COLORS + i : BINDING_COLOR_MAP,
                            &gl->textures[i], error))
            return FAIL_IN(error, "%s", assets->textures[i].name);
    return true;
}

bool gl_upload(GpuCase *gpu_case, const DrawList *draw_list, Error *error) {
    GlCase *prepared = gpu_case;
    if (!draw_list_fits(draw_list, (uint64_t)prepared->gl->largest_storage_bytes, error))
        return false;
    for (BufferId id = FIRST_FRAME_BUFFER; id < BUFFER_COUNT; id++) {
        fill_buffer(id, &prepared->buffers[id], draw_list->buffers[id]);
        prepared->capacities[id] = 0;
    }
    return gl_check("uploading a frame's buffers", error);
}

// A buffer that is written whole is orphaned, at a steady size, so that the driver need neither wait for the
// frames that read it nor allocate anew.
bool gl_stream(GlCase *prepared, const DrawList *draw_list, Error *error) {
    if (!draw_list_fits(draw_list, (uint64_t)prepared->gl->largest_storage_bytes, error))
        return false;
    for (BufferId id = FIRST_FRAME_BUFFER; id < BUFFER_COUNT; id++) {
        const Bytes *bytes = &draw_list->buffers[id];
        size_t *capacity = &prepared->capacities[id];
        const bool fits = *capacity > 0 && *capacity >= bytes->length + bytes->reserved;
        const size_t kept = fits ? bytes->unchanged : 0;
        if (!fits)
            *capacity = MAX(bytes_with_headroom(bytes), sizeof(DecalRecord));
        glBindBuffer(GL_COPY_WRITE_BUFFER, prepared->buffers[id]);
        if (!fits || (kept == 0 && bytes->length > 0))
            glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)*capacity, NULL, GL_DYNAMIC_DRAW);
        if (bytes->length > kept)
            glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)kept, (GLsizeiptr)(bytes->length - kept),
                            (const char *)bytes->data + kept);
    }
    return true;
}

bool gl_read_back(GpuCase *gpu_case, const Image *image, Error *error) {
    const GlCase *prepared = gpu_case;
    const AttachmentId id = pipeline_set_output(prepared->pipeline_set);
    const bool floats = prepared->pipeline_set->plan.frame.attachments[id].format == FORMAT_RGBA16F;
    const bool desktop = prepared->gl->info.backend == BACKEND_GL;
    Arena scratch = {0};
    void *pixels = arena_alloc(&scratch, (size_t)image->width * image->height, floats ? 16 : 4);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, prepared->solo_framebuffers[id]);
    // Desktop drivers may otherwise decode sRGB as they read.
    if (desktop)
        glDisable(GL_FRAMEBUFFER_SRGB);
    glReadPixels(0, 0, (GLsizei)image->width, (GLsizei)image->height, GL_RGBA,
                 floats ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
    if (desktop)
        glEnable(GL_FRAMEBUFFER_SRGB);
    image_from_pixels(pixels, floats ? PIXELS_FLOAT : PIXELS_SRGB8, image->width, image);
    arena_free(&scratch);
    return gl_check("reading the image back", error);
}
