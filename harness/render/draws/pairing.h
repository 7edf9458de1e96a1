// Gives each object a short list of decals, which its material shader applies.
#pragma once

#include "harness/render/draws/builder.h"

void pair_decals(const DrawListBuilder *builder);
