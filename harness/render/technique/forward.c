#include "harness/render/technique/passes.h"

const Technique technique_forward = {
    .name = "forward",
    .summary = "boxes read the depth texture, light themselves and blend into scene colour",
    .baseline = "none-forward",
    .model = "forward",
    .options = FORWARD_OPTIONS | BOX_OPTIONS,
    .losses = LOSES_MATERIAL_MIX | LOSES_LIGHTMAP,
    .passes = {OPAQUE_PASS,
               {"decals", DRAW_DECAL_BOXES, "forward/decal", .sampled = {DEPTH, LAYERS},
                .targets = {{SCENE_COLOR, .blend = BLEND_TINT}, {DEPTH}}},
               EMISSIVE_PASS(sampled)},
};
