#include "harness/render/pipelines/pipeline_set.h"

#include "harness/render/assets/records.h"
#include "harness/render/pipelines/pipelines.h"

#include <xxhash.h>

bool pipeline_shades(const Pipeline *pipeline) {
    return !string_equal(pipeline->fragment.path, EMPTY_SHADER);
}

bool pass_draws_front_faces(const PipelineSet *pipeline_set, const Pass *pass) {
    return pipeline_set->request.variant->values[OPTION_BOUNDS] == BOUNDS_TIGHT && !pass->marks_stencil &&
           pass->depth_test == DEPTH_FARTHER_OR_EQUAL;
}

bool pipeline_set_clips(const PipelineSet *pipeline_set) {
    return pipeline_set_draws_meshes(pipeline_set) ||
           pipeline_set->request.variant->values[OPTION_BOUNDS] == BOUNDS_TIGHT;
}

uint32_t pipeline_varying_bytes(const PipelineSet *pipeline_set, const Pipeline *pipeline) {
    const Pass *pass = &pipeline_set->plan.frame.passes[pipeline->pass];
    const uint32_t stuck_vectors = !pipeline->stuck ? 0 : pass_draws_meshes(pass) ? 6 : 4;
    const bool parent = pipeline_set->traits.parents && pipeline->layout == LAYOUT_BOXES;
    return layouts[pipeline->layout].varying_bytes + 12 * stuck_vectors + (pass->blended ? 4 : 0) +
           (parent ? 4 : 0);
}

bool pipeline_set_draws_boxes(const PipelineSet *pipeline_set) {
    for (size_t i = 0; i < pipeline_set->plan.frame.pass_count; i++)
        if (pass_draws_boxes(&pipeline_set->plan.frame.passes[i]))
            return true;
    return false;
}

bool pipeline_set_draws_meshes(const PipelineSet *pipeline_set) {
    for (size_t i = 0; i < pipeline_set->plan.frame.pass_count; i++)
        if (pass_draws_meshes(&pipeline_set->plan.frame.passes[i]))
            return true;
    return false;
}

bool pass_stains(const Pass *pass) {
    for (size_t i = 0; i < pass_target_count(pass); i++)
        if (pass->targets[i].blend == BLEND_OVER_OR_STAIN)
            return pass_draws_boxes(pass) || pass_draws_meshes(pass);
    return false;
}

bool pipeline_set_reads_decals(const PipelineSet *pipeline_set) {
    for (size_t i = 0; i < pipeline_set->plan.frame.pass_count; i++)
        if (pipeline_set->plan.frame.passes[i].buffers_read >> STORAGE_DECALS & 1)
            return true;
    return false;
}

AttachmentId pipeline_set_output(const PipelineSet *pipeline_set) {
    return pipeline_set->plan.frame.attachments[RESOLVED].name ? RESOLVED : SCENE_COLOR;
}

static bool applies_decals(const Technique *technique) {
    const Frame *frame = &technique->frame;
    for (const Pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++)
        if (pass_draws_boxes(pass) || pass->dispatch == DISPATCH_DECALS ||
            (pass->buffers_read >> STORAGE_DECALS & 1))
            return true;
    return technique->baseline != NULL;
}

// Of its fragment or compute shader.
static ShaderRequest shader_request(const PipelineSet *pipeline_set, const Pipeline *pipeline) {
    const Pass *pass = &pipeline_set->plan.frame.passes[pipeline->pass];
    return (ShaderRequest){pipeline->fragment.path,
                           pass->dispatch ? STAGE_COMPUTE : STAGE_FRAGMENT,
                           &pipeline_set->plan,
                           pipeline->pass,
                           pipeline_set->request.platform,
                           pipeline->features,
                           .ignores_reads =
                               !pipeline_shades(pipeline) || pipeline->layout == LAYOUT_SYNTHETIC_LOAD,
                           .instanced = layout_is_instanced(pipeline->layout),
                           .skinned = layout_is_skinned(pipeline->layout),
                           .stuck = pipeline->stuck,
                           .blended = pass->blended,
                           .parents = pipeline_set->traits.parents && pipeline_set->applies_decals};
}

static bool assemble_shaders(Arena *arena, const PipelineSet *pipeline_set, Pipeline *pipeline,
                             Error *error) {
    ShaderRequest request = shader_request(pipeline_set, pipeline);
    if (!shader_assemble(arena, &request, &pipeline->fragment, error))
        return false;
    request.path = pipeline->vertex.path;
    request.stage = STAGE_VERTEX;
    // Only an object's varyings depend on the reads, being interpolated at each sample.
    request.ignores_reads |= !layout_shades_objects(pipeline->layout);
    return !request.path || shader_assemble(arena, &request, &pipeline->vertex, error);
}

bool pipeline_set_make(Arena *arena, const Scene *scene, const PipelineRequest *request,
                       PipelineSet *pipeline_set, Error *error) {
    *pipeline_set = (PipelineSet){*request, scene, scene_traits(scene),
                                  .drawn_width = request->width + request->width % 2,
                                  .drawn_height = request->height + request->height % 2};
    // Overdraw is shown by letting every decal glow.
    pipeline_set->traits.emissive |= request->show == FEATURE_SHOW_OVERDRAW;
    // The other views show what is behind blended objects.
    pipeline_set->traits.blended &= !request->show;
    const PlanRequest planned = {request->variant, request->platform, request->width, request->height,
                                 request->inspection};
    if (!technique_for_scene(arena, request->variant, &pipeline_set->traits, &pipeline_set->technique,
                             error) ||
        !technique_plan(arena, pipeline_set->technique, &planned, &pipeline_set->plan, error))
        return false;
    if (scene->motion.parent_count > UINT8_MAX && pipeline_set_draws_boxes(pipeline_set))
        return FAIL_AS(error, ERROR_UNSUPPORTED, "boxes can tell %d parents apart, and the scene has %zu",
                       UINT8_MAX, scene->motion.parent_count);
    pipeline_set->applies_decals = applies_decals(pipeline_set->technique);
    record_set(pipeline_set->plan.frame.attachments[SCENE_COLOR].clear,
               request->show ? vec3_of(0, 0, 0) : scene->background, 1);
    pipeline_set_add_pipelines(arena, pipeline_set);
    for (size_t i = 0; i < pipeline_set->pipeline_count; i++)
        if (!assemble_shaders(arena, pipeline_set, &pipeline_set->pipelines[i], error))
            return false;
    return true;
}

// glslang stands in for GL's own compiler, whose errors would come too late to be told from a driver's
// faults.
static bool check_shader(ShaderRequest request, SpirvCache *cache, Error *error) {
    Arena scratch = {0};
    Shader shader;
    request.checks_gles = request.platform.api == API_GLES;
    request.platform.api = API_VULKAN;
    const bool sound = shader_assemble(&scratch, &request, &shader, error) &&
                       spirv_compile(&scratch, cache, &(Compilation){&shader, request.stage}, 1, error);
    arena_free(&scratch);
    return sound;
}

bool pipeline_set_compile(Arena *arena, PipelineSet *pipeline_set, SpirvCache *cache, Error *error) {
    Compilation *shaders = ARENA_NEW(arena, Compilation, 2 * pipeline_set->pipeline_count);
    size_t count = 0;
    for (size_t i = 0; i < pipeline_set->pipeline_count; i++) {
        Pipeline *pipeline = &pipeline_set->pipelines[i];
        const ShaderRequest request = shader_request(pipeline_set, pipeline);
        if (request.platform.api != API_VULKAN) {
            if (!variant_is_builtin(pipeline_set->request.variant) && !check_shader(request, cache, error))
                return false;
            continue;
        }
        if (pipeline->vertex.path)
            shaders[count++] = (Compilation){&pipeline->vertex, STAGE_VERTEX};
        if (pipeline_shades(pipeline))
            shaders[count++] = (Compilation){&pipeline->fragment, request.stage};
    }
    return spirv_compile(arena, cache, shaders, count, error);
}

bool variant_check_shaders(const Variant *variant, Error *error) {
    if (variant_is_builtin(variant))
        return true;
    Arena scratch = {0};
    SpirvCache cache = {{.arena = &scratch}};
    Plan *plan = ARENA_NEW(&scratch, Plan, 1);
    bool sound = technique_plan(&scratch, variant->technique, &(PlanRequest){variant, BEST_PLATFORM, 1, 1},
                                plan, error);
    for (size_t i = 0; sound && i < plan->frame.pass_count; i++) {
        const Pass *pass = &plan->frame.passes[i];
        sound = check_shader((ShaderRequest){pass->shader, pass->dispatch ? STAGE_COMPUTE : STAGE_FRAGMENT,
                                             plan, i, BEST_PLATFORM},
                             &cache, error);
    }
    arena_free(&scratch);
    return sound;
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
    text_add(text, "%zu %u %d %d %d %d\n", pipeline->pass, pipeline->features, pipeline->cull,
             pipeline->depth_test, pipeline->depth_write, pipeline->stencil);
    for (size_t i = 0; i < TECHNIQUE_ATTACHMENTS; i++) {
        const BlendState *blend = &pipeline->blends[i];
        text_add(text, "%d%d%d%d%d%d%d", blend->writes_color, blend->writes_alpha, blend->enabled,
                 blend->source, blend->target, blend->source_alpha, blend->target_alpha);
    }
    text_add(text, "%s%s", pipeline->vertex.path ? pipeline->vertex.glsl : "", pipeline->fragment.glsl);
}

uint64_t pipeline_set_revision(const PipelineSet *pipeline_set) {
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    describe_plan(&pipeline_set->plan, &text);
    text_add(&text, "%s\n",
             variant_resolved_options(&scratch, pipeline_set->request.variant, &pipeline_set->traits));
    for (size_t i = 0; i < pipeline_set->pipeline_count; i++)
        if (pipeline_set->pipelines[i].layout != LAYOUT_SYNTHETIC_LOAD)
            describe_pipeline(&pipeline_set->pipelines[i], &text);
    const uint64_t hash = XXH3_64bits(text.bytes, text.length);
    arena_free(&scratch);
    return hash;
}
