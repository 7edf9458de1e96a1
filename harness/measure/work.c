#include "harness/measure/work.h"

PassWork pass_work(const PipelineSet *pipeline_set, size_t pass, PassGeometry geometry,
                   const WorkCounts *counts) {
    PassWork work = {geometry};
    const Pass *drawn = &pipeline_set->plan.frame.passes[pass];
    const uint64_t decal_fetches =
        counts->textured_samples +
        (pipeline_set->technique->losses & LOSES_NORMALS ? 0 : counts->normal_samples) +
        (pipeline_set->technique->losses & LOSES_MATERIALS ? 0 : counts->material_map_samples);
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
