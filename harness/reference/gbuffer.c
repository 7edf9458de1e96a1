#include "harness/reference/gbuffer.h"

#include "harness/reference/lighting.h"
#include "harness/reference/storage.h"

static V3 fold(V3 v) {
    return (V3){(1 - real_abs(v.y)) * CHOOSE(v.x >= 0, 1, -1), (1 - real_abs(v.x)) * CHOOSE(v.y >= 0, 1, -1),
                v.z};
}

// Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors".
static V3 encode_normal(Site *site, V3 normal) {
    if (site->model->octahedral) {
        normal = v3_scale(normal,
                          1 / at_least(real_abs(normal.x) + real_abs(normal.y) + real_abs(normal.z), 1e-9));
        if (any(normal.z < 0))
            site_branch(site, mask_bits(normal.x >= 0) + 2 * mask_bits(normal.y >= 0));
        normal = v3_choose(normal.z < 0, fold(normal), normal);
    }
    return v3_add_scaled(v3_all(0.5), normal, 0.5);
}

static V3 decode_normal(Site *site, V3 encoded) {
    V3 normal = v3_sub(v3_scale(encoded, 2), v3_all(1));
    if (site->model->octahedral) {
        normal.z = 1 - real_abs(normal.x) - real_abs(normal.y);
        return v3_unit(v3_choose(normal.z < 0, fold(normal), normal));
    }
    // The receiver's own normal is gone by now, so the depth buffer stands in for it.
    const Mask cancelled = v3_length(normal) < CANCELLED_NORMAL;
    site_branch(site, any(cancelled));
    return any(cancelled) ? v3_choose(cancelled, depth_quad_normal(site), v3_unit(normal)) : v3_unit(normal);
}

static V3 store_normal(Site *site, V3 encoded) {
    return store_unorm(site, encoded, LEEWAY_STORE_NORMAL_X,
                       site->model->octahedral ? 1.0 / 65535 : 1.0 / 1023);
}

// Light that is the same everywhere waits for the lighting pass, where it meets the mixed material.
static bool has_baked_light(const Site *site) {
    const Scene *scene = site->stage->scene;
    return (scene->lightmap.width > 0 || scene->probe_grid.probes) && site->model->show == SHOW_COLOR;
}

GBuffer gbuffer_write(Site *site, const Receiver *receiver, const Surface *surface) {
    const V3 indirect =
        has_baked_light(site) ? receiver_indirect(site, receiver, surface->normal) : v3_all(0);
    return (GBuffer){
        .light = store_light(site, v3_mul(surface_diffuse(surface), indirect)),
        .base = store_base(site, surface->base),
        .normal = store_normal(site, encode_normal(site, surface->normal)),
        .material = store_unorm(site, surface->material, LEEWAY_STORE_METALLIC, BYTE_STEP),
    };
}

void gbuffer_blend(Site *site, const Landing *landing, const Mark *mark, GBuffer *gbuffer) {
    const Real a = mark->alpha;
    if (mark->decal->blend == DECAL_STAIN) {
        gbuffer->light = store_light(site, blend_stain(gbuffer->light, light_source(site, mark->color), a));
        gbuffer->base = store_base(site, blend_stain(gbuffer->base, v3_saturate(mark->color), a));
    } else if (mark->has_base) {
        const V3 indirect =
            has_baked_light(site) ? filter_probes(site, landing->point, v3_unit(mark->normal)) : v3_all(0);
        const V3 light = v3_mul(v3_scale(mark->color, 1 - mark->material.x), indirect);
        gbuffer->light = store_light(site, blend_over(gbuffer->light, light_source(site, light), a));
        gbuffer->base = store_base(site, blend_over(gbuffer->base, v3_saturate(mark->color), a));
    }
    if (mark->has_normal)
        gbuffer->normal =
            store_normal(site, blend_over(gbuffer->normal,
                                          v3_saturate(v3_scale(encode_normal(site, mark->normal), a)), a));
    if (mark->has_material)
        gbuffer->material =
            store_unorm(site, v3_mix(gbuffer->material, mark->material, a), LEEWAY_STORE_METALLIC, BYTE_STEP);
}

V3 gbuffer_light(Site *site, const GBuffer *gbuffer) {
    const Surface surface = {gbuffer->base, decode_normal(site, gbuffer->normal), gbuffer->material};
    const V3 indirect = has_baked_light(site) ? v3_all(0) : v3_from(site->stage->scene->ambient);
    const V3 baked = site->model->show == SHOW_COLOR ? gbuffer->light : v3_all(0);
    return store_light(site,
                       v3_add(baked, light_surface(site, &surface, depth_point(site), indirect, false)));
}
