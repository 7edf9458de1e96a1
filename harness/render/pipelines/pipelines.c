#include "harness/render/pipelines/pipelines.h"

#include "harness/render/assets/records.h"
#include "harness/render/technique/technique_file.h"

static uint32_t feature_if(bool wanted, uint32_t feature) {
    return wanted ? feature : 0;
}

static uint32_t light_features(const PipelineSet *pipeline_set) {
    const SceneTraits *traits = &pipeline_set->traits;
    return feature_if(traits->lightmaps, FEATURE_LIGHTMAPS) | feature_if(traits->probes, FEATURE_PROBES) |
           feature_if(traits->point_lights, FEATURE_POINT_LIGHTS) | pipeline_set->request.show;
}

static uint32_t decal_features(const PipelineSet *pipeline_set, const Pass *pass) {
    const SceneTraits *traits = &pipeline_set->traits;
    const uint32_t losses = pipeline_set->technique->losses;
    const uint32_t changes =
        feature_if(traits->decal_normals && !(losses & LOSES_NORMALS), FEATURE_DECAL_NORMALS) |
        feature_if(traits->decal_materials && !(losses & LOSES_MATERIALS), FEATURE_DECAL_MATERIALS);
    const uint32_t fades =
        feature_if(traits->decal_textures, FEATURE_DECAL_TEXTURES) |
        feature_if(traits->mixed_map_sizes, FEATURE_MIXED_MAP_SIZES) |
        feature_if(traits->decal_atlas, FEATURE_DECAL_ATLAS) |
        feature_if(traits->decal_material_maps && !(losses & LOSES_MATERIALS), FEATURE_DECAL_MATERIAL_MAPS) |
        feature_if(traits->depth_fade, FEATURE_DEPTH_FADE) | feature_if(traits->layers, FEATURE_LAYERS);
    if (pass_draws_boxes(pass) || pass_draws_meshes(pass))
        return changes | fades;
    // One draw then meets decals of every kind.
    if (pass->buffers_read >> STORAGE_DECALS & 1)
        return changes | fades | feature_if(traits->emissive, FEATURE_EMISSIVE) |
               feature_if(traits->stains && !(losses & LOSES_STAIN), FEATURE_STAIN);
    return feature_if(pipeline_set->applies_decals && (pass_reads(pass)[0] || pass->buffers_read), changes);
}

static uint32_t box_features(const Variant *variant) {
    const uint32_t corrected =
        variant_reads_depth_on_tile(variant) ? FEATURE_MIPS_FROM_PLANE : FEATURE_MIPS_FROM_NEIGHBOURS;
    return feature_if(variant->values[OPTION_NORMALS] == NORMALS_5_TAP, FEATURE_5_TAP) |
           feature_if(variant->values[OPTION_NORMALS] == NORMALS_9_TAP, FEATURE_9_TAP) |
           feature_if(variant->values[OPTION_MIPS] == MIPS_CORRECTED, corrected);
}

static uint32_t object_features(const SceneTraits *traits) {
    return feature_if(traits->color_maps, FEATURE_COLOR_MAPS) |
           feature_if(traits->normal_maps, FEATURE_NORMAL_MAPS) |
           feature_if(traits->material_maps, FEATURE_MATERIAL_MAPS) |
           feature_if(traits->emissive_maps, FEATURE_EMISSIVE_MAPS);
}

static BlendState blend_state(Blend blend, bool stain) {
    switch (blend) {
    case BLEND_REPLACE:
        return (BlendState){true, true};
    case BLEND_ADD:
        return (BlendState){true, false, true, FACTOR_ONE, FACTOR_ONE, FACTOR_ZERO, FACTOR_ONE};
    case BLEND_DBUFFER:
        return (BlendState){
            true, true, true, FACTOR_ONE, FACTOR_ONE_MINUS_ALPHA, FACTOR_ZERO, FACTOR_ONE_MINUS_ALPHA};
    default:
        return (BlendState){true,
                            false,
                            true,
                            blend == BLEND_OVER_OR_STAIN && stain ? FACTOR_TARGET : FACTOR_ONE,
                            FACTOR_ONE_MINUS_ALPHA,
                            FACTOR_ZERO,
                            FACTOR_ONE};
    }
}

bool object_is_instanced(const Object *object, const Material *material) {
    return object->has_transform || object_moves(object) || material_emits(material);
}

// A test for equal depth finds the holes that a prepass left.
uint32_t object_key(const Pass *pass, const Scene *scene, const Object *object) {
    const Material *material = &scene->materials[object->material];
    return feature_if(material->alpha_cutoff > 0 && !(pass && pass->depth_test == DEPTH_EQUAL), KEY_MASKED) |
           feature_if(object_is_instanced(object, material), KEY_INSTANCED) |
           feature_if(material->two_sided, KEY_TWO_SIDED) | feature_if(object->skinned, KEY_SKINNED) |
           feature_if(object_deforms(scene, object) && (!pass || (pass->buffers_read >> STORAGE_DECALS & 1)),
                      KEY_STUCK);
}

static void set_object_state(const PipelineSet *pipeline_set, const Pass *pass, uint32_t key,
                             Pipeline *pipeline) {
    pipeline->layout = LAYOUT_OBJECTS;
    pipeline->features |=
        object_features(&pipeline_set->traits) | feature_if(key & KEY_TWO_SIDED, FEATURE_TWO_SIDED);
    pipeline->cull = key & KEY_TWO_SIDED ? CULL_NONE : CULL_BACK;
    if (pass->draw == DRAW_OBJECT_DEPTH && !(key & KEY_MASKED)) {
        const bool layers = pass_target_count(pass) > (pass_target(pass, DEPTH) ? 1U : 0U);
        pipeline->layout = layers ? LAYOUT_LAYERS : LAYOUT_POSITIONS;
        pipeline->fragment.path = layers ? SHADER_LIBRARY "layers.frag" : EMPTY_SHADER;
        pipeline->features = 0;
    }
    if (key & KEY_INSTANCED)
        pipeline->layout +=
            key & KEY_SKINNED ? (unsigned)LAYOUT_SKINNED_POSITIONS : (unsigned)LAYOUT_INSTANCED_POSITIONS;
}

// Back faces, so that the camera may be inside the box.
static void set_box_state(const PipelineSet *pipeline_set, const Pass *pass, uint32_t key,
                          Pipeline *pipeline) {
    pipeline->layout = LAYOUT_BOXES;
    pipeline->features |= box_features(pipeline_set->request.variant);
    pipeline->cull = CULL_FRONT;
    if (pass_draws_front_faces(pipeline_set, pass)) {
        pipeline->features |= FEATURE_FRONT_FACES;
        pipeline->cull = CULL_BACK;
        pipeline->depth_test = DEPTH_NEARER_OR_EQUAL;
    }
    pipeline->stencil = pass->marks_stencil ? STENCIL_REJECT : STENCIL_OFF;
    if (key & KEY_MARK)
        *pipeline = (Pipeline){pipeline->name,
                               pipeline->pass,
                               LAYOUT_BOXES,
                               .fragment = {EMPTY_SHADER},
                               .features = FEATURE_STENCIL_MARK,
                               .depth_test = DEPTH_NEARER_OR_EQUAL,
                               .stencil = STENCIL_MARK};
}

// Stains have a pipeline of their own, which need not fetch or blend what no stain changes.
static void narrow_to_stains(const PipelineSet *pipeline_set, Pipeline *pipeline) {
    const SceneTraits *traits = &pipeline_set->traits;
    const bool changes[] = {[HOLDS_COLOR] = true,
                            [HOLDS_NORMAL] = traits->stain_normals,
                            [HOLDS_MATERIAL] = traits->stain_materials};
    pipeline->features &= ~(feature_if(!traits->stain_normals, FEATURE_DECAL_NORMALS) |
                            feature_if(!traits->stain_materials, FEATURE_DECAL_MATERIALS));
    for (size_t id = 0; id < TECHNIQUE_ATTACHMENTS; id++)
        if (!changes[pipeline_set->plan.frame.attachments[id].holds] && pipeline->blends[id].enabled)
            pipeline->blends[id] = (BlendState){0};
}

static LayoutId mesh_layout(const Pass *pass, uint32_t key) {
    if (pass->blended)
        return key & KEY_STUCK ? LAYOUT_BLENDED_STUCK_MESH : LAYOUT_BLENDED_MESH;
    return key & KEY_STUCK ? LAYOUT_STUCK_MESH : LAYOUT_MESH;
}

static Pipeline pipeline_make(Arena *arena, const PipelineSet *pipeline_set, size_t index, uint32_t key) {
    const Pass *pass = &pipeline_set->plan.frame.passes[index];
    Pipeline pipeline = {
        .name = string_format(arena, "%s%s%s%s%s%s%s", pass->name,
                              key & KEY_SKINNED     ? ", skinned"
                              : key & KEY_INSTANCED ? ", instanced"
                                                    : "",
                              key & KEY_STUCK ? ", stuck" : "", key & KEY_MASKED ? ", masked" : "",
                              key & KEY_TWO_SIDED ? ", two-sided" : "", key & KEY_STAIN ? ", stain" : "",
                              key & KEY_MARK ? ", stencil mark" : ""),
        .pass = index,
        .layout = pass_draws_meshes(pass) ? mesh_layout(pass, key) : LAYOUT_SCREEN,
        .fragment = {pass->shader},
        .per_sample = pass_reads(pass)[0] && variant_samples(pipeline_set->request.variant) > 1,
        .stuck = key & KEY_STUCK,
        .features = light_features(pipeline_set) | decal_features(pipeline_set, pass) |
                    feature_if(key & KEY_MASKED, FEATURE_MASKED) |
                    feature_if(key & KEY_STAIN, FEATURE_STAIN | FEATURE_STAINS_ONLY),
        .depth_test = pass->depth_test,
        .depth_write = pass->depth_write,
    };
    for (size_t i = 0; i < pass_target_count(pass); i++)
        pipeline.blends[pass->targets[i].attachment] = blend_state(pass->targets[i].blend, key & KEY_STAIN);
    if (key & KEY_STAIN)
        narrow_to_stains(pipeline_set, &pipeline);
    if (pass_draws_objects(pass))
        set_object_state(pipeline_set, pass, key, &pipeline);
    if (pass_draws_boxes(pass))
        set_box_state(pipeline_set, pass, key, &pipeline);
    return pipeline;
}

// The keys that the pass's draws can have in this scene.
static void find_needed_keys(const PipelineSet *pipeline_set, const Pass *pass, bool needed[KEY_COUNT]) {
    const Scene *scene = pipeline_set->scene;
    needed[0] = !pass_draws_objects(pass);
    for (const Object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        if (object_is_blended(scene, object) != pass->blended)
            continue;
        if (pass_draws_objects(pass))
            needed[object_key(pass, scene, object)] = true;
        if (pass_draws_meshes(pass)) {
            const uint32_t masked =
                feature_if(scene->materials[object->material].alpha_cutoff > 0, KEY_MASKED);
            needed[masked] = needed[masked | feature_if(object_deforms(scene, object), KEY_STUCK)] = true;
        }
    }
    for (uint32_t key = 0; key < KEY_SYNTHETIC_LOAD && pipeline_set->traits.stains && pass_stains(pass);
         key++)
        needed[key | KEY_STAIN] |= needed[key];
    needed[KEY_MARK] = pass->marks_stencil;
}

static void add_pipeline(Arena *arena, PipelineSet *pipeline_set, uint32_t key, Pipeline pipeline) {
    if (!pipeline_set->plan.frame.passes[pipeline.pass].dispatch)
        pipeline.vertex.path =
            string_format(arena, SHADER_LIBRARY "%s", layouts[pipeline.layout].vertex_shader);
    pipeline_set->pipeline_of[pipeline.pass][key] = (uint32_t)pipeline_set->pipeline_count;
    ARENA_PUSH(arena, pipeline_set->pipelines, pipeline_set->pipeline_count, pipeline);
}

void pipeline_set_add_pipelines(Arena *arena, PipelineSet *pipeline_set) {
    const Frame *frame = &pipeline_set->plan.frame;
    for (size_t pass = 0; pass < frame->pass_count; pass++) {
        bool needed[KEY_COUNT] = {0};
        find_needed_keys(pipeline_set, &frame->passes[pass], needed);
        for (uint32_t key = 0; key < KEY_SYNTHETIC_LOAD; key++)
            if (needed[key])
                add_pipeline(arena, pipeline_set, key, pipeline_make(arena, pipeline_set, pass, key));
    }
    if (pipeline_set->request.synthetic_load)
        add_pipeline(arena, pipeline_set, KEY_SYNTHETIC_LOAD,
                     (Pipeline){"synthetic load", frame->pass_count - 1, LAYOUT_SYNTHETIC_LOAD,
                                .fragment = {SHADER_LIBRARY "synthetic_load.frag"},
                                .blends = {[SCENE_COLOR] = blend_state(BLEND_ADD, false)}});
}
