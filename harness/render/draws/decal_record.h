#pragma once

#include "harness/render/draws/builder.h"

DecalData decal_record(const DrawListBuilder *builder, const VisibleDecal *visible);
