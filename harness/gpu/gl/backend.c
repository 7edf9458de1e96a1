// The lifetimes of the GL backend's objects.
#include "harness/gpu/gl/internal.h"

static bool open_gpu(const DeviceInfo *info, const Assets *assets, bool validate, Gpu **gpu, Error *error) {
    Arena arena = {0};
    Gl *gl = ARENA_NEW(&arena, Gl, 1);
    *gl = (Gl){arena, *info, .assets = assets};
    *gpu = gl;
    if (!gl_create_context(gl, validate, error) || !gl_upload_assets(gl, error))
        return false;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &gl->largest_storage_bytes);
    gl_create_vertex_arrays(gl);
    glGenQueries(COUNT_OF(gl->timestamps), gl->timestamps);
    glGenQueries(COUNT_OF(gl->statistics), gl->statistics);
    return gl_check("opening the device", error);
}

static void close_gpu(Gpu *gpu) {
    Gl *gl = gpu;
    if (!gl)
        return;
    gl_context_close(&gl->context);
    Arena arena = gl->arena;
    arena_free(&arena);
}

static bool prepare(Gpu *gpu, const PipelineSet *pipeline_set, GpuCase **gpu_case, Error *error) {
    Arena arena = {0};
    GLuint *programs = ARENA_NEW(&arena, GLuint, pipeline_set->pipeline_count);
    GlCase *prepared = ARENA_NEW(&arena, GlCase, 1);
    *prepared = (GlCase){arena, gpu, pipeline_set, .programs = programs};
    *gpu_case = prepared;
    bool made = gl_create_attachments(prepared, error);
    for (size_t i = 0; made && i < pipeline_set->plan.render_pass_count; i++)
        made = gl_create_render_pass(prepared, i, error);
    for (size_t i = 0; made && i < pipeline_set->pipeline_count; i++)
        made = gl_create_pipeline(prepared, i, error);
    return made;
}

static void release(GpuCase *gpu_case) {
    const GlCase *prepared = gpu_case;
    if (!prepared)
        return;
    glDeleteFramebuffers(COUNT_OF(prepared->framebuffers), prepared->framebuffers);
    glDeleteFramebuffers(COUNT_OF(prepared->solo_framebuffers), prepared->solo_framebuffers);
    glDeleteTextures(COUNT_OF(prepared->attachments), prepared->attachments);
    glDeleteBuffers(COUNT_OF(prepared->buffers), prepared->buffers);
    Arena arena = prepared->arena;
    arena_free(&arena);
}

static bool validated(Gpu *gpu, Error *error) {
    Gl *gl = gpu;
    if (!gl->validation.message[0])
        return true;
    *error = gl->validation;
    gl->validation = (Error){0};
    return false;
}

const Backend gl_backend = {gl_enumerate, open_gpu,     close_gpu, prepare, release,  gl_upload,
                            gl_run,       gl_read_back, validated, NULL,    gl_queue, gl_finish};
