#include "harness/tiler/advice.h"

#include <inttypes.h>

static const char *saving(Arena *arena, const Frame *frame, uint64_t bytes) {
    return string_format(arena, "%" PRIu64 " bytes a frame (%.1f MB/s)", bytes,
                         (double)bytes * frame->fps / 1e6);
}

static void advise_on_actions(Arena *arena, const Frame *frame, const RenderPass *render_pass,
                              const AttachmentUse *use, AdviceList *list) {
    const char *name = frame->attachments[use->attachment].name;
    const char *saved = saving(arena, frame, frame_attachment_bytes(frame, use->attachment));
    if (use->load == LOAD_LOAD && (use->load_undefined || use->wipe)) {
        const char *message = string_format(
            arena, "needless load: pass '%s' loads '%s', %s; clear or dont-care saves %s", render_pass->name,
            name, use->load_undefined ? "which no earlier pass stored" : "and then clears it", saved);
        ARENA_PUSH(arena, list->items, list->count, (Advice){true, message});
    }
    if (use->store_unused) {
        const char *message = string_format(
            arena,
            "needless store: pass '%s' stores '%s', which no later pass uses and is no output; %s saves %s",
            render_pass->name, name, use->resolved_into ? "dropping the resolve" : "dont-care", saved);
        ARENA_PUSH(arena, list->items, list->count, (Advice){true, message});
    }
}

static size_t sampling_count(const Frame *frame, size_t first_pass, size_t pass_count,
                             AttachmentId attachment) {
    size_t count = 0;
    for (size_t i = first_pass; i < first_pass + pass_count; i++)
        count += attachment_list_has(frame->passes[i].sampled, attachment);
    return count;
}

static bool attached_from(const Plan *plan, size_t first_render_pass, AttachmentId attachment) {
    for (size_t r = first_render_pass; r < plan->render_pass_count; r++)
        if (render_pass_use(&plan->render_passes[r], attachment))
            return true;
    return false;
}

// Stored for the next render pass alone, which samples it: the pattern that subpasses exist to remove.
static void advise_on_round_trip(Arena *arena, const Plan *plan, size_t r, const AttachmentUse *use,
                                 AdviceList *list) {
    const Frame *frame = &plan->frame;
    const Attachment *attachment = &frame->attachments[use->attachment];
    if (r + 1 == plan->render_pass_count || use->store != STORE_STORE || use->resolved_into ||
        attachment->output || attached_from(plan, r + 1, use->attachment))
        return;
    const RenderPass *next = &plan->render_passes[r + 1];
    const size_t reads = sampling_count(frame, next->first_pass, next->pass_count, use->attachment);
    if (reads == 0 || reads < sampling_count(frame, next->first_pass, frame->pass_count - next->first_pass,
                                             use->attachment))
        return;
    const char *message =
        string_format(arena,
                      "round trip: pass '%s' stores '%s' for '%s' to sample; if that reads only its own "
                      "pixel, an on-tile input saves %s",
                      plan->render_passes[r].name, attachment->name, next->name,
                      saving(arena, frame, (1 + reads) * frame_attachment_bytes(frame, use->attachment)));
    ARENA_PUSH(arena, list->items, list->count, (Advice){false, message});
}

static void advise_on_memory(Arena *arena, const Plan *plan, AttachmentId id, AdviceList *list) {
    const Attachment *attachment = &plan->frame.attachments[id];
    if (attachment->memoryless || attachment->output || !attached_from(plan, 0, id))
        return;
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        const AttachmentUse *use = render_pass_use(&plan->render_passes[r], id);
        if (use && (use->load == LOAD_LOAD || use->store == STORE_STORE))
            return;
    }
    const char *message = string_format(
        arena, "memory: '%s' never leaves the tile; making it memoryless frees %" PRIu64 " bytes",
        attachment->name, frame_attachment_bytes(&plan->frame, id));
    ARENA_PUSH(arena, list->items, list->count, (Advice){false, message});
}

AdviceList advice_for_plan(Arena *arena, const Plan *plan) {
    AdviceList list = {0};
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        const RenderPass *render_pass = &plan->render_passes[r];
        for (size_t i = 0; i < render_pass->use_count; i++) {
            advise_on_actions(arena, &plan->frame, render_pass, &render_pass->uses[i], &list);
            advise_on_round_trip(arena, plan, r, &render_pass->uses[i], &list);
        }
    }
    for (size_t id = 1; id < MAX_ATTACHMENTS; id++)
        advise_on_memory(arena, plan, (AttachmentId)id, &list);
    return list;
}
