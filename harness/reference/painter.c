#include "harness/reference/painter.h"

#include "harness/reference/shade.h"

// Neighbouring pixels mostly share a few triangles.
enum { CACHED_FACETS = 64, LANES_ACROSS = ONE_LANE ? 1 : 2 };

typedef struct Painter {
    Site site;
    Facet facets[CACHED_FACETS];
    WorkCounts counts;
} Painter;

static void painter_start(Painter *painter, const Stage *stage, const Model *model, uint32_t left_out) {
    painter->site = (Site){.stage = stage, .model = model, .left_out = left_out};
    painter->counts = (WorkCounts){0};
    for (size_t i = 0; i < CACHED_FACETS; i++)
        painter->facets[i].triangle = NO_TRIANGLE;
}

static const Facet *facet_of(Painter *painter, uint32_t triangle) {
    if (triangle == NO_TRIANGLE)
        return NULL;
    Facet *facet = &painter->facets[triangle % CACHED_FACETS];
    if (facet->triangle != triangle)
        *facet = facet_make(painter->site.stage->scene, &painter->site.stage->lens, triangle);
    return facet;
}

static void count_work(const Site *site, WorkCounts *counts) {
    if (!site->facet || site->sample > 0)
        return;
    const Material *material = site->facet->material;
    const uint64_t pixels = lane_count(site->idle == 0);
    counts->covered += pixels;
    counts->surface_maps +=
        pixels * ((uint64_t)(material->texture != NO_TEXTURE) + (material->normal_map != NO_TEXTURE) +
                  (material->material_map != NO_TEXTURE));
    counts->marks += site->trace.decal_count;
    counts->base_marks += site->trace.base_count;
    counts->material_marks += site->trace.material_count;
    counts->normal_marks += site->trace.normal_count;
    counts->emissive_marks += site->trace.emissive_count;
}

// The lanes are shaded once for each triangle that they show.
static V3 shade_sample(Painter *painter, Mask pending) {
    Site *site = &painter->site;
    Real triangles = {0};
    FOR_ALL_LANES (lane)
        LANE(triangles, lane) =
            site->stage
                ->triangles[stage_index(site->stage, site->x + lane % 2, site->y + lane / 2, site->sample)];
    V3 color = v3_all(0);
    while (any(pending)) {
        const double triangle = LANE(triangles, __builtin_ctz(mask_bits(pending)));
        const Mask showing = pending & (triangles == triangle);
        site->idle = showing == 0;
        site->facet = facet_of(painter, (uint32_t)triangle);
        color = v3_choose(showing, shade(site), color);
        count_work(site, &painter->counts);
        pending &= site->idle;
    }
    return color;
}

static Mask lanes_in_picture(const Site *site) {
    return (site->x + LANE_COLUMNS < (double)site->stage->width) &
           (site->y + LANE_ROWS < (double)site->stage->height);
}

static V3 shade_pixel(Painter *painter, int32_t x, int32_t y) {
    Site *site = &painter->site;
    const uint32_t samples = site->stage->samples.count;
    V3 sum = v3_all(0);
    site->x = x;
    site->y = y;
    site->trace.top_decal = REAL((double)NO_DECAL);
    for (site->sample = 0; site->sample < samples; site->sample++)
        sum = v3_add(sum, shade_sample(painter, lanes_in_picture(site)));
    return v3_saturate(v3_scale(sum, 1.0 / samples));
}

static void encode(const Stage *stage, Uniform3 color, uint8_t rgba[4]) {
    rgba[0] = srgb_table_level(&stage->srgb, (float)color.x);
    rgba[1] = srgb_table_level(&stage->srgb, (float)color.y);
    rgba[2] = srgb_table_level(&stage->srgb, (float)color.z);
    rgba[3] = 255;
}

#define V3_LANE(v, lane) ((Uniform3){LANE((v).x, lane), LANE((v).y, lane), LANE((v).z, lane)})

void paint_pixel_without(const Stage *stage, const Model *model, int32_t x, int32_t y, uint32_t decal,
                         uint8_t rgba[4]) {
    Painter painter;
    painter_start(&painter, stage, model, decal);
    const V3 color = shade_pixel(&painter, x, y);
    encode(stage, V3_LANE(color, 0), rgba);
}

WorkCounts paint_area(const Stage *stage, const Model *model, const Picture *picture, Rectangle area) {
    Painter painter;
    painter_start(&painter, stage, model, NO_DECAL);
    for (int32_t y = area.top; y < area.bottom; y += LANES_ACROSS) {
        for (int32_t x = area.left; x < area.right; x += LANES_ACROSS) {
            const V3 color = shade_pixel(&painter, x, y);
            const Mask wanted = lanes_in_picture(&painter.site);
            FOR_EACH_LANE (lane, wanted) {
                const size_t pixel = (size_t)(y + lane / 2) * stage->width + (size_t)(x + lane % 2);
                encode(stage, V3_LANE(color, lane), &picture->image.rgba[4 * pixel]);
                picture->top_decals[pixel] = (uint32_t)LANE(painter.site.trace.top_decal, lane);
            }
            painter.counts.decal_pixels += lane_count(painter.site.trace.top_decal != (double)NO_DECAL);
        }
    }
    return painter.counts;
}
