// Frames in flight: each is uploaded, issued and flushed, and has a fence and queries of its own.
#include "base/system.h"
#include "harness/gpu/gl/internal.h"

enum { STAMPS_A_SLOT = 1 + MAX_TECHNIQUE_PASSES, FENCE_WAIT_NS = 1000000000 };

static void stamp(const Gl *gl, size_t *next) {
    if (gl->info.tick_ms > 0)
        glQueryCounter(gl->timestamps[(*next)++], GL_TIMESTAMP);
}

static size_t counter_count(const Gl *gl, const QueuedFrame *frame) {
    return frame->draws && frame->counts && gl->info.counters ? COUNT_OF(gl_counters) : 0;
}

static void issue_frame(const GlCase *prepared, const DrawList *draw_list, const QueuedFrame *frame) {
    Gl *gl = prepared->gl;
    const size_t passes = prepared->pipeline_set->plan.render_pass_count;
    size_t next_stamp = (size_t)frame->slot * STAMPS_A_SLOT;
    gl_bind_case(prepared);
    stamp(gl, &next_stamp);
    for (size_t index = 0; index < passes; index++) {
        GLuint *counters = gl->slots[frame->slot].counters[index];
        for (size_t i = 0; i < counter_count(gl, frame); i++) {
            if (!counters[i])
                glGenQueries(1, &counters[i]);
            glBeginQuery(gl_counters[i], counters[i]);
        }
        gl_issue_render_pass(prepared, draw_list, index);
        for (size_t i = 0; i < counter_count(gl, frame); i++)
            glEndQuery(gl_counters[i]);
        if (frame->times_passes || index + 1 == passes)
            stamp(gl, &next_stamp);
    }
}

bool gl_queue(GpuCase *gpu_case, const DrawList *draw_list, QueuedFrame *frame, Error *error) {
    GlCase *prepared = gpu_case;
    GlSlot *slot = &prepared->gl->slots[frame->slot];
    if (!gl_stream(prepared, draw_list, error))
        return false;
    frame->drawing_began = system_seconds();
    if (frame->draws)
        issue_frame(prepared, draw_list, frame);
    glDeleteSync(slot->finished);
    slot->finished = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    frame->streaming_ms = (system_seconds() - frame->drawing_began) * 1e3;
    // Asking waits for a driver's own thread, whose work thus counts as the CPU's.
    return gl_check("drawing", error);
}

bool gl_finish(GpuCase *gpu_case, const QueuedFrame *frame, FrameResult *result, Error *error) {
    const GlCase *prepared = gpu_case;
    const Gl *gl = prepared->gl;
    const GlSlot *slot = &gl->slots[frame->slot];
    const size_t passes = prepared->pipeline_set->plan.render_pass_count;
    while (glClientWaitSync(slot->finished, 0, FENCE_WAIT_NS) == GL_TIMEOUT_EXPIRED)
        continue;
    if (frame->draws && gl->info.tick_ms > 0)
        result->disjoint = gl_read_stamps(gl, (size_t)frame->slot * STAMPS_A_SLOT,
                                          frame->times_passes ? 1 + passes : 2, result->stamps_ms);
    for (size_t index = 0; index < passes && counter_count(gl, frame) > 0; index++) {
        glGetQueryObjectui64v(slot->counters[index][0], GL_QUERY_RESULT, &result->vs_invocations[index]);
        glGetQueryObjectui64v(slot->counters[index][1], GL_QUERY_RESULT, &result->fs_invocations[index]);
    }
    return gl_check("waiting for a frame", error);
}
