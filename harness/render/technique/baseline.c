// The renderers with no decal support, against which decals are costed.
#include "harness/render/technique/passes.h"

const Technique technique_none_forward = {
    .name = "none-forward",
    .summary = "baseline: forward shading, no decals",
    .model = "none-forward",
    .options = FORWARD_OPTIONS | OPTION_BIT(OPTION_PREPASS),
    .passes = {{"base", DRAW_OBJECTS, "shaders/forward",
                .targets = {{SCENE_COLOR, LOAD_CLEAR}, {DEPTH, LOAD_CLEAR}}}},
};

const Technique technique_none_deferred = {
    .name = "none-deferred",
    .summary = "baseline: deferred shading, no decals",
    .model = "none-deferred",
    .options = DEFERRED_OPTIONS | OPTION_BIT(OPTION_PREPASS),
    .passes = {{"gbuffer", DRAW_OBJECTS, "shaders/gbuffer",
                .targets = {GBUFFER_TARGETS, {DEPTH, LOAD_CLEAR}}},
               LIGHTING_PASS(sampled)},
};

const Technique technique_none_mobile = {
    .name = "none-mobile",
    .summary = "baseline: mobile forward shading, no decals",
    .model = "none-mobile",
    .mobile = true,
    .options = FORWARD_OPTIONS | OPTION_BIT(OPTION_PREPASS),
    .passes = {{"base", DRAW_OBJECTS, "shaders/forward",
                .targets = {{SCENE_COLOR, LOAD_CLEAR}, {DEPTH, LOAD_CLEAR}}}},
};

const Technique technique_none_mobile_deferred = {
    .name = "none-mobile-deferred",
    .summary = "baseline: on-tile deferred shading, no decals",
    .model = "none-mobile-deferred",
    .mobile = true,
    .options = DEFERRED_OPTIONS | OPTION_BIT(OPTION_PREPASS),
    .passes = {{"gbuffer", DRAW_OBJECTS, "shaders/gbuffer",
                .targets = {GBUFFER_TARGETS, {DEPTH, LOAD_CLEAR}}},
               LIGHTING_PASS(inputs)},
};
