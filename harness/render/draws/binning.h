// Lists the decals of each cluster: a tile of the screen, and a slice of its depth.
#pragma once

#include "harness/render/draws/builder.h"

bool bin_decals(DrawListBuilder *builder);
