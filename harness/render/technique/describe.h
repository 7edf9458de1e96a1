// Turns a technique's description into a frame: options, the scene and the platform each edit the data.
#pragma once

#include "harness/render/plan/plan.h"
#include "harness/render/technique/technique.h"
#include "harness/render/technique/traits.h"

// What an API and driver allow. Where they allow less, the plan differs and has its own cost.
typedef struct Platform {
    bool on_tile_reads; // input attachments or framebuffer fetch
    bool store_none;    // read-only depth can be kept without being written out
} Platform;

#define BEST_PLATFORM ((Platform){true, true})

bool technique_plan(Arena *arena, const Variant *variant, const SceneTraits *traits, Platform platform,
                    uint32_t width, uint32_t height, Plan *plan, Error *error);

// How many DBuffer targets it draws to; 0 if it has no DBuffer.
uint32_t variant_dbuffer_targets(const Variant *variant, const SceneTraits *traits);
// Every option that applies, resolved, as "a=b:c=d".
const char *variant_resolved_options(Arena *arena, const Variant *variant, const SceneTraits *traits);
// In Unreal's terms, such as "0 (before the base pass)"; null if it draws no boxes.
const char *variant_stage(const Variant *variant);
