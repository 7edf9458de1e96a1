#include "harness/render/plan/frame.h"

size_t pass_target_count(const Pass *pass) {
    size_t count = 0;
    while (count < MAX_TARGETS && pass->targets[count].attachment)
        count++;
    return count;
}

size_t attachment_list_count(const AttachmentId list[MAX_READS]) {
    size_t count = 0;
    while (count < MAX_READS && list[count])
        count++;
    return count;
}

bool attachment_list_has(const AttachmentId list[MAX_READS], AttachmentId attachment) {
    for (size_t i = 0; i < MAX_READS && list[i]; i++)
        if (list[i] == attachment)
            return true;
    return false;
}

const Target *pass_target(const Pass *pass, AttachmentId attachment) {
    for (size_t i = 0; i < MAX_TARGETS && pass->targets[i].attachment; i++)
        if (pass->targets[i].attachment == attachment)
            return &pass->targets[i];
    return NULL;
}

bool pass_joins_previous(const Pass *pass) {
    return pass->joins || pass->inputs[0];
}

uint64_t frame_attachment_bytes(const Frame *frame, AttachmentId attachment) {
    const Attachment *described = &frame->attachments[attachment];
    return (uint64_t)frame->width * frame->height * format_info[described->format].bytes * described->samples;
}
