#include "harness/render/plan/plan.h"

const AttachmentUse *render_pass_use(const RenderPass *render_pass, AttachmentId attachment) {
    for (size_t i = 0; i < render_pass->use_count; i++)
        if (render_pass->uses[i].attachment == attachment)
            return &render_pass->uses[i];
    return NULL;
}

// Only the first subpass to touch an attachment decides its load.
static AttachmentUse *attach(RenderPass *render_pass, AttachmentUse first) {
    const AttachmentUse *use = render_pass_use(render_pass, first.attachment);
    const size_t index = use ? (size_t)(use - render_pass->uses) : render_pass->use_count++;
    if (!use)
        render_pass->uses[index] = first;
    return &render_pass->uses[index];
}

static void add_subpass(RenderPass *render_pass, const Pass *pass) {
    render_pass->pass_count++;
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const Target *target = &pass->targets[i];
        AttachmentUse *use = attach(render_pass, (AttachmentUse){target->attachment, target->load,
                                                                 target->store, .wipe = target->wipe});
        // A subpass that only reads leaves an earlier subpass's store as it is.
        if (target->store != STORE_NONE)
            use->store = target->store;
        if (target->resolve) {
            use =
                attach(render_pass, (AttachmentUse){target->resolve, LOAD_DONT_CARE, .resolved_into = true});
            use->store = STORE_STORE;
        }
    }
    for (size_t i = 0; i < attachment_list_count(pass->inputs); i++)
        attach(render_pass, (AttachmentUse){pass->inputs[i], LOAD_LOAD, STORE_NONE});
}

static bool group_passes(Arena *arena, Plan *plan, Error *error) {
    for (size_t i = 0; i < plan->frame.pass_count; i++) {
        const Pass *pass = &plan->frame.passes[i];
        if (!pass_joins_previous(pass))
            ARENA_PUSH(arena, plan->render_passes, plan->render_pass_count, (RenderPass){pass->name, i});
        if (plan->render_pass_count == 0 || (pass_joins_previous(pass) && pass[-1].dispatch))
            return FAIL(error, "pass '%s': it reads on tile, but no pass comes before it in its render pass",
                        pass->name);
        RenderPass *render_pass = &plan->render_passes[plan->render_pass_count - 1];
        if (render_pass->pass_count > 0)
            render_pass->name = string_format(arena, "%s+%s", render_pass->name, pass->name);
        add_subpass(render_pass, pass);
    }
    return true;
}

static bool check_targets(const Frame *frame, const Pass *pass, Error *error) {
    const Attachment *first = &frame->attachments[pass->targets[0].attachment];
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const Attachment *target = &frame->attachments[pass->targets[i].attachment];
        const Attachment *resolve = &frame->attachments[pass->targets[i].resolve];
        if (target->samples != first->samples)
            return FAIL(error, "its targets '%s' and '%s' differ in samples", first->name, target->name);
        if (pass->targets[i].resolve && (target->samples == 1 || resolve->samples != 1))
            return FAIL(error,
                        "a resolve goes from a multisampled target to a single-sample one, not '%s' to '%s'",
                        target->name, resolve->name);
        if (pass->targets[i].resolve && target->format != resolve->format)
            return FAIL(error, "'%s' cannot resolve to '%s', whose format differs", target->name,
                        resolve->name);
    }
    return true;
}

// `in_memory` holds what earlier render passes stored, and `on_tile` what earlier subpasses drew.
static bool check_reads(const Frame *frame, const Pass *pass, const bool *in_memory, const bool *on_tile,
                        Error *error) {
    for (size_t i = 0; i < attachment_list_count(pass->sampled); i++) {
        const Attachment *read = &frame->attachments[pass->sampled[i]];
        if (read->memoryless)
            return FAIL(error, "it samples '%s', which is memoryless", read->name);
        if (!in_memory[pass->sampled[i]])
            return FAIL(error, "it samples '%s', which no earlier render pass stored", read->name);
    }
    for (size_t i = 0; i < attachment_list_count(pass->inputs); i++)
        if (!in_memory[pass->inputs[i]] && !on_tile[pass->inputs[i]])
            return FAIL(error, "its input '%s' is undefined: no earlier pass drew or stored it",
                        frame->attachments[pass->inputs[i]].name);
    return true;
}

static bool check_render_pass(const Frame *frame, RenderPass *render_pass, bool *in_memory, Error *error) {
    bool on_tile[MAX_ATTACHMENTS] = {0};
    for (size_t i = 0; i < render_pass->pass_count; i++) {
        const Pass *pass = &frame->passes[render_pass->first_pass + i];
        if (!check_targets(frame, pass, error) || !check_reads(frame, pass, in_memory, on_tile, error))
            return FAIL_IN(error, "pass '%s'", pass->name);
        for (size_t t = 0; t < pass_target_count(pass); t++)
            on_tile[pass->targets[t].attachment] = on_tile[pass->targets[t].resolve] = true;
    }
    for (size_t i = 0; i < render_pass->use_count; i++) {
        AttachmentUse *use = &render_pass->uses[i];
        const Attachment *attachment = &frame->attachments[use->attachment];
        if (attachment->memoryless && (use->load == LOAD_LOAD || use->store == STORE_STORE))
            return FAIL(error, "pass '%s': it %s '%s', which is memoryless", render_pass->name,
                        use->load == LOAD_LOAD ? "loads" : "stores", attachment->name);
        use->load_undefined = use->load == LOAD_LOAD && !in_memory[use->attachment];
        in_memory[use->attachment] =
            use->store == STORE_STORE ||
            (use->store == STORE_NONE && use->load == LOAD_LOAD && !use->load_undefined);
    }
    return true;
}

static void find_unused_stores(Plan *plan) {
    bool wanted[MAX_ATTACHMENTS];
    for (size_t i = 0; i < MAX_ATTACHMENTS; i++)
        wanted[i] = plan->frame.attachments[i].output;
    for (size_t r = plan->render_pass_count; r-- > 0;) {
        RenderPass *render_pass = &plan->render_passes[r];
        for (size_t i = 0; i < render_pass->use_count; i++) {
            AttachmentUse *use = &render_pass->uses[i];
            use->store_unused = use->store == STORE_STORE && !wanted[use->attachment];
            wanted[use->attachment] = use->load == LOAD_LOAD;
        }
        for (size_t p = 0; p < render_pass->pass_count; p++) {
            const Pass *pass = &plan->frame.passes[render_pass->first_pass + p];
            for (size_t i = 0; i < attachment_list_count(pass->sampled); i++)
                wanted[pass->sampled[i]] = true;
        }
    }
}

static bool overwrites_what_it_uses(const Pass *writer, const Pass *user) {
    for (size_t i = 0; i < pass_target_count(writer); i++)
        if (attachment_list_has(user->sampled, writer->targets[i].attachment))
            return true;
    return (writer->buffers_written & (user->buffers_read | user->buffers_written)) != 0;
}

// Frames follow one another, so every pass comes both before and after every other.
static void derive_barriers(const Frame *frame, RenderPass *render_pass) {
    const Pass *first = &frame->passes[render_pass->first_pass];
    for (const Pass *pass = first; pass < first + render_pass->pass_count; pass++) {
        for (const Pass *other = frame->passes; other < frame->passes + frame->pass_count; other++) {
            const bool hazard = overwrites_what_it_uses(pass, other) || overwrites_what_it_uses(other, pass);
            render_pass->waits_for_compute |= hazard && other->dispatch;
            render_pass->waits_for_raster |= hazard && !other->dispatch && pass->dispatch;
        }
    }
}

bool plan_make(Arena *arena, const Frame *frame, Plan *plan, Error *error) {
    *plan = (Plan){.frame = *frame};
    if (!group_passes(arena, plan, error))
        return false;
    bool in_memory[MAX_ATTACHMENTS] = {0};
    for (size_t i = 0; i < plan->render_pass_count; i++)
        if (!check_render_pass(frame, &plan->render_passes[i], in_memory, error))
            return false;
    find_unused_stores(plan);
    for (size_t i = 0; i < plan->render_pass_count; i++)
        derive_barriers(frame, &plan->render_passes[i]);
    return true;
}

const RenderPass *plan_render_pass_of(const Plan *plan, size_t pass) {
    const RenderPass *render_pass = &plan->render_passes[plan->render_pass_count - 1];
    while (render_pass->first_pass > pass)
        render_pass--;
    return render_pass;
}

uint64_t plan_memory_bytes(const Plan *plan) {
    uint64_t bytes = 0;
    for (size_t i = 1; i < MAX_ATTACHMENTS; i++)
        if (plan->frame.attachments[i].name && !plan->frame.attachments[i].memoryless)
            bytes += frame_attachment_bytes(&plan->frame, (AttachmentId)i);
    return bytes;
}
