#pragma once

#include "harness/render/draws/builder.h"

DecalRecord decal_record(const DrawListBuilder *builder, const VisibleDecal *visible);
// One that sticks, with the box that it had at time 0.
Decal decal_as_at_start(const VisibleDecal *visible);
// Fills in the builder's `count` records, and returns how many that takes: in a list, a decal that sticks has
// one for its reach, which names one more for the decal itself.
size_t decal_records_make(DrawListBuilder *builder, size_t count, bool by_entry);
