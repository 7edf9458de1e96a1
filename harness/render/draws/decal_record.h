#pragma once

#include "harness/render/draws/builder.h"

DecalRecord decal_record(const DrawListBuilder *builder, const VisibleDecal *visible);
