// The four ways in which decals reach the picture.
#include "harness/reference/shade.h"

#include "harness/reference/dbuffer.h"
#include "harness/reference/gbuffer.h"
#include "harness/reference/lighting.h"
#include "harness/reference/storage.h"

// A lightmap uv that is left on tile has 16 bits, and its highest value means no lightmap.
#define UV_LEVELS 65534.0

// Emission is added last, so that no later decal hides it.
typedef struct Glow {
    V3 sum;
    Real count;
} Glow;

static void gather_glow(Glow *glow, const Mark *mark) {
    glow->sum = v3_add(glow->sum, mark->emission);
    glow->count += CHOOSE(mark_glows(mark), 1, 0);
}

// Each decal's share is a blend of its own, which rounds.
static V3 add_glow(Site *site, V3 color, const Glow *glow) {
    for (int i = 0; any(glow->count > (double)i) && site->model->show == SHOW_COLOR; i++)
        color = v3_choose(glow->count > (double)i,
                          store_light(site, v3_add_scaled(color, glow->sum, 1 / glow->count)), color);
    return color;
}

static V3 light_receiver(Site *site, const Receiver *receiver, const Surface *mixed) {
    const double shortest = site->model->exact ? 1e-6 : CANCELLED_NORMAL;
    const Mask cancelled = v3_dot(mixed->normal, mixed->normal) < shortest * shortest;
    site_branch(site, any(cancelled));
    const Surface surface = {
        mixed->base, v3_unit(v3_choose(cancelled, receiver->surface.normal, mixed->normal)), mixed->material};
    if (site->model->deferred) {
        const GBuffer gbuffer = gbuffer_write(site, receiver, &surface);
        return gbuffer_light(site, &gbuffer);
    }
    const V3 indirect = receiver_indirect(site, receiver, surface.normal);
    return store_light(site, light_surface(site, &surface, receiver->point, indirect, false));
}

// The decal rule, steps 5 to 8.
static V3 through_material(Site *site, const Receiver *receiver, Marks *marks, Glow *glow) {
    Surface surface = receiver->surface;
    for (Mark mark; marks_next(marks, &mark); gather_glow(glow, &mark)) {
        if (mark.has_base)
            surface.base = (mark.decal->blend == DECAL_STAIN ? blend_stain : blend_over)(
                surface.base, mark.color, mark.alpha);
        if (mark.has_normal)
            surface.normal = v3_mix(surface.normal, mark.normal, mark.alpha);
        if (mark.has_material)
            surface.material = v3_mix(surface.material, mark.material, mark.alpha);
    }
    return light_receiver(site, receiver, &surface);
}

static V3 through_dbuffer(Site *site, const Receiver *receiver, Marks *marks, Glow *glow) {
    DBuffer dbuffer = dbuffer_cleared();
    for (Mark mark; marks_next(marks, &mark); gather_glow(glow, &mark))
        dbuffer_blend(site, &mark, &dbuffer);
    const Surface surface = dbuffer_apply(&dbuffer, &receiver->surface);
    return light_receiver(site, receiver, &surface);
}

static V3 through_gbuffer(Site *site, const Receiver *receiver, Marks *marks, Glow *glow) {
    GBuffer gbuffer = gbuffer_write(site, receiver, &receiver->surface);
    for (Mark mark; marks_next(marks, &mark); gather_glow(glow, &mark))
        gbuffer_blend(site, &marks->landing, &mark, &gbuffer);
    return gbuffer_light(site, &gbuffer);
}

static V3 overlay_indirect(Site *site, const Landing *landing, V3 normal) {
    const Receiver *receiver = landing->receiver;
    if (site->model->decal_light == LIGHT_OF_NOTHING)
        return v3_all(0);
    if (site->model->decal_light == LIGHT_OF_PROBES || !receiver->facet->object->lightmapped)
        return filter_probes(site, landing->point, normal);
    UV uv = receiver->lightmap_uv;
    if (site->model->boxes)
        uv = (UV){(uv.u * UV_LEVELS + site_leeway(site, LEEWAY_STORE_NORMAL_X)) / UV_LEVELS,
                  (uv.v * UV_LEVELS + site_leeway(site, LEEWAY_STORE_NORMAL_Y)) / UV_LEVELS};
    return filter_lightmap(site, uv);
}

static V3 overlay(Site *site, V3 color, const Landing *landing, const Mark *mark, Glow *glow) {
    V3 source = mark->color;
    if (mark->decal->blend == DECAL_TRANSLUCENT) {
        const Surface own = {v3_scale(mark->color, 1 / mark->alpha), v3_unit(mark->normal), mark->material};
        const V3 indirect = overlay_indirect(site, landing, own.normal);
        source = v3_choose(
            mark->touches,
            v3_scale(light_surface(site, &own, landing->point, indirect, site->model->sun_only), mark->alpha),
            v3_all(0));
    }
    for (uint32_t i = 0; i < mark->repeats; i++) {
        gather_glow(glow, mark);
        if (mark->has_base)
            color = store_light(site, (mark->decal->blend == DECAL_STAIN ? blend_stain : blend_over)(
                                          color, light_source(site, source), mark->alpha));
    }
    return color;
}

// With a ghost, each decal is drawn on two triangles, in either order.
static V3 overlay_with_ghost(Site *site, V3 color, Marks *marks, Glow *glow) {
    const Receiver hidden = receiver_at(site, site->ghost, false);
    Landing ghost;
    landing_start(site, &hidden, &ghost);
    Landing *visible = site->facet ? &marks->landing : NULL;
    Landing *const landings[2] = {site->ghost_first ? &ghost : visible, site->ghost_first ? visible : &ghost};
    ghost.on_edge = true; // any of its decals may fail the depth test
    for (size_t i = 0; i < marks->decals.count; i++) {
        for (size_t side = 0; side < 2; side++) {
            Mark mark;
            if (landings[side] && mark_make(site, marks->decals.items[i], landings[side], &mark))
                color = overlay(site, color, landings[side], &mark, glow);
        }
    }
    return color;
}

static V3 through_overlay(Site *site, const Receiver *receiver, Marks *marks, Glow *glow) {
    V3 color = light_receiver(site, receiver, &receiver->surface);
    if (ONE_LANE && site->ghost)
        return overlay_with_ghost(site, color, marks, glow);
    for (Mark mark; marks_next(marks, &mark);)
        color = overlay(site, color, &marks->landing, &mark, glow);
    return color;
}

static V3 shade_background(Site *site) {
    const V3 background =
        site->model->show == SHOW_COLOR ? v3_from(site->stage->scene->background) : v3_all(0);
    V3 color = store_light(site, background);
    if (ONE_LANE && site->ghost) {
        Glow glow = {v3_all(0), REAL(0)};
        Marks marks = {.decals = grid_at(&site->stage->decal_tiles, site->x, site->y)};
        color = overlay_with_ghost(site, color, &marks, &glow);
        color = add_glow(site, color, &glow);
    }
    return color;
}

V3 shade(Site *site) {
    typedef V3 Path(Site *, const Receiver *, Marks *, Glow *);
    static Path *const paths[] = {[PATH_MATERIAL] = through_material,
                                  [PATH_DBUFFER] = through_dbuffer,
                                  [PATH_GBUFFER] = through_gbuffer,
                                  [PATH_OVERLAY] = through_overlay};
    site->trace.leeways = site->trace.branches = 0;
    site->trace.decal_count = site->trace.base_count = site->trace.normal_count = 0;
    site->trace.material_count = site->trace.emissive_count = 0;
    if (!site->facet)
        return shade_background(site);
    // A base pass that reads a multisampled DBuffer runs for every sample.
    const Receiver receiver =
        receiver_at(site, site->facet, site->model->exact || site->model->path == PATH_DBUFFER);
    if (site->model->path == PATH_NONE)
        return light_receiver(site, &receiver, &receiver.surface);
    Marks marks;
    marks_start(site, &receiver, &marks);
    Glow glow = {v3_all(0), REAL(0)};
    const V3 color = paths[site->model->path](site, &receiver, &marks, &glow);
    if (ONE_LANE && site->model->show == SHOW_OVERDRAW)
        return v3_scale(v3_of((Uniform3){0.12, 0.03, 0.008}), (double)site->trace.decal_count);
    return add_glow(site, color, &glow);
}
