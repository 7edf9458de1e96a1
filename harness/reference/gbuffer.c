#include "harness/reference/gbuffer.h"

#include "harness/reference/depth_buffer.h"
#include "harness/reference/lighting.h"
#include "harness/reference/storage.h"

static V3 fold(V3 v) {
    return (V3){(1 - real_abs(v.y)) * CHOOSE(v.x >= 0, 1, -1), (1 - real_abs(v.x)) * CHOOSE(v.y >= 0, 1, -1),
                v.z};
}

// Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors".
static V3 encode_normal(ShadingContext *context, V3 normal) {
    if (context->model->octahedral) {
        normal = v3_scale(normal,
                          1 / at_least(real_abs(normal.x) + real_abs(normal.y) + real_abs(normal.z), 1e-9));
        if (any(normal.z < 0))
            trace_branch(&context->errors, mask_bits(normal.x >= 0) + 2 * mask_bits(normal.y >= 0));
        normal = v3_choose(normal.z < 0, fold(normal), normal);
    }
    return v3_add_scaled(v3_all(0.5), normal, 0.5);
}

static V3 decode_normal(ShadingContext *context, V3 encoded) {
    V3 normal = v3_sub(v3_scale(encoded, 2), v3_all(1));
    if (context->model->octahedral) {
        normal.z = 1 - real_abs(normal.x) - real_abs(normal.y);
        return v3_unit(v3_choose(normal.z < 0, fold(normal), normal));
    }
    // The receiver's own normal is gone by now, so the depth buffer stands in for it.
    const Mask cancelled = v3_length(normal) < CANCELLED_NORMAL;
    trace_branch(&context->errors, any(cancelled));
    return any(cancelled) ? v3_choose(cancelled, depth_quad_normal(context), v3_unit(normal))
                          : v3_unit(normal);
}

static V3 store_normal(ShadingContext *context, V3 encoded) {
    return store_unorm(&context->errors, encoded, TOLERANCE_STORE_NORMAL_X,
                       context->model->octahedral ? 1.0 / 65535 : 1.0 / 1023);
}

// Light that is the same everywhere waits for the lighting pass, where it meets the mixed material.
static bool has_baked_light(const ShadingContext *context) {
    const Scene *scene = context->at.visibility->scene;
    return (scene->lightmap.width > 0 || scene->probe_grid.probes) && context->model->show == SHOW_COLOR;
}

GBuffer gbuffer_write(ShadingContext *context, const Fragment *fragment, const Surface *surface) {
    const V3 indirect = has_baked_light(context)
                            ? fragment_indirect(&context->at, &context->errors, fragment, surface->normal)
                            : v3_all(0);
    return (GBuffer){
        .light = store_light(&context->errors, context->model->mobile,
                             v3_add(v3_mul(surface_diffuse(surface), indirect), fragment->emission)),
        .base = store_base(&context->errors, surface->base),
        .normal = store_normal(context, encode_normal(context, surface->normal)),
        .material = store_unorm(&context->errors, surface->material, TOLERANCE_STORE_METALLIC, BYTE_STEP),
    };
}

void gbuffer_blend(ShadingContext *context, const ReceiverSample *receiver, const DecalSample *sample,
                   GBuffer *gbuffer) {
    const Real a = sample->alpha;
    if (sample->decal->blend == DECAL_STAIN) {
        gbuffer->light =
            store_light(&context->errors, context->model->mobile,
                        blend_stain(gbuffer->light, light_source(context->model->mobile, sample->color), a));
        gbuffer->base =
            store_base(&context->errors, blend_stain(gbuffer->base, v3_saturate(sample->color), a));
    } else if (sample->has_base) {
        const V3 indirect = has_baked_light(context) ? probe_light(&context->at, &context->errors,
                                                                   receiver->point, v3_unit(sample->normal))
                                                     : v3_all(0);
        const V3 light = v3_mul(v3_scale(sample->color, 1 - sample->material.x), indirect);
        gbuffer->light =
            store_light(&context->errors, context->model->mobile,
                        blend_over(gbuffer->light, light_source(context->model->mobile, light), a));
        gbuffer->base =
            store_base(&context->errors, blend_over(gbuffer->base, v3_saturate(sample->color), a));
    }
    if (sample->has_normal)
        gbuffer->normal = store_normal(
            context,
            blend_over(gbuffer->normal, v3_saturate(v3_scale(encode_normal(context, sample->normal), a)), a));
    if (sample->has_material)
        gbuffer->material = store_unorm(&context->errors, v3_mix(gbuffer->material, sample->material, a),
                                        TOLERANCE_STORE_METALLIC, BYTE_STEP);
}

V3 gbuffer_light(ShadingContext *context, const GBuffer *gbuffer) {
    const Surface surface = {gbuffer->base, decode_normal(context, gbuffer->normal), gbuffer->material};
    const V3 indirect =
        has_baked_light(context) ? v3_all(0) : v3_from(context->at.visibility->scene->ambient);
    const V3 baked = context->model->show == SHOW_COLOR ? gbuffer->light : v3_all(0);
    return store_light(
        &context->errors, context->model->mobile,
        v3_add(baked, light_surface(context, &surface, depth_point(context), indirect, false)));
}
