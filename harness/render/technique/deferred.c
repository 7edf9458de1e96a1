// Boxes blend into the G-buffer between the base pass and lighting.
#include "harness/render/technique/passes.h"

// clang-format off
#define DEFERRED_PASSES(READ) \
    {{"gbuffer", DRAW_OBJECTS, "shaders/gbuffer", \
      .targets = {GBUFFER_TARGETS, {LAYERS, LOAD_DONT_CARE}, {DEPTH, LOAD_CLEAR}}}, \
     {"decals", DRAW_DECAL_BOXES, "deferred/decal", .READ = {DEPTH, LAYERS}, \
      .targets = {{SCENE_COLOR, .blend = BLEND_TINT}, {GBUFFER_MATERIAL, .blend = BLEND_OVER}, \
                  {GBUFFER_BASE, .blend = BLEND_TINT}, {GBUFFER_NORMAL, .blend = BLEND_OVER}, {DEPTH}}}, \
     LIGHTING_PASS(READ), \
     EMISSIVE_PASS(READ)}
// clang-format on

const Technique technique_deferred = {
    .name = "deferred",
    .summary = "boxes blend into the G-buffer before lighting",
    .baseline = "none-deferred",
    .model = "deferred",
    .options = DEFERRED_OPTIONS | BOX_OPTIONS | OPTION_BIT(OPTION_STAGE),
    .losses = LOSES_LIGHTMAP,
    .passes = DEFERRED_PASSES(sampled),
};

const Technique technique_mobile_deferred = {
    .name = "mobile-deferred",
    .summary = "G-buffer, boxes and lighting as subpasses, with the G-buffer on tile",
    .baseline = "none-mobile-deferred",
    .model = "mobile-deferred",
    .mobile = true,
    .options = DEFERRED_OPTIONS | BOX_OPTIONS,
    .losses = LOSES_LIGHTMAP,
    .passes = DEFERRED_PASSES(inputs),
};
