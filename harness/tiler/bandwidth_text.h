// The bandwidth model's answers, for people, spreadsheets and scripts.
#pragma once

#include "harness/tiler/bandwidth.h"

// `work` has one entry for each of the frame's passes; zeroed entries leave geometry and textures out.
void bandwidth_describe(const Plan *plan, const Tiler *tiler, const PassWork *work, Text *text);

// One row for each use of an attachment, and no total.
const char *bandwidth_csv(Arena *arena, const Plan *plan, const Tiler *tiler);

// The frame's totals, what they assume, and each pass's share.
const char *bandwidth_json(Arena *arena, const Plan *plan, const Tiler *tiler, const PassWork *work);

// What outgrew the tile and what that costs, as a sentence without a full stop; null if nothing did.
const char *bandwidth_overflow(Arena *arena, const Frame *frame, const Tiler *tiler,
                               const RenderPassTraffic *cost);
