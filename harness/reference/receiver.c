#include "harness/reference/receiver.h"

#include "harness/reference/errors.h"

typedef struct Corners {
    const Vertex *a, *b, *c;
} Corners;

static Corners corners_of(const Scene *scene, const Facet *facet) {
    const uint32_t *indices = &scene->indices[3 * (size_t)facet->triangle];
    return (Corners){&scene->vertices[indices[0]], &scene->vertices[indices[1]],
                     &scene->vertices[indices[2]]};
}

static Real weigh(V3 weights, double a, double b, double c) {
    return a * weights.x + b * weights.y + c * weights.z;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `field` names a member
#define INTERPOLATE(corners, weights, field) \
    weigh(weights, (corners).a->field, (corners).b->field, (corners).c->field)
#define INTERPOLATE_UV(corners, weights, field) \
    ((UV){INTERPOLATE(corners, weights, field[0]), INTERPOLATE(corners, weights, field[1])})
#define INTERPOLATE_V3(corners, weights, field)                                             \
    ((V3){INTERPOLATE(corners, weights, field[0]), INTERPOLATE(corners, weights, field[1]), \
          INTERPOLATE(corners, weights, field[2])})
// NOLINTEND(bugprone-macro-parentheses)

QuadSteps receiver_quad_steps(const Site *site, const Facet *facet, Real x, Real y) {
    const Real left = x - ((site->x & 1) + LANE_COLUMNS);
    const Real top = y - ((site->y & 1) + LANE_ROWS);
    const V3 upper_left = facet_barycentric(facet, left, top);
    const V3 upper_right = facet_barycentric(facet, left + 1, top);
    const V3 lower_left = facet_barycentric(facet, left, top + 1);
    QuadSteps steps;
    steps.along_x[0] = steps.along_x[1] = v3_sub(upper_right, upper_left);
    steps.along_y[0] = steps.along_y[1] = v3_sub(lower_left, upper_left);
    if (site_deviates(site)) {
        const V3 lower_right = facet_barycentric(facet, left + 1, top + 1);
        steps.along_x[1] = v3_sub(lower_right, lower_left);
        steps.along_y[1] = v3_sub(lower_right, upper_right);
    }
    return steps;
}

static Footprint footprint_at(const Site *site, const Facet *facet, Corners corners, Real x, Real y) {
    const QuadSteps steps = receiver_quad_steps(site, facet, x, y);
    Footprint footprint;
    footprint.error = site_deviates(site) ? receiver_step_error(site, facet, x, y) : 0;
    for (int i = 0; i < (site_deviates(site) ? 2 : 1); i++) {
        footprint.along_x[i] = INTERPOLATE_UV(corners, steps.along_x[i], uv);
        footprint.along_y[i] = INTERPOLATE_UV(corners, steps.along_y[i], uv);
    }
    return footprint;
}

static UV interpolated(Site *site, const Facet *facet, UV exact) {
    return site_deviates(site) ? deviating_uv(site, facet, exact) : exact;
}

static V3 mapped_normal(Corners corners, V3 weights, V3 normal, V3 texel) {
    const V3 tangent = INTERPOLATE_V3(corners, weights, tangent);
    const V3 bitangent = v3_scale(v3_cross(normal, tangent), INTERPOLATE(corners, weights, tangent[3]));
    const V3 local = v3_sub(v3_scale(texel, 2), v3_all(1));
    return v3_unit(
        v3_add_scaled(v3_add_scaled(v3_scale(tangent, local.x), bitangent, local.y), normal, local.z));
}

static void apply_maps(Site *site, Receiver *receiver, Corners corners, V3 weights) {
    const Material *material = receiver->facet->material;
    if (material->texture == NO_TEXTURE && material->normal_map == NO_TEXTURE &&
        material->material_map == NO_TEXTURE)
        return;
    const Texture *textures = site->stage->scene->textures;
    const Footprint footprint = footprint_at(site, receiver->facet, corners, receiver->x, receiver->y);
    const UV uv = interpolated(site, receiver->facet, INTERPOLATE_UV(corners, weights, uv));
    Surface *surface = &receiver->surface;
    if (material->texture != NO_TEXTURE) {
        const Texel texel = filter_texture(site, site->idle == 0, &textures[material->texture], uv,
                                           &footprint, LEEWAY_MIP_COLOR, NO_DECAL);
        surface->base = v3_mul(surface->base, texel.rgb);
    }
    if (material->normal_map != NO_TEXTURE) {
        const Texel texel = filter_texture(site, site->idle == 0, &textures[material->normal_map], uv,
                                           &footprint, LEEWAY_MIP_NORMAL, NO_DECAL);
        surface->normal = mapped_normal(corners, weights, surface->normal, texel.rgb);
    }
    if (material->material_map != NO_TEXTURE) {
        const Texel texel = filter_texture(site, site->idle == 0, &textures[material->material_map], uv,
                                           &footprint, LEEWAY_MIP_MATERIAL, NO_DECAL);
        surface->material = v3_mul(surface->material, (V3){texel.rgb.z, REAL(1), texel.rgb.y});
    }
}

static double snapped(Site *site, const Facet *facet, double coordinate, Leeway leeway) {
    const double share = site_leeway(site, leeway);
    return share == 0 ? coordinate : coordinate + share * receiver_slack(site, facet);
}

Receiver receiver_at(Site *site, const Facet *facet, bool per_sample) {
    Receiver receiver;
    receiver.facet = facet;
    receiver.x =
        snapped(site, facet, per_sample ? site_sample_x(site) : site->x + 0.5, LEEWAY_SNAP_X) + LANE_COLUMNS;
    receiver.y =
        snapped(site, facet, per_sample ? site_sample_y(site) : site->y + 0.5, LEEWAY_SNAP_Y) + LANE_ROWS;
    const Corners corners = corners_of(site->stage->scene, facet);
    const V3 weights = facet_barycentric(facet, receiver.x, receiver.y);
    const Material *material = facet->material;
    receiver.point = facet_point(facet, weights);
    receiver.lightmap_uv = interpolated(site, facet, INTERPOLATE_UV(corners, weights, lightmap_uv));
    receiver.smooth_normal = v3_add_scaled(v3_unit(INTERPOLATE_V3(corners, weights, normal)),
                                           site_leeways(site, LEEWAY_NORMAL_X), DIRECTION_ERROR);
    receiver.surface = (Surface){.base = v3_mul(v3_from(material->color),
                                                v3_scale(INTERPOLATE_V3(corners, weights, color), BYTE_STEP)),
                                 .normal = receiver.smooth_normal,
                                 .material = v3_from_params(material->params)};
    apply_maps(site, &receiver, corners, weights);
    if (material->two_sided && !facet->front) {
        receiver.smooth_normal = v3_scale(receiver.smooth_normal, -1);
        receiver.surface.normal = v3_scale(receiver.surface.normal, -1);
    }
    return receiver;
}

V3 receiver_indirect(Site *site, const Receiver *receiver, V3 normal) {
    return receiver->facet->object->lightmapped ? filter_lightmap(site, receiver->lightmap_uv)
                                                : filter_probes(site, receiver->point, normal);
}

Real receiver_solidity(Site *site, const Facet *facet) {
    const Scene *scene = site->stage->scene;
    const Real x = snapped(site, facet, site->x + 0.5, LEEWAY_SNAP_X) + LANE_COLUMNS;
    const Real y = snapped(site, facet, site->y + 0.5, LEEWAY_SNAP_Y) + LANE_ROWS;
    const Corners corners = corners_of(scene, facet);
    const V3 weights = facet_barycentric(facet, x, y);
    Real alpha = INTERPOLATE(corners, weights, color[3]) * BYTE_STEP;
    if (facet->material->texture != NO_TEXTURE) {
        const Footprint footprint = footprint_at(site, facet, corners, x, y);
        alpha *= filter_texture(site, site->idle == 0, &scene->textures[facet->material->texture],
                                INTERPOLATE_UV(corners, weights, uv), &footprint, LEEWAY_MIP_COLOR, NO_DECAL)
                     .alpha;
    }
    return alpha - (double)facet->material->alpha_cutoff;
}
