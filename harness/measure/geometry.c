#include "harness/measure/geometry.h"

#include <assert.h>

static uint64_t count_distinct(const uint32_t *indices, size_t count) {
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = MIN(lowest, indices[i]);
        highest = MAX(highest, indices[i]);
    }
    if (count == 0)
        return 0;
    Arena scratch = {0};
    uint64_t *seen = ARENA_NEW(&scratch, uint64_t, (highest - lowest) / 64 + 1);
    uint64_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t vertex = indices[i] - lowest;
        const uint64_t bit = (uint64_t)1 << vertex % 64;
        distinct += !(seen[vertex / 64] & bit);
        seen[vertex / 64] |= bit;
    }
    arena_free(&scratch);
    return distinct;
}

// Of one instance.
static uint64_t unique_vertices(const Assets *assets, const Layout *layout, const Draw *draw) {
    if (layout->indices == BUFFER_NONE)
        return draw->count;
    assert(layout->indices < FIRST_FRAME_BUFFER);
    const uint32_t *indices = assets->buffers[layout->indices].data;
    return count_distinct(indices + draw->first, draw->count);
}

// Of one instance, whose own attributes are read once.
static uint64_t attribute_bytes_read(const Layout *layout, uint64_t vertices) {
    uint64_t bytes = 0;
    for (const Stream *stream = layout->streams; stream->buffer != BUFFER_NONE; stream++)
        bytes += stream_stride(stream) * (stream->per_instance ? 1 : vertices);
    return bytes;
}

PassGeometry pass_geometry(const Assets *assets, const PipelineSet *pipeline_set, const DrawList *draw_list,
                           size_t pass) {
    const PassDraws *draws = &draw_list->passes[pass];
    PassGeometry sum = {.vertices = draws->vertices};
    for (const Draw *draw = draws->draws; draw < draws->draws + draws->count; draw++) {
        const Pipeline *pipeline = &pipeline_set->pipelines[draw->pipeline];
        if (pipeline->layout == LAYOUT_SYNTHETIC_LOAD)
            continue;
        const Layout *layout = &layouts[pipeline->layout];
        const uint64_t each = unique_vertices(assets, layout, draw);
        const uint64_t unique = each * draw->instance_count;
        // Decal meshes and full-screen triangles, which have no indices, are made to face the camera.
        const bool cullable = pipeline->cull != CULL_NONE && layout->indices != BUFFER_NONE;
        sum.unique_vertices += unique;
        sum.attribute_bytes += (double)(attribute_bytes_read(layout, each) * draw->instance_count);
        sum.varying_bytes += (double)(unique * pipeline_varying_bytes(pipeline_set, pipeline));
        sum.cullable += cullable ? (double)unique : 0;
    }
    const double count = (double)MAX(sum.unique_vertices, 1);
    return (PassGeometry){sum.vertices, sum.unique_vertices, sum.attribute_bytes / count,
                          sum.varying_bytes / count, sum.cullable / count};
}
