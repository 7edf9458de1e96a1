// Lists the decals of each tile of the screen, with the slices of depth that each reaches there; or readies
// the buffer in which a compute pass does that.
#pragma once

#include "harness/render/draws/builder.h"

// The least that Vulkan promises for one storage buffer, less a spare word.
enum { MAX_LIST_WORDS = (1 << 27) / sizeof(uint32_t) - 1 };

// The tiles are made larger if the buffer would otherwise have more than `most_words`.
void bin_decals(const DrawListBuilder *builder, size_t most_words);
