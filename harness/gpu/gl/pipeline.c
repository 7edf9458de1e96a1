// A pipeline is a program, a vertex array, and state that is set when it is bound.
#include "harness/gpu/gl/internal.h"

#include <xxhash.h>

static void add_prelude(const GlCase *prepared, const Pipeline *pipeline, bool fragment, Text *source) {
    const Plan *plan = &prepared->pipeline_set->plan;
    const bool es = prepared->gl->info.backend == BACKEND_GLES;
    text_add(source, "#version %s\n", es ? "320 es" : "450 core");
    if (fragment && pipeline->reads.on_tile)
        text_add(source,
                 "#extension GL_EXT_shader_framebuffer_fetch : require\n"
                 "#extension GL_ARM_shader_framebuffer_fetch_depth_stencil : require\n#define ON_TILE\n");
    if (pipeline->reads.multisampled)
        text_add(source, "#define MULTISAMPLED\n");
    if (fragment && gl_uses_fetch(plan, plan_render_pass_of(plan, pipeline->pass)))
        text_add(source, "#define SHARED_LOCATIONS\n");
    static const char *const types[] = {"float",       "int",          "sampler2D",      "usampler2D",
                                        "sampler2DMS", "usampler2DMS", "sampler2DArray", "sampler3D"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        text_add(source, "precision highp %s;\n", types[i]);
    text_add(source, "const uint FEATURES = %uu;\n", pipeline->features);
}

static bool compile(GLuint pipeline_set, GLenum stage, const char *name, const char *source, Error *error) {
    const GLuint shader = glCreateShader(stage);
    gl_label(GL_SHADER, shader, name);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(pipeline_set, shader);
    glDeleteShader(shader);
    return compiled || GPU_FAILED(error, "%s does not compile: %s", name, log);
}

static bool link_program(Gl *gl, const Pipeline *pipeline, const Text *vertex, const Text *fragment,
                         GLuint *pipeline_set, Error *error) {
    const uint64_t hash =
        XXH3_64bits_withSeed(fragment->bytes, fragment->length, XXH3_64bits(vertex->bytes, vertex->length));
    for (size_t i = 0; i < gl->program_count; i++) {
        if (gl->programs[i].source_hash == hash) {
            *pipeline_set = gl->programs[i].handle;
            return true;
        }
    }
    *pipeline_set = glCreateProgram();
    gl_label(GL_PROGRAM, *pipeline_set, pipeline->fragment_shader);
    if (!compile(*pipeline_set, GL_VERTEX_SHADER, layouts[pipeline->layout].vertex_shader, vertex->bytes,
                 error) ||
        !compile(*pipeline_set, GL_FRAGMENT_SHADER, pipeline->fragment_shader, fragment->bytes, error))
        return false;
    glLinkProgram(*pipeline_set);
    GLint linked = 0;
    char log[1024] = "";
    glGetProgramiv(*pipeline_set, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(*pipeline_set, sizeof log, NULL, log);
    if (!linked)
        return GPU_FAILED(error, "%s does not link: %s", pipeline->fragment_shader, log);
    ARENA_PUSH(&gl->arena, gl->programs, gl->program_count, (LinkedProgram){hash, *pipeline_set});
    return true;
}

bool gl_create_pipeline(GlCase *prepared, size_t index, Error *error) {
    const Pipeline *pipeline = &prepared->pipeline_set->pipelines[index];
    Arena scratch = {0};
    Text vertex = {.arena = &scratch};
    Text fragment = {.arena = &scratch};
    add_prelude(prepared, pipeline, false, &vertex);
    add_prelude(prepared, pipeline, true, &fragment);
    const bool made =
        shader_glsl(layouts[pipeline->layout].vertex_shader, &vertex, error) &&
        shader_glsl(pipeline->fragment_shader, &fragment, error) &&
        link_program(prepared->gl, pipeline, &vertex, &fragment, &prepared->programs[index], error);
    arena_free(&scratch);
    return made;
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
        const GLuint location = gl_location(plan, render_pass, id);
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
    enable_if(pipeline->depth_test != DEPTH_ALWAYS || pipeline->reads.on_tile, GL_DEPTH_TEST);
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
