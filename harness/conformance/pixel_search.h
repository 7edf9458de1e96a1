// Whether the specifications allow a device a pixel that differs from the reference image.
#pragma once

#include "harness/reference/context.h"

// A conversion to 8 bits may give either neighbouring level.
enum { FINAL_ROUNDING = 1 };

bool pixel_is_allowed(const VisibilityBuffer *visibility, const Model *model, const Precision *precision,
                      int32_t x, int32_t y, const uint8_t rgb[3]);
