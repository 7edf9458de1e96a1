#include "harness/render/draws/decal_record.h"

#include "harness/render/draws/screen_bounds.h"

#include <cglm/struct.h>

// A hard clip is a ramp this wide in the cosine, just below the limit, so that a tie is kept.
#define HARD_CLIP_WIDTH 2e-5F

static uint32_t pack_halves(float low, float high) {
    return half_from_float(low) | (uint32_t)half_from_float(high) << 16;
}

static uint32_t pack_fractions(float low, float high) {
    return (uint32_t)(low * FRACTION_ONE + 0.5F) | (uint32_t)(high * FRACTION_ONE + 0.5F) << 16;
}

// The weight is scale x (the box's Y row . the normal) + bias, from 0 to 1.
static void set_angle_fade(const Decal *decal, uint32_t weight[4]) {
    const float start = cosf(glm_rad(decal->angle_fade[0]));
    const float end = cosf(glm_rad(decal->angle_fade[1]));
    const bool hard = start - end < HARD_CLIP_WIDTH;
    const bool keeps_all = decal->angle_fade[0] >= 180;
    const float slope = keeps_all ? 1 : 1 / (hard ? HARD_CLIP_WIDTH : start - end);
    const float zero = keeps_all ? -3 : hard ? start - 2 * HARD_CLIP_WIDTH : end;
    weight[0] = (uint32_t)float_bits(slope * decal->size.y);
    weight[1] = (uint32_t)float_bits(-zero * slope);
}

static uint32_t flags_of(const Decal *decal) {
    return decal->layers | (decal_changes_base(decal) ? DECAL_CHANGES_COLOR : 0) |
           (decal_changes_normal(decal) ? DECAL_CHANGES_NORMAL : 0) |
           (decal_changes_material(decal) ? DECAL_CHANGES_MATERIAL : 0) |
           (decal->blend == DECAL_STAIN ? DECAL_STAINS : 0) | (decal_emits(decal) ? DECAL_EMITS : 0);
}

static MapHandle place_of(const Assets *assets, int32_t texture) {
    return texture == NO_TEXTURE ? (MapHandle){0} : assets->places[texture];
}

DecalRecord decal_record(const DrawListBuilder *builder, const VisibleDecal *visible) {
    const Decal *decal = visible->decal;
    const MapHandle color = place_of(builder->assets, decal->texture);
    const MapHandle normal = place_of(builder->assets, decal->normal_map);
    const MapHandle material =
        place_of(builder->assets, decal_changes_material(decal) ? decal->material_map : NO_TEXTURE);
    DecalRecord record = {
        .weight = {0, 0, (uint32_t)float_bits(decal->opacity * visible->fade),
                   flags_of(decal) | (uint32_t)color.place << 16},
        .look = {pack_halves(decal->color.x, decal->color.y),
                 pack_halves(decal->color.z, decal->material.specular),
                 pack_fractions(decal->material.metallic, decal->material.roughness),
                 normal.place | (uint32_t)material.place << 16},
        .shares = {color.extent, normal.extent, material.extent, decal->parent},
    };
    float *const rows[3] = {record.box_x, record.box_y, record.box_z};
    for (int i = 0; i < 3; i++) {
        const vec3s row = glms_vec3_divs(decal->axes[i], decal->size.raw[i]);
        record_set(rows[i], row, -glms_vec3_dot(row, visible->center));
    }
    set_angle_fade(decal, record.weight);
    record_set(record.size, decal->size, decal->depth_fade > 0 ? 2 / decal->depth_fade : 0);
    record_set(record.emissive, decal->emissive, 0);
    return record;
}

Decal decal_as_at_start(const VisibleDecal *visible) {
    Decal decal = *visible->decal;
    decal.position = visible->at_start->position;
    decal.size = visible->at_start->size;
    for (int i = 0; i < 3; i++)
        decal.axes[i] = visible->at_start->axes[i];
    return decal;
}

static DecalRecord record_at_start(const DrawListBuilder *builder, const VisibleDecal *visible) {
    const Decal decal = decal_as_at_start(visible);
    const VisibleDecal at_start = {&decal, glms_vec3_sub(decal.position, builder->view->camera.position),
                                   .fade = visible->fade};
    return decal_record(builder, &at_start);
}

size_t decal_records_make(DrawListBuilder *builder, size_t count, bool by_entry) {
    const VisibleDecal *const end = builder->visible + builder->visible_count;
    size_t stuck = 0;
    for (const VisibleDecal *visible = builder->visible; visible < end && builder->scene->stuck && !by_entry;
         visible++)
        stuck += visible->at_start != NULL;
    DecalRecord *records = builder->records = ARENA_NEW(builder->arena, DecalRecord, count + stuck);
    for (const VisibleDecal *visible = builder->visible; visible < end; visible++) {
        DecalRecord *record = &records[by_entry ? visible->entry : (size_t)(visible - builder->visible)];
        *record = visible->at_start && by_entry ? record_at_start(builder, visible)
                                                : decal_record(builder, visible);
        if (visible->at_start && !by_entry) {
            record->look[0] = (uint32_t)count;
            records[count++] = record_at_start(builder, visible);
        }
    }
    return count;
}
