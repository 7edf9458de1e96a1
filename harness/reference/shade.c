// The four ways in which decals reach the picture.
#include "harness/reference/shade.h"

#include "harness/reference/dbuffer.h"
#include "harness/reference/gbuffer.h"
#include "harness/reference/lighting.h"
#include "harness/reference/storage.h"

// A lightmap uv that is left on tile has 16 bits, and its highest value means no lightmap.
#define UV_LEVELS 65534.0

// Emission is added last, so that no later decal hides it.
typedef struct Emission {
    V3 sum;
    Real count;
} Emission;

static void gather_emission(Emission *emission, const DecalSample *sample) {
    emission->sum = v3_add(emission->sum, sample->emission);
    emission->count += CHOOSE(decal_sample_emits(sample), 1, 0);
}

// Each decal's share is a blend of its own, which rounds.
static V3 add_emission(ShadingContext *context, V3 color, const Emission *emission) {
    for (int i = 0; any(emission->count > (double)i) && context->model->show == SHOW_COLOR; i++)
        color = v3_choose(emission->count > (double)i,
                          store_light(&context->errors, context->model->mobile,
                                      v3_add_scaled(color, emission->sum, 1 / emission->count)),
                          color);
    return color;
}

static Surface finish_surface(ShadingContext *context, const Fragment *fragment, const Surface *mixed) {
    const double shortest = context->model->exact ? 1e-6 : CANCELLED_NORMAL;
    const Mask cancelled = v3_dot(mixed->normal, mixed->normal) < shortest * shortest;
    trace_branch(&context->errors, any(cancelled));
    return (Surface){mixed->base, v3_unit(v3_choose(cancelled, fragment->surface.normal, mixed->normal)),
                     mixed->material};
}

static V3 light_forward(ShadingContext *context, const Fragment *fragment, const Surface *surface) {
    const V3 indirect = fragment_indirect(&context->at, &context->errors, fragment, surface->normal);
    const V3 lit = light_surface(context, surface, fragment->point, indirect, false);
    return context->model->show == SHOW_COLOR ? v3_add(lit, fragment->emission) : lit;
}

static V3 light_fragment(ShadingContext *context, const Fragment *fragment, const Surface *mixed) {
    const Surface surface = finish_surface(context, fragment, mixed);
    if (context->model->deferred) {
        const GBuffer gbuffer = gbuffer_write(context, fragment, &surface);
        return gbuffer_light(context, &gbuffer);
    }
    return store_light(&context->errors, context->model->mobile, light_forward(context, fragment, &surface));
}

// The decal rule, steps 5 to 8.
static Surface mix_decals(const Fragment *fragment, DecalIterator *iterator, Emission *emission) {
    Surface surface = fragment->surface;
    for (DecalSample sample; decal_iterator_next(iterator, &sample); gather_emission(emission, &sample)) {
        if (sample.has_base)
            surface.base = (sample.decal->blend == DECAL_STAIN ? blend_stain : blend_over)(
                surface.base, sample.color, sample.alpha);
        if (sample.has_normal)
            surface.normal = v3_mix(surface.normal, sample.normal, sample.alpha);
        if (sample.has_material)
            surface.material = v3_mix(surface.material, sample.material, sample.alpha);
    }
    return surface;
}

static V3 through_material(ShadingContext *context, const Fragment *fragment, DecalIterator *iterator,
                           Emission *emission) {
    const Surface surface = mix_decals(fragment, iterator, emission);
    return light_fragment(context, fragment, &surface);
}

static V3 through_dbuffer(ShadingContext *context, const Fragment *fragment, DecalIterator *iterator,
                          Emission *emission) {
    DBuffer dbuffer = dbuffer_cleared();
    for (DecalSample sample; decal_iterator_next(iterator, &sample); gather_emission(emission, &sample))
        dbuffer_blend(&context->errors, context->model->dbuffer_targets, &sample, &dbuffer);
    const Surface surface = dbuffer_apply(&dbuffer, &fragment->surface);
    return light_fragment(context, fragment, &surface);
}

static V3 through_gbuffer(ShadingContext *context, const Fragment *fragment, DecalIterator *iterator,
                          Emission *emission) {
    GBuffer gbuffer = gbuffer_write(context, fragment, &fragment->surface);
    for (DecalSample sample; decal_iterator_next(iterator, &sample); gather_emission(emission, &sample))
        gbuffer_blend(context, &iterator->receiver, &sample, &gbuffer);
    return gbuffer_light(context, &gbuffer);
}

static V3 overlay_indirect(ShadingContext *context, const ReceiverSample *receiver, V3 normal) {
    const Fragment *fragment = receiver->fragment;
    if (context->model->decal_light == LIGHT_OF_NOTHING)
        return v3_all(0);
    if (context->model->decal_light == LIGHT_OF_PROBES || !fragment->triangle->object->lightmapped)
        return probe_light(&context->at, &context->errors, receiver->point, normal);
    UV uv = fragment->lightmap_uv;
    if (context->model->boxes)
        uv = (UV){(uv.u * UV_LEVELS + error_share(&context->errors, TOLERANCE_STORE_NORMAL_X)) / UV_LEVELS,
                  (uv.v * UV_LEVELS + error_share(&context->errors, TOLERANCE_STORE_NORMAL_Y)) / UV_LEVELS};
    return filter_lightmap(&context->errors, &context->at.visibility->scene->lightmap, uv);
}

static V3 overlay(ShadingContext *context, V3 color, const ReceiverSample *receiver,
                  const DecalSample *sample, Emission *emission) {
    V3 source = sample->color;
    if (sample->decal->blend == DECAL_TRANSLUCENT) {
        const Surface own = {v3_scale(sample->color, 1 / sample->alpha), v3_unit(sample->normal),
                             sample->material};
        const V3 indirect = overlay_indirect(context, receiver, own.normal);
        source = v3_choose(
            sample->touches,
            v3_scale(light_surface(context, &own, receiver->point, indirect, context->model->sun_only),
                     sample->alpha),
            v3_all(0));
    }
    for (uint32_t i = 0; i < sample->repeats; i++) {
        gather_emission(emission, sample);
        if (sample->has_base)
            color = store_light(&context->errors, context->model->mobile,
                                (sample->decal->blend == DECAL_STAIN ? blend_stain : blend_over)(
                                    color, light_source(context->model->mobile, source), sample->alpha));
    }
    return color;
}

// Where an occluded triangle's decals show through, each decal is drawn on two triangles, in either order.
static V3 overlay_with_occluded(ShadingContext *context, V3 color, DecalIterator *iterator,
                                Emission *emission) {
    const Fragment hidden = fragment_at(&context->at, &context->errors, context->occluded, false);
    ReceiverSample occluded;
    receiver_sample_start(context, &hidden, &occluded);
    ReceiverSample *visible = context->triangle ? &iterator->receiver : NULL;
    ReceiverSample *const receivers[2] = {context->occluded_first ? &occluded : visible,
                                          context->occluded_first ? visible : &occluded};
    occluded.error.on_edge = true; // any of its decals may fail the depth test
    for (size_t i = 0; i < iterator->decals.count; i++) {
        for (size_t side = 0; side < 2; side++) {
            DecalSample sample;
            if (receivers[side] && sample_decal(context, iterator->decals.items[i], receivers[side], &sample))
                color = overlay(context, color, receivers[side], &sample, emission);
        }
    }
    return color;
}

static V3 through_overlay(ShadingContext *context, const Fragment *fragment, DecalIterator *iterator,
                          Emission *emission) {
    V3 color = light_fragment(context, fragment, &fragment->surface);
    if (ONE_LANE && context->occluded)
        return overlay_with_occluded(context, color, iterator, emission);
    for (DecalSample sample; decal_iterator_next(iterator, &sample);)
        color = overlay(context, color, &iterator->receiver, &sample, emission);
    return color;
}

static V3 shade_background(ShadingContext *context) {
    const V3 background =
        context->model->show == SHOW_COLOR ? v3_from(context->at.visibility->scene->background) : v3_all(0);
    V3 color = store_light(&context->errors, context->model->mobile, background);
    if (ONE_LANE && context->occluded) {
        Emission emission = {v3_all(0), REAL(0)};
        DecalIterator iterator = {
            .decals = grid_at(&context->at.visibility->decals.tiles, context->at.x, context->at.y)};
        color = overlay_with_occluded(context, color, &iterator, &emission);
        color = add_emission(context, color, &emission);
    }
    return color;
}

static V3 shade_opaque(ShadingContext *context) {
    typedef V3 Path(ShadingContext *, const Fragment *, DecalIterator *, Emission *);
    static Path *const paths[] = {[PATH_MATERIAL] = through_material,
                                  [PATH_DBUFFER] = through_dbuffer,
                                  [PATH_GBUFFER] = through_gbuffer,
                                  [PATH_OVERLAY] = through_overlay};
    if (!context->triangle)
        return shade_background(context);
    // A base pass that reads a multisampled DBuffer runs for every sample.
    const Fragment fragment = fragment_at(&context->at, &context->errors, context->triangle,
                                          context->model->exact || context->model->path == PATH_DBUFFER);
    if (context->model->path == PATH_NONE)
        return light_fragment(context, &fragment, &fragment.surface);
    DecalIterator iterator;
    decal_iterator_start(context, &fragment, &iterator);
    Emission emission = {v3_all(0), REAL(0)};
    const V3 color = paths[context->model->path](context, &fragment, &iterator, &emission);
    if (ONE_LANE && context->model->show == SHOW_OVERDRAW)
        return v3_scale(v3_of((Uniform3){0.12, 0.03, 0.008}), (double)context->trace.decal_count);
    return add_emission(context, color, &emission);
}

// Every renderer lights a blended surface forward. Only decals that its own shader applies can change it.
static V3 blend_surface(ShadingContext *context, V3 color, const ScreenTriangle *triangle) {
    const Model *model = context->model;
    const Fragment fragment = fragment_at(&context->at, &context->errors, triangle, model->exact);
    Emission emission = {v3_all(0), REAL(0)};
    Surface surface = fragment.surface;
    if (model->path == PATH_MATERIAL) {
        DecalIterator iterator;
        decal_iterator_start(context, &fragment, &iterator);
        const Surface mixed = mix_decals(&fragment, &iterator, &emission);
        surface = finish_surface(context, &fragment, &mixed);
    }
    const Real opacity = fragment_opacity(&context->at, &context->errors, triangle);
    const V3 source = v3_scale(v3_add(light_forward(context, &fragment, &surface), emission.sum), opacity);
    const double rounding =
        model->mobile ? error_share(&context->errors, TOLERANCE_BLEND_ALPHA) * BYTE_STEP : 0;
    return store_light(&context->errors, model->mobile,
                       blend_over(color, light_source(model->mobile, source), saturate(opacity + rounding)));
}

// One decal's mesh on a blended triangle is as faint as the surface is.
static V3 overlay_on_blended(ShadingContext *context, V3 color, uint32_t entry, uint32_t decal,
                             Emission *emission) {
    const VisibilityBuffer *visibility = context->at.visibility;
    const ScreenTriangle triangle =
        triangle_make(visibility->scene, &visibility->projection, BLENDED_ID(entry));
    const Fragment fragment = fragment_at(&context->at, &context->errors, &triangle, false);
    ReceiverSample receiver;
    receiver_sample_start(context, &fragment, &receiver);
    if (entry & BLENDED_IN_DOUBT)
        receiver.error.on_edge = true;
    DecalSample sample;
    if (!sample_decal(context, decal, &receiver, &sample))
        return color;
    const Real opacity = fragment_opacity(&context->at, &context->errors, &triangle);
    sample.alpha *= opacity;
    sample.color = v3_scale(sample.color, opacity);
    sample.emission = v3_scale(sample.emission, opacity);
    return any(sample.alpha > 0) ? overlay(context, color, &receiver, &sample, emission) : color;
}

// After every blended surface: object by object, then decal by decal.
static V3 overlay_all_blended(ShadingContext *context, V3 color, IndexList blended) {
    const Scene *scene = context->at.visibility->scene;
    const IndexList decals = grid_at(&context->at.visibility->decals.tiles, context->at.x, context->at.y);
    Emission emission = {v3_all(0), REAL(0)};
    for (size_t first = 0, end = 0; first < blended.count; first = end) {
        const uint32_t object = scene_object_of_triangle(scene, BLENDED_ID(blended.items[first]));
        while (end < blended.count &&
               scene_object_of_triangle(scene, BLENDED_ID(blended.items[end])) == object)
            end++;
        for (size_t decal = 0; decal < decals.count; decal++)
            for (size_t i = first; i < end; i++)
                color = overlay_on_blended(context, color, blended.items[i],
                                           decal_in_turn(context, decals, decal), &emission);
    }
    return add_emission(context, color, &emission);
}

static uint32_t decal_map_count(const Trace *trace) {
    return trace->textured_count + trace->normal_count + trace->material_map_count;
}

static inline void set_kind_counts(Trace *trace, const Trace *from) {
    trace->base_count = from->base_count;
    trace->normal_count = from->normal_count;
    trace->material_count = from->material_count;
    trace->emissive_count = from->emissive_count;
    trace->textured_count = from->textured_count;
    trace->textured_emissive_count = from->textured_emissive_count;
    trace->material_map_count = from->material_map_count;
}

static V3 shade_blended(ShadingContext *context, V3 color) {
    const VisibilityBuffer *visibility = context->at.visibility;
    const IndexList blended = context->blended ? *context->blended : blended_at(&context->at);
    if (blended.count == 0)
        return color;
    Trace *trace = &context->trace;
    const Trace opaque = *trace;
    for (size_t i = 0; i < blended.count; i++) {
        if (blended.items[i] & BLENDED_ONLY_DECALS)
            continue;
        const ScreenTriangle triangle =
            triangle_make(visibility->scene, &visibility->projection, BLENDED_ID(blended.items[i]));
        color = blend_surface(context, color, &triangle);
        trace->blended_surface_maps += material_map_count(triangle.material);
    }
    if (context->model->clipped)
        color = overlay_all_blended(context, color, blended);
    trace->blended_decal_maps = decal_map_count(trace) - decal_map_count(&opaque);
    set_kind_counts(trace, &opaque);
    return color;
}

V3 shade(ShadingContext *context) {
    context->errors.consulted = context->errors.branches = 0;
    static const Trace none = {0};
    context->trace.decal_count = context->trace.blended_surface_maps = context->trace.blended_decal_maps = 0;
    set_kind_counts(&context->trace, &none);
    const V3 color = shade_opaque(context);
    return ONE_LANE && context->at.visibility->blended_starts && context->model->show == SHOW_COLOR
               ? shade_blended(context, color)
               : color;
}
