// One frame's work for the GPU: the draws of each pass and the buffers that they use. Making it is the CPU
// side of a technique.
#pragma once

#include "harness/render/assets/assets.h"
#include "harness/render/draws/decal_cache.h"
#include "harness/render/pipelines/pipeline_set.h"

typedef struct Draw {
    uint32_t pipeline;
    uint32_t texture_set;
    uint32_t first, count; // indices, or vertices if the layout has none
    uint32_t first_instance, instance_count;
    uint32_t stencil_reference;
    uint32_t joints_offset; // in BUFFER_JOINTS, if it is skinned
} Draw;

typedef struct PassDraws {
    Draw *draws;
    size_t count;
    uint64_t vertices;
    uint32_t groups[2]; // of a compute pass, along x and y
} PassDraws;

typedef struct DrawList {
    Bytes buffers[BUFFER_COUNT]; // from FIRST_FRAME_BUFFER
    PassDraws passes[MAX_TECHNIQUE_PASSES];
    uint32_t decals_in_view;
    uint32_t decals_drawn;
    // NAN unless it draws meshes or hulls: the mean CPU time that making one has taken, and the memory that
    // they hold.
    double build_ms, cache_bytes;
    const char *note; // what it had to drop, or ""
} DrawList;

#define NO_DROPPED_DECAL UINT32_MAX

typedef struct View {
    Camera camera;
    double seconds;
    const Bvh *bvh;         // needed if pipeline_set_clips
    uint32_t subpixel_bits; // the device's, for depth bias
    uint32_t dropped_decal; // for FAULT_DROP_DECAL
    double synthetic_load;  // loop iterations for each pixel of the screen, on average
    uint32_t extra_layers;  // how many more times objects and full-screen passes are drawn, to measure rates
} View;

// Fails if the scene is past a limit of the technique. Every list that is built with one cache must be
// uploaded, in order.
bool draw_list_build(Arena *arena, const Assets *assets, const PipelineSet *pipeline_set, const View *view,
                     DecalCache *cache, DrawList *draw_list, Error *error);
