#include "harness/render/technique/passes.h"

const Technique technique_mobile = {
    .name = "mobile",
    .summary = "one render pass; boxes read depth on tile and are lit by the sun alone",
    .baseline = "none-mobile",
    .model = "mobile",
    .mobile = true,
    .options = FORWARD_OPTIONS | BOX_OPTIONS,
    .losses = LOSES_MATERIAL_MIX | LOSES_POINT_LIGHTS | LOSES_INDIRECT,
    .passes = {OPAQUE_PASS,
               {"decals", DRAW_DECAL_BOXES, "mobile/decal", .inputs = {DEPTH, LAYERS},
                .targets = {{SCENE_COLOR, .blend = BLEND_TINT}, {DEPTH}}},
               EMISSIVE_PASS(inputs)},
};
