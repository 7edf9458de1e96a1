// A decal that sticks to a surface which deforms, as one triangle of it sees the decal. For one lane.
#pragma once

#include "harness/reference/fragment.h"

typedef struct StuckView {
    DecalBox box;             // takes the triangle's points, where they are now, into the decal at time 0
    Uniform3 normal_at_start; // the fragment's
    Uniform3 axes[3];         // the decal's, turned as the surface has turned there
} StuckView;

StuckView stuck_view(const VisibilityBuffer *visibility, uint32_t decal, const Fragment *fragment);
