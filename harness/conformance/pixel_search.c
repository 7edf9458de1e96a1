// Tries ever more of what a device may choose, cheapest first.
#include "harness/conformance/pixel_search.h"

#include "harness/conformance/candidates.h"
#include "harness/conformance/color_bounds.h"
#include "scenes/geometry/space.h"

// Combinations of the neighbours' candidate triangles that are tried for one sample.
enum { MAX_COMBINATIONS = 96 };

typedef enum Effort { EFFORT_OWN_TRIANGLE, EFFORT_CANDIDATES, EFFORT_THOROUGH, EFFORT_COUNT } Effort;

typedef struct Search {
    ShadingContext context;
    Effort effort;
    Interval goal; // the linear colours that could have been stored as the device's pixel
    bool found;    // with one sample: some set of choices explains the pixel
    Interval hull; // of all that were tried
} Search;

static V3 each_channel(float (*convert)(float), V3 color) {
    return (V3){convert((float)color.x), convert((float)color.y), convert((float)color.z)};
}

// Whatever is past either end of the range is stored as that end.
static float linear_of_level(float level) {
    if (level < 0 || level > 255)
        return level < 0 ? -INFINITY : INFINITY;
    return linear_from_srgb(level / 255);
}

static Interval goal_of(const uint8_t from[3], const uint8_t to[3]) {
    const V3 a = {from[0], from[1], from[2]};
    const V3 b = {to[0], to[1], to[2]};
    const V3 reach = v3_all(FINAL_ROUNDING + 0.5);
    return (Interval){each_channel(linear_of_level, v3_sub(v3_min(a, b), reach)),
                      each_channel(linear_of_level, v3_add(v3_max(a, b), reach))};
}

static void try_errors(Search *search) {
    if (search->found)
        return;
    const bool alone = search->context.at.visibility->samples.count == 1;
    const Interval interval =
        color_bounds(&search->context, search->effort == EFFORT_THOROUGH, alone ? &search->goal : NULL);
    search->hull = interval_hull(search->hull, interval);
    search->found = alone && intervals_meet(interval, search->goal);
}

// Each digit says of one triangle in doubt that it is missing, drawn, or only its decal meshes are.
static size_t choose_blended(const BlendedCandidates *candidates, uint64_t digits, uint32_t base,
                             uint32_t *chosen) {
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        const uint32_t entry = candidates->entries[i];
        const uint64_t digit = entry & BLENDED_IN_DOUBT ? digits % base : 1;
        digits /= entry & BLENDED_IN_DOUBT ? base : 1;
        if (digit > 0)
            chosen[count++] = entry | (digit == 2 ? BLENDED_ONLY_DECALS : 0);
    }
    return count;
}

static void try_choices(Search *search) {
    ShadingContext *context = &search->context;
    BlendedCandidates candidates;
    if (search->found || !context->at.visibility->blended_starts || search->effort == EFFORT_OWN_TRIANGLE ||
        !blended_candidates_at(&context->at, &context->errors, context->triangle, &candidates)) {
        try_errors(search);
        return;
    }
    const uint32_t base = context->model->clipped ? 3 : 2;
    uint64_t combinations = 1;
    for (size_t i = 0; i < candidates.count && combinations <= MAX_COMBINATIONS; i++)
        combinations *= candidates.entries[i] & BLENDED_IN_DOUBT ? base : 1;
    for (uint64_t tried = 0; tried < MIN(combinations, MAX_COMBINATIONS); tried++) {
        uint32_t chosen[MAX_BLENDED_CANDIDATES];
        const uint64_t digits = combinations > MAX_COMBINATIONS ? random_bits(&(Random){tried}) : tried;
        const IndexList blended = {chosen, choose_blended(&candidates, digits, base, chosen)};
        context->blended = &blended;
        try_errors(search);
    }
    context->blended = NULL;
    if (combinations > MAX_COMBINATIONS)
        try_errors(search);
}

static bool quad_is_one_triangle(const ShadingContext *context) {
    for (int32_t i = 0; i < 4; i++)
        if (context->at.visibility
                ->triangles[sample_index(context->at.visibility, (context->at.x & ~1) + i % 2,
                                         (context->at.y & ~1) + i / 2, context->at.sample)] !=
            context->triangle->id)
            return false;
    return context->override_count == 0;
}

// Derivatives may be coarse or fine.
static void try_derivatives(Search *search) {
    ShadingContext *context = &search->context;
    const bool matter = search->effort > EFFORT_OWN_TRIANGLE && context->model->boxes && context->triangle &&
                        !quad_is_one_triangle(context);
    for (int choice = 0; choice < (matter ? 4 : 1); choice++) {
        context->other_row = choice & 1;
        context->other_column = choice >> 1;
        try_choices(search);
    }
}

typedef struct Neighbours {
    NeighbourOverride places[MAX_OVERRIDES];
    CandidateTriangles candidates[MAX_OVERRIDES];
    size_t count;
} Neighbours;

static void add_neighbour(const ShadingContext *context, int32_t dx, int32_t dy, Neighbours *neighbours) {
    const VisibilityBuffer *visibility = context->at.visibility;
    const int32_t x = context->at.x + dx;
    const int32_t y = context->at.y + dy;
    if (x < 0 || y < 0 || x >= (int32_t)visibility->drawn_width || y >= (int32_t)visibility->drawn_height)
        return;
    CandidateTriangles *candidates = &neighbours->candidates[neighbours->count];
    *candidates = candidate_triangles_at(&context->at, &context->errors, dx, dy);
    const bool as_drawn =
        candidates->count == 1 &&
        candidates->triangles[0] == visibility->triangles[sample_index(visibility, x, y, context->at.sample)];
    if (candidates->count > 0 && !as_drawn)
        neighbours->places[neighbours->count++] = (NeighbourOverride){dx, dy};
}

// Those whose depth a box reads, and where another triangle could have won.
static void find_neighbours(const ShadingContext *context, Neighbours *neighbours) {
    const Model *model = context->model;
    const int32_t across = context->at.x & 1 ? -1 : 1;
    const int32_t down = context->at.y & 1 ? -1 : 1;
    neighbours->count = 0;
    add_neighbour(context, across, 0, neighbours);
    add_neighbour(context, 0, down, neighbours);
    add_neighbour(context, across, down, neighbours);
    if (model->normal_reach > 0 || (model->corrected_mips && !model->depth_on_tile)) {
        add_neighbour(context, -across, 0, neighbours);
        add_neighbour(context, 0, -down, neighbours);
    }
    for (int32_t side = -2; side <= 2 && model->normal_reach == 2; side += 4) {
        add_neighbour(context, side, 0, neighbours);
        add_neighbour(context, 0, side, neighbours);
    }
}

static void try_neighbours(Search *search, const Neighbours *neighbours) {
    ShadingContext *context = &search->context;
    size_t combinations = 1;
    for (size_t i = 0; i < neighbours->count; i++)
        combinations *= neighbours->candidates[i].count;
    context->override_count = neighbours->count;
    for (size_t tried = 0; tried < MIN(combinations, MAX_COMBINATIONS) && !search->found; tried++) {
        // Too many to try are sampled with a prime stride, which varies every neighbour.
        size_t digits = combinations > MAX_COMBINATIONS ? tried * 1000003 : tried;
        for (size_t i = 0; i < neighbours->count; i++) {
            const CandidateTriangles *candidates = &neighbours->candidates[i];
            context->overrides[i] = (NeighbourOverride){neighbours->places[i].dx, neighbours->places[i].dy,
                                                        candidates->triangles[digits % candidates->count]};
            digits /= candidates->count;
        }
        try_derivatives(search);
    }
    context->override_count = 0;
}

static void try_occluded(Search *search, const CandidateTriangles *candidates) {
    ShadingContext *context = &search->context;
    for (size_t i = 0; i < candidates->occluded_count && context->model->clipped; i++) {
        if (context->triangle && candidates->occluded[i] == context->triangle->id)
            continue;
        const ScreenTriangle occluded = triangle_make(
            context->at.visibility->scene, &context->at.visibility->projection, candidates->occluded[i]);
        context->occluded = &occluded;
        for (int first = 0; first < 2; first++) {
            context->occluded_first = first;
            try_choices(search);
        }
        context->occluded = NULL;
    }
}

static void try_triangle(Search *search, uint32_t triangle_id, const CandidateTriangles *candidates,
                         const Neighbours *neighbours) {
    ShadingContext *context = &search->context;
    ScreenTriangle triangle =
        triangle_make(context->at.visibility->scene, &context->at.visibility->projection, triangle_id);
    // A two-sided sliver that snapping turns over is lit from its other side.
    const bool turns = search->effort > EFFORT_OWN_TRIANGLE && triangle.material->two_sided &&
                       sliver_may_turn(&context->at, &context->errors, &triangle);
    context->triangle = &triangle;
    for (int side = 0; side < (turns ? 2 : 1); side++, triangle.front = !triangle.front) {
        try_neighbours(search, neighbours);
        try_occluded(search, candidates);
    }
    context->triangle = NULL;
}

static void search_sample(Search *search) {
    ShadingContext *context = &search->context;
    const VisibilityBuffer *visibility = context->at.visibility;
    CandidateTriangles candidates = {
        {visibility->triangles[sample_index(visibility, context->at.x, context->at.y, context->at.sample)]},
        .count = 1};
    Neighbours neighbours;
    neighbours.count = 0;
    if (search->effort > EFFORT_OWN_TRIANGLE) {
        candidates = candidate_triangles_at(&context->at, &context->errors, 0, 0);
        if (context->model->boxes &&
            grid_at(&visibility->decals.tiles, context->at.x, context->at.y).count > 0)
            find_neighbours(context, &neighbours);
    }
    for (size_t i = 0; i < candidates.count && !search->found; i++) {
        if (candidates.triangles[i] == NO_TRIANGLE) {
            try_choices(search);
            try_occluded(search, &candidates);
        } else {
            try_triangle(search, candidates.triangles[i], &candidates, &neighbours);
        }
    }
}

// A resolve may average sRGB samples before or after decoding them.
static bool resolve_holds(const Model *model, const Interval *samples, uint32_t count, Interval goal) {
    Interval mean = {0};
    V3 mean_encoded_low = {0};
    for (uint32_t i = 0; i < count; i++) {
        mean.low = v3_add_scaled(mean.low, v3_max(samples[i].low, v3_all(0)), 1.0 / count);
        mean.high = v3_add_scaled(mean.high, samples[i].high, 1.0 / count);
        mean_encoded_low =
            v3_add_scaled(mean_encoded_low, each_channel(srgb_from_linear, samples[i].low), 1.0 / count);
    }
    if (model->mobile)
        mean.low = each_channel(linear_from_srgb, mean_encoded_low);
    return intervals_meet(mean, goal);
}

bool pixel_is_allowed(const VisibilityBuffer *visibility, const Model *model, const Precision *precision,
                      int32_t x, int32_t y, const uint8_t from[3], const uint8_t to[3]) {
    if (model->boxes && depth_is_too_coarse(&visibility->projection) &&
        grid_at(&visibility->decals.tiles, x, y).count > 0)
        return true;
    Search search = {{.at = {visibility, x, y}, .model = model, .errors = {precision}},
                     .goal = goal_of(from, to)};
    Interval samples[MAX_SAMPLES];
    for (size_t i = 0; i < MAX_SAMPLES; i++)
        samples[i] = (Interval){v3_all(INFINITY), v3_all(-INFINITY)};
    for (search.effort = 0; search.effort < EFFORT_COUNT; search.effort++) {
        for (search.context.at.sample = 0; search.context.at.sample < visibility->samples.count;
             search.context.at.sample++) {
            search.hull = samples[search.context.at.sample];
            search_sample(&search);
            samples[search.context.at.sample] = search.hull;
        }
        if (visibility->samples.count == 1
                ? search.found
                : resolve_holds(model, samples, visibility->samples.count, search.goal))
            return true;
    }
    return false;
}
