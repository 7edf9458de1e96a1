#include "scenes/motion/parents.h"

#include "scenes/geometry/space.h"
#include "scenes/motion/instant.h"

const SceneView *view_at(Arena *arena, const SceneView *view, const Channel *path, double seconds) {
    const Motion *motion = &view->scene->motion;
    if (seconds == 0 || (path[0].key_count == 0 && motion->joint_count == 0))
        return view;
    const Scene *now = scene_geometry_at(arena, view->scene, seconds);
    const Camera camera = path[0].key_count > 0 ? camera_on_path(motion->keys, path, seconds) : view->camera;
    SceneView then = view_make(now, bvh_at(arena, view->bvh, now), &camera);
    then.half_width = then.half_height * view->half_width / view->half_height;
    return arena_copy(arena, &then, 1, sizeof then);
}

// Its axes are two edges and the unit normal.
static Transform triangle_frame(const Scene *scene, uint32_t triangle) {
    vec3s corners[3];
    scene_triangle_corners(scene, triangle, corners);
    return (Transform){{glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]),
                        vec3_unit_or(triangle_area(corners[0], corners[1], corners[2]), WORLD_UP)},
                       corners[0]};
}

static Transform inverse_of(const Transform *transform) {
    Transform inverse = transform_inverse_axes(transform);
    inverse.origin = glms_vec3_negate(transform_vector(&inverse, transform->origin));
    return inverse;
}

void decal_take_to_start(const Scene *now, const SurfacePoint *point, Decal *decal) {
    if (!decal->parent || !now->joint_transforms)
        return;
    const Parent *parent = &now->motion.parents[decal->parent - 1];
    const bool on_parent =
        now->objects[scene_object_of_triangle(now, point->triangle)].as_parent == decal->parent;
    const Transform current = triangle_frame(now, point->triangle);
    if (parent->deforms && on_parent && fabsf(transform_volume(&current)) > 0) {
        const Transform at_start = triangle_frame(now->start, point->triangle);
        const Transform triangle_from_now = inverse_of(&current);
        const Transform start_from_now = transform_compose(&at_start, &triangle_from_now);
        // One triangle's stretch is not that of the whole decal.
        const vec3s size = decal->size;
        decal_follow(decal, &start_from_now);
        decal->size = size;
    } else if (parent->joint) {
        const Transform start_from_now = inverse_of(&now->joint_transforms[parent->joint - 1]);
        decal_follow(decal, &start_from_now);
    }
}

typedef struct ReachSearch {
    Arena *arena;
    Scene *scene;
    Decal *decal;
    Bounds box;
} ReachSearch;

static void add_reach(const ReachSearch *search, uint32_t joint, const Bounds *bounds) {
    Motion *motion = &search->scene->motion;
    for (size_t i = search->decal->first_reach; i < motion->reach_count; i++) {
        if (motion->reaches[i].joint == joint) {
            bounds_add(&motion->reaches[i].bounds, bounds);
            return;
        }
    }
    ARENA_PUSH(search->arena, motion->reaches, motion->reach_count, (Reach){joint, *bounds});
    search->decal->reach_count++;
}

static void visit_triangle(void *context, uint32_t triangle) {
    const ReachSearch *search = context;
    const Scene *scene = search->scene;
    const Object *object = &scene->objects[scene_object_of_triangle(scene, triangle)];
    vec3s corners[3];
    object_triangle_corners(scene, object, triangle, corners);
    Bounds bounds = EMPTY_BOUNDS;
    for (int i = 0; i < 3; i++)
        bounds_add_point(&bounds, corners[i]);
    if (object->as_parent != search->decal->parent || !bounds_overlap(&bounds, &search->box))
        return;
    if (!object->skinned) {
        add_reach(search, object_moves(object) ? object->first_joint + 1 : 0, &search->box);
        return;
    }
    const uint32_t *indices = object_triangle_indices(scene, object, triangle);
    for (int i = 0; i < 3; i++) {
        const SkinVertex *vertex = &scene->motion.skin_vertices[indices[i]];
        for (int k = 0; k < JOINTS_A_VERTEX; k++)
            if (vertex->influences.weights[k] > 0)
                add_reach(search, object->first_joint + vertex->influences.joints[k] + 1,
                          &(Bounds){vertex->position, vertex->position});
    }
}

void reaches_build(Arena *arena, Scene *scene, const Bvh *bvh) {
    for (Decal *decal = scene->decals; decal < scene->decals + scene->decal_count; decal++) {
        if (!decal_sticks(scene, decal))
            continue;
        decal->first_reach = (uint32_t)scene->motion.reach_count;
        ReachSearch search = {arena, scene, decal, decal_bounds_at(decal, decal->life.spawn)};
        bvh_visit_overlaps(bvh, &search.box, visit_triangle, &search);
    }
}
