#include "harness/conformance/blind_cause.h"

#include "harness/conformance/color_bounds.h"
#include "harness/conformance/pixel_search.h"
#include "harness/reference/shade.h"

// From here on, each is named as the cause: layers at a pixel, light on it, and a depth error in pixels'
// widths.
enum { DEEP_STACK = 8 };
#define BRIGHT_LIGHT 4.0
#define COARSE_DEPTH 0.05

static double brightest(vec3s color) {
    return MAX(color.x, MAX(color.y, color.z));
}

static double brightest_light(const Scene *scene, const Trace *trace) {
    double most = MAX(brightest(scene->sun_color), brightest(scene->ambient));
    for (size_t i = 0; i < scene->light_count; i++)
        most = MAX(most, brightest(scene->lights[i].color));
    for (uint32_t i = 0; i < MIN(trace->decal_count, MAX_TRACED_DECALS); i++)
        most = MAX(most, brightest(scene->decals[trace->decals[i]].emissive));
    return most;
}

static bool is_of_textures(Tolerance tolerance) {
    return tolerance >= TOLERANCE_MIP_DECAL_COLOR && tolerance <= TOLERANCE_FILTER_ALPHA;
}

static bool is_of_blending(Tolerance tolerance) {
    return tolerance == TOLERANCE_BLEND_ALPHA || tolerance >= TOLERANCE_FILTER_COLOR;
}

static void explain_sample(ShadingContext *context, Text *text) {
    const Projection *projection = &context->at.visibility->projection;
    shade(context);
    const uint32_t layers = context->trace.decal_count;
    const double light = brightest_light(context->at.visibility->scene, &context->trace);
    const double depth_error = FLOAT_ERROR * (projection->far - projection->near);
    const Tolerance widest = widest_tolerance(context);
    const bool too_coarse = context->model->boxes && depth_is_too_coarse(projection);
    if (too_coarse && projection->perspective)
        text_add(text, "so narrow a view makes a pixel finer than depth can resolve; raise camera.fov_y");
    else if (too_coarse || (!projection->perspective && depth_error > COARSE_DEPTH * projection->pixel_size &&
                            !is_of_blending(widest)))
        text_add(text,
                 "a distant far plane (%g) leaves orthographic depth uncertain by %.2g m; lower camera.far",
                 projection->far, depth_error);
    else if (layers >= DEEP_STACK && is_of_blending(widest))
        text_add(text,
                 "a deep stack of %u faint layers may round at each one; use fewer layers, of higher opacity",
                 layers);
    else if (light >= BRIGHT_LIGHT && widest > TOLERANCE_SEAM)
        text_add(text,
                 "light as bright as %g magnifies the rounding of 8-bit values; dim the sun, lights or "
                 "emissive, and lighten the colours",
                 light);
    else if (is_of_textures(widest))
        text_add(text, "a device's choice of mip level and filtering can change a texture as much; make the "
                       "decals or the image larger, or the textures less fine");
    else if (is_of_blending(widest))
        text_add(text, "the rounding of 8-bit targets is as large as the decals' effect; raise their opacity "
                       "or contrast");
    else
        text_add(text, "a device may put the surface on either side of a box's face, an edge or another "
                       "surface; make the boxes deeper and larger on screen, part surfaces that coincide, or "
                       "split very large triangles");
}

void explain_blindness(SampleLocation at, const Model *model, const Precision *precision, Text *text) {
    const VisibilityBuffer *visibility = at.visibility;
    // A decal touches the pixel, so one of its samples shows a triangle.
    while (visibility->triangles[sample_index(visibility, at.x, at.y, at.sample)] == NO_TRIANGLE &&
           blended_at(&at).count == 0)
        at.sample++;
    const uint32_t id = visibility->triangles[sample_index(visibility, at.x, at.y, at.sample)];
    ScreenTriangle triangle;
    if (id != NO_TRIANGLE)
        triangle = triangle_make(visibility->scene, &visibility->projection, id);
    explain_sample(&(ShadingContext){at, model, id == NO_TRIANGLE ? NULL : &triangle, .errors = {precision}},
                   text);
}
