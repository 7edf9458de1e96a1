// Decals are drawn before the base pass, which mixes them into its material before it lights.
#include "harness/render/technique/passes.h"

// clang-format off
#define PREPASS \
    {"depth-prepass", DRAW_OBJECT_DEPTH, "shaders/depth", .targets = {{LAYERS, LOAD_DONT_CARE}, {DEPTH, LOAD_CLEAR}}}

#define DBUFFER_PASS \
    {"decals", DRAW_DECAL_BOXES, "dbuffer/decal", .sampled = {DEPTH, LAYERS}, \
     .targets = {{DBUFFER_A, LOAD_CLEAR, .blend = BLEND_DBUFFER}, {DBUFFER_B, LOAD_CLEAR, .blend = BLEND_DBUFFER}, \
                 {DBUFFER_C, LOAD_CLEAR, .blend = BLEND_DBUFFER}, {DEPTH}}}
// clang-format on

const Technique technique_dbuffer_forward = {
    .name = "dbuffer-forward",
    .summary = "depth prepass; boxes into a DBuffer, which the forward pass applies",
    .baseline = "none-forward",
    .model = "dbuffer-forward",
    .options = FORWARD_OPTIONS | BOX_OPTIONS | OPTION_BIT(OPTION_READS) | OPTION_BIT(OPTION_TARGETS),
    .losses = LOSES_STAIN,
    .passes = {PREPASS,
               DBUFFER_PASS,
               {"base", DRAW_OBJECTS, "dbuffer/forward", .sampled = {DBUFFER_A, DBUFFER_B, DBUFFER_C},
                .targets = {{SCENE_COLOR, LOAD_CLEAR}, {DEPTH}}},
               EMISSIVE_PASS(sampled)},
};

const Technique technique_dbuffer_deferred = {
    .name = "dbuffer-deferred",
    .summary = "depth prepass; boxes into a DBuffer, applied as the G-buffer is written",
    .baseline = "none-deferred",
    .model = "dbuffer-deferred",
    .options = DEFERRED_OPTIONS | BOX_OPTIONS | OPTION_BIT(OPTION_READS) | OPTION_BIT(OPTION_TARGETS),
    .losses = LOSES_STAIN,
    .passes = {PREPASS,
               DBUFFER_PASS,
               {"gbuffer", DRAW_OBJECTS, "dbuffer/gbuffer", .sampled = {DBUFFER_A, DBUFFER_B, DBUFFER_C},
                .targets = {GBUFFER_TARGETS, {DEPTH}}},
               LIGHTING_PASS(sampled),
               EMISSIVE_PASS(sampled)},
};

const Technique technique_mobile_dbuffer = {
    .name = "mobile-dbuffer",
    .summary = "depth prepass; boxes into one texture, which the base pass mixes into base colour",
    .baseline = "none-mobile",
    .model = "mobile-dbuffer",
    .mobile = true,
    .options = FORWARD_OPTIONS | BOX_OPTIONS | OPTION_BIT(OPTION_READS),
    .losses = LOSES_STAIN,
    .passes = {PREPASS,
               {"decals", DRAW_DECAL_BOXES, "dbuffer/decal", .sampled = {DEPTH, LAYERS},
                .targets = {{DBUFFER_A, LOAD_CLEAR, .blend = BLEND_DBUFFER}, {DEPTH}}},
               {"base", DRAW_OBJECTS, "dbuffer/forward", .sampled = {DBUFFER_A},
                .targets = {{SCENE_COLOR, LOAD_CLEAR}, {DEPTH}}},
               EMISSIVE_PASS(sampled)},
};
