#include "harness/measure/floor.h"

static uint64_t pixels_written(const Pass *pass, const Attachment *attachment, const WorkCounts *counts) {
    const uint64_t changed[] = {[HOLDS_COLOR] = counts->base_samples,
                                [HOLDS_NORMAL] = counts->normal_samples,
                                [HOLDS_MATERIAL] = counts->material_samples};
    if (pass_draws_emission(pass))
        return counts->emissive_samples;
    return pass_draws_boxes(pass) || pass_draws_meshes(pass) ? changed[attachment->holds] : counts->covered;
}

// The units work side by side, so the slowest sets a pass's floor.
static Floor pass_floor(const Frame *frame, const Pass *pass, const WorkCounts *counts, const Rates *rates) {
    Floor pixels = {0, "fill"};
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const Target *target = &pass->targets[i];
        const Format format = frame->attachments[target->attachment].format;
        if (target->attachment == DEPTH)
            continue;
        const bool blends = target->blend != BLEND_REPLACE;
        // An integer pair fills as its normalised twin does.
        const double rate =
            (blends ? rates->blend : rates->fill)[format == FORMAT_RG16UI ? FORMAT_RG16 : format];
        pixels = (Floor){
            pixels.milliseconds +
                1e3 * (double)pixels_written(pass, &frame->attachments[target->attachment], counts) / rate,
            blends ? "blend" : "fill"};
    }
    const Floor triangles = {
        pass_draws_objects(pass) ? 1e3 * (double)counts->triangles / rates->triangles : 0, "triangles"};
    return triangles.milliseconds > pixels.milliseconds ? triangles : pixels;
}

Floor floor_of(const PipelineSet *pipeline_set, const RenderPass *render_pass, const WorkCounts *counts,
               const Rates *rates) {
    Floor total = {0, ""};
    double largest = 0;
    for (size_t i = 0; i < render_pass->pass_count; i++) {
        const Floor one =
            pass_floor(&pipeline_set->plan.frame,
                       &pipeline_set->plan.frame.passes[render_pass->first_pass + i], counts, rates);
        total.milliseconds += one.milliseconds;
        if (one.milliseconds > largest) {
            largest = one.milliseconds;
            total.unit = one.unit;
        }
    }
    return variant_samples(pipeline_set->request.variant) > 1 || isnan(total.milliseconds) ? (Floor){NAN, ""}
                                                                                           : total;
}
