// The decal rule, steps 1 to 4: what one decal leaves at one point.
#pragma once

#include "harness/reference/receiver_sample.h"

typedef struct DecalSample {
    const Decal *decal;
    Mask touches; // in the other lanes, it has no alpha, colour or normal
    Real alpha;
    V3 color;    // premultiplied
    V3 emission; // premultiplied
    bool has_base, has_normal, has_material;
    V3 normal; // in world space, not normalised
    V3 material;
    uint32_t repeats; // 1, but for TOLERANCE_SEAM
} DecalSample;

static inline Mask decal_sample_emits(const DecalSample *sample) {
    return (sample->emission.x > 0) | (sample->emission.y > 0) | (sample->emission.z > 0);
}

// False if the decal leaves nothing here.
LANEWISE bool sample_decal(ShadingContext *context, uint32_t decal, ReceiverSample *receiver,
                           DecalSample *sample);

// Walks the decals that touch a receiver sample, in the order in which they apply.
typedef struct DecalIterator {
    ShadingContext *context;
    ReceiverSample receiver;
    IndexList decals;
    size_t next;
} DecalIterator;

LANEWISE void decal_iterator_start(ShadingContext *context, const Fragment *fragment,
                                   DecalIterator *iterator);
LANEWISE bool decal_iterator_next(DecalIterator *iterator, DecalSample *sample);
// The one of a tile's decals that applies at this turn.
LANEWISE uint32_t decal_in_turn(const ShadingContext *context, IndexList decals, size_t turn);
