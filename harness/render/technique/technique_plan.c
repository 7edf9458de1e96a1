#include "harness/render/technique/technique_plan.h"

#include "harness/render/technique/actions.h"
#include "harness/render/technique/technique_file.h"

#include <string.h>

static void remove_depth_test(Pass *pass) {
    size_t kept = 0;
    for (size_t i = 0; i < MAX_TARGETS; i++) {
        const Target target = pass->targets[i];
        pass->targets[i] = (Target){0};
        if (target.attachment != DEPTH)
            pass->targets[kept++] = target;
    }
    pass->depth_test = DEPTH_ALWAYS;
}

static void apply_rejection(Frame *frame, uint8_t reject) {
    for (Pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        if (pass_draws_boxes(pass) && reject == REJECT_NONE)
            remove_depth_test(pass);
        if (pass_draws_boxes(pass) && reject == REJECT_STENCIL && pass_target(pass, DEPTH)) {
            pass->marks_stencil = true;
            frame->attachments[DEPTH].format = FORMAT_D32S8;
        }
    }
}

static void sample_inputs(Frame *frame) {
    for (Pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        if (pass->inputs[0])
            memcpy(pass->sampled, pass->inputs, sizeof pass->sampled);
        memset(pass->inputs, 0, sizeof pass->inputs);
    }
}

static void keep_drawn_attachments(Frame *frame, uint32_t samples) {
    for (AttachmentId id = 1; id < (AttachmentId)TECHNIQUE_ATTACHMENTS; id++) {
        bool drawn = false;
        for (size_t i = 0; i < frame->pass_count; i++)
            drawn |= pass_target(&frame->passes[i], id) != NULL;
        frame->attachments[id].samples = samples;
        if (!drawn)
            frame->attachments[id] = (Attachment){0};
    }
}

static Target *first_target(Frame *frame, size_t first_pass, AttachmentId id) {
    for (Pass *pass = frame->passes + first_pass; pass < frame->passes + frame->pass_count; pass++)
        for (size_t i = 0; i < MAX_TARGETS; i++)
            if (pass->targets[i].attachment == id)
                return &pass->targets[i];
    return NULL;
}

static bool add_inspection(Arena *arena, Frame *frame, Inspection inspection, Error *error) {
    const Attachment *attachment = &frame->attachments[inspection.attachment];
    if (!attachment->name)
        return FAIL(error, "it has no such attachment");
    if (frame->pass_count == MAX_TECHNIQUE_PASSES)
        return FAIL(error, "it has too many passes for one more to show an attachment");
    // A G-buffer is undefined where no object is drawn.
    first_target(frame, 0, inspection.attachment)->load = LOAD_CLEAR;
    const bool decoded = attachment->format == FORMAT_RGBA8_SRGB && !inspection.alpha;
    frame->passes[frame->pass_count++] =
        (Pass){"inspect",
               DRAW_FULL_SCREEN,
               SHADER_LIBRARY "inspect.frag",
               .targets = {{SCENE_COLOR}},
               .sampled = {inspection.attachment},
               .defines = string_format(
                   arena, "#define INSPECTED read_%s().%s\n%s", glsl_identifier(arena, attachment->name),
                   inspection.alpha ? "aaa" : "rgb", decoded ? "#define ALREADY_LINEAR\n" : "")};
    return true;
}

static void add_output(Frame *frame) {
    Attachment *color = &frame->attachments[SCENE_COLOR];
    color->output = color->samples <= 1;
    if (color->output || !color->name)
        return;
    frame->attachments[RESOLVED] = (Attachment){"resolved", color->format, 1, .output = true};
    first_target(frame, frame->pass_count - 1, SCENE_COLOR)->resolve = RESOLVED;
}

static bool add_blended_pass(Technique *technique, Error *error) {
    Frame *frame = &technique->frame;
    for (size_t i = 0; i < frame->pass_count; i++)
        if (frame->passes[i].blended && frame->passes[i].draw == DRAW_OBJECTS)
            return true;
    if (frame->pass_count == MAX_TECHNIQUE_PASSES || !first_target(frame, 0, DEPTH))
        return FAIL_AS(error, ERROR_UNSUPPORTED, "technique '%s' has no pass for blended objects",
                       technique->name);
    technique->lacks_blended_pass = true;
    frame->passes[frame->pass_count++] = (Pass){"blended",
                                                DRAW_OBJECTS,
                                                SHADER_LIBRARY "forward.frag",
                                                .targets = {{SCENE_COLOR, .blend = BLEND_OVER}, {DEPTH}},
                                                .depth_test = DEPTH_NEARER_OR_EQUAL,
                                                .blended = true};
    return true;
}

// Its second channel tells a box which parent a pixel belongs to.
static void widen_layers(Frame *frame) {
    for (Attachment *attachment = frame->attachments; attachment < frame->attachments + TECHNIQUE_ATTACHMENTS;
         attachment++)
        if (attachment->name && string_equal(attachment->name, "layers") && attachment->format == FORMAT_R8)
            attachment->format = FORMAT_RG8;
}

bool technique_for_scene(Arena *arena, const Variant *variant, const SceneTraits *traits,
                         const Technique **technique, Error *error) {
    *technique = variant->technique;
    if (!variant->source.path)
        return true;
    Technique *edited = ARENA_NEW(arena, Technique, 1);
    *technique = edited;
    if (!technique_read(arena, &variant->source, variant->chosen, traits, edited, error))
        return false;
    if (traits && traits->parents)
        widen_layers(&edited->frame);
    return !traits || !traits->blended || add_blended_pass(edited, error);
}

static bool make_plan(Arena *arena, const Technique *technique, const PlanRequest *request, Plan *plan,
                      Error *error) {
    const Variant *variant = request->variant;
    Frame frame = technique->frame;
    frame.width = request->width;
    frame.height = request->height;
    frame.fps = 60;
    apply_rejection(&frame, variant->values[OPTION_REJECT]);
    if (request->platform.lacks_d32s8 && frame.attachments[DEPTH].format == FORMAT_D32S8)
        frame.attachments[DEPTH].format = FORMAT_D24S8;
    if (!request->platform.on_tile_reads)
        sample_inputs(&frame);
    keep_drawn_attachments(&frame, variant_samples(variant));
    if (request->inspection.attachment && !add_inspection(arena, &frame, request->inspection, error))
        return FAIL_IN(error, "technique '%s'", variant->name);
    add_output(&frame);
    if (variant->values[OPTION_ACTIONS] == ACTIONS_NAIVE)
        actions_make_naive(&frame);
    else
        actions_tune(&frame, request->platform.store_none);
    return plan_make(arena, &frame, plan, error) || FAIL_IN(error, "technique '%s'", variant->name);
}

static bool fits_draw_buffers(const Plan *plan, uint32_t most) {
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        const RenderPass *render_pass = &plan->render_passes[r];
        size_t colors = 0;
        for (size_t i = 0; i < render_pass->use_count; i++)
            colors += render_pass->uses[i].attachment != DEPTH && !render_pass->uses[i].resolved_into;
        if (most > 0 && colors > most)
            return false;
    }
    return true;
}

bool technique_plan(Arena *arena, const Technique *technique, const PlanRequest *request, Plan *plan,
                    Error *error) {
    if (!make_plan(arena, technique, request, plan, error))
        return false;
    if (fits_draw_buffers(plan, request->platform.max_draw_buffers))
        return true;
    PlanRequest split = *request;
    split.platform.on_tile_reads = false;
    return make_plan(arena, technique, &split, plan, error);
}

bool variant_plan(Arena *arena, const PlanRequest *request, const SceneTraits *traits, Plan *plan,
                  Error *error) {
    const Technique *technique = NULL;
    return technique_for_scene(arena, request->variant, traits, &technique, error) &&
           technique_plan(arena, technique, request, plan, error);
}
