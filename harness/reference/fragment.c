#include "harness/reference/fragment.h"

#include "harness/reference/geometry_errors.h"

typedef struct Corners {
    const Vertex *a, *b, *c;
} Corners;

static Corners corners_of(const ScreenTriangle *triangle) {
    return (Corners){&triangle->vertices[0], &triangle->vertices[1], &triangle->vertices[2]};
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

QuadSteps barycentric_quad_steps(const SampleLocation *at, const DeviceErrors *errors,
                                 const ScreenTriangle *triangle, Real x, Real y) {
    const Real left = x - ((at->x & 1) + LANE_COLUMNS);
    const Real top = y - ((at->y & 1) + LANE_ROWS);
    const V3 upper_left = triangle_barycentric(triangle, left, top);
    const V3 upper_right = triangle_barycentric(triangle, left + 1, top);
    const V3 lower_left = triangle_barycentric(triangle, left, top + 1);
    QuadSteps steps;
    steps.along_x[0] = steps.along_x[1] = v3_sub(upper_right, upper_left);
    steps.along_y[0] = steps.along_y[1] = v3_sub(lower_left, upper_left);
    if (deviates(errors)) {
        const V3 lower_right = triangle_barycentric(triangle, left + 1, top + 1);
        steps.along_x[1] = v3_sub(lower_right, lower_left);
        steps.along_y[1] = v3_sub(lower_right, upper_right);
    }
    return steps;
}

static Footprint footprint_at(const SampleLocation *at, const DeviceErrors *errors,
                              const ScreenTriangle *triangle, Corners corners, Real x, Real y) {
    const QuadSteps steps = barycentric_quad_steps(at, errors, triangle, x, y);
    Footprint footprint;
    footprint.error = deviates(errors) ? quad_step_error(errors, triangle, x, y) : 0;
    for (int i = 0; i < (deviates(errors) ? 2 : 1); i++) {
        footprint.along_x[i] = INTERPOLATE_UV(corners, steps.along_x[i], uv);
        footprint.along_y[i] = INTERPOLATE_UV(corners, steps.along_y[i], uv);
    }
    return footprint;
}

static UV interpolated(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle,
                       UV exact) {
    return deviates(errors) ? deviating_uv(at, errors, triangle, exact) : exact;
}

static V3 mapped_normal(Corners corners, V3 weights, V3 normal, V3 texel) {
    const V3 tangent = INTERPOLATE_V3(corners, weights, tangent);
    const V3 bitangent = v3_scale(v3_cross(normal, tangent), INTERPOLATE(corners, weights, tangent[3]));
    const V3 local = v3_sub(v3_scale(texel, 2), v3_all(1));
    return v3_unit(
        v3_add_scaled(v3_add_scaled(v3_scale(tangent, local.x), bitangent, local.y), normal, local.z));
}

static void apply_maps(const SampleLocation *at, DeviceErrors *errors, Fragment *fragment, Corners corners,
                       V3 weights) {
    const Material *material = fragment->triangle->material;
    if (material->texture == NO_TEXTURE && material->normal_map == NO_TEXTURE &&
        material->material_map == NO_TEXTURE)
        return;
    const Texture *textures = at->visibility->scene->textures;
    const Footprint footprint =
        footprint_at(at, errors, fragment->triangle, corners, fragment->x, fragment->y);
    const UV uv = interpolated(at, errors, fragment->triangle, INTERPOLATE_UV(corners, weights, uv));
    Surface *surface = &fragment->surface;
    if (material->texture != NO_TEXTURE) {
        const Texel texel =
            filter_texture(errors, at->visibility->linear_from_level, at->idle == 0,
                           &textures[material->texture], uv, &footprint, TOLERANCE_MIP_COLOR, NO_DECAL);
        surface->base = v3_mul(surface->base, texel.rgb);
    }
    if (material->normal_map != NO_TEXTURE) {
        const Texel texel =
            filter_texture(errors, at->visibility->linear_from_level, at->idle == 0,
                           &textures[material->normal_map], uv, &footprint, TOLERANCE_MIP_NORMAL, NO_DECAL);
        surface->normal = mapped_normal(corners, weights, surface->normal, texel.rgb);
    }
    if (material->material_map != NO_TEXTURE) {
        const Texel texel = filter_texture(errors, at->visibility->linear_from_level, at->idle == 0,
                                           &textures[material->material_map], uv, &footprint,
                                           TOLERANCE_MIP_MATERIAL, NO_DECAL);
        surface->material = v3_mul(surface->material, (V3){texel.rgb.z, REAL(1), texel.rgb.y});
    }
}

static V3 emission_at(const SampleLocation *at, DeviceErrors *errors, const Fragment *fragment, V3 weights) {
    const ScreenTriangle *triangle = fragment->triangle;
    const Material *material = triangle->material;
    if (material->emissive_map == NO_TEXTURE)
        return v3_from(material->emissive);
    Vertex mapped[3];
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 2; axis++)
            mapped[i].uv[axis] = (material->emits_by_second_uv ? triangle->vertices[i].lightmap_uv
                                                               : triangle->vertices[i].uv)[axis];
    const Corners corners = {&mapped[0], &mapped[1], &mapped[2]};
    const Footprint footprint = footprint_at(at, errors, triangle, corners, fragment->x, fragment->y);
    const UV uv = interpolated(at, errors, triangle, INTERPOLATE_UV(corners, weights, uv));
    const Texel texel = filter_texture(errors, at->visibility->linear_from_level, at->idle == 0,
                                       &at->visibility->scene->textures[material->emissive_map], uv,
                                       &footprint, TOLERANCE_MIP_MATERIAL, NO_DECAL);
    return v3_mul(v3_from(material->emissive), texel.rgb);
}

static double snapped(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle,
                      double coordinate, Tolerance tolerance) {
    const double share = error_share(errors, tolerance);
    return share == 0 ? coordinate : coordinate + share * snap_tolerance(at, errors, triangle);
}

Fragment fragment_at(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle,
                     bool per_sample) {
    Fragment fragment;
    fragment.triangle = triangle;
    fragment.x = snapped(at, errors, triangle, per_sample ? sample_x(at) : at->x + 0.5, TOLERANCE_SNAP_X) +
                 LANE_COLUMNS;
    fragment.y =
        snapped(at, errors, triangle, per_sample ? sample_y(at) : at->y + 0.5, TOLERANCE_SNAP_Y) + LANE_ROWS;
    const Corners corners = corners_of(triangle);
    const V3 weights = triangle_barycentric(triangle, fragment.x, fragment.y);
    const Material *material = triangle->material;
    fragment.point = triangle_point(triangle, weights);
    fragment.lightmap_uv = interpolated(at, errors, triangle, INTERPOLATE_UV(corners, weights, lightmap_uv));
    fragment.smooth_normal = v3_add_scaled(v3_unit(INTERPOLATE_V3(corners, weights, normal)),
                                           error_shares(errors, TOLERANCE_NORMAL_X), DIRECTION_ERROR);
    fragment.surface = (Surface){.base = v3_mul(v3_from(material->color),
                                                v3_scale(INTERPOLATE_V3(corners, weights, color), BYTE_STEP)),
                                 .normal = fragment.smooth_normal,
                                 .material = v3_from_params(material->params)};
    apply_maps(at, errors, &fragment, corners, weights);
    fragment.emission = emission_at(at, errors, &fragment, weights);
    if (material->two_sided && !triangle->front) {
        fragment.smooth_normal = v3_scale(fragment.smooth_normal, -1);
        fragment.surface.normal = v3_scale(fragment.surface.normal, -1);
    }
    return fragment;
}

V3 probe_light(const SampleLocation *at, DeviceErrors *errors, V3 point, V3 normal) {
    const Scene *scene = at->visibility->scene;
    if (!scene->probe_grid.probes)
        return v3_from(scene->ambient);
    return filter_probes(errors, at->idle == 0, &scene->probe_grid,
                         v3_add(point, v3_of(at->visibility->projection.eye)), normal);
}

V3 fragment_indirect(const SampleLocation *at, DeviceErrors *errors, const Fragment *fragment, V3 normal) {
    return fragment->triangle->object->lightmapped
               ? filter_lightmap(errors, &at->visibility->scene->lightmap, fragment->lightmap_uv)
               : probe_light(at, errors, fragment->point, normal);
}

static Real alpha_at(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle) {
    const Scene *scene = at->visibility->scene;
    const Real x = snapped(at, errors, triangle, at->x + 0.5, TOLERANCE_SNAP_X) + LANE_COLUMNS;
    const Real y = snapped(at, errors, triangle, at->y + 0.5, TOLERANCE_SNAP_Y) + LANE_ROWS;
    const Corners corners = corners_of(triangle);
    const V3 weights = triangle_barycentric(triangle, x, y);
    Real alpha = INTERPOLATE(corners, weights, color[3]) * BYTE_STEP;
    if (triangle->material->texture != NO_TEXTURE) {
        const Footprint footprint = footprint_at(at, errors, triangle, corners, x, y);
        alpha *=
            filter_texture(errors, at->visibility->linear_from_level, at->idle == 0,
                           &scene->textures[triangle->material->texture],
                           INTERPOLATE_UV(corners, weights, uv), &footprint, TOLERANCE_MIP_COLOR, NO_DECAL)
                .alpha;
    }
    return alpha;
}

Real fragment_opacity(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle) {
    const Material *material = triangle->material;
    const Real alpha = material->blending == BLENDING_BY_ALPHA ? alpha_at(at, errors, triangle) : REAL(1);
    return saturate(alpha * (double)material->opacity);
}

Real alpha_test_margin(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle) {
    return alpha_at(at, errors, triangle) - (double)triangle->material->alpha_cutoff;
}
