// Reads a decal, and the `scatter` block.
#pragma once

#include "scenes/file/motion.h"

// What a decal has besides its box, and what a scattered one can be given.
#define DECAL_LOOK_KEYS                                                                                     \
    "velocity", "color", "opacity", "emissive", "blend", "metallic", "specular", "roughness", "angle_fade", \
        "depth_fade", "order", "layers", "texture", "normal_map", "material_map", "region", "filter",       \
        "fade_distance", "spawn", LIFE_KEYS, "parent"

extern const char *const decal_blend_names[4];

bool read_decal(const Reader *reader, Json json, DecalSource *source);
// A camera, or "auto" for the one that a scene without a camera gets.
bool read_camera_or_auto(const Reader *reader, Json json, CameraSource *camera);
// With no block, the count is 0 and the rest is as for a bare model.
bool read_scatter(const Reader *reader, Json json, const Timeline *timeline, ScatterSource *scatter);
