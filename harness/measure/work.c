#include "harness/measure/work.h"

PassWork pass_work(const PipelineSet *pipeline_set, size_t pass, PassGeometry geometry,
                   const WorkCounts *counts) {
    PassWork work = {geometry};
    const bool maps_normals =
        variant_dbuffer_targets(pipeline_set->request.variant, &pipeline_set->traits) != 1;
    const bool is_baseline = !pipeline_set->request.variant->technique->baseline;
    const uint64_t decal_fetches =
        is_baseline ? 0 : counts->textured_samples + (maps_normals ? counts->normal_samples : 0);
    const bool decals_have_a_pass = pipeline_set_draws(pipeline_set, DRAW_DECAL_BOXES) ||
                                    pipeline_set_draws(pipeline_set, DRAW_DECAL_MESHES);
    switch (pipeline_set->plan.frame.passes[pass].draw) {
    case DRAW_OBJECTS:
        work.texture_fetches = counts->surface_maps + (decals_have_a_pass ? 0 : decal_fetches);
        break;
    case DRAW_DECAL_BOXES:
    case DRAW_DECAL_MESHES:
        work.texture_fetches = decal_fetches;
        break;
    case DRAW_EMISSIVE_BOXES:
    case DRAW_EMISSIVE_MESHES:
        work.texture_fetches = counts->textured_emissive_samples;
        break;
    default:
        break;
    }
    return work;
}
