// Texture filtering.
#pragma once

#include "harness/reference/texel.h"
#include "harness/reference/tolerance.h"

// Trilinear, in linear space; 0 in the lanes that are not wanted. `decal` is NO_DECAL for a receiver's
// texture.
LANEWISE Texel filter_texture(DeviceErrors *errors, const float linear_from_level[256], Mask wanted,
                              const Texture *texture, UV uv, const Footprint *footprint, Tolerance mip,
                              uint32_t decal);
LANEWISE V3 filter_lightmap(DeviceErrors *errors, const LightmapAtlas *atlas, UV uv);
// Trilinear, of first-order spherical harmonics.
LANEWISE V3 filter_probes(DeviceErrors *errors, Mask wanted, const ProbeGrid *grid, V3 world, V3 normal);
