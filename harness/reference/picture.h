// The reference image of a model.
#pragma once

#include "harness/reference/models.h"
#include "harness/reference/tolerance.h"
#include "harness/reference/visibility.h"
#include "harness/reference/work_counts.h"

typedef struct Picture {
    Image image;
    uint32_t *top_decals; // for each pixel, the last decal that touches it, or NO_DECAL
    WorkCounts counts;
} Picture;

// The picture is the same with either.
typedef enum Instructions { INSTRUCTIONS_PORTABLE, INSTRUCTIONS_AVX2 } Instructions;

// Of those that this processor has.
Instructions instructions_fastest(void);

Picture picture_draw(Arena *arena, const VisibilityBuffer *visibility, const Model *model,
                     Instructions instructions);
