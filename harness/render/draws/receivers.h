// Finds the receivers in each decal's box, and keeps its mesh or its hull in the cache.
#pragma once

#include "harness/render/draws/builder.h"

// Gives each decal in view its entry, and fills those that are new or have moved. Fails past the limit of
// vertices.
bool receivers_update_cache(DrawListBuilder *builder);
