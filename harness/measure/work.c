#include "harness/measure/work.h"

PassWork pass_work(const PipelineSet *pipeline_set, size_t pass, PassGeometry geometry,
                   const WorkCounts *counts) {
    PassWork work = {geometry};
    const Pass *drawn = &pipeline_set->plan.frame.passes[pass];
    const uint64_t decal_fetches =
        counts->textured_samples +
        (pipeline_set->technique->losses & LOSES_NORMALS ? 0 : counts->normal_samples) +
        (pipeline_set->technique->losses & LOSES_MATERIALS ? 0 : counts->material_map_samples);
    if (drawn->blended) {
        const bool applies_decals =
            (drawn->buffers_read >> STORAGE_DECALS & 1) && !pass_draws_emission(drawn);
        work.texture_fetches = (pass_draws_objects(drawn) ? counts->blended_surface_maps : 0) +
                               (applies_decals ? counts->blended_decal_maps : 0);
        return work;
    }
    switch (drawn->draw) {
    case DRAW_OBJECTS:
        work.texture_fetches =
            counts->surface_maps + (drawn->buffers_read >> STORAGE_DECALS & 1 ? decal_fetches : 0);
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
