// Reads a decal, and the `scatter` block.
#pragma once

#include "scenes/file/values.h"

// What a decal has besides its box, and what a scattered one can be given.
#define DECAL_LOOK_KEYS                                                                                     \
    "velocity", "color", "opacity", "emissive", "blend", "metallic", "specular", "roughness", "angle_fade", \
        "depth_fade", "order", "layers", "texture", "normal_map"

// Reads those keys of `owner`.
bool read_decal_look(const Reader *reader, const Json *owner, DecalSource *source);
bool read_decal(const Reader *reader, Json json, DecalSource *source);
// With no block, the count is 0 and the rest is as for a bare model.
bool read_scatter(const Reader *reader, Json json, ScatterSource *scatter);
