// Whether the check could have failed. It is shown the reference under each mutation; if it accepts one that
// plainly changes the picture, it is blind to what the decals do, and a pass would mean nothing.
#pragma once

#include "harness/reference/mutation.h"
#include "harness/reference/picture.h"

typedef struct Blindness {
    bool blind;                  // to the decals as a whole, or to a fair part of them
    const char *note;            // what would go unnoticed, why, and what to change; "" if nothing would
    bool caught[MUTATION_KINDS]; // what the check rejects; MUTATION_DROP_DECAL is of smallest_visible_decal
} Blindness;

Blindness blindness_of(Arena *arena, const VisibilityBuffer *visibility, const Model *model,
                       const Precision *precision, const Picture *reference);

// For the fault drop-decal: the smallest that is clearly visible, else the most visible, else NO_DECAL.
uint32_t smallest_visible_decal(const VisibilityBuffer *visibility, const Model *model,
                                const Picture *reference);
