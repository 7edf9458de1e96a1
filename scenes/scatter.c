#include "scenes/scatter.h"

#include "base/parallel.h"
#include "scenes/aim.h"
#include "scenes/geometry/sampler.h"
#include "scenes/motion/parents.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    SURVEY_COLUMNS = 64,
    SURVEY_ROWS = 36,
    // The search for a place drops its wish for an even spread after the first, and gives up after the
    // second.
    CHOOSY_ATTEMPTS = 1000,
    MAX_ATTEMPTS = 200000,
    // The camera may look away from every surface, or from a parent. After this many, any place will do.
    ATTEMPTS_IN_VIEW = 2000,
    FEWEST_SPAWNS_A_SURVEY = 64,
};

static const float DEPTH_OF_WIDTH = 0.4F;
static const float FLOOR_COSINE = 0.7F;
static const float WALL_COSINE = 0.3F;
// Widths that are fitted to the view, as shares of the picture's height.
static const float FITTED_SIZE[2] = {0.018F, 0.055F};

typedef struct ScatterJob {
    const SceneView *view;
    const Channel *path;
    const ScatterSource *scatter;
    SurfaceSampler sampler;
    // The picture's height in metres: at its middling surfaces, less if they fill little of it; and at its
    // far ones.
    float typical_height, far_height;
    DecalSource *decals;
    size_t first; // of the decals that are being placed
    atomic_size_t *first_failure;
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

static bool is_spawned(const ScatterSource *scatter, size_t index) {
    return index >= scatter->count;
}

static double spawn_time(const ScatterSource *scatter, size_t index) {
    return ((double)(index - scatter->count) + 0.5) / scatter->rate;
}

// Spawned decals do not depend on the count.
static Random stream_of(const ScatterSource *scatter, size_t index) {
    return random_stream(scatter->seed,
                         is_spawned(scatter, index) ? ((uint64_t)1 << 32) + index - scatter->count : index);
}

static float weight_for(const ScatterKind *kind, bool spawned) {
    return kind->used_for == (spawned ? USED_FOR_COUNT : USED_FOR_RATE) ? 0 : kind->weight;
}

static float total_weight(const ScatterSource *scatter, bool spawned) {
    float total = 0;
    for (size_t i = 0; i < scatter->kind_count; i++)
        total += weight_for(&scatter->kinds[i], spawned);
    return total;
}

static size_t pick_kind(const ScatterSource *scatter, bool spawned, Random *random) {
    float left = random_share(random) * total_weight(scatter, spawned);
    size_t picked = 0;
    for (size_t i = 0; i < scatter->kind_count && left >= 0; i++) {
        const float weight = weight_for(&scatter->kinds[i], spawned);
        picked = weight > 0 ? i : picked;
        left -= weight;
    }
    return picked;
}

static bool suits(const Scene *scene, const ScatterKind *kind, const SurfacePoint *point) {
    return (kind->surface != SURFACE_FLOOR || point->normal.y > FLOOR_COSINE) &&
           (kind->surface != SURFACE_WALL || fabsf(point->normal.y) < WALL_COSINE) &&
           bounds_hold(&kind->within, point->position) &&
           decal_may_touch(&kind->look.decal,
                           &scene->objects[scene_object_of_triangle(scene, point->triangle)]);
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

static bool try_parent(const ScatterJob *job, const Parent *parent, Random *random, int attempt,
                       SurfacePoint *point) {
    const Object *first = &job->view->scene->objects[parent->first_object];
    const Object *last = first + parent->object_count - 1;
    *point = sampler_pick_among(&job->sampler, first->first_triangle,
                                last->first_triangle + last->triangle_count - 1, random);
    if (attempt >= ATTEMPTS_IN_VIEW)
        return true;
    if (!faces_eye(job->view, point) || !view_sees(job->view, point->position))
        return false;
    if (glms_vec3_dot(point->normal, view_toward_eye(job->view, point->position)) < 0)
        point->normal = glms_vec3_negate(point->normal);
    return true;
}

// The job's view and sampler are those of the instant at which the decal spawns.
static bool find_place(const ScatterJob *job, size_t index, const ScatterKind *kind, float width,
                       Random *random, SurfacePoint *point) {
    const Scene *scene = job->view->scene;
    const bool spawned = is_spawned(job->scatter, index);
    const uint32_t parent = kind->look.decal.parent;
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        bool found = true;
        if (parent)
            found = try_parent(job, &scene->motion.parents[parent - 1], random, attempt, point);
        else if (spawned && attempt >= ATTEMPTS_IN_VIEW)
            *point = sampler_pick(&job->sampler, random);
        else if (spawned || is_meant_to_be_seen(job->scatter, index))
            found = try_seen(job, random, attempt, point);
        else
            found = try_hidden(job, random, attempt, width * MAX(kind->aspect, 1), point);
        if (found && suits(scene, kind, point))
            return true;
    }
    return false;
}

static ScatterJob job_at(Arena *arena, const ScatterJob *job, double seconds) {
    ScatterJob then = *job;
    then.view = view_at(arena, job->view, job->path, seconds);
    then.sampler.scene = then.view->scene;
    return then;
}

static bool place(const ScatterJob *job, size_t index) {
    const ScatterSource *scatter = job->scatter;
    Random random = stream_of(scatter, index);
    const ScatterKind *kind = &scatter->kinds[pick_kind(scatter, is_spawned(scatter, index), &random)];
    const float width = kind->size[1] > 0
                            ? random_between(&random, kind->size[0], kind->size[1])
                            : random_between(&random, FITTED_SIZE[0], FITTED_SIZE[1]) * job->typical_height;
    const float spin = random_between(&random, 0, 360);
    job->decals[index] = kind->look;
    Decal *decal = &job->decals[index].decal;
    if (is_spawned(scatter, index))
        decal->life.spawn = spawn_time(scatter, index);
    Arena scratch = {0};
    const ScatterJob then = job_at(&scratch, job, decal->life.spawn);
    SurfacePoint point;
    const bool found = find_place(&then, index, kind, width, &random, &point);
    if (found) {
        set_box(decal, kind, &point, width, spin);
        decal_take_to_start(then.view->scene, &point, decal);
    }
    arena_free(&scratch);
    return found;
}

static void place_or_note_failure(void *context, size_t offset) {
    const ScatterJob *job = context;
    const size_t index = job->first + offset;
    if (index > *job->first_failure || place(job, index))
        return;
    size_t first = *job->first_failure;
    while (index < first && !atomic_compare_exchange_weak(job->first_failure, &first, index)) {
    }
}

// As the camera moves, the view's depth is surveyed again. Sizes that are fitted to it stay as at time 0.
static void place_spawned(ScatterJob *job) {
    const ScatterSource *scatter = job->scatter;
    const size_t end = scatter_total(scatter);
    const size_t batch = MAX(FEWEST_SPAWNS_A_SURVEY, (size_t)MIN(scatter->rate / 2, MAX_DECALS));
    for (job->first = scatter->count; job->first < MIN(end, *job->first_failure); job->first += batch) {
        const size_t count = MIN(batch, end - job->first);
        Arena scratch = {0};
        ScatterJob then = job_at(&scratch, job, spawn_time(scatter, job->first + count / 2));
        survey_view(&then);
        job->far_height = then.far_height;
        arena_free(&scratch);
        parallel_for(count, place_or_note_failure, job);
    }
}

static bool explain_failure(const ScatterSource *scatter, size_t index, Error *error) {
    Random random = stream_of(scatter, index);
    const size_t kind = pick_kind(scatter, is_spawned(scatter, index), &random);
    if (is_spawned(scatter, index) || scatter->kinds[kind].look.parent)
        return FAIL(error,
                    "no surface suits textures[%zu]; see its 'surface', 'within', 'layers' and 'parent'",
                    kind);
    if (is_meant_to_be_seen(scatter, index))
        return FAIL(error, "the camera sees no surface for textures[%zu]; move it, or lower 'visible'", kind);
    return FAIL(error, "no surface for textures[%zu] is hidden or off screen; raise 'visible' to 1", kind);
}

bool scatter_decals(const SceneView *view, const Channel *path, const ScatterSource *scatter,
                    DecalSource *decals, Error *error) {
    if (view->scene->triangle_count == 0)
        return FAIL(error, "there are no objects to put decals on");
    for (int spawned = 0; spawned < 2; spawned++)
        if ((spawned ? scatter->spawned : scatter->count) > 0 && total_weight(scatter, spawned) == 0)
            return FAIL(error, "none of 'textures' is 'used_for' its '%s'", spawned ? "rate" : "count");
    Arena scratch = {0};
    atomic_size_t first_failure = SIZE_MAX;
    ScatterJob job = {view,
                      path,
                      scatter,
                      sampler_make(&scratch, view->scene),
                      .decals = decals,
                      .first_failure = &first_failure};
    survey_view(&job);
    parallel_for(scatter->count, place_or_note_failure, &job);
    place_spawned(&job);
    arena_free(&scratch);
    return first_failure == SIZE_MAX || explain_failure(scatter, first_failure, error);
}
