// What the colours of the overdraw view count.
#pragma once

#include "base/image.h"

// As in "0 #000000, 1 #613016, ...".
const char *overdraw_legend_text(Arena *arena);
// The picture over a strip of numbered colours. A picture that is too narrow for the strip is padded with
// black.
Image overdraw_add_legend(Arena *arena, const Image *picture);
