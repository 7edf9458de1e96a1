#include "harness/render/draws/fault_edits.h"

#include "scenes/geometry/space.h"
#include "scenes/motion/instant.h"

#include <string.h>

static Image spoilt_level(Arena *arena, const Faults *faults, TextureUse use, const Image *level) {
    const Image spoilt = image_new(arena, level->width, level->height);
    const size_t row_bytes = (size_t)4 * level->width;
    for (size_t y = 0; y < level->height; y++)
        memcpy(spoilt.rgba + y * row_bytes,
               level->rgba + (faults->on[FAULT_FLIP_V] ? level->height - 1 - y : y) * row_bytes, row_bytes);
    for (size_t i = 0; i < row_bytes * level->height; i++) {
        if (faults->on[FAULT_FLIP_NORMAL] && use == TEXTURE_DECAL_NORMAL && i % 4 == 1)
            spoilt.rgba[i] = (uint8_t)(255 - spoilt.rgba[i]);
        // Encoding once more undoes the sampler's decoding.
        if (faults->on[FAULT_NO_SRGB] && use == TEXTURE_DECAL_COLOR && i % 4 != 3)
            spoilt.rgba[i] = srgb8_from_linear((float)spoilt.rgba[i] / 255);
    }
    return spoilt;
}

const Scene *faults_edit_textures(Arena *arena, const Faults *faults, const Scene *scene) {
    if (!faults->on[FAULT_FLIP_V] && !faults->on[FAULT_FLIP_NORMAL] && !faults->on[FAULT_NO_SRGB])
        return scene;
    Scene *spoilt = arena_copy(arena, scene, 1, sizeof *scene);
    spoilt->textures = arena_copy(arena, scene->textures, scene->texture_count, sizeof *scene->textures);
    for (Texture *texture = spoilt->textures; texture < spoilt->textures + scene->texture_count; texture++)
        for (uint32_t level = 0; level < texture->level_count && texture_is_decals(texture); level++)
            texture->levels[level] = spoilt_level(arena, faults, texture->use, &texture->levels[level]);
    return spoilt;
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

// Both lines are in techniques/shaders/decal.glsl, which not every shader includes.
static void edit_glsl(Arena *arena, Shader *shader, const char *right, const char *wrong) {
    const char *found = strstr(shader->glsl, right);
    if (found)
        shader->glsl = string_format(arena, "%.*s%s%s", (int)(found - shader->glsl), shader->glsl, wrong,
                                     found + strlen(right));
}

static void blend_as_if_straight(Arena *arena, Pipeline *pipeline) {
    edit_glsl(arena, &pipeline->fragment, "premultiplied = color;", "premultiplied = color * alpha;");
    for (BlendState *blend = pipeline->blends; blend < pipeline->blends + TECHNIQUE_ATTACHMENTS; blend++)
        if (blend->source == FACTOR_ONE && blend->target == FACTOR_ONE_MINUS_ALPHA)
            blend->source = FACTOR_ALPHA;
}

void faults_edit_pipelines(Arena *arena, PipelineSet *pipeline_set) {
    const Faults *faults = &pipeline_set->request.faults;
    if (faults->on[FAULT_DISCARD_NEEDED])
        discard_first_needed(&pipeline_set->plan);
    for (size_t i = 0; i < pipeline_set->pipeline_count; i++) {
        Pipeline *pipeline = &pipeline_set->pipelines[i];
        if (faults->on[FAULT_WRONG_BLEND])
            blend_as_if_straight(arena, pipeline);
        if (faults->on[FAULT_MIP_BIAS])
            edit_glsl(arena, &pipeline->fragment, "MIP_BIAS = 0.0;", "MIP_BIAS = 2.0;");
    }
}

void faults_edit_frame(const Faults *faults, FrameData *frame) {
    for (size_t i = 0; i < 4 && faults->on[FAULT_SHIFT_PIXEL]; i++) {
        frame->clip_x[i] += frame->clip_w[i] * 2 / frame->size[0];
        frame->from_one[i] -= frame->from_x[i];
    }
}

void faults_edit_instant(DrawListBuilder *builder) {
    const Scene *scene = builder->pipeline_set->scene;
    const double seconds = builder->view->seconds;
    if (!builder->pipeline_set->request.faults.on[FAULT_STALE_DECALS] || scene->timeline.frames == 0)
        return;
    const double earlier = fmax(round(seconds * scene->timeline.fps) - 1, 0) / scene->timeline.fps;
    const Scene *before = scene_at(builder->arena, scene, earlier);
    Scene *stale = arena_copy(builder->arena, builder->scene, 1, sizeof *stale);
    stale->decals = arena_copy(builder->arena, before->decals, before->decal_count, sizeof *before->decals);
    stale->decal_count = before->decal_count;
    stale->decal_indices = before->decal_indices;
    stale->stuck = before->stuck;
    for (Decal *decal = stale->decals; decal < stale->decals + stale->decal_count; decal++) {
        decal->position = decal_position_at(decal, earlier);
        decal->velocity = VEC3(0, 0, 0);
    }
    builder->scene = stale;
}

void faults_edit_decals(DrawListBuilder *builder) {
    const Faults *faults = &builder->pipeline_set->request.faults;
    VisibleDecal *visible = builder->visible;
    if (faults->on[FAULT_DROP_DECAL]) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < builder->visible_count; i++)
            if (visible[i].index != builder->view->dropped_decal)
                visible[kept++] = visible[i];
        builder->visible_count = kept;
    }
    for (uint32_t i = 0; i < builder->visible_count / 2 && faults->on[FAULT_REVERSE_ORDER]; i++) {
        const VisibleDecal first = visible[i];
        visible[i] = visible[builder->visible_count - 1 - i];
        visible[builder->visible_count - 1 - i] = first;
    }
    for (uint32_t i = 0; i < builder->visible_count && faults->on[FAULT_NO_ANGLE_FADE]; i++) {
        Decal *decal = arena_copy(builder->arena, visible[i].decal, 1, sizeof *decal);
        decal->angle_fade[0] = decal->angle_fade[1] = 180;
        visible[i].decal = decal;
    }
}
