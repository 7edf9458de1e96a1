// A deliberate mistake in the reference, to see whether the check would notice the same mistake in a device.
#pragma once

#include <stdint.h>

typedef enum MutationKind {
    MUTATION_NONE,
    MUTATION_NO_DECALS,
    MUTATION_STRAIGHT_ALPHA, // premultiplied colour is multiplied by alpha again
    MUTATION_REVERSE_ORDER,
    MUTATION_FLIP_V,
    MUTATION_DROP_DECAL,
    MUTATION_KINDS,
} MutationKind;

typedef struct Mutation {
    MutationKind kind;
    uint32_t decal; // for MUTATION_DROP_DECAL
} Mutation;
