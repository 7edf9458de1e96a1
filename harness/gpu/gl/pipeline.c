// A pipeline is a program, a vertex array, and state that is set when it is bound.
#include "harness/gpu/gl/internal.h"

#include <string.h>
#include <xxhash.h>

static bool compile(GLuint program, GLenum stage, const Shader *source, Error *error) {
    const GLuint shader = glCreateShader(stage);
    gl_label(GL_SHADER, shader, source->path);
    glShaderSource(shader, 1, &source->glsl, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    char explained[sizeof log];
    shader_explain(source, log, explained, sizeof explained);
    return compiled || GPU_FAILED(error, "the driver refuses a shader: %s", explained);
}

// What OpenGL ES 3.1 leaves to the device.
static bool check_features(const GlCase *prepared, const Pipeline *pipeline, Error *error) {
    const Frame *frame = &prepared->pipeline_set->plan.frame;
    const Pass *pass = &frame->passes[pipeline->pass];
    if (prepared->gl->info.backend != BACKEND_GLES || pass->dispatch)
        return true;
    if (pipeline->per_sample && !GLAD_GL_ES_VERSION_3_2 &&
        !(GLAD_GL_OES_sample_variables && GLAD_GL_OES_shader_multisample_interpolation))
        return UNSUPPORTED(
            error, "the device lacks GL_OES_sample_variables or GL_OES_shader_multisample_interpolation");
    const uint32_t buffers = (uint32_t)__builtin_popcount(pass->buffers_read | pass->buffers_written);
    if (buffers > gl_integer(GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS))
        return UNSUPPORTED(error, "the device's fragment shaders cannot read %u storage buffers", buffers);
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++) {
        const Format format = frame->attachments[id].format;
        if (pipeline->blends[id].enabled && (format == FORMAT_R32F || format == FORMAT_RGBA32F) &&
            !GLAD_GL_EXT_float_blend)
            return UNSUPPORTED(error, "the device cannot blend into %s", format_info[format].name);
    }
    return true;
}

bool gl_create_pipeline(GlCase *prepared, size_t index, Error *error) {
    Gl *gl = prepared->gl;
    const Pipeline *pipeline = &prepared->pipeline_set->pipelines[index];
    const Shader *vertex = pipeline->vertex.path ? &pipeline->vertex : NULL;
    if (!check_features(prepared, pipeline, error))
        return false;
    const uint64_t hash = XXH3_64bits_withSeed(pipeline->fragment.glsl, strlen(pipeline->fragment.glsl),
                                               vertex ? XXH3_64bits(vertex->glsl, strlen(vertex->glsl)) : 0);
    for (size_t i = 0; i < gl->program_count; i++) {
        if (gl->programs[i].source_hash == hash) {
            prepared->programs[index] = gl->programs[i].handle;
            return true;
        }
    }
    const GLuint program = prepared->programs[index] = glCreateProgram();
    gl_label(GL_PROGRAM, program, pipeline->fragment.path);
    if ((vertex && !compile(program, GL_VERTEX_SHADER, vertex, error)) ||
        !compile(program, vertex ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER, &pipeline->fragment, error))
        return false;
    glLinkProgram(program);
    GLint linked = 0;
    char log[1024] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        return GPU_FAILED(error, "%s does not link: %s", pipeline->fragment.path, log);
    ARENA_PUSH(&gl->arena, gl->programs, gl->program_count, (LinkedProgram){hash, program});
    return true;
}

void gl_create_vertex_arrays(Gl *gl) {
    glGenVertexArrays(LAYOUT_COUNT, gl->vertex_arrays);
    for (size_t i = 0; i < LAYOUT_COUNT; i++) {
        glBindVertexArray(gl->vertex_arrays[i]);
        gl_label(GL_VERTEX_ARRAY, gl->vertex_arrays[i], layouts[i].vertex_shader);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->buffers[layouts[i].indices]);
        GLuint location = 0;
        for (GLuint binding = 0; layouts[i].streams[binding].buffer; binding++) {
            const Stream *stream = &layouts[i].streams[binding];
            glVertexBindingDivisor(binding, stream->per_instance);
            GLuint offset = 0;
            for (const AttributeType *type = stream->attributes; *type;
                 offset += attribute_bytes(*type++), location++) {
                const bool bytes = *type == ATTRIBUTE_UNORM4;
                glEnableVertexAttribArray(location);
                if (*type == ATTRIBUTE_UINT4)
                    glVertexAttribIFormat(location, 4, GL_UNSIGNED_INT, offset);
                else
                    glVertexAttribFormat(location, *type == ATTRIBUTE_FLOAT3 ? 3 : 4,
                                         bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes, offset);
                glVertexAttribBinding(location, binding);
            }
        }
    }
}

static void enable_if(bool enabled, GLenum capability) {
    (enabled ? glEnable : glDisable)(capability);
}

static void set_blends(const Plan *plan, const RenderPass *render_pass, const Pipeline *pipeline) {
    static const GLenum factors[] = {[FACTOR_ZERO] = GL_ZERO,
                                     [FACTOR_ONE] = GL_ONE,
                                     [FACTOR_ALPHA] = GL_SRC_ALPHA,
                                     [FACTOR_ONE_MINUS_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
                                     [FACTOR_TARGET] = GL_DST_COLOR};
    for (size_t i = 0; i < render_pass->use_count; i++) {
        const AttachmentId id = render_pass->uses[i].attachment;
        if (id == DEPTH || id == RESOLVED)
            continue;
        const BlendState *blend = &pipeline->blends[id];
        const GLuint location = target_location(plan, pipeline->pass, API_GL, id);
        glColorMaski(location, blend->writes_color, blend->writes_color, blend->writes_color,
                     blend->writes_alpha);
        (blend->enabled ? glEnablei : glDisablei)(GL_BLEND, location);
        glBlendFuncSeparatei(location, factors[blend->source], factors[blend->target],
                             factors[blend->source_alpha], factors[blend->target_alpha]);
    }
}

void gl_bind_pipeline(const GlCase *prepared, const RenderPass *render_pass, uint32_t index) {
    static const GLenum tests[] = {[DEPTH_ALWAYS] = GL_ALWAYS,
                                   [DEPTH_NEARER_OR_EQUAL] = GL_GEQUAL,
                                   [DEPTH_EQUAL] = GL_EQUAL,
                                   [DEPTH_FARTHER_OR_EQUAL] = GL_LEQUAL};
    const Pipeline *pipeline = &prepared->pipeline_set->pipelines[index];
    const Layout *layout = &layouts[pipeline->layout];
    glUseProgram(prepared->programs[index]);
    glBindVertexArray(prepared->gl->vertex_arrays[pipeline->layout]);
    for (GLuint binding = 0; layout->streams[binding].buffer; binding++)
        gl_bind_stream(prepared, layout, binding, 0);
    enable_if(pipeline->cull != CULL_NONE, GL_CULL_FACE);
    glCullFace(pipeline->cull == CULL_FRONT ? GL_FRONT : GL_BACK);
    // llvmpipe fetches a depth of 0 unless the test is on.
    const bool fetches = prepared->pipeline_set->plan.frame.passes[pipeline->pass].inputs[0];
    enable_if(pipeline->depth_test != DEPTH_ALWAYS || pipeline->depth_write || fetches, GL_DEPTH_TEST);
    glDepthFunc(tests[pipeline->depth_test]);
    glDepthMask(pipeline->depth_write);
    enable_if(pipeline->stencil != STENCIL_OFF, GL_STENCIL_TEST);
    if (pipeline->stencil == STENCIL_MARK)
        glStencilOp(GL_KEEP, GL_REPLACE, GL_KEEP);
    else if (pipeline->stencil == STENCIL_REJECT)
        glStencilOp(GL_ZERO, GL_ZERO, GL_ZERO);
    set_blends(&prepared->pipeline_set->plan, render_pass, pipeline);
}

void gl_bind_stream(const GlCase *prepared, const Layout *layout, GLuint binding, uint32_t first) {
    const Stream *stream = &layout->streams[binding];
    const uint32_t stride = stream_stride(stream);
    const GLuint buffer = stream->buffer < FIRST_FRAME_BUFFER ? prepared->gl->buffers[stream->buffer]
                                                              : prepared->buffers[stream->buffer];
    glBindVertexBuffer(binding, buffer, (GLintptr)first * stride, (GLsizei)stride);
}
