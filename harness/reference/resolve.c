#include "harness/reference/resolve.h"

#include "harness/reference/fragment.h"
#include "harness/reference/shade.h"

#include <assert.h>

// Neighbouring pixels mostly share a few triangles.
enum { CACHED_TRIANGLES = 64, LANES_ACROSS = ONE_LANE ? 1 : 2 };

typedef struct Resolver {
    ShadingContext context;
    ScreenTriangle triangles[CACHED_TRIANGLES];
    WorkCounts counts;
} Resolver;

static void resolver_start(Resolver *resolver, const VisibilityBuffer *visibility, const Model *model,
                           Mutation mutation) {
    resolver->context = (ShadingContext){.at = {visibility}, .model = model, .mutation = mutation};
    resolver->counts = (WorkCounts){0};
    for (size_t i = 0; i < CACHED_TRIANGLES; i++)
        resolver->triangles[i].id = NO_TRIANGLE;
}

static const ScreenTriangle *cached_triangle(Resolver *resolver, uint32_t triangle_id) {
    if (triangle_id == NO_TRIANGLE)
        return NULL;
    ScreenTriangle *triangle = &resolver->triangles[triangle_id % CACHED_TRIANGLES];
    if (triangle->id != triangle_id)
        *triangle = triangle_make(resolver->context.at.visibility->scene,
                                  &resolver->context.at.visibility->projection, triangle_id);
    return triangle;
}

static void count_work(const ShadingContext *context, WorkCounts *counts) {
    if (context->at.sample > 0)
        return;
    const uint64_t pixels = context->triangle ? lane_count(context->at.idle == 0) : 0;
    counts->covered += pixels;
    counts->surface_maps += context->triangle ? pixels * material_map_count(context->triangle->material) : 0;
    counts->blended_surface_maps += context->trace.blended_surface_maps;
    counts->blended_decal_maps += context->trace.blended_decal_maps;
    counts->decal_samples += context->trace.decal_count;
    counts->base_samples += context->trace.base_count;
    counts->material_samples += context->trace.material_count;
    counts->normal_samples += context->trace.normal_count;
    counts->emissive_samples += context->trace.emissive_count;
    counts->material_map_samples += context->trace.material_map_count;
    counts->textured_samples += context->trace.textured_count;
    counts->textured_emissive_samples += context->trace.textured_emissive_count;
}

// The lanes are shaded once for each triangle that they show.
static V3 shade_sample(Resolver *resolver, Mask pending) {
    ShadingContext *context = &resolver->context;
    Real triangles = {0};
    FOR_ALL_LANES (lane)
        LANE(triangles, lane) = context->at.visibility->triangles[sample_index(
            context->at.visibility, context->at.x + lane % 2, context->at.y + lane / 2, context->at.sample)];
    V3 color = v3_all(0);
    while (any(pending)) {
        const double triangle_id = LANE(triangles, __builtin_ctz(mask_bits(pending)));
        const Mask showing = pending & (triangles == triangle_id);
        context->at.idle = showing == 0;
        context->triangle = cached_triangle(resolver, (uint32_t)triangle_id);
        color = v3_choose(showing, shade(context), color);
        count_work(context, &resolver->counts);
        pending &= context->at.idle;
    }
    return color;
}

static Mask lanes_in_picture(const ShadingContext *context) {
    return (context->at.x + LANE_COLUMNS < (double)context->at.visibility->width) &
           (context->at.y + LANE_ROWS < (double)context->at.visibility->height);
}

static V3 shade_pixel(Resolver *resolver, int32_t x, int32_t y) {
    ShadingContext *context = &resolver->context;
    const uint32_t samples = context->at.visibility->samples.count;
    V3 sum = v3_all(0);
    context->at.x = x;
    context->at.y = y;
    context->trace.top_decal = REAL((double)NO_DECAL);
    for (context->at.sample = 0; context->at.sample < samples; context->at.sample++)
        sum = v3_add(sum, shade_sample(resolver, lanes_in_picture(context)));
    return v3_saturate(v3_scale(sum, 1.0 / samples));
}

static void encode(const VisibilityBuffer *visibility, Uniform3 color, uint8_t rgba[4]) {
    rgba[0] = srgb_table_level(&visibility->srgb, (float)color.x);
    rgba[1] = srgb_table_level(&visibility->srgb, (float)color.y);
    rgba[2] = srgb_table_level(&visibility->srgb, (float)color.z);
    rgba[3] = 255;
}

#define V3_LANE(v, lane) ((Uniform3){LANE((v).x, lane), LANE((v).y, lane), LANE((v).z, lane)})

void resolve_pixel(const VisibilityBuffer *visibility, const Model *model, int32_t x, int32_t y,
                   Mutation mutation, uint8_t rgba[4]) {
    Resolver resolver;
    resolver_start(&resolver, visibility, model, mutation);
    const V3 color = shade_pixel(&resolver, x, y);
    encode(visibility, V3_LANE(color, 0), rgba);
}

WorkCounts resolve_area(const VisibilityBuffer *visibility, const Model *model, const Image *image,
                        uint32_t *top_decals, Rectangle area) {
    assert(area.left % 2 == 0 && area.top % 2 == 0);
    assert((model->show == SHOW_COLOR && model->normal_reach == 0 && !model->corrected_mips) || ONE_LANE);
    Resolver resolver;
    resolver_start(&resolver, visibility, model, (Mutation){MUTATION_NONE});
    for (int32_t y = area.top; y < area.bottom; y += LANES_ACROSS) {
        for (int32_t x = area.left; x < area.right; x += LANES_ACROSS) {
            const V3 color = shade_pixel(&resolver, x, y);
            const Mask wanted = lanes_in_picture(&resolver.context);
            FOR_EACH_LANE (lane, wanted) {
                const size_t pixel = (size_t)(y + lane / 2) * visibility->width + (size_t)(x + lane % 2);
                encode(visibility, V3_LANE(color, lane), &image->rgba[4 * pixel]);
                top_decals[pixel] = (uint32_t)LANE(resolver.context.trace.top_decal, lane);
            }
            resolver.counts.decal_pixels += lane_count(resolver.context.trace.top_decal != (double)NO_DECAL);
        }
    }
    return resolver.counts;
}
