#include "harness/render/pipelines/pipelines.h"

#include "harness/render/assets/records.h"

static uint32_t feature_if(bool wanted, uint32_t feature) {
    return wanted ? feature : 0;
}

static uint32_t light_features(const PipelineSet *pipeline_set) {
    const SceneTraits *traits = &pipeline_set->traits;
    return feature_if(traits->lightmaps, FEATURE_LIGHTMAPS) | feature_if(traits->probes, FEATURE_PROBES) |
           feature_if(traits->point_lights, FEATURE_POINT_LIGHTS) | pipeline_set->request.show |
           feature_if(pipeline_set->request.variant->values[OPTION_ENCODING] == ENCODING_OCT,
                      FEATURE_OCTAHEDRAL);
}

static uint32_t decal_features(const PipelineSet *pipeline_set) {
    const SceneTraits *traits = &pipeline_set->traits;
    const Faults *faults = &pipeline_set->request.faults;
    const uint32_t targets = variant_dbuffer_targets(pipeline_set->request.variant, traits);
    return feature_if(traits->decal_normals && targets != 1, FEATURE_DECAL_NORMALS) |
           feature_if(traits->decal_material && (targets == 0 || targets == 3), FEATURE_DECAL_MATERIAL) |
           feature_if(traits->depth_fade, FEATURE_DEPTH_FADE) | feature_if(traits->layers, FEATURE_LAYERS) |
           feature_if(faults->on[FAULT_MIP_BIAS], FEATURE_FAULT_MIPS);
}

static uint32_t box_features(const Variant *variant) {
    const uint32_t corrected =
        variant_reads_depth_on_tile(variant) ? FEATURE_MIPS_FROM_PLANE : FEATURE_MIPS_FROM_NEIGHBOURS;
    return feature_if(variant->values[OPTION_NORMALS] == NORMALS_5_TAP, FEATURE_5_TAP) |
           feature_if(variant->values[OPTION_NORMALS] == NORMALS_9_TAP, FEATURE_9_TAP) |
           feature_if(variant->values[OPTION_MIPS] == MIPS_CORRECTED, corrected);
}

static uint32_t object_features(const PipelineSet *pipeline_set, const Pass *pass) {
    const SceneTraits *traits = &pipeline_set->traits;
    uint32_t features = feature_if(traits->color_maps, FEATURE_COLOR_MAPS) |
                        feature_if(traits->normal_maps, FEATURE_NORMAL_MAPS) |
                        feature_if(traits->material_maps, FEATURE_MATERIAL_MAPS) |
                        feature_if(pass_target(pass, LAYERS), FEATURE_LAYERS);
    if (pass->sampled[0] || pass->inputs[0])
        features |= decal_features(pipeline_set) & (FEATURE_DECAL_NORMALS | FEATURE_DECAL_MATERIAL);
    // The material shader applies the decals itself.
    if (pipeline_set->request.variant->technique->cpu_step &&
        !pipeline_set_draws(pipeline_set, DRAW_DECAL_MESHES))
        features |= decal_features(pipeline_set) | feature_if(traits->emissive, FEATURE_EMISSIVE) |
                    feature_if(traits->stains, FEATURE_STAIN) |
                    feature_if(pipeline_set->request.faults.on[FAULT_WRONG_BLEND], FEATURE_FAULT_BLEND);
    return features;
}

static BlendState blend_state(Blend blend, bool stain, bool wrong) {
    const Factor source = wrong ? FACTOR_ALPHA : FACTOR_ONE;
    switch (blend) {
    case BLEND_REPLACE:
        return (BlendState){true, true};
    case BLEND_ADD:
        return (BlendState){true, false, true, FACTOR_ONE, FACTOR_ONE, FACTOR_ZERO, FACTOR_ONE};
    case BLEND_DBUFFER:
        return (BlendState){
            true, true, true, source, FACTOR_ONE_MINUS_ALPHA, FACTOR_ZERO, FACTOR_ONE_MINUS_ALPHA};
    default:
        return (BlendState){true,
                            false,
                            true,
                            blend == BLEND_TINT && stain ? FACTOR_TARGET : source,
                            FACTOR_ONE_MINUS_ALPHA,
                            FACTOR_ZERO,
                            FACTOR_ONE};
    }
}

// After a prepass, holes are already in the depth buffer.
static bool writes_depth(const PipelineSet *pipeline_set, const Pass *pass) {
    return pass->draw == DRAW_OBJECT_DEPTH || !pipeline_set_draws(pipeline_set, DRAW_OBJECT_DEPTH);
}

uint32_t object_key(const PipelineSet *pipeline_set, const Pass *pass, const Material *material) {
    return feature_if(material->alpha_cutoff > 0 && writes_depth(pipeline_set, pass), KEY_MASKED) |
           feature_if(material->two_sided, KEY_TWO_SIDED);
}

static void set_object_state(const PipelineSet *pipeline_set, const Pass *pass, uint32_t key,
                             Pipeline *pipeline) {
    pipeline->layout = LAYOUT_OBJECTS;
    pipeline->features |=
        object_features(pipeline_set, pass) | feature_if(key & KEY_TWO_SIDED, FEATURE_TWO_SIDED);
    pipeline->cull = key & KEY_TWO_SIDED ? CULL_NONE : CULL_BACK;
    pipeline->depth_write = writes_depth(pipeline_set, pass);
    pipeline->depth_test = pipeline->depth_write ? DEPTH_NEARER_OR_EQUAL : DEPTH_EQUAL;
    if (pass->draw == DRAW_OBJECT_DEPTH && !(key & KEY_MASKED)) {
        const bool layers = pass_target(pass, LAYERS);
        pipeline->layout = layers ? LAYOUT_LAYERS : LAYOUT_POSITIONS;
        pipeline->fragment_shader = layers ? "shaders/layers.frag" : "shaders/empty.frag";
        pipeline->features = 0;
    }
}

// Back faces, so that the camera may be inside the box; they pass where the receiver is not behind them.
static void set_box_state(const PipelineSet *pipeline_set, const Pass *pass, uint32_t key,
                          Pipeline *pipeline) {
    const Variant *variant = pipeline_set->request.variant;
    pipeline->layout = LAYOUT_BOXES;
    pipeline->features |= decal_features(pipeline_set) | box_features(variant);
    pipeline->cull = CULL_FRONT;
    pipeline->depth_test = pass_target(pass, DEPTH) ? DEPTH_FARTHER_OR_EQUAL : DEPTH_ALWAYS;
    pipeline->stencil = variant->values[OPTION_REJECT] == REJECT_STENCIL ? STENCIL_REJECT : STENCIL_OFF;
    if (key & KEY_MARK)
        *pipeline = (Pipeline){pipeline->name,
                               pipeline->pass,
                               LAYOUT_BOXES,
                               "shaders/empty.frag",
                               .features = FEATURE_FRONT_FACES,
                               .depth_test = DEPTH_NEARER_OR_EQUAL,
                               .stencil = STENCIL_MARK};
}

static Pipeline pipeline_make(Arena *arena, const PipelineSet *pipeline_set, size_t index, uint32_t key) {
    const Pass *pass = &pipeline_set->plan.frame.passes[index];
    const bool reads = pass->sampled[0] || pass->inputs[0];
    Pipeline pipeline = {
        .name = string_format(arena, "%s%s%s%s%s", pass->name, key & KEY_MASKED ? ", masked" : "",
                              key & KEY_TWO_SIDED ? ", two-sided" : "", key & KEY_STAIN ? ", stain" : "",
                              key & KEY_MARK ? ", stencil mark" : ""),
        .pass = index,
        .layout = LAYOUT_SCREEN,
        .fragment_shader = string_format(arena, "%s.frag", pass->shader),
        .reads = {pass->inputs[0] != 0, reads && variant_samples(pipeline_set->request.variant) > 1},
        .features = light_features(pipeline_set) | feature_if(key & KEY_MASKED, FEATURE_MASKED) |
                    feature_if(key & KEY_STAIN, FEATURE_STAIN),
    };
    for (size_t i = 0; i < pass_target_count(pass); i++)
        pipeline.blends[pass->targets[i].attachment] = blend_state(
            pass->targets[i].blend, key & KEY_STAIN, pipeline_set->request.faults.on[FAULT_WRONG_BLEND]);
    switch (pass->draw) {
    case DRAW_OBJECT_DEPTH:
    case DRAW_OBJECTS:
        set_object_state(pipeline_set, pass, key, &pipeline);
        break;
    case DRAW_DECAL_BOXES:
    case DRAW_EMISSIVE_BOXES:
        set_box_state(pipeline_set, pass, key, &pipeline);
        break;
    case DRAW_DECAL_MESHES:
    case DRAW_EMISSIVE_MESHES:
        pipeline.layout = LAYOUT_MESH;
        pipeline.features |= decal_features(pipeline_set);
        pipeline.depth_test = DEPTH_NEARER_OR_EQUAL;
        break;
    default:
        // Only decals that blend into the G-buffer can cancel its normal.
        pipeline.features |= feature_if(pipeline_set_draws(pipeline_set, DRAW_DECAL_BOXES) &&
                                            !pipeline_set_draws(pipeline_set, DRAW_OBJECT_DEPTH),
                                        decal_features(pipeline_set) & FEATURE_DECAL_NORMALS);
    }
    return pipeline;
}

// A bit for each key that the pass's draws can have in this scene.
static uint32_t needed_keys(const PipelineSet *pipeline_set, const Pass *pass) {
    const Scene *scene = pipeline_set->scene;
    const bool objects = pass->draw == DRAW_OBJECTS || pass->draw == DRAW_OBJECT_DEPTH;
    const bool meshes = pass->draw == DRAW_DECAL_MESHES || pass->draw == DRAW_EMISSIVE_MESHES;
    uint32_t keys = objects ? 0 : 1;
    for (size_t i = 0; i < scene->object_count; i++) {
        const Material *material = &scene->materials[scene->objects[i].material];
        keys |= feature_if(objects, 1U << object_key(pipeline_set, pass, material));
        keys |= feature_if(meshes && material->alpha_cutoff > 0, 1U << KEY_MASKED);
    }
    if (pipeline_set->traits.stains && pass_tints(pass))
        keys |= keys << KEY_STAIN;
    const bool boxes = pass->draw == DRAW_DECAL_BOXES || pass->draw == DRAW_EMISSIVE_BOXES;
    return keys | feature_if(boxes && pipeline_set->request.variant->values[OPTION_REJECT] == REJECT_STENCIL,
                             1U << KEY_MARK);
}

static void add_pipeline(Arena *arena, PipelineSet *pipeline_set, uint32_t key, Pipeline pipeline) {
    pipeline_set->pipeline_of[pipeline.pass][key] = (uint32_t)pipeline_set->pipeline_count;
    ARENA_PUSH(arena, pipeline_set->pipelines, pipeline_set->pipeline_count, pipeline);
}

void pipeline_set_add_pipelines(Arena *arena, PipelineSet *pipeline_set) {
    const Frame *frame = &pipeline_set->plan.frame;
    for (size_t pass = 0; pass < frame->pass_count; pass++) {
        const uint32_t keys = needed_keys(pipeline_set, &frame->passes[pass]);
        for (uint32_t key = 0; key < KEY_SYNTHETIC_LOAD; key++)
            if (keys >> key & 1)
                add_pipeline(arena, pipeline_set, key, pipeline_make(arena, pipeline_set, pass, key));
    }
    if (pipeline_set->request.synthetic_load)
        add_pipeline(arena, pipeline_set, KEY_SYNTHETIC_LOAD,
                     (Pipeline){"synthetic load", frame->pass_count - 1, LAYOUT_SYNTHETIC_LOAD,
                                "shaders/synthetic_load.frag",
                                .blends = {[SCENE_COLOR] = blend_state(BLEND_ADD, false, false)}});
}
