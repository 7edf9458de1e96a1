#include "scenes/scatter.h"

#include "base/parallel.h"
#include "scenes/aim.h"
#include "scenes/geometry/sampler.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    SURVEY_COLUMNS = 64,
    SURVEY_ROWS = 36,
    // The search for a place drops its wish for an even spread after the first, and gives up after the
    // second.
    CHOOSY_ATTEMPTS = 1000,
    MAX_ATTEMPTS = 200000,
};

static const float DEPTH_OF_WIDTH = 0.4F;
static const float FLOOR_COSINE = 0.7F;
static const float WALL_COSINE = 0.3F;
// Widths that are fitted to the view, as shares of the picture's height.
static const float FITTED_SIZE[2] = {0.018F, 0.055F};

typedef struct ScatterJob {
    const SceneView *view;
    const ScatterSource *scatter;
    SurfaceSampler sampler;
    // The picture's height in metres: at its middling surfaces, less if they fill little of it; and at its
    // far ones.
    float typical_height, far_height;
    DecalSource *decals;
    atomic_size_t first_failure;
} ScatterJob;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void survey_view(ScatterJob *job) {
    float heights[SURVEY_COLUMNS * SURVEY_ROWS];
    size_t count = 0;
    for (int row = 0; row < SURVEY_ROWS; row++) {
        for (int column = 0; column < SURVEY_COLUMNS; column++) {
            SurfacePoint point;
            if (view_pick(job->view, (float)(2 * column + 1) / SURVEY_COLUMNS - 1,
                          (float)(2 * row + 1) / SURVEY_ROWS - 1, &point))
                heights[count++] = view_height_at(job->view, point.position);
        }
    }
    if (count == 0) {
        const Bounds bounds = scene_bounds(job->view->scene);
        heights[count++] = glms_vec3_norm(bounds_size(&bounds));
    }
    qsort(heights, count, sizeof *heights, compare_floats);
    job->typical_height = heights[count / 2] * sqrtf((float)count / (SURVEY_COLUMNS * SURVEY_ROWS));
    job->far_height = heights[count * 7 / 8];
}

static bool is_meant_to_be_seen(const ScatterSource *scatter, size_t index) {
    return floor((double)(index + 1) * scatter->visible + 0.5) >
           floor((double)index * scatter->visible + 0.5);
}

static size_t pick_kind(const ScatterSource *scatter, Random *random) {
    float total = 0;
    for (size_t i = 0; i < scatter->kind_count; i++)
        total += scatter->kinds[i].weight;
    float left = random_share(random) * total;
    size_t kind = 0;
    for (; kind + 1 < scatter->kind_count && left >= scatter->kinds[kind].weight; kind++)
        left -= scatter->kinds[kind].weight;
    return kind;
}

static bool suits(const Scene *scene, const ScatterKind *kind, const SurfacePoint *point) {
    return (kind->surface != SURFACE_FLOOR || point->normal.y > FLOOR_COSINE) &&
           (kind->surface != SURFACE_WALL || fabsf(point->normal.y) < WALL_COSINE) &&
           bounds_hold(&kind->within, point->position) &&
           (scene->objects[scene_object_of_triangle(scene, point->triangle)].layers &
            kind->look.decal.layers);
}

// Even in the picture would heap decals on near surfaces, and even in the world would lose them in the
// distance. This is even in the world over the nearer seven eighths of the picture, and even in the picture
// beyond.
static bool try_evenly(const ScatterJob *job, Random *random, SurfacePoint *point) {
    const float x = random_between(random, -1, 1);
    const float y = random_between(random, -1, 1);
    if (!view_pick(job->view, x, y, point))
        return false;
    const float nearness = view_height_at(job->view, point->position) / job->far_height;
    return random_share(random) < nearness * nearness;
}

// Tries the picture and the surfaces in turn, since either may be a speck in the other.
static bool try_seen(const ScatterJob *job, Random *random, int attempt, SurfacePoint *point) {
    if (attempt < CHOOSY_ATTEMPTS || attempt % 2 == 0)
        return try_evenly(job, random, point);
    const vec3s at = view_project(job->view, sampler_pick(&job->sampler, random).position);
    return fabsf(at.x) <= 1 && fabsf(at.y) <= 1 && view_pick(job->view, at.x, at.y, point);
}

static bool faces_eye(const SceneView *view, const SurfacePoint *point) {
    return glms_vec3_dot(point->normal, view_toward_eye(view, point->position)) > 0 ||
           scene_triangle_is_two_sided(view->scene, point->triangle);
}

// At first the decal's corners must be out of sight too.
static bool try_hidden(const ScatterJob *job, Random *random, int attempt, float reach, SurfacePoint *point) {
    *point = sampler_pick(&job->sampler, random);
    if (!faces_eye(job->view, point))
        return true;
    const vec3s a = vec3_across(point->normal, WORLD_UP);
    const vec3s b = glms_vec3_cross(point->normal, a);
    for (int i = 0; i < 4 && attempt < CHOOSY_ATTEMPTS; i++)
        if (view_sees(job->view, vec3_along(point->position, i < 2 ? a : b, i % 2 ? reach : -reach)))
            return false;
    return !view_sees(job->view, point->position);
}

static void set_box(Decal *decal, const ScatterKind *kind, const SurfacePoint *point, float width,
                    float spin) {
    decal_stand_on(decal, point, kind->upright ? 0 : spin);
    decal->size = VEC3(width, width * MIN(kind->aspect, 1) * DEPTH_OF_WIDTH, width * kind->aspect);
}

static bool place(const ScatterJob *job, size_t index) {
    Random random = random_stream(job->scatter->seed, index);
    const ScatterKind *kind = &job->scatter->kinds[pick_kind(job->scatter, &random)];
    const float width = kind->size[1] > 0
                            ? random_between(&random, kind->size[0], kind->size[1])
                            : random_between(&random, FITTED_SIZE[0], FITTED_SIZE[1]) * job->typical_height;
    const float spin = random_between(&random, 0, 360);
    const bool seen = is_meant_to_be_seen(job->scatter, index);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        SurfacePoint point;
        const bool found = seen ? try_seen(job, &random, attempt, &point)
                                : try_hidden(job, &random, attempt, width * MAX(kind->aspect, 1), &point);
        if (found && suits(job->view->scene, kind, &point)) {
            job->decals[index] = kind->look;
            set_box(&job->decals[index].decal, kind, &point, width, spin);
            return true;
        }
    }
    return false;
}

static void place_or_note_failure(void *context, size_t index) {
    ScatterJob *job = context;
    if (index > job->first_failure || place(job, index))
        return;
    size_t first = job->first_failure;
    while (index < first && !atomic_compare_exchange_weak(&job->first_failure, &first, index)) {
    }
}

bool scatter_decals(const SceneView *view, const ScatterSource *scatter, DecalSource *decals, Error *error) {
    if (view->scene->triangle_count == 0)
        return FAIL(error, "there are no objects to put decals on");
    Arena scratch = {0};
    ScatterJob job = {view, scatter, sampler_make(&scratch, view->scene), .decals = decals,
                      .first_failure = SIZE_MAX};
    survey_view(&job);
    parallel_for(scatter->count, place_or_note_failure, &job);
    arena_free(&scratch);
    if (job.first_failure == SIZE_MAX)
        return true;
    Random random = random_stream(scatter->seed, job.first_failure);
    const size_t kind = pick_kind(scatter, &random);
    if (is_meant_to_be_seen(scatter, job.first_failure))
        return FAIL(error, "the camera sees no surface for textures[%zu]; move it, or lower 'visible'", kind);
    return FAIL(error, "no surface for textures[%zu] is hidden or off screen; raise 'visible' to 1", kind);
}
