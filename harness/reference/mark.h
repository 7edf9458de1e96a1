// The decal rule, steps 1 to 4: what one decal leaves at one point.
#pragma once

#include "harness/reference/landing.h"

typedef struct Mark {
    const Decal *decal;
    Mask touches; // in the other lanes, it has no alpha, colour or normal
    Real alpha;
    V3 color;    // premultiplied
    V3 emission; // premultiplied
    bool has_base, has_normal, has_material;
    V3 normal; // in world space, not normalised
    V3 material;
    uint32_t repeats; // 1, but for LEEWAY_SEAM
} Mark;

static inline Mask mark_glows(const Mark *mark) {
    return (mark->emission.x > 0) | (mark->emission.y > 0) | (mark->emission.z > 0);
}

// False if the decal leaves nothing here.
LANEWISE bool mark_make(Site *site, uint32_t decal, Landing *landing, Mark *mark);

static inline UV uv_step(const Projector *projector, V3 step) {
    return (UV){v3_dot(v3_of(projector->box_from_world[0]), step),
                v3_dot(v3_of(projector->box_from_world[2]), step)};
}

// Walks the marks at a landing, in order: `while (marks_next(&marks, &mark))`.
typedef struct Marks {
    Site *site;
    Landing landing;
    IndexList decals;
    size_t next;
} Marks;

LANEWISE void marks_start(Site *site, const Receiver *receiver, Marks *marks);
LANEWISE bool marks_next(Marks *marks, Mark *mark);
