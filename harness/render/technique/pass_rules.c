#include "harness/render/technique/pass_rules.h"

// Whether a pass from `first` up to `end` clears the attachment or draws into it.
static bool is_written(const Frame *frame, size_t first, size_t end, AttachmentId id) {
    for (const Pass *pass = frame->passes + first; pass < frame->passes + end; pass++)
        if (pass_writes(frame, pass, id))
            return true;
    return false;
}

static size_t render_pass_start(const Frame *frame, size_t pass) {
    while (pass > 0 && pass_joins_previous(&frame->passes[pass]))
        pass--;
    return pass;
}

static bool is_used(const Frame *frame, size_t first, size_t end, AttachmentId id) {
    for (const Pass *pass = frame->passes + first; pass < frame->passes + end; pass++)
        if (pass_target(pass, id) || attachment_list_has(pass->inputs, id))
            return true;
    return false;
}

static bool check_target(const Frame *frame, size_t index, const Target *target, Error *error) {
    const Pass *pass = &frame->passes[index];
    const AttachmentId id = target->attachment;
    const size_t start = render_pass_start(frame, index);
    const bool writes = pass_writes(frame, pass, id);
    if (target->load == LOAD_LOAD && !is_written(frame, 0, index, id))
        return FAIL(error,
                    "it loads what no earlier pass wrote; give it a \"load\" of \"clear\" or \"dont-care\"");
    if (target->load == LOAD_DONT_CARE && (id == DEPTH || target->blend != BLEND_REPLACE))
        return FAIL(error, "it %s what is undefined after \"dont-care\"",
                    id == DEPTH ? "tests against" : "blends into");
    if (target->load != LOAD_LOAD && is_used(frame, start, index, id))
        return FAIL(error, "an earlier subpass of this render pass uses it, so it can only be loaded");
    if (target->blend != BLEND_REPLACE && frame->attachments[id].format == FORMAT_RG16UI)
        return FAIL(error, "an integer format cannot be blended");
    if (writes &&
        (attachment_list_has(pass->inputs, id) || attachment_list_has(frame->passes[start].sampled, id)))
        return FAIL(error, "it is written while it is being read");
    return true;
}

static bool check_reads(const Technique *technique, size_t index, Error *error) {
    const Frame *frame = &technique->frame;
    const Pass *pass = &frame->passes[index];
    const AttachmentId *reads = pass_reads(pass);
    for (size_t i = 0; i < attachment_list_count(reads); i++)
        if (!is_written(frame, 0, index, reads[i]))
            return FAIL(error, "no earlier pass wrote '%s'; passes run in the file's order",
                        frame->attachments[reads[i]].name);
    // Masks are for the pass that turns them into lists.
    const bool lists = technique->lists == LISTS_FROM_MASKS ? pass->dispatch : technique->lists != LISTS_NONE;
    uint32_t filled = 1U << STORAGE_DECALS | (lists ? 1U << STORAGE_DECAL_LISTS : 0);
    for (size_t i = 0; i < index; i++)
        filled |= frame->passes[i].buffers_written;
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        if ((pass->buffers_read & ~filled) >> i & 1)
            return FAIL(error, "no earlier pass wrote '%s'%s", frame->buffers[i].name,
                        technique->lists == LISTS_NONE && i == STORAGE_DECAL_LISTS
                            ? ", and the technique has no \"decal_lists\""
                            : "; passes run in the file's order");
    if (pass_draws_boxes(pass) && !attachment_list_has(reads, DEPTH))
        return FAIL(error, "boxes must read 'depth', to find what they land on");
    if (pass_draws_meshes(pass) && !(pass->buffers_read >> STORAGE_DECALS & 1))
        return FAIL(error, "decal meshes must read 'decals'");
    return true;
}

static bool check_targets(const Frame *frame, size_t index, const Json *json, Error *error) {
    const Pass *pass = &frame->passes[index];
    if (!pass->dispatch && pass_target_count(pass) == 0)
        return JSON_FAIL(*json, error, "a pass that draws needs a target");
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const AttachmentId id = pass->targets[i].attachment;
        const Json target = json_member(json, frame->attachments[id].name);
        if (!check_target(frame, index, &pass->targets[i], error))
            return JSON_FAIL_IN(target, error);
        if (pass->draw == DRAW_OBJECT_DEPTH && id != DEPTH && !string_equal(target.key, "layers"))
            return JSON_FAIL(target, error,
                             "\"object-depth\" writes depth and layers alone; draw \"objects\" for more");
    }
    return true;
}

bool last_pass_is_sound(const Technique *technique, const Json *json, Error *error) {
    const Frame *frame = &technique->frame;
    const size_t index = frame->pass_count - 1;
    const Pass *pass = &frame->passes[index];
    const Json targets = json_member(json, "targets");
    if (pass_joins_previous(pass) && (index == 0 || frame->passes[index - 1].dispatch))
        return JSON_FAIL(json_member(json, "on_tile"), error,
                         "the pass before it draws nothing to stay on tile with");
    if ((pass->buffers_written >> STORAGE_DECAL_LISTS & 1) && technique->lists == LISTS_NONE)
        return JSON_FAIL(json_member(json, "writes"), error,
                         "'decal-lists' has no size without \"decal_lists\"");
    if (pass->dispatch == DISPATCH_TILES && technique->lists != LISTS_OF_TILES &&
        technique->lists != LISTS_FROM_MASKS)
        return JSON_FAIL(json_member(json, "dispatch"), error,
                         "there are tiles only if \"decal_lists\" is \"tiles\" or \"tile-masks\"");
    if (pass_draws_meshes(pass) && technique->lists != LISTS_NONE)
        return JSON_FAIL(
            json_member(json, "draws"), error,
            "decal meshes and \"decal_lists\" number the decals differently, and cannot go together");
    if (!check_reads(technique, index, error))
        return JSON_FAIL_IN(json_member(json, "reads"), error);
    return check_targets(frame, index, &targets, error);
}
