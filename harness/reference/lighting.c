#include "harness/reference/lighting.h"

#include "harness/reference/debug_view.h"

// A mirror would reflect a light of no size with infinite brightness.
#define MIN_ROUGHNESS 0.045
#define MIN_N_DOT_V 1e-4

// Lambert's diffuse and Cook and Torrance's specular, for one unit of light from direction `l`, seen from
// `v`.
static V3 reflect(const Surface *surface, V3 v, V3 l) {
    const Real n_dot_l = at_least(v3_dot(surface->normal, l), 0);
    if (!any(n_dot_l > 0))
        return v3_all(0);
    const V3 h = v3_unit(v3_add(v, l));
    const Real n_dot_v = at_least(v3_dot(surface->normal, v), MIN_N_DOT_V);
    const Real n_dot_h = v3_dot(surface->normal, h);
    const Real roughness = at_least(surface->material.z, MIN_ROUGHNESS);
    const Real alpha2 = roughness * roughness * roughness * roughness;

    // The GGX distribution (Walter et al. 2007), times pi. The cross product gives 1 - (n.h)^2 without
    // cancelling.
    const V3 off_axis = v3_cross(surface->normal, h);
    const Real denominator = v3_dot(off_axis, off_axis) + n_dot_h * n_dot_h * alpha2;
    const Real pi_distribution = CHOOSE(denominator > 0, alpha2 / (denominator * denominator), 0);
    // Smith's height-correlated masking and shadowing (Heitz 2014), over 4 (n.l) (n.v).
    const Real visibility = 0.5 / (n_dot_l * real_sqrt(n_dot_v * n_dot_v * (1 - alpha2) + alpha2) +
                                   n_dot_v * real_sqrt(n_dot_l * n_dot_l * (1 - alpha2) + alpha2));
    // Schlick's Fresnel term; a reflectance under 2% also dims the grazing one.
    const V3 f0 = v3_mix(v3_all(0.08 * surface->material.y), surface->base, surface->material.x);
    const Real grazing = 1 - saturate(v3_dot(v, h));
    const V3 fresnel =
        v3_mix(f0, v3_all(at_most(50 * f0.y, 1)), grazing * grazing * grazing * grazing * grazing);
    return v3_scale(v3_add_scaled(surface_diffuse(surface), fresnel, pi_distribution * visibility), n_dot_l);
}

static V3 light_from_point(const PointLight *light, const Projection *projection, const Surface *surface,
                           V3 point, V3 v) {
    const V3 toward = v3_sub(v3_sub(v3_from(light->position), v3_of(projection->eye)), point);
    const Real squared = v3_dot(toward, toward);
    const Real reach = squared / ((double)light->range * light->range);
    if (!any(reach < 1))
        return v3_all(0);
    // Inverse square falloff, windowed to end at the range (Karis, "Real Shading in Unreal Engine 4").
    const Real window = at_least(1 - reach * reach, 0);
    return v3_mul(v3_scale(v3_from(light->color), window * window / at_least(squared, 0.01)),
                  reflect(surface, v, v3_unit(toward)));
}

V3 light_surface(ShadingContext *context, const Surface *surface, V3 point, V3 indirect, bool sun_only) {
    if (ONE_LANE && context->model->show != SHOW_COLOR)
        return debug_view(context->model->show, &context->at.visibility->projection, surface, point);
    const Scene *scene = context->at.visibility->scene;
    const V3 v = v3_unit(toward_eye(&context->at.visibility->projection, point));
    V3 color = v3_mul(surface_diffuse(surface), indirect);
    color = v3_add(color, v3_mul(v3_from(scene->sun_color),
                                 reflect(surface, v, v3_scale(v3_from(scene->sun_direction), -1))));
    for (size_t i = 0; i < scene->light_count && !sun_only; i++)
        color = v3_add(color, light_from_point(&scene->lights[i], &context->at.visibility->projection,
                                               surface, point, v));
    return v3_scale(color, 1 + error_share(&context->errors, TOLERANCE_ARITHMETIC) * LIGHTING_ERROR);
}
