#include "harness/render/plan/plan_text.h"

static void describe_attachments(const Plan *plan, Text *text) {
    const Frame *frame = &plan->frame;
    text_add(text, "Attachments at %ux%u, %.1f MB of memory\n", frame->width, frame->height,
             (double)plan_memory_bytes(plan) / 1e6);
    for (size_t id = 1; id < MAX_ATTACHMENTS; id++) {
        const Attachment *attachment = &frame->attachments[id];
        if (!attachment->name)
            continue;
        text_add(text, "  %-18s %s", attachment->name, format_info[attachment->format].name);
        if (attachment->samples > 1)
            text_add(text, ", %u samples", attachment->samples);
        text_add(text, "%s%s\n", attachment->memoryless ? ", memoryless" : "",
                 attachment->output ? ", output" : "");
    }
}

static void describe_reads(const Frame *frame, const char *verb, const AttachmentId list[MAX_READS],
                           Text *text) {
    for (size_t i = 0; i < attachment_list_count(list); i++)
        text_add(text, "%s%s", i == 0 ? verb : ", ", frame->attachments[list[i]].name);
}

static void describe_buffers(const Frame *frame, const Pass *pass, Text *text) {
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        if ((pass->buffers_read | pass->buffers_written) >> i & 1)
            text_add(text, "; %s buffer %s", pass->buffers_written >> i & 1 ? "writes" : "reads",
                     frame->buffers[i].name);
    text_add(text, "\n");
}

static void describe_subpass(const Frame *frame, const Pass *pass, Text *text) {
    Text colors = {.arena = text->arena};
    Text others = {.arena = text->arena};
    size_t color_count = 0;
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const Target *target = &pass->targets[i];
        const Attachment *attachment = &frame->attachments[target->attachment];
        if (format_info[attachment->format].depth) {
            text_add(&others, "; depth in %s", attachment->name);
        } else {
            text_add_item(&colors, ", ", "%s", attachment->name);
            color_count++;
        }
        if (target->resolve)
            text_add(&others, "; resolves %s into %s", attachment->name,
                     frame->attachments[target->resolve].name);
    }
    text_add(text, "  pass %s: %zu colour target%s", pass->name, color_count, color_count == 1 ? "" : "s");
    if (color_count > 0)
        text_add(text, " (%s)", text_string(&colors));
    text_add(text, "%s", text_string(&others));
    describe_reads(frame, "; reads on tile ", pass->inputs, text);
    describe_reads(frame, "; samples ", pass->sampled, text);
    describe_buffers(frame, pass, text);
}

static void describe_compute_pass(const Frame *frame, const Pass *pass, Text *text) {
    text_add(text, "\nCompute pass: %s\n  pass %s: no target", pass->name, pass->name);
    describe_reads(frame, "; samples ", pass->sampled, text);
    describe_buffers(frame, pass, text);
}

void plan_describe(const Plan *plan, Text *text) {
    describe_attachments(plan, text);
    size_t number = 0;
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        const RenderPass *render_pass = &plan->render_passes[r];
        if (plan->frame.passes[render_pass->first_pass].dispatch) {
            describe_compute_pass(&plan->frame, &plan->frame.passes[render_pass->first_pass], text);
            continue;
        }
        text_add(text, "\nRender pass %zu: %s\n", ++number, render_pass->name);
        for (size_t i = 0; i < render_pass->use_count; i++) {
            const AttachmentUse *use = &render_pass->uses[i];
            text_add(text, "  %-18s load: %-10s store: %s%s\n", plan->frame.attachments[use->attachment].name,
                     load_names[use->load], store_names[use->store], use->resolved_into ? " (resolve)" : "");
        }
        for (size_t p = 0; p < render_pass->pass_count; p++)
            describe_subpass(&plan->frame, &plan->frame.passes[render_pass->first_pass + p], text);
    }
}
