#include "scenes/viewpoint.h"

#include "base/parallel.h"
#include "scenes/geometry/sampler.h"

enum { STANDPOINTS = 192, FLOOR_ATTEMPTS = 64, HEADINGS = 12, COLUMNS = 16, ROWS = 9, RAYS = COLUMNS * ROWS };

static const float EYE_HEIGHT = 1.7F;
static const float SMALLEST_PLACE = 5; // metres, from corner to corner
static const float INTERIOR_FOV_Y = 60;
// A view from inside is taken if this share of it is surface, and walls close this share of the headings.
static const float FULL_PICTURE = 0.75F;
static const float ENCLOSED = 0.65F;

typedef struct Candidate {
    Camera camera;
    float score;
} Candidate;

typedef struct Search {
    const Scene *scene;
    const Bvh *bvh;
    SurfaceSampler sampler;
    float extent;
    Candidate best[STANDPOINTS];
} Search;

typedef struct Picture {
    float filled; // the share that shows surface
    float depth;  // the mean root of the depth, in extents
    float lit;    // the share that the sun lights
    float detail; // the share of rays whose surface faces another way than the last one's
} Picture;

static Picture look(const Search *search, const Camera *camera) {
    const SceneView view = view_make(search->scene, search->bvh, camera);
    Picture picture = {0};
    vec3s last_normal = {0};
    for (int i = 0; i < RAYS; i++) {
        const int row = i / COLUMNS;
        SurfacePoint point;
        if (!view_pick(&view, (float)(2 * (i % COLUMNS) + 1) / COLUMNS - 1, (float)(2 * row + 1) / ROWS - 1,
                       &point))
            continue;
        picture.filled += 1.0F / RAYS;
        picture.depth += sqrtf(view_project(&view, point.position).z / search->extent) / RAYS;
        picture.lit += glms_vec3_dot(point.normal, search->scene->sun_direction) < -0.1F ? 1.0F / RAYS : 0;
        picture.detail += glms_vec3_dot(point.normal, last_normal) < 0.9F ? 1.0F / RAYS : 0;
        last_normal = point.normal;
    }
    return picture;
}

static vec3s direction_of(double heading, double pitch) {
    return VEC3((float)(-sin_degrees(heading) * cos_degrees(pitch)), (float)sin_degrees(pitch),
                (float)(-cos_degrees(heading) * cos_degrees(pitch)));
}

// Models come in any unit, so a person's height is held between shares of the model's size.
static bool find_eye(const Search *search, Random *random, vec3s *eye) {
    SurfacePoint floor = {0};
    for (int i = 0; i < FLOOR_ATTEMPTS && floor.normal.y < 0.9F; i++)
        floor = sampler_pick(&search->sampler, random);
    float height = MAX(MIN(EYE_HEIGHT, search->extent / 8), search->extent / 45);
    Hit ceiling;
    if (bvh_trace(search->bvh, &(Ray){floor.position, WORLD_UP, height / 100, 2 * height}, &ceiling))
        height = ceiling.distance / 2;
    *eye = vec3_along(floor.position, WORLD_UP, height);
    return floor.normal.y >= 0.9F;
}

// Backs of walls mean that the eye is in a solid, or behind the scenes.
static bool is_in_a_room(const Search *search, vec3s eye) {
    const Scene *scene = search->scene;
    int walls = 0;
    for (int i = 0; i < HEADINGS; i++) {
        Hit hit;
        if (!bvh_trace(search->bvh, &(Ray){eye, direction_of(360.0 * i / HEADINGS, 0), 0, search->extent},
                       &hit))
            continue;

        if (hit.distance < search->extent / 200 ||
            (hit.from_behind && !scene_triangle_is_two_sided(scene, hit.triangle)))
            return false;
        walls++;
    }
    return (float)walls >= ENCLOSED * HEADINGS;
}

static void try_standpoint(void *context, size_t index) {
    Search *search = context;
    Random random = random_stream(0, index);
    Camera camera = {.fov_y = INTERIOR_FOV_Y, .near = search->extent / 1000, .far = search->extent * 2};
    if (!find_eye(search, &random, &camera.position) || !is_in_a_room(search, camera.position))
        return;
    for (int i = 0; i < HEADINGS; i++) {
        camera_aim(&camera, direction_of(360.0 * i / HEADINGS + 10, -10), WORLD_UP);
        const Picture picture = look(search, &camera);
        const float score = picture.depth * picture.depth * (picture.lit + 0.3F) * (picture.detail + 0.15F);
        if (picture.filled >= FULL_PICTURE && score > search->best[index].score)
            search->best[index] = (Candidate){camera, score};
    }
}

// The usual view from the front wins unless another shows far more, as of a flat thing that faces away.
static Camera view_from_outside(const Search *search) {
    static const double sides[][2] = {{25, -25}, {115, -25}, {205, -25}, {295, -25}, {25, -65}, {25, 55}};
    Candidate best = {.score = -1};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Camera camera = camera_frame(search->scene, direction_of(sides[i][0], sides[i][1]));
        const float score = look(search, &camera).filled * (i == 0 ? 2.5F : 1);
        if (score > best.score)
            best = (Candidate){camera, score};
    }
    return best.camera;
}

// Shares of the area that is in the open, by what lies along its normal.
typedef struct Facing {
    float level;   // it faces up, as a floor does
    float inward;  // it faces another surface
    float outward; // it faces sideways into the open, as the outside of a thing does
} Facing;

static Facing survey_surfaces(const Search *search) {
    enum { SAMPLES = 2048 };
    Random random = random_stream(1, 0);
    Facing counts = {0};
    float open = FLT_MIN;
    for (int i = 0; i < SAMPLES; i++) {
        const SurfacePoint point = sampler_pick(&search->sampler, &random);
        Hit hit;
        const bool hits = bvh_trace(
            search->bvh, &(Ray){point.position, point.normal, search->extent / 2000, search->extent}, &hit);
        if (hits && (hit.distance < search->extent / 100 ||
                     (hit.from_behind && !scene_triangle_is_two_sided(search->scene, hit.triangle))))
            continue;
        open++;
        counts.level += (float)(point.normal.y > 0.95F);
        counts.inward += (float)hits;
        counts.outward += (float)(!hits && fabsf(point.normal.y) < 0.5F);
    }
    return (Facing){counts.level / open, counts.inward / open, counts.outward / open};
}

// An armchair's seat and a helmet's lining are enclosed too. But no person fits in a small thing, unless it
// is nearly all interior, and so a room in some other unit. At any size, a thing is mostly outside, or has an
// outside and no floor.
static bool is_a_prop(const Search *search) {
    const Facing facing = survey_surfaces(search);
    return (search->extent < SMALLEST_PLACE && facing.inward < 0.75F) ||
           (facing.outward > 0.35F && facing.outward > 2 * facing.inward) ||
           (facing.outward > 0.15F && facing.level < 0.05F);
}

Viewpoint viewpoint_choose(const Scene *scene, const Bvh *bvh) {
    Arena scratch = {0};
    const Bounds bounds = scene_bounds(scene);
    Search *search = ARENA_NEW(&scratch, Search, 1);
    *search =
        (Search){scene, bvh, sampler_make(&scratch, scene), MAX(glms_vec3_norm(bounds_size(&bounds)), 1e-6F)};
    parallel_for(STANDPOINTS, try_standpoint, search);
    Candidate best = {0};
    for (size_t i = 0; i < STANDPOINTS; i++)
        if (search->best[i].score > best.score)
            best = search->best[i];
    const bool inside = best.score > 0 && !is_a_prop(search);
    const Viewpoint viewpoint = {inside ? best.camera : view_from_outside(search), best.score > 0 && !inside};
    arena_free(&scratch);
    return viewpoint;
}

// Tries the picture and then the surfaces, since either may be a speck in the other.
bool viewpoint_sees_anything(const Scene *scene, const Bvh *bvh, const Camera *camera) {
    enum { ATTEMPTS = 8192 };
    const SceneView view = view_make(scene, bvh, camera);
    Random random = random_stream(0, 0);
    SurfacePoint point;
    bool seen = false;
    for (int i = 0; i < ATTEMPTS && !seen; i++) {
        const float x = random_between(&random, -1, 1);
        seen = view_pick(&view, x, random_between(&random, -1, 1), &point);
    }
    if (seen)
        return true;
    Arena scratch = {0};
    const SurfaceSampler sampler = sampler_make(&scratch, scene);
    for (int i = 0; i < ATTEMPTS && !seen; i++) {
        const vec3s at = view_project(&view, sampler_pick(&sampler, &random).position);
        seen = fabsf(at.x) <= 1 && fabsf(at.y) <= 1 && view_pick(&view, at.x, at.y, &point);
    }
    arena_free(&scratch);
    return seen;
}
