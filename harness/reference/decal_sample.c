#include "harness/reference/decal_sample.h"

#include "harness/reference/stuck.h"

// So that a cosine which ties with a hard clip is kept, as the rule says.
#define TIE 1e-7

// Exactly, whatever the deviation.
static Mask box_holds(const ShadingContext *context, const DecalBox *box, const ReceiverSample *receiver) {
    const V3 p = to_box(box, receiver->cover_point);
    const V3 reach = {real_abs(p.x), real_abs(p.y), real_abs(p.z)};
    return (reach.x <= 0.5) & (reach.y <= 0.5) & (reach.z <= 0.5) & (context->at.idle == 0);
}

static Real angle_weight(ShadingContext *context, uint32_t decal, const DecalBox *box, V3 normal) {
    if (box->decal->angle_fade[0] >= 180)
        return REAL(1);
    const Real cosine = v3_dot(normal, v3_of(box->axes[1])) +
                        decal_error_share(&context->errors, TOLERANCE_ANGLE, decal) * DIRECTION_ERROR;
    if (box->cos_start == box->cos_end)
        return CHOOSE(cosine >= box->cos_start - TIE, 1, 0);
    return saturate((cosine - box->cos_end) / (box->cos_start - box->cos_end));
}

static Footprint footprint_of(const ShadingContext *context, const DecalBox *box,
                              const ReceiverSample *receiver) {
    Footprint footprint;
    footprint.error = receiver->step_error;
    const bool corrected = ONE_LANE && context->model->corrected_mips;
    for (int i = 0; i < (deviates(&context->errors) || corrected ? 2 : 1); i++) {
        footprint.along_x[i] = uv_step(box, receiver->steps.along_x[i]);
        footprint.along_y[i] = uv_step(box, receiver->steps.along_y[i]);
    }
    if (corrected) {
        neighbours_correct_steps(context, box, receiver->point, &receiver->neighbours, 0, footprint.along_x);
        neighbours_correct_steps(context, box, receiver->point, &receiver->neighbours, 1, footprint.along_y);
    }
    return footprint;
}

static V3 world_normal(const DecalBox *box, V3 texel) {
    const V3 local = v3_sub(v3_scale(texel, 2), v3_all(1));
    return v3_add_scaled(v3_add_scaled(v3_scale(v3_of(box->axes[0]), local.x), v3_of(box->axes[2]), -local.y),
                         v3_of(box->axes[1]), local.z);
}

static bool is_mutated(const ShadingContext *context, MutationKind kind) {
    return ONE_LANE && context->mutation.kind == kind;
}

static bool may_receive(const ShadingContext *context, uint32_t decal, const Object *object) {
    if (is_mutated(context, MUTATION_NO_DECALS) ||
        (is_mutated(context, MUTATION_DROP_DECAL) && decal == context->mutation.decal))
        return false;
    const VisibilityBuffer *visibility = context->at.visibility;
    return decal_may_touch(&visibility->scene->decals[decal], object) &&
           (!context->model->per_object ||
            decal <= visibility->decals.last_paired[object - visibility->scene->objects]);
}

// The lanes where the weight is 0 get no alpha, colour or normal.
static void fetch_decal(ShadingContext *context, uint32_t index, const DecalBox *box,
                        const ReceiverSample *receiver, V3 p, Real weight, DecalSample *sample) {
    const Decal *decal = box->decal;
    const Texture *textures = context->at.visibility->scene->textures;
    const Footprint footprint = footprint_of(context, box, receiver);
    const UV uv = {p.x + 0.5, is_mutated(context, MUTATION_FLIP_V) ? 0.5 - p.z : p.z + 0.5};
    Texel texel = {v3_all(1), REAL(1)};
    if (decal->texture != NO_TEXTURE)
        texel = filter_texture(&context->errors, context->at.visibility->linear_from_level, weight > 0,
                               &textures[decal->texture], uv, &footprint, TOLERANCE_MIP_DECAL_COLOR, index);
    sample->decal = decal;
    sample->alpha = texel.alpha * weight;
    sample->touches = sample->alpha > 0;
    const V3 weighted = v3_scale(texel.rgb, CHOOSE(sample->touches, weight, 0));
    sample->color = v3_mul(v3_from(decal->color), weighted);
    sample->emission = v3_mul(v3_from(decal->emissive), weighted);
    sample->has_base = decal->blend == DECAL_TRANSLUCENT || decal->blend == DECAL_STAIN;
    sample->has_material = sample->has_base && decal->has_material;
    sample->material = v3_from_params(decal->material);
    if (sample->has_material && decal->material_map != NO_TEXTURE && any(sample->touches)) {
        const V3 scales = filter_texture(&context->errors, context->at.visibility->linear_from_level,
                                         sample->touches, &textures[decal->material_map], uv, &footprint,
                                         TOLERANCE_MIP_DECAL_MATERIAL, index)
                              .rgb;
        sample->material = v3_mul(sample->material, (V3){scales.z, REAL(1), scales.y});
    }
    sample->has_normal = decal->blend != DECAL_EMISSIVE && decal->normal_map != NO_TEXTURE;
    sample->normal = receiver->normal;
    if (sample->has_normal && any(sample->touches))
        sample->normal =
            world_normal(box, filter_texture(&context->errors, context->at.visibility->linear_from_level,
                                             sample->touches, &textures[decal->normal_map], uv, &footprint,
                                             TOLERANCE_MIP_DECAL_NORMAL, index)
                                  .rgb);
    sample->normal = v3_choose(sample->touches, sample->normal, v3_all(0));
}

static void trace_decal(ShadingContext *context, uint32_t decal, const DecalSample *sample) {
    Trace *trace = &context->trace;
    const uint32_t count = lane_count(sample->touches);
    trace_branch(&context->errors, (uint64_t)decal * 4 + sample->repeats);
    trace->base_count += count * sample->has_base;
    trace->material_count += count * sample->has_material;
    trace->normal_count += count * sample->has_normal;
    const uint32_t emitting = lane_count(decal_sample_emits(sample));
    const bool textured = context->at.visibility->decals.boxes[decal].decal->texture != NO_TEXTURE;
    trace->material_map_count += count * (sample->has_material && sample->decal->material_map != NO_TEXTURE);
    trace->emissive_count += emitting;
    trace->textured_count += count * textured;
    trace->textured_emissive_count += emitting * textured;
    trace->decals[trace->decal_count % MAX_TRACED_DECALS] = decal;
    trace->decal_count += count;
    trace->top_decal = CHOOSE(sample->touches, (double)decal, trace->top_decal);
}

bool sample_decal(ShadingContext *context, uint32_t decal, ReceiverSample *receiver, DecalSample *sample) {
    const DecalBox *box = &context->at.visibility->decals.boxes[decal];
    if (!may_receive(context, decal, receiver->fragment->triangle->object))
        return false;
    StuckView stuck;
    const bool sticks =
        ONE_LANE && !context->model->boxes && decal_sticks(context->at.visibility->scene, box->decal);
    if (sticks) {
        stuck = stuck_view(context->at.visibility, decal, receiver->fragment);
        box = &stuck.box;
    }
    sample->repeats = deviates(&context->errors)
                          ? deviating_coverage(&context->errors, box, decal, receiver->cover_point,
                                               &receiver->error, context->model->clipped)
                          : 1;
    const Mask covered =
        deviates(&context->errors) ? REAL((double)sample->repeats) > 0 : box_holds(context, box, receiver);
    if (!any(covered))
        return false;
    receiver_sample_complete(context, receiver);
    const V3 p = to_box(box, receiver->point);
    Real weight = box->opacity *
                  angle_weight(context, decal, box, sticks ? v3_of(stuck.normal_at_start) : receiver->normal);
    if (box->decal->depth_fade > 0)
        weight *= saturate((0.5 - real_abs(p.y)) / (0.5 * box->decal->depth_fade));
    weight = CHOOSE(covered, weight, 0);
    if (!any(weight > 0))
        return false;
    for (int i = 0; i < 3 && sticks; i++)
        stuck.box.axes[i] = stuck.axes[i];
    fetch_decal(context, decal, box, receiver, p, weight, sample);
    const DecalPath path = context->model->path;
    if (any(sample->touches) && path != PATH_MATERIAL && (path != PATH_OVERLAY || context->model->mobile))
        sample->alpha = saturate(
            sample->alpha + decal_error_share(&context->errors, TOLERANCE_BLEND_ALPHA, decal) * BYTE_STEP);
    if (!any(sample->alpha > 0))
        return false;
    // A stain that is blended into a target multiplies it, and has no source factor to get wrong.
    if (is_mutated(context, MUTATION_STRAIGHT_ALPHA) &&
        (box->decal->blend != DECAL_STAIN || path == PATH_MATERIAL || path == PATH_DBUFFER))
        sample->color = v3_scale(sample->color, sample->alpha);
    trace_decal(context, decal, sample);
    return true;
}

void decal_iterator_start(ShadingContext *context, const Fragment *fragment, DecalIterator *iterator) {
    iterator->context = context;
    iterator->next = 0;
    iterator->decals = grid_at(&context->at.visibility->decals.tiles, context->at.x, context->at.y);
    if (iterator->decals.count > 0)
        receiver_sample_start(context, fragment, &iterator->receiver);
}

uint32_t decal_in_turn(const ShadingContext *context, IndexList decals, size_t turn) {
    return decals.items[is_mutated(context, MUTATION_REVERSE_ORDER) ? decals.count - 1 - turn : turn];
}

bool decal_iterator_next(DecalIterator *iterator, DecalSample *sample) {
    while (iterator->next < iterator->decals.count)
        if (sample_decal(iterator->context,
                         decal_in_turn(iterator->context, iterator->decals, iterator->next++),
                         &iterator->receiver, sample))
            return true;
    return false;
}
