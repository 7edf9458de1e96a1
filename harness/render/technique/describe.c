#include "harness/render/technique/describe.h"

#include "harness/render/technique/actions.h"

#include <string.h>

// Zero, in a DBuffer's normal: 0.5 would be a tie between two levels.
#define LEVEL_127 (127.0F / 255)

// Locations and read slots are those of shaders/attachments.glsl.
static const Attachment shared_attachments[TECHNIQUE_ATTACHMENTS] = {
    [SCENE_COLOR] = {"scene-color", FORMAT_RGBA16F},
    [DEPTH] = {"depth", FORMAT_D32},
    [DBUFFER_A] = {"dbuffer-a", FORMAT_RGBA8_SRGB, .fetch_location = 5, .clear = {0, 0, 0, 1}},
    [DBUFFER_B] = {"dbuffer-b", FORMAT_RGBA8, .location = 1, .fetch_location = 6, .read_slot = 1,
                   .clear = {LEVEL_127, LEVEL_127, LEVEL_127, 1}},
    [DBUFFER_C] = {"dbuffer-c", FORMAT_RGBA8, .location = 2, .fetch_location = 7, .read_slot = 2,
                   .clear = {0, 0, 0, 1}},
    [GBUFFER_MATERIAL] = {"gbuffer-material", FORMAT_RGBA8, .location = 1, .fetch_location = 1,
                          .read_slot = 1},
    [GBUFFER_BASE] = {"gbuffer-base", FORMAT_RGBA8_SRGB, .location = 2, .fetch_location = 2, .read_slot = 2},
    [GBUFFER_NORMAL] = {"gbuffer-normal", FORMAT_RGB10A2, .location = 3, .fetch_location = 3, .read_slot = 3},
    [LIGHTMAP_UV] = {"lightmap-uv", FORMAT_RG16UI, .location = 1, .fetch_location = 1, .read_slot = 2},
    [LAYERS] = {"layers", FORMAT_R8, .location = 4, .fetch_location = 4, .read_slot = 1},
    [RESOLVED] = {"resolved"},
};

static const Pass *decal_pass(const Technique *technique) {
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES; i++)
        if (technique->passes[i].draw == DRAW_DECAL_BOXES)
            return &technique->passes[i];
    return NULL;
}

uint32_t variant_dbuffer_targets(const Variant *variant, const SceneTraits *traits) {
    const Pass *decals = decal_pass(variant->technique);
    if (!decals || !pass_target(decals, DBUFFER_A))
        return 0;
    if (!pass_target(decals, DBUFFER_B))
        return 1;
    if (variant->values[OPTION_TARGETS] != TARGETS_AUTO)
        return variant->values[OPTION_TARGETS];
    if (traits->decal_material)
        return 3;
    return traits->decal_normals ? 2 : 1;
}

const char *variant_resolved_options(Arena *arena, const Variant *variant, const SceneTraits *traits) {
    Text options = {.arena = arena};
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const uint32_t value =
            option == OPTION_TARGETS ? variant_dbuffer_targets(variant, traits) : variant->values[option];
        if (variant_has_option(variant, option))
            text_add_item(&options, ":", "%s=%s", option_info[option].name,
                          option_info[option].values[value]);
    }
    return text_string(&options);
}

const char *variant_stage(const Variant *variant) {
    const Pass *decals = decal_pass(variant->technique);
    if (!decals)
        return NULL;
    if (pass_target(decals, DBUFFER_A))
        return "0 (before the base pass)";
    if (variant->technique->mobile)
        return "3 (mobile)";
    if (pass_target(decals, GBUFFER_BASE) && variant->values[OPTION_STAGE] == STAGE_BEFORE_LIGHTING)
        return "2 (before lighting)";
    return "1 (after the base pass)";
}

static void remove_from_list(AttachmentId list[MAX_READS], AttachmentId attachment) {
    size_t kept = 0;
    for (size_t i = 0; i < MAX_READS; i++) {
        const AttachmentId read = list[i];
        list[i] = 0;
        if (read != attachment)
            list[kept++] = read;
    }
}

static void remove_target(Pass *pass, AttachmentId attachment) {
    size_t kept = 0;
    for (size_t i = 0; i < MAX_TARGETS; i++) {
        const Target target = pass->targets[i];
        pass->targets[i] = (Target){0};
        if (target.attachment != attachment)
            pass->targets[kept++] = target;
    }
}

static void remove_attachment(Pass *pass, AttachmentId attachment) {
    remove_target(pass, attachment);
    remove_from_list(pass->sampled, attachment);
    remove_from_list(pass->inputs, attachment);
}

static void move_reads(AttachmentId from[MAX_READS], AttachmentId to[MAX_READS]) {
    if (from[0])
        memcpy(to, from, MAX_READS * sizeof *from);
    memset(from, 0, MAX_READS * sizeof *from);
}

static void fit_to_scene(Pass *pass, const Variant *variant, const SceneTraits *traits) {
    const uint32_t targets = variant_dbuffer_targets(variant, traits);
    if (targets < 3)
        remove_attachment(pass, DBUFFER_C);
    if (targets < 2)
        remove_attachment(pass, DBUFFER_B);
    if (!traits->layers)
        remove_attachment(pass, LAYERS);
    if (pass->draw == DRAW_DECAL_BOXES && !traits->decal_normals)
        remove_target(pass, GBUFFER_NORMAL);
}

static void apply_options(Pass *pass, const Pass *previous, const Variant *variant) {
    const bool boxes = pass->draw == DRAW_DECAL_BOXES || pass->draw == DRAW_EMISSIVE_BOXES;
    if (boxes && variant->values[OPTION_REJECT] == REJECT_NONE)
        remove_target(pass, DEPTH);
    // A sampled lighting pass ends the render pass, so what follows it stays sampled too.
    const bool can_join = previous && pass->draw != DRAW_FULL_SCREEN && previous->draw != DRAW_FULL_SCREEN;
    if (can_join &&
        (variant->values[OPTION_READS] == READS_ON_TILE || variant->values[OPTION_STAGE] == STAGE_AFTER_BASE))
        move_reads(pass->sampled, pass->inputs);
    if (pass->draw == DRAW_OBJECTS && variant->values[OPTION_PREPASS] == PREPASS_ON)
        for (size_t i = 0; i < MAX_TARGETS; i++)
            if (pass->targets[i].attachment == DEPTH)
                pass->targets[i].load = LOAD_LOAD;
}

static void add_passes(Frame *frame, const Variant *variant, const SceneTraits *traits, Platform platform) {
    if (variant->values[OPTION_PREPASS] == PREPASS_ON)
        frame->passes[frame->pass_count++] =
            (Pass){"depth-prepass", DRAW_OBJECT_DEPTH, "shaders/depth", .targets = {{DEPTH, LOAD_CLEAR}}};
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES && variant->technique->passes[i].name; i++) {
        Pass pass = variant->technique->passes[i];
        if ((pass.draw == DRAW_EMISSIVE_BOXES || pass.draw == DRAW_EMISSIVE_MESHES) && !traits->emissive)
            continue;
        fit_to_scene(&pass, variant, traits);
        apply_options(&pass, frame->pass_count > 0 ? &frame->passes[frame->pass_count - 1] : NULL, variant);
        if (!platform.on_tile_reads)
            move_reads(pass.inputs, pass.sampled);
        frame->passes[frame->pass_count++] = pass;
    }
}

static void add_attachments(Frame *frame, const Variant *variant) {
    for (size_t p = 0; p < frame->pass_count; p++) {
        for (size_t i = 0; i < pass_target_count(&frame->passes[p]); i++) {
            const AttachmentId id = frame->passes[p].targets[i].attachment;
            frame->attachments[id] = shared_attachments[id];
            frame->attachments[id].samples = variant_samples(variant);
        }
    }
    if (variant->technique->mobile)
        frame->attachments[SCENE_COLOR].format = FORMAT_RGBA8_SRGB;
    if (variant->values[OPTION_REJECT] == REJECT_STENCIL)
        frame->attachments[DEPTH].format = FORMAT_D32S8;
    if (variant->values[OPTION_ENCODING] == ENCODING_OCT)
        frame->attachments[GBUFFER_NORMAL].format = FORMAT_RG16;
}

static void add_output(Frame *frame) {
    Attachment *color = &frame->attachments[SCENE_COLOR];
    color->output = color->samples <= 1;
    if (color->output)
        return;
    frame->attachments[RESOLVED] =
        (Attachment){shared_attachments[RESOLVED].name, color->format, 1, .output = true};
    Pass *last = &frame->passes[frame->pass_count - 1];
    for (size_t i = 0; i < MAX_TARGETS; i++)
        if (last->targets[i].attachment == SCENE_COLOR)
            last->targets[i].resolve = RESOLVED;
}

bool technique_plan(Arena *arena, const Variant *variant, const SceneTraits *traits, Platform platform,
                    uint32_t width, uint32_t height, Plan *plan, Error *error) {
    Frame frame = {.width = width, .height = height, .fps = 60};
    add_passes(&frame, variant, traits, platform);
    add_attachments(&frame, variant);
    add_output(&frame);
    if (variant->values[OPTION_ACTIONS] == ACTIONS_NAIVE)
        actions_make_naive(&frame);
    else
        actions_tune(&frame, platform.store_none);
    return plan_make(arena, &frame, plan, error) || FAIL_IN(error, "technique '%s'", variant->name);
}
