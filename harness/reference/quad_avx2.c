// The shading code again, for a 2x2 quad at a time; see lanes.h. This file alone is compiled for AVX2.
#ifdef __AVX2__
#define LANES 4

// NOLINTBEGIN(bugprone-suspicious-include)
#include "harness/reference/dbuffer.c"
#include "harness/reference/decal_sample.c"
#include "harness/reference/depth_buffer.c"
#include "harness/reference/filter.c"
#include "harness/reference/fragment.c"
#include "harness/reference/gbuffer.c"
#include "harness/reference/lighting.c"
#include "harness/reference/receiver_sample.c"
#include "harness/reference/resolve.c"
#include "harness/reference/shade.c"
// NOLINTEND(bugprone-suspicious-include)
#else
// For another kind of processor, where it is never chosen.
#include "harness/reference/resolve.h"
#endif

WorkCounts resolve_area_avx2(const VisibilityBuffer *visibility, const Model *model, const Image *image,
                             uint32_t *top_decals, Rectangle area) {
    return resolve_area(visibility, model, image, top_decals, area);
}
