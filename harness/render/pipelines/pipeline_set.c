#include "harness/render/pipelines/pipeline_set.h"

#include "harness/render/assets/records.h"
#include "harness/render/pipelines/pipelines.h"

#include <xxhash.h>

bool pipeline_shades(const Pipeline *pipeline) {
    return !string_equal(pipeline->fragment_shader, "shaders/empty.frag");
}

bool pipeline_set_draws(const PipelineSet *pipeline_set, DrawKind kind) {
    for (size_t i = 0; i < pipeline_set->plan.frame.pass_count; i++)
        if (pipeline_set->plan.frame.passes[i].draw == kind)
            return true;
    return false;
}

bool pass_tints(const Pass *pass) {
    for (size_t i = 0; i < pass_target_count(pass); i++)
        if (pass->targets[i].blend == BLEND_TINT)
            return true;
    return false;
}

bool pass_read_slots(const Frame *frame, const Pass *pass, AttachmentId slots[READ_SLOTS]) {
    const AttachmentId *reads = pass->inputs[0] ? pass->inputs : pass->sampled;
    for (size_t slot = 0; slot < READ_SLOTS; slot++)
        slots[slot] = reads[0];
    for (size_t i = 0; i < attachment_list_count(reads); i++)
        slots[frame->attachments[reads[i]].read_slot] = reads[i];
    return reads[0] != 0;
}

AttachmentId pipeline_set_output(const PipelineSet *pipeline_set) {
    return pipeline_set->plan.frame.attachments[RESOLVED].name ? RESOLVED : SCENE_COLOR;
}

static void discard_first_needed(Plan *plan) {
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        for (size_t i = 0; i < plan->render_passes[r].use_count; i++) {
            AttachmentUse *use = &plan->render_passes[r].uses[i];
            if (use->store == STORE_STORE && !use->store_unused) {
                use->store = STORE_DONT_CARE;
                return;
            }
        }
    }
}

bool pipeline_set_make(Arena *arena, const Scene *scene, const PipelineRequest *request,
                       PipelineSet *pipeline_set, Error *error) {
    *pipeline_set = (PipelineSet){*request, scene, scene_traits(scene),
                                  .drawn_width = request->width + request->width % 2,
                                  .drawn_height = request->height + request->height % 2};
    // Overdraw is shown by letting every decal glow.
    pipeline_set->traits.emissive |= request->show == FEATURE_SHOW_OVERDRAW;
    if (!technique_plan(arena, request->variant, &pipeline_set->traits, request->platform, request->width,
                        request->height, &pipeline_set->plan, error))
        return false;
    record_set(pipeline_set->plan.frame.attachments[SCENE_COLOR].clear,
               request->show ? vec3_of(0, 0, 0) : scene->background, 1);
    if (request->faults.on[FAULT_DISCARD_NEEDED])
        discard_first_needed(&pipeline_set->plan);
    pipeline_set_add_pipelines(arena, pipeline_set);
    return true;
}

static void describe_plan(const Plan *plan, Text *text) {
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        const RenderPass *render_pass = &plan->render_passes[r];
        text_add(text, "%s\n", render_pass->name);
        for (size_t i = 0; i < render_pass->use_count; i++) {
            const AttachmentUse *use = &render_pass->uses[i];
            const Attachment *attachment = &plan->frame.attachments[use->attachment];
            text_add(text, "%s %s %u %d %d\n", attachment->name, format_info[attachment->format].name,
                     attachment->samples, use->load, use->store);
        }
    }
}

static void describe_pipeline(const Pipeline *pipeline, Text *text) {
    Error unused;
    text_add(text, "%zu %u %d %d %d %d %d %d\n", pipeline->pass, pipeline->features, pipeline->reads.on_tile,
             pipeline->reads.multisampled, pipeline->cull, pipeline->depth_test, pipeline->depth_write,
             pipeline->stencil);
    for (size_t i = 0; i < TECHNIQUE_ATTACHMENTS; i++) {
        const BlendState *blend = &pipeline->blends[i];
        text_add(text, "%d%d%d%d%d%d%d", blend->writes_color, blend->writes_alpha, blend->enabled,
                 blend->source, blend->target, blend->source_alpha, blend->target_alpha);
    }
    // A missing shader is reported when the backend asks for it.
    shader_glsl(layouts[pipeline->layout].vertex_shader, text, &unused);
    shader_glsl(pipeline->fragment_shader, text, &unused);
}

uint64_t pipeline_set_revision(const PipelineSet *pipeline_set) {
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    describe_plan(&pipeline_set->plan, &text);
    text_add(&text, "batch %d\n", pipeline_set->request.variant->values[OPTION_BATCH]);
    for (size_t i = 0; i < pipeline_set->pipeline_count; i++)
        if (pipeline_set->pipelines[i].layout != LAYOUT_SYNTHETIC_LOAD)
            describe_pipeline(&pipeline_set->pipelines[i], &text);
    const uint64_t hash = XXH3_64bits(text.bytes, text.length);
    arena_free(&scratch);
    return hash;
}
