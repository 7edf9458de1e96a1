// A deferred renderer's stored pixel: written by the base pass, blended into by decals, then lit.
#pragma once

#include "harness/reference/decal_sample.h"

// A mixed normal shorter than this has cancelled. An 8-bit target cannot show an exact zero.
#define CANCELLED_NORMAL (1.0 / 32)

typedef struct GBuffer {
    V3 light; // baked light, times the diffuse colour
    V3 base;
    V3 normal; // encoded
    V3 material;
} GBuffer;

LANEWISE GBuffer gbuffer_write(ShadingContext *context, const Fragment *fragment, const Surface *surface);
LANEWISE void gbuffer_blend(ShadingContext *context, const ReceiverSample *receiver,
                            const DecalSample *sample, GBuffer *gbuffer);
LANEWISE V3 gbuffer_light(ShadingContext *context, const GBuffer *gbuffer);
