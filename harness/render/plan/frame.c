#include "harness/render/plan/frame.h"

const char *const load_names[3] = {
    [LOAD_LOAD] = "load", [LOAD_CLEAR] = "clear", [LOAD_DONT_CARE] = "dont-care"};
const char *const store_names[3] = {
    [STORE_STORE] = "store", [STORE_DONT_CARE] = "dont-care", [STORE_NONE] = "none"};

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

const AttachmentId *pass_reads(const Pass *pass) {
    return pass->inputs[0] ? pass->inputs : pass->sampled;
}

bool pass_writes(const Frame *frame, const Pass *pass, AttachmentId attachment) {
    const Target *target = pass_target(pass, attachment);
    return target && (!format_info[frame->attachments[attachment].format].depth || pass->depth_write ||
                      target->load != LOAD_LOAD || target->wipe);
}

bool pass_draws_objects(const Pass *pass) {
    return pass->draw == DRAW_OBJECTS || pass->draw == DRAW_OBJECT_DEPTH;
}

bool pass_draws_boxes(const Pass *pass) {
    return pass->draw == DRAW_DECAL_BOXES || pass->draw == DRAW_EMISSIVE_BOXES;
}

bool pass_draws_meshes(const Pass *pass) {
    return pass->draw == DRAW_DECAL_MESHES || pass->draw == DRAW_EMISSIVE_MESHES;
}

bool pass_draws_emission(const Pass *pass) {
    return pass->draw == DRAW_EMISSIVE_BOXES || pass->draw == DRAW_EMISSIVE_MESHES;
}

char *glsl_identifier(Arena *arena, const char *name) {
    char *identifier = string_format(arena, "%s", name);
    for (char *c = identifier; *c; c++)
        if (*c == '-')
            *c = '_';
    return identifier;
}

uint64_t frame_attachment_bytes(const Frame *frame, AttachmentId attachment) {
    const Attachment *described = &frame->attachments[attachment];
    return (uint64_t)frame->width * frame->height * format_info[described->format].bytes * described->samples;
}
