// Issues a burst of frames, and reads its queries.
#include "base/system.h"
#include "harness/gpu/gl/internal.h"

const GLenum gl_counters[2] = {GL_VERTEX_SHADER_INVOCATIONS_ARB, GL_FRAGMENT_SHADER_INVOCATIONS_ARB};

static void bind_reads(const GlCase *prepared, const Pass *pass, bool bound) {
    const Frame *frame = &prepared->pipeline_set->plan.frame;
    for (size_t i = 0; i < attachment_list_count(pass->sampled); i++) {
        const Attachment *attachment = &frame->attachments[pass->sampled[i]];
        glActiveTexture(GL_TEXTURE0 + BINDING_READS + (GLenum)i);
        glBindTexture(gl_texture_target(attachment), bound ? prepared->attachments[pass->sampled[i]] : 0);
    }
}

static void bind_texture_set(const Gl *gl, uint32_t set) {
    for (GLenum map = 0; map < MATERIAL_TEXTURES; map++) {
        glActiveTexture(GL_TEXTURE0 + BINDING_COLOR_MAP + map);
        glBindTexture(GL_TEXTURE_2D, gl->textures[gl->assets->sets[set].textures[map]]);
    }
}

static void issue(const GlCase *prepared, const Layout *layout, const Draw *draw) {
    const GLsizei count = (GLsizei)draw->count;
    const GLsizei instances = (GLsizei)draw->instance_count;
    // GL takes an offset into the index buffer as a pointer.
    const void *offset = (const void *)(draw->first * sizeof(uint32_t)); // NOLINT(performance-no-int-to-ptr)
    if (layout->indices && (prepared->gl->info.backend == BACKEND_GL || GLAD_GL_EXT_base_instance)) {
        glDrawElementsInstancedBaseInstance(GL_TRIANGLES, count, GL_UNSIGNED_INT, offset, instances,
                                            draw->first_instance);
        return;
    }
    for (GLuint binding = 0; layout->streams[binding].buffer; binding++)
        if (layout->streams[binding].per_instance)
            gl_bind_stream(prepared, layout, binding, draw->first_instance);
    if (layout->indices)
        glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_INT, offset, instances);
    else
        glDrawArraysInstanced(GL_TRIANGLES, (GLint)draw->first, count, instances);
}

static void issue_draws(const GlCase *prepared, const RenderPass *render_pass, const PassDraws *draws) {
    Draw bound = {UINT32_MAX, UINT32_MAX};
    for (size_t i = 0; i < draws->count; bound = draws->draws[i++]) {
        const Draw *draw = &draws->draws[i];
        const Pipeline *pipeline = &prepared->pipeline_set->pipelines[draw->pipeline];
        if (draw->pipeline != bound.pipeline)
            gl_bind_pipeline(prepared, render_pass, draw->pipeline);
        if (draw->texture_set != bound.texture_set)
            bind_texture_set(prepared->gl, draw->texture_set);
        if (layout_is_skinned(pipeline->layout))
            glBindBufferRange(GL_UNIFORM_BUFFER, BINDING_JOINTS, prepared->buffers[BUFFER_JOINTS],
                              draw->joints_offset, JOINTS_RANGE);
        if (pipeline->stencil != STENCIL_OFF)
            glStencilFunc(pipeline->stencil == STENCIL_MARK ? GL_ALWAYS : GL_NOTEQUAL,
                          (GLint)draw->stencil_reference, 255);
        issue(prepared, &layouts[pipeline->layout], draw);
    }
}

void gl_issue_render_pass(const GlCase *prepared, const DrawList *draw_list, size_t index) {
    const Plan *plan = &prepared->pipeline_set->plan;
    const RenderPass *render_pass = &plan->render_passes[index];
    const bool computes = plan->frame.passes[render_pass->first_pass].dispatch;
    // GL orders everything else by itself.
    if (render_pass->waits_for_compute)
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    if (!computes)
        gl_begin_render_pass(prepared, index);
    for (size_t i = render_pass->first_pass; i < render_pass->first_pass + render_pass->pass_count; i++) {
        const Pass *pass = &plan->frame.passes[i];
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, pass->name);
        bind_reads(prepared, pass, true);
        if (computes) {
            glUseProgram(prepared->programs[prepared->pipeline_set->pipeline_of[i][0]]);
            glDispatchCompute(draw_list->passes[i].groups[0], draw_list->passes[i].groups[1], 1);
        }
        issue_draws(prepared, render_pass, &draw_list->passes[i]);
        bind_reads(prepared, pass, false);
        glPopDebugGroup();
    }
    gl_end_render_pass(prepared, index);
}

static void issue_checked_frame(const GlCase *prepared, const DrawList *draw_list, BurstResult *result) {
    const Gl *gl = prepared->gl;
    const Plan *plan = &prepared->pipeline_set->plan;
    const size_t counter_count = gl->info.counters ? 2 : 0;
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++)
        if (plan->frame.attachments[id].name)
            gl_fill_with_garbage(prepared, id);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl_fill_reserves_with_garbage(prepared, draw_list);
    for (size_t index = 0; index < plan->render_pass_count; index++) {
        const RenderPass *render_pass = &plan->render_passes[index];
        uint64_t *const values[2] = {&result->vs_invocations[index], &result->fs_invocations[index]};
        for (size_t i = 0; i < counter_count; i++)
            glBeginQuery(gl_counters[i], gl->statistics[i]);
        gl_issue_render_pass(prepared, draw_list, index);
        for (size_t i = 0; i < counter_count; i++)
            glEndQuery(gl_counters[i]);
        for (size_t i = 0; i < counter_count; i++)
            glGetQueryObjectui64v(gl->statistics[i], GL_QUERY_RESULT, values[i]);
        for (size_t i = 0; i < render_pass->use_count; i++)
            if (render_pass->uses[i].store == STORE_DONT_CARE)
                gl_fill_with_garbage(prepared, render_pass->uses[i].attachment);
    }
}

static void stamp(const Gl *gl, size_t *count) {
    if (gl->info.tick_ms > 0)
        glQueryCounter(gl->timestamps[(*count)++], GL_TIMESTAMP);
}

// Returns the number of timestamps.
static size_t issue_timed_frames(const GlCase *prepared, const DrawList *draw_list, const Burst *burst) {
    size_t stamps = 0;
    stamp(prepared->gl, &stamps);
    for (uint32_t frame = 0; frame < burst->frames; frame++) {
        for (size_t index = burst->first_render_pass; index < burst->end_render_pass; index++) {
            gl_issue_render_pass(prepared, draw_list, index);
            if (burst_stamps(burst, frame, index))
                stamp(prepared->gl, &stamps);
        }
        // As a swap would; a driver could otherwise drop a frame that the next one clears.
        glFlush();
    }
    return stamps;
}

// Reading the flag also resets it.
static bool was_disjoint(const Gl *gl) {
    GLint disjoint = 0;
    if (gl->info.backend == BACKEND_GLES && gl->info.tick_ms > 0)
        glGetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint);
    return disjoint != 0;
}

bool gl_read_stamps(const Gl *gl, size_t first, size_t count, double *stamps_ms) {
    GLint bits = 64;
    if (count > 0)
        glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    GLuint64 start = 0;
    for (size_t i = 0; i < count; i++) {
        GLuint64 value = 0;
        glGetQueryObjectui64v(gl->timestamps[first + i], GL_QUERY_RESULT, &value);
        start = i == 0 ? value : start;
        stamps_ms[i] = (double)((value - start) & (UINT64_MAX >> (64 - bits))) * gl->info.tick_ms;
    }
    return was_disjoint(gl);
}

void gl_bind_case(const GlCase *prepared) {
    glViewport(0, 0, (GLsizei)prepared->pipeline_set->drawn_width,
               (GLsizei)prepared->pipeline_set->drawn_height);
    glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_FRAME, prepared->buffers[BUFFER_FRAME]);
    for (GLuint i = 0; i < MAX_BUFFERS; i++)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_STORAGE + i,
                         prepared->buffers[FIRST_STORAGE_BUFFER + i]);
}

bool gl_run(GpuCase *gpu_case, const DrawList *draw_list, const Burst *burst, BurstResult *result,
            Error *error) {
    const GlCase *prepared = gpu_case;
    *result = (BurstResult){.streamed = true};
    gl_bind_case(prepared);
    glFinish();
    was_disjoint(prepared->gl);
    const double start = system_seconds();
    size_t stamps = 0;
    if (burst->kind == BURST_CHECKED)
        issue_checked_frame(prepared, draw_list, result);
    else
        stamps = issue_timed_frames(prepared, draw_list, burst);
    result->submit_ms = (system_seconds() - start) * 1e3;
    glFinish();
    result->wall_ms = (system_seconds() - start) * 1e3;
    result->disjoint = gl_read_stamps(prepared->gl, 0, stamps, result->stamps_ms);
    return gl_check("drawing", error);
}
