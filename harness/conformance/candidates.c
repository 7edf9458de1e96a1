#include "harness/conformance/candidates.h"

#include "harness/reference/context.h"
#include "harness/reference/fragment.h"
#include "harness/reference/geometry_errors.h"

enum { MAX_COVERING = 128, HOLE_MIP_STEPS = 4 };

typedef struct CoveringTriangle {
    uint32_t triangle_id;
    double depth, error;
} CoveringTriangle;

// How far the alpha test is from its cutoff at the least and at the most.
static void alpha_margin_range(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle,
                               double *low, double *high) {
    static const Tolerance tolerances[] = {TOLERANCE_SNAP_X,  TOLERANCE_SNAP_Y,       TOLERANCE_TEXEL_U,
                                           TOLERANCE_TEXEL_V, TOLERANCE_FILTER_ALPHA, TOLERANCE_MIP_COLOR};
    Deviation deviation = {.lone_decal = NO_DECAL};
    errors->deviation = &deviation;
    const double center = alpha_test_margin(at, errors, triangle);
    *low = center - DIRECTION_ERROR;
    *high = center + DIRECTION_ERROR;
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        double fall = 0;
        double rise = 0;
        for (int step = -2 * HOLE_MIP_STEPS; step <= 2 * HOLE_MIP_STEPS; step++) {
            deviation.shares[tolerances[i]] = (float)step / (2 * HOLE_MIP_STEPS);
            deviation.whole_mips = step % 2 != 0;
            const double change = alpha_test_margin(at, errors, triangle) - center;
            fall = fmin(fall, change);
            rise = fmax(rise, change);
        }
        deviation.shares[tolerances[i]] = 0;
        *low += fall;
        *high += rise;
    }
    errors->deviation = NULL;
}

bool sliver_may_turn(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle) {
    return triangle_thickness(triangle, sample_x(at), sample_y(at)) <=
           2 * snap_tolerance(at, errors, triangle);
}

typedef enum Cover { COVERS_NEVER, COVERS_MAYBE, COVERS_SURELY } Cover;

static Cover cover_of(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle,
                      CoveringTriangle *covering) {
    const double x = sample_x(at);
    const double y = sample_y(at);
    const double slack = snap_tolerance(at, errors, triangle);
    const double inset = triangle_inset(triangle, x, y);
    if (triangle->degenerate || inset < -slack)
        return COVERS_NEVER;
    const bool faces_eye = triangle->front || triangle->material->two_sided;
    if (!faces_eye && !sliver_may_turn(at, errors, triangle))
        return COVERS_NEVER;
    const double depth = plane_at(triangle->depth, x, y);
    const double error = depth_error(at, errors, triangle, clamp(depth, 0, 1));
    *covering = (CoveringTriangle){triangle->id, depth, error};
    double least_margin = 1;
    double most_margin = 1;
    if (triangle->material->alpha_cutoff > 0)
        alpha_margin_range(at, errors, triangle, &least_margin, &most_margin);
    if (depth + DEPTH_BIAS_REACH * error < 0 || depth - error > 1 || most_margin < 0)
        return COVERS_NEVER;
    return faces_eye && inset > slack && depth - error > 0 && depth + error < 1 && least_margin >= 0
               ? COVERS_SURELY
               : COVERS_MAYBE;
}

static void add_candidate(CandidateTriangles *candidates, uint32_t triangle_id, double depth) {
    if (candidates->count == MAX_CANDIDATES)
        return;
    candidates->triangles[candidates->count] = triangle_id;
    candidates->depths[candidates->count++] = depth;
}

static bool may_reach(const SampleLocation *at, uint32_t triangle_id) {
    const Rectangle *bounds = &at->visibility->triangle_bounds[triangle_id];
    return at->x >= bounds->left && at->x < bounds->right && at->y >= bounds->top && at->y < bounds->bottom;
}

CandidateTriangles candidate_triangles_at(const SampleLocation *at, const DeviceErrors *errors, int32_t dx,
                                          int32_t dy) {
    const VisibilityBuffer *visibility = at->visibility;
    const SampleLocation there = {visibility, at->x + dx, at->y + dy, at->sample};
    DeviceErrors own = {errors->precision};
    CoveringTriangle coverings[MAX_COVERING];
    size_t count = 0;
    double surely_hidden = -INFINITY; // the depth behind which nothing can show
    const IndexList bin = grid_at(&visibility->triangle_bins, there.x, there.y);
    for (size_t i = 0; i < bin.count && count < MAX_COVERING; i++) {
        if (!may_reach(&there, bin.items[i]))
            continue;
        const ScreenTriangle triangle =
            triangle_make(visibility->scene, &visibility->projection, bin.items[i]);
        if (triangle.material->blending != BLENDING_NONE)
            continue;
        CoveringTriangle *covering = &coverings[count];
        const Cover cover = cover_of(&there, &own, &triangle, covering);
        if (cover == COVERS_SURELY)
            surely_hidden = fmax(surely_hidden, covering->depth - covering->error);
        count +=
            cover != COVERS_NEVER && covering->depth + DEPTH_BIAS_REACH * covering->error >= surely_hidden;
    }
    CandidateTriangles candidates = {0};
    if (isinf(surely_hidden))
        add_candidate(&candidates, NO_TRIANGLE, 0);
    for (const CoveringTriangle *covering = coverings; covering < coverings + count; covering++) {
        if (covering->depth + covering->error >= fmax(surely_hidden, 0))
            add_candidate(&candidates, covering->triangle_id, covering->depth);
        if (covering->depth + DEPTH_BIAS_REACH * covering->error >= surely_hidden &&
            candidates.occluded_count < MAX_CANDIDATES)
            candidates.occluded[candidates.occluded_count++] = covering->triangle_id;
    }
    return candidates;
}

static uint32_t blend_rank(const VisibilityBuffer *visibility, uint32_t entry) {
    return visibility->blend_ranks[scene_object_of_triangle(visibility->scene, BLENDED_ID(entry))];
}

bool blended_candidates_at(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *opaque,
                           BlendedCandidates *candidates) {
    const VisibilityBuffer *visibility = at->visibility;
    DeviceErrors own = {errors->precision};
    const double depth = opaque ? clamp(plane_at(opaque->depth, sample_x(at), sample_y(at)), 0, 1) : 0;
    const double error = opaque ? depth_error(at, errors, opaque, depth) : 0;
    const IndexList bin = grid_at(&visibility->triangle_bins, at->x, at->y);
    candidates->count = 0;
    for (size_t i = 0; i < bin.count; i++) {
        if (!may_reach(at, bin.items[i]))
            continue;
        const ScreenTriangle triangle =
            triangle_make(visibility->scene, &visibility->projection, bin.items[i]);
        CoveringTriangle covering;
        const Cover cover = triangle.material->blending == BLENDING_NONE
                                ? COVERS_NEVER
                                : cover_of(at, &own, &triangle, &covering);
        if (cover == COVERS_NEVER || covering.depth + DEPTH_BIAS_REACH * covering.error < depth - error)
            continue;
        if (candidates->count == MAX_BLENDED_CANDIDATES)
            return false;
        const bool sure = cover == COVERS_SURELY && covering.depth - covering.error > depth + error;
        // A bin's triangles are in order within each object already.
        size_t place = candidates->count++;
        for (; place > 0 &&
               blend_rank(visibility, candidates->entries[place - 1]) > blend_rank(visibility, triangle.id);
             place--)
            candidates->entries[place] = candidates->entries[place - 1];
        candidates->entries[place] = triangle.id | (sure ? 0 : BLENDED_IN_DOUBT);
    }
    return true;
}
