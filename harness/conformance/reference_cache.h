// The reference pictures of one scene at one size, each drawn when first asked for and then kept, since every
// backend and many options share them.
#pragma once

#include "harness/conformance/blindness.h"
#include "harness/fidelity/flip.h"
#include "harness/gpu/backend.h"
#include "harness/reference/picture.h"

typedef struct CachedReference {
    const VisibilityBuffer *visibility;
    Model model;
    Picture picture;
    const FlipReference *flip;  // of `ideal` alone
    const Blindness *blindness; // null until asked for
    Precision precision;        // for which that was judged
} CachedReference;

// Fill in the first four fields.
typedef struct ReferenceCache {
    const Scene *scene;
    uint32_t width, height;
    double seconds;
    Arena arena;
    CachedReference **entries;
    size_t count;
    struct ReferenceCache *other_instants; // a list, which it owns
} ReferenceCache;

// The reference's own terms for a technique's options. The technique must name a model.
bool model_of_variant(const Variant *variant, Model *model, Error *error);
// `device` may be null, for the standard pattern.
SamplePattern samples_of_variant(const Variant *variant, const DeviceInfo *device);
Precision precision_of_device(const DeviceInfo *device);

const CachedReference *reference_cache_get(ReferenceCache *references, const Model *model,
                                           SamplePattern samples);
const CachedReference *reference_cache_ideal(ReferenceCache *references, SamplePattern samples);
const Blindness *reference_cache_blindness(ReferenceCache *references, const Model *model,
                                           SamplePattern samples, Precision precision);
// The cache of the same scene and size at any instant.
ReferenceCache *reference_cache_at(ReferenceCache *references, double seconds);
// Frees the pictures of one that reference_cache_at gave.
void reference_cache_empty(ReferenceCache *instant);
void reference_cache_free(ReferenceCache *references);
