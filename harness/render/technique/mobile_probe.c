#include "harness/render/technique/passes.h"

const Technique technique_mobile_probe = {
    .name = "mobile-probe",
    .summary = "mobile, with indirect light from SH probes",
    .baseline = "none-mobile",
    .model = "mobile-probe",
    .mobile = true,
    .options = FORWARD_OPTIONS | BOX_OPTIONS,
    .losses = LOSES_MATERIAL_MIX | LOSES_POINT_LIGHTS | LOSES_LIGHTMAP,
    .passes = {OPAQUE_PASS,
               {"decals", DRAW_DECAL_BOXES, "mobile_probe/decal", .inputs = {DEPTH, LAYERS},
                .targets = {{SCENE_COLOR, .blend = BLEND_TINT}, {DEPTH}}},
               EMISSIVE_PASS(inputs)},
};
