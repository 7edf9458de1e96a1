#include "harness/measure/floor.h"

#include "harness/measure/work.h"

static uint64_t pixels_written(const Pass *pass, const Attachment *attachment, const WorkCounts *counts) {
    const uint64_t changed[] = {[HOLDS_COLOR] = counts->base_samples,
                                [HOLDS_NORMAL] = counts->normal_samples,
                                [HOLDS_MATERIAL] = counts->material_samples};
    if (pass_draws_emission(pass))
        return counts->emissive_samples;
    return pass_draws_boxes(pass) || pass_draws_meshes(pass) ? changed[attachment->holds] : counts->covered;
}

// Of textures, and of attachments that are not on tile.
static uint64_t fetches(const PipelineSet *pipeline_set, size_t index, const WorkCounts *counts) {
    const Frame *frame = &pipeline_set->plan.frame;
    const Pass *pass = &frame->passes[index];
    return pass_work(pipeline_set, index, (PassGeometry){0}, counts).texture_fetches +
           attachment_list_count(pass->sampled) *
               pixels_written(pass, &frame->attachments[SCENE_COLOR], counts);
}

static Floor slower(Floor a, Floor b) {
    return b.milliseconds > a.milliseconds ? b : a;
}

// The units work side by side, so the slowest sets a pass's floor.
static Floor pass_floor(const PipelineSet *pipeline_set, size_t index, const WorkCounts *counts,
                        const Rates *rates) {
    const Frame *frame = &pipeline_set->plan.frame;
    const Pass *pass = &frame->passes[index];
    // What a blended pass must draw is not counted.
    if (pass->dispatch || pass->blended)
        return (Floor){0, ""};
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
    const Floor texture = {1e3 * (double)fetches(pipeline_set, index, counts) / rates->texture, "texture"};
    return slower(slower(pixels, triangles), texture);
}

const char *floor_bound_by(Floor least, double measured_ms) {
    return measured_ms > 2 * least.milliseconds ? "other" : least.unit;
}

Floor floor_of(const PipelineSet *pipeline_set, const RenderPass *render_pass, const WorkCounts *counts,
               const Rates *rates) {
    Floor total = {0, ""};
    double largest = 0;
    for (size_t i = 0; i < render_pass->pass_count; i++) {
        const Floor one = pass_floor(pipeline_set, render_pass->first_pass + i, counts, rates);
        total.milliseconds += one.milliseconds;
        if (one.milliseconds > largest) {
            largest = one.milliseconds;
            total.unit = one.unit;
        }
    }
    return variant_samples(pipeline_set->request.variant) > 1 || isnan(total.milliseconds) ? (Floor){NAN, ""}
                                                                                           : total;
}
