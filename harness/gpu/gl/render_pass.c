// A render pass is a framebuffer; its load and store actions are clears and invalidations.
#include "harness/gpu/gl/internal.h"

GLenum gl_texture_target(const Attachment *attachment) {
    return attachment->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static GLuint gl_location(const Plan *plan, const RenderPass *render_pass, AttachmentId id) {
    return target_location(plan, render_pass->first_pass, API_GL, id);
}

static GLenum attachment_point(const Attachment *attachment, GLuint location) {
    if (!format_info[attachment->format].depth)
        return GL_COLOR_ATTACHMENT0 + location;
    return format_info[attachment->format].stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

static void create_framebuffer(const char *name, GLuint *framebuffer) {
    glGenFramebuffers(1, framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
    gl_label(GL_FRAMEBUFFER, *framebuffer, name);
}

static void attach(const GlCase *prepared, AttachmentId id, GLuint location) {
    const Attachment *attachment = &prepared->pipeline_set->plan.frame.attachments[id];
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment_point(attachment, location),
                           gl_texture_target(attachment), prepared->attachments[id], 0);
}

static bool check_support(const GlCase *prepared, const Attachment *attachment, Error *error) {
    const DeviceInfo *info = &prepared->gl->info;
    const GLenum internal = gl_format(attachment->format).internal;
    if (MAX(prepared->pipeline_set->drawn_width, prepared->pipeline_set->drawn_height) > info->max_image_side)
        return UNSUPPORTED(error, "the image is past the device's limit of %u pixels a side",
                           info->max_image_side);
    if (attachment->format == FORMAT_RG16 && info->backend == BACKEND_GLES && !GLAD_GL_EXT_texture_norm16)
        return UNSUPPORTED(error, "the device lacks GL_EXT_texture_norm16");
    GLint most_samples = 1;
    if (internal && attachment->samples > 1)
        glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, internal, GL_SAMPLES, 1, &most_samples);
    return (internal && (uint32_t)most_samples >= attachment->samples) ||
           UNSUPPORTED(error, "the device lacks the format %s with %u samples",
                       format_info[attachment->format].name, attachment->samples);
}

static bool create_attachment(GlCase *prepared, AttachmentId id, Error *error) {
    const Attachment *attachment = &prepared->pipeline_set->plan.frame.attachments[id];
    const GLenum target = gl_texture_target(attachment);
    const GLenum internal = gl_format(attachment->format).internal;
    const GLsizei width = (GLsizei)prepared->pipeline_set->drawn_width;
    const GLsizei height = (GLsizei)prepared->pipeline_set->drawn_height;
    if (!check_support(prepared, attachment, error))
        return false;
    glGenTextures(1, &prepared->attachments[id]);
    glActiveTexture(GL_TEXTURE0 + BINDING_READS);
    glBindTexture(target, prepared->attachments[id]);
    gl_label(GL_TEXTURE, prepared->attachments[id], attachment->name);
    if (attachment->samples > 1) {
        glTexStorage2DMultisample(target, (GLsizei)attachment->samples, internal, width, height, GL_TRUE);
    } else {
        glTexStorage2D(target, 1, internal, width, height);
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glBindTexture(target, 0);
    create_framebuffer(attachment->name, &prepared->solo_framebuffers[id]);
    attach(prepared, id, 0);
    return gl_check("making it", error);
}

bool gl_create_attachments(GlCase *prepared, Error *error) {
    const Frame *frame = &prepared->pipeline_set->plan.frame;
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++)
        if (frame->attachments[id].name && !create_attachment(prepared, id, error))
            return FAIL_IN(error, "%s", frame->attachments[id].name);
    return true;
}

bool gl_create_render_pass(GlCase *prepared, size_t index, Error *error) {
    const Plan *plan = &prepared->pipeline_set->plan;
    const RenderPass *render_pass = &plan->render_passes[index];
    GLenum draw_buffers[TECHNIQUE_ATTACHMENTS] = {GL_NONE};
    GLuint count = 1;
    const uint32_t most = prepared->gl->info.platform.max_draw_buffers;
    if (plan->frame.passes[render_pass->first_pass].dispatch)
        return true;
    create_framebuffer(render_pass->name, &prepared->framebuffers[index]);
    for (size_t i = 0; i < render_pass->use_count; i++) {
        const AttachmentId id = render_pass->uses[i].attachment;
        const GLuint location = gl_location(plan, render_pass, id);
        if (render_pass->uses[i].resolved_into)
            continue;
        if (id != DEPTH && location >= most)
            return UNSUPPORTED(error, "'%s' needs more than the device's %u draw buffers", render_pass->name,
                               most);
        attach(prepared, id, location);
        if (id != DEPTH) {
            draw_buffers[location] = GL_COLOR_ATTACHMENT0 + location;
            count = MAX(count, location + 1);
        }
    }
    glDrawBuffers((GLsizei)count, draw_buffers);
    return gl_check("making a framebuffer", error) &&
           (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
            UNSUPPORTED(error, "the device cannot draw to the attachments of '%s' together",
                        render_pass->name));
}

static void clear(const Attachment *attachment, GLuint location, const float color[4], float depth,
                  GLuint integer) {
    if (!format_info[attachment->format].depth)
        glColorMaski(location, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    if (format_info[attachment->format].stencil)
        glClearBufferfi(GL_DEPTH_STENCIL, 0, depth, (GLint)integer);
    else if (format_info[attachment->format].depth)
        glClearBufferfv(GL_DEPTH, 0, &depth);
    else if (attachment->format == FORMAT_RG16UI)
        glClearBufferuiv(GL_COLOR, (GLint)location, (const GLuint[4]){integer, integer});
    else
        glClearBufferfv(GL_COLOR, (GLint)location, color);
}

void gl_fill_with_garbage(const GlCase *prepared, AttachmentId id) {
    glBindFramebuffer(GL_FRAMEBUFFER, prepared->solo_framebuffers[id]);
    clear(&prepared->pipeline_set->plan.frame.attachments[id], 0, garbage_color, GARBAGE_DEPTH,
          GARBAGE_INTEGER);
}

static void invalidate(const GlCase *prepared, const RenderPass *render_pass, bool at_end) {
    const Plan *plan = &prepared->pipeline_set->plan;
    GLenum points[TECHNIQUE_ATTACHMENTS];
    GLsizei count = 0;
    for (size_t i = 0; i < render_pass->use_count; i++) {
        const AttachmentUse *use = &render_pass->uses[i];
        if (!use->resolved_into && (at_end ? use->store == STORE_DONT_CARE : use->load == LOAD_DONT_CARE))
            points[count++] = attachment_point(&plan->frame.attachments[use->attachment],
                                               gl_location(plan, render_pass, use->attachment));
    }
    if (count > 0)
        glInvalidateFramebuffer(GL_FRAMEBUFFER, count, points);
}

void gl_begin_render_pass(const GlCase *prepared, size_t index) {
    const Plan *plan = &prepared->pipeline_set->plan;
    const RenderPass *render_pass = &plan->render_passes[index];
    glBindFramebuffer(GL_FRAMEBUFFER, prepared->framebuffers[index]);
    invalidate(prepared, render_pass, false);
    for (size_t i = 0; i < render_pass->use_count; i++) {
        const AttachmentUse *use = &render_pass->uses[i];
        const Attachment *attachment = &plan->frame.attachments[use->attachment];
        if (use->load == LOAD_CLEAR || use->wipe)
            clear(attachment, gl_location(plan, render_pass, use->attachment), attachment->clear, 0, 0);
    }
}

void gl_end_render_pass(const GlCase *prepared, size_t index) {
    const PipelineSet *pipeline_set = prepared->pipeline_set;
    const RenderPass *render_pass = &pipeline_set->plan.render_passes[index];
    if (render_pass_use(render_pass, RESOLVED)) {
        const GLint width = (GLint)pipeline_set->drawn_width;
        const GLint height = (GLint)pipeline_set->drawn_height;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, prepared->solo_framebuffers[RESOLVED]);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, prepared->framebuffers[index]);
    }
    invalidate(prepared, render_pass, true);
}
