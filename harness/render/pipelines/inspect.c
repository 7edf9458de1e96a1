#include "harness/render/pipelines/inspect.h"

#include "harness/render/pipelines/pipelines.h"
#include "harness/render/technique/actions.h"

static const char *shader_for(const Frame *frame, Inspection inspection) {
    if (inspection.alpha)
        return "inspect/alpha";
    const bool srgb = frame->attachments[inspection.attachment].format == FORMAT_RGBA8_SRGB;
    return srgb ? "inspect/srgb" : "inspect/linear";
}

// A G-buffer is undefined where no object is drawn.
static void clear_at_first_use(Frame *frame, AttachmentId attachment) {
    for (size_t p = 0; p < frame->pass_count; p++) {
        for (size_t i = 0; i < MAX_TARGETS; i++) {
            Target *target = &frame->passes[p].targets[i];
            if (target->attachment == attachment) {
                target->load = LOAD_CLEAR;
                target->wipe = false;
                return;
            }
        }
    }
}

static AttachmentId take_resolve(Pass *pass) {
    AttachmentId resolve = 0;
    for (size_t i = 0; i < MAX_TARGETS; i++) {
        resolve = MAX(resolve, pass->targets[i].resolve);
        pass->targets[i].resolve = 0;
    }
    return resolve;
}

bool pipeline_set_inspect(Arena *arena, PipelineSet *pipeline_set, Inspection inspection, Error *error) {
    Frame frame = pipeline_set->plan.frame;
    const char *technique = pipeline_set->request.variant->name;
    if (!frame.attachments[inspection.attachment].name)
        return FAIL(error, "%s has no such attachment", technique);
    if (frame.pass_count == MAX_TECHNIQUE_PASSES)
        return FAIL(error, "%s has too many passes for one more to show an attachment", technique);
    clear_at_first_use(&frame, inspection.attachment);
    const AttachmentId resolve = take_resolve(&frame.passes[frame.pass_count - 1]);
    frame.passes[frame.pass_count++] =
        (Pass){"inspect", DRAW_FULL_SCREEN, shader_for(&frame, inspection),
               .targets = {{SCENE_COLOR, .resolve = resolve}}, .sampled = {inspection.attachment}};
    if (pipeline_set->request.variant->values[OPTION_ACTIONS] == ACTIONS_TUNED)
        actions_tune(&frame, pipeline_set->request.platform.store_none);
    if (!plan_make(arena, &frame, &pipeline_set->plan, error))
        return false;
    pipeline_set->pipeline_count = 0;
    pipeline_set_add_pipelines(arena, pipeline_set);
    pipeline_set->pipelines[pipeline_set->pipeline_of[frame.pass_count - 1][0]].features =
        frame.attachments[inspection.attachment].read_slot;
    return true;
}
