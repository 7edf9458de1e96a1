// Clips receivers' triangles to each box, for the passes that draw decal meshes.
#pragma once

#include "harness/render/draws/builder.h"

bool decal_meshes_draw(DrawListBuilder *builder);
