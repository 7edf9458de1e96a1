// A DBuffer's pixel: premultiplied values, each with the share of the receiver that survives under them.
#pragma once

#include "harness/reference/decal_sample.h"

typedef struct DBufferTarget {
    V3 value;
    Real survives;
} DBufferTarget;

typedef struct DBuffer {
    DBufferTarget base, normal, material;
} DBuffer;

LANEWISE DBuffer dbuffer_cleared(void);
LANEWISE void dbuffer_blend(DeviceErrors *errors, uint32_t targets, const DecalSample *sample,
                            DBuffer *dbuffer);
// Leaves the normal unnormalised.
LANEWISE Surface dbuffer_apply(const DBuffer *dbuffer, const Surface *surface);
