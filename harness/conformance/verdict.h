// Checks a device's image against the reference, pixel by pixel. No share of bad pixels is forgiven.
#pragma once

#include "harness/reference/picture.h"

typedef enum PixelVerdict {
    PIXEL_MATCHES,  // within final rounding of the reference image
    PIXEL_IN_DOUBT, // further off, but allowed
    PIXEL_BAD,
} PixelVerdict;

typedef struct Verdict {
    uint64_t bad_pixels, doubt_pixels;
    uint64_t decal_doubt_pixels; // those in doubt that a decal touches
    uint8_t *pixels;             // a PixelVerdict each
    const char *reason;          // the failing regions and their decals; "" if there are none
} Verdict;

Verdict verdict_of(Arena *arena, const VisibilityBuffer *visibility, const Model *model,
                   const Precision *precision, const Picture *reference, const Image *actual);
// Whether that verdict would have a bad pixel. It stops at the first.
bool image_is_rejected(const VisibilityBuffer *visibility, const Model *model, const Precision *precision,
                       const Picture *reference, const Image *actual);
// The reference in dim grey, with bad pixels in orange and those in doubt in blue.
Image verdict_picture(Arena *arena, const Verdict *verdict, const Image *reference);
