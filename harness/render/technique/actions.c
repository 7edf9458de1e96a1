#include "harness/render/technique/actions.h"

// The passes from `first` up to `end` are one render pass.
typedef struct PassRange {
    size_t first, end;
} PassRange;

static PassRange render_pass_around(const Frame *frame, size_t pass) {
    PassRange range = {pass, pass + 1};
    while (range.first > 0 && pass_joins_previous(&frame->passes[range.first]))
        range.first--;
    while (range.end < frame->pass_count && pass_joins_previous(&frame->passes[range.end]))
        range.end++;
    return range;
}

static bool needed_from(const Frame *frame, size_t first, AttachmentId attachment) {
    for (size_t i = first; i < frame->pass_count; i++) {
        const Pass *pass = &frame->passes[i];
        const Target *target = pass_target(pass, attachment);
        if (attachment_list_has(pass->sampled, attachment) || attachment_list_has(pass->inputs, attachment))
            return true;
        if (target)
            return target->load == LOAD_LOAD;
    }
    return frame->attachments[attachment].output;
}

static bool is_read_only(const Frame *frame, PassRange range, AttachmentId attachment) {
    for (const Pass *pass = frame->passes + range.first; pass < frame->passes + range.end; pass++)
        if (pass_writes(frame, pass, attachment) || (pass->marks_stencil && pass_target(pass, attachment)))
            return false;
    return true;
}

static Store tuned_store(const Frame *frame, size_t pass, AttachmentId attachment, bool store_none) {
    const PassRange range = render_pass_around(frame, pass);
    if (store_none && is_read_only(frame, range, attachment))
        return STORE_NONE;
    // A tile that is discarded may be overwritten in memory while other tiles still sample it.
    for (size_t i = range.first; i < range.end; i++)
        if (attachment_list_has(frame->passes[i].sampled, attachment))
            return STORE_STORE;
    return needed_from(frame, range.end, attachment) ? STORE_STORE : STORE_DONT_CARE;
}

void actions_tune(Frame *frame, bool store_none) {
    bool stored[MAX_ATTACHMENTS] = {0};
    for (size_t p = 0; p < frame->pass_count; p++) {
        for (size_t i = 0; i < pass_target_count(&frame->passes[p]); i++) {
            Target *target = &frame->passes[p].targets[i];
            target->store = tuned_store(frame, p, target->attachment, store_none);
            stored[target->attachment] |= target->store == STORE_STORE;
        }
    }
    for (size_t i = 1; i < MAX_ATTACHMENTS; i++) {
        Attachment *attachment = &frame->attachments[i];
        attachment->memoryless = attachment->name && !stored[i] && !attachment->output;
    }
}

void actions_make_naive(Frame *frame) {
    for (size_t p = 0; p < frame->pass_count; p++) {
        for (size_t i = 0; i < pass_target_count(&frame->passes[p]); i++) {
            Target *target = &frame->passes[p].targets[i];
            target->wipe = target->load == LOAD_CLEAR;
            target->load = LOAD_LOAD;
            target->store = STORE_STORE;
        }
    }
}
