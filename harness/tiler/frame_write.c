#include "harness/tiler/frame_file.h"

static json_t *true_or_absent(bool value) {
    return value ? json_true() : NULL;
}

static json_t *attachment_to_json(const Attachment *attachment) {
    return json_pack("{ss so* so* so*}", "format", format_info[attachment->format].name, "samples",
                     attachment->samples > 1 ? json_integer(attachment->samples) : NULL, "memoryless",
                     true_or_absent(attachment->memoryless), "output", true_or_absent(attachment->output));
}

// Null for an empty list.
static json_t *names_to_json(const Frame *frame, const AttachmentId list[MAX_READS]) {
    json_t *names = list[0] ? json_array() : NULL;
    for (size_t i = 0; i < attachment_list_count(list); i++)
        json_array_append_new(names, json_string(frame->attachments[list[i]].name));
    return names;
}

static json_t *pass_to_json(const Frame *frame, const Pass *pass) {
    json_t *targets = json_array();
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const Target *target = &pass->targets[i];
        json_array_append_new(
            targets, json_pack("{ss ss ss ss*}", "attachment", frame->attachments[target->attachment].name,
                               "load", load_names[target->load], "store", store_names[target->store],
                               "resolve", target->resolve ? frame->attachments[target->resolve].name : NULL));
    }
    if (pass->dispatch) {
        json_decref(targets);
        targets = NULL;
    }
    return json_pack("{ss so* so* so* so* so*}", "name", pass->name, "compute",
                     true_or_absent(pass->dispatch), "joins", true_or_absent(pass->joins && !pass->inputs[0]),
                     "inputs", names_to_json(frame, pass->inputs), "reads",
                     names_to_json(frame, pass->sampled), "targets", targets);
}

json_t *frame_to_json(const Frame *frame) {
    json_t *attachments = json_object();
    for (size_t id = 1; id < MAX_ATTACHMENTS; id++)
        if (frame->attachments[id].name)
            json_object_set_new(attachments, frame->attachments[id].name,
                                attachment_to_json(&frame->attachments[id]));
    json_t *passes = json_array();
    for (size_t i = 0; i < frame->pass_count; i++)
        json_array_append_new(passes, pass_to_json(frame, &frame->passes[i]));
    return json_pack("{si s[ii] so* so so}", "version", FRAME_FILE_VERSION, "size", (int)frame->width,
                     (int)frame->height, "fps", frame->fps > 0 ? json_real(frame->fps) : NULL, "attachments",
                     attachments, "passes", passes);
}
