// Where a decal's texture is not transparent.
#pragma once

#include "scenes/texture.h"

typedef struct UvBounds {
    float min[2], max[2]; // the first is above the second if there is nothing
} UvBounds;

// For each mip level, the uvs outside which filtering it and all finer levels gives an alpha of zero.
typedef struct OpaqueBounds {
    UvBounds levels[MAX_TEXTURE_LEVELS];
} OpaqueBounds;

OpaqueBounds opaque_bounds_make(const Texture *texture);
