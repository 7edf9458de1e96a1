// A model of the bytes that a plan moves between a tile-based GPU and memory in one frame. Nothing here is
// measured; docs/bandwidth.md holds it against published counters. All functions are pure.
#pragma once

#include "harness/render/plan/plan.h"
#include "harness/tiler/draw_traffic.h"

// Uncompressed bytes.
typedef struct Traffic {
    uint64_t load, store, sampled;
} Traffic;

// One attachment in one pass. A render pass's load falls to the first subpass that uses the attachment, and
// its store to the last that draws to it.
typedef struct UseTraffic {
    size_t pass; // an index into Frame.passes
    AttachmentId attachment;
    Traffic traffic;
} UseTraffic;

// How a render pass's attachments fit on chip.
typedef struct TileFit {
    uint32_t color_bits; // for one sample
    uint32_t width, height;
    uint64_t count; // 0 on an immediate-mode GPU
    bool split;     // its subpasses could not be merged
    bool spilled[MAX_ATTACHMENTS];
} TileFit;

typedef struct RenderPassTraffic {
    Traffic traffic;
    uint64_t overflow_bytes; // the part of it that a split or a spill causes
    TileFit fit;
} RenderPassTraffic;

typedef struct Bandwidth {
    UseTraffic *uses; // by pass
    size_t use_count;
    RenderPassTraffic *render_passes; // one for each of the plan's
    Traffic total;
    uint64_t least_compressed_bytes; // of the total, if framebuffer compression does its best
} Bandwidth;

Bandwidth bandwidth_of_plan(Arena *arena, const Plan *plan, const Tiler *tiler);
uint64_t traffic_sum(Traffic traffic);
void traffic_add(Traffic *sum, Traffic traffic);
