#include "harness/reference/mark.h"

#include "harness/reference/errors.h"
#include "harness/reference/neighbours.h"

// So that a cosine which ties with a hard clip is kept, as the rule says.
#define TIE 1e-7

static V3 to_box(const Projector *projector, V3 point) {
    const V3 offset = v3_sub(point, v3_of(projector->center));
    return (V3){v3_dot(v3_of(projector->box_from_world[0]), offset),
                v3_dot(v3_of(projector->box_from_world[1]), offset),
                v3_dot(v3_of(projector->box_from_world[2]), offset)};
}

// Exactly, whatever the site's deviation.
static Mask box_holds(const Site *site, uint32_t decal, const Landing *landing) {
    const V3 p = to_box(&site->stage->projectors[decal], landing->cover_point);
    const V3 reach = {real_abs(p.x), real_abs(p.y), real_abs(p.z)};
    return (reach.x <= 0.5) & (reach.y <= 0.5) & (reach.z <= 0.5) & (site->idle == 0);
}

static Real angle_weight(Site *site, uint32_t decal, V3 normal) {
    const Projector *projector = &site->stage->projectors[decal];
    if (projector->decal->angle_fade[0] >= 180)
        return REAL(1);
    const Real cosine = v3_dot(normal, v3_of(projector->axes[1])) +
                        site_decal_leeway(site, LEEWAY_ANGLE, decal) * DIRECTION_ERROR;
    if (projector->cos_start == projector->cos_end)
        return CHOOSE(cosine >= projector->cos_start - TIE, 1, 0);
    return saturate((cosine - projector->cos_end) / (projector->cos_start - projector->cos_end));
}

static Footprint footprint_of(const Site *site, const Projector *projector, const Landing *landing) {
    Footprint footprint;
    footprint.error = landing->step_error;
    const bool corrected = ONE_LANE && site->model->corrected_mips;
    for (int i = 0; i < (site_deviates(site) || corrected ? 2 : 1); i++) {
        footprint.along_x[i] = uv_step(projector, landing->steps.along_x[i]);
        footprint.along_y[i] = uv_step(projector, landing->steps.along_y[i]);
    }
    if (corrected) {
        neighbours_correct_steps(site, projector, landing, 0, footprint.along_x);
        neighbours_correct_steps(site, projector, landing, 1, footprint.along_y);
    }
    return footprint;
}

static V3 world_normal(const Projector *projector, V3 texel) {
    const V3 local = v3_sub(v3_scale(texel, 2), v3_all(1));
    return v3_add_scaled(
        v3_add_scaled(v3_scale(v3_of(projector->axes[0]), local.x), v3_of(projector->axes[2]), -local.y),
        v3_of(projector->axes[1]), local.z);
}

static bool may_receive(const Site *site, uint32_t decal, const Object *object) {
    const Stage *stage = site->stage;
    return (stage->scene->decals[decal].layers & object->layers) && decal != site->left_out &&
           (!site->model->per_object || decal <= stage->last_paired[object - stage->scene->objects]);
}

// The lanes where the weight is 0 get no alpha, colour or normal.
static void paint(Site *site, uint32_t index, const Landing *landing, V3 p, Real weight, Mark *mark) {
    const Projector *projector = &site->stage->projectors[index];
    const Decal *decal = projector->decal;
    const Texture *textures = site->stage->scene->textures;
    const Footprint footprint = footprint_of(site, projector, landing);
    const UV uv = {p.x + 0.5, p.z + 0.5};
    Texel texel = {v3_all(1), REAL(1)};
    if (decal->texture != NO_TEXTURE)
        texel = filter_texture(site, weight > 0, &textures[decal->texture], uv, &footprint,
                               LEEWAY_MIP_DECAL_COLOR, index);
    mark->decal = decal;
    mark->alpha = texel.alpha * weight;
    mark->touches = mark->alpha > 0;
    const V3 weighted = v3_scale(texel.rgb, CHOOSE(mark->touches, weight, 0));
    mark->color = v3_mul(v3_from(decal->color), weighted);
    mark->emission = v3_mul(v3_from(decal->emissive), weighted);
    mark->has_base = decal->blend == DECAL_TRANSLUCENT || decal->blend == DECAL_STAIN;
    mark->has_material = mark->has_base && decal->has_material;
    mark->material = v3_from_params(decal->material);
    mark->has_normal = decal->blend != DECAL_EMISSIVE && decal->normal_map != NO_TEXTURE;
    mark->normal = landing->normal;
    if (mark->has_normal && any(mark->touches))
        mark->normal =
            world_normal(projector, filter_texture(site, mark->touches, &textures[decal->normal_map], uv,
                                                   &footprint, LEEWAY_MIP_DECAL_NORMAL, index)
                                        .rgb);
    mark->normal = v3_choose(mark->touches, mark->normal, v3_all(0));
}

static void trace_mark(Site *site, uint32_t decal, const Mark *mark) {
    Trace *trace = &site->trace;
    const uint32_t count = lane_count(mark->touches);
    site_branch(site, (uint64_t)decal * 4 + mark->repeats);
    trace->base_count += count * mark->has_base;
    trace->material_count += count * mark->has_material;
    trace->normal_count += count * mark->has_normal;
    trace->emissive_count += lane_count(mark_glows(mark));
    trace->decals[trace->decal_count % MAX_TRACED_DECALS] = decal;
    trace->decal_count += count;
    trace->top_decal = CHOOSE(mark->touches, (double)decal, trace->top_decal);
}

bool mark_make(Site *site, uint32_t decal, Landing *landing, Mark *mark) {
    const Projector *projector = &site->stage->projectors[decal];
    if (!may_receive(site, decal, landing->receiver->facet->object))
        return false;
    mark->repeats = site_deviates(site) ? deviating_coverage(site, decal, landing) : 1;
    const Mask covered =
        site_deviates(site) ? REAL((double)mark->repeats) > 0 : box_holds(site, decal, landing);
    if (!any(covered))
        return false;
    landing_complete(site, landing);
    const V3 p = to_box(projector, landing->point);
    Real weight = (double)projector->decal->opacity * angle_weight(site, decal, landing->normal);
    if (projector->decal->depth_fade > 0)
        weight *= saturate((0.5 - real_abs(p.y)) / (0.5 * projector->decal->depth_fade));
    weight = CHOOSE(covered, weight, 0);
    if (!any(weight > 0))
        return false;
    paint(site, decal, landing, p, weight, mark);
    const DecalPath path = site->model->path;
    if (any(mark->touches) && path != PATH_MATERIAL && (path != PATH_OVERLAY || site->model->mobile))
        mark->alpha = saturate(mark->alpha + site_decal_leeway(site, LEEWAY_BLEND_ALPHA, decal) * BYTE_STEP);
    if (!any(mark->alpha > 0))
        return false;
    trace_mark(site, decal, mark);
    return true;
}

void marks_start(Site *site, const Receiver *receiver, Marks *marks) {
    marks->site = site;
    marks->next = 0;
    marks->decals = grid_at(&site->stage->decal_tiles, site->x, site->y);
    if (marks->decals.count > 0)
        landing_start(site, receiver, &marks->landing);
}

bool marks_next(Marks *marks, Mark *mark) {
    while (marks->next < marks->decals.count)
        if (mark_make(marks->site, marks->decals.items[marks->next++], &marks->landing, mark))
            return true;
    return false;
}
