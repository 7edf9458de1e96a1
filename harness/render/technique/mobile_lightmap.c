#include "harness/render/technique/passes.h"

const Technique technique_mobile_lightmap = {
    .name = "mobile-lightmap",
    .summary = "mobile, with the receiver's lightmap found through a uv left on tile",
    .baseline = "none-mobile",
    .model = "mobile-lightmap",
    .mobile = true,
    .options = FORWARD_OPTIONS | BOX_OPTIONS,
    .losses = LOSES_MATERIAL_MIX | LOSES_POINT_LIGHTS,
    .passes = {{"base", DRAW_OBJECTS, "mobile_lightmap/base",
                .targets = {{SCENE_COLOR, LOAD_CLEAR},
                            {LIGHTMAP_UV, LOAD_DONT_CARE},
                            {LAYERS, LOAD_DONT_CARE},
                            {DEPTH, LOAD_CLEAR}}},
               {"decals", DRAW_DECAL_BOXES, "mobile_lightmap/decal", .inputs = {DEPTH, LAYERS, LIGHTMAP_UV},
                .targets = {{SCENE_COLOR, .blend = BLEND_TINT}, {DEPTH}}},
               EMISSIVE_PASS(inputs)},
};
