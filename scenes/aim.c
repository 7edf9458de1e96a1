#include "scenes/aim.h"

#include "scenes/motion/parents.h"

#include <assert.h>

void decal_stand_on(Decal *decal, const SurfacePoint *point, double roll) {
    const vec3s top = vec3_across(point->normal, WORLD_UP);
    const vec3s right = glms_vec3_cross(top, point->normal);
    decal->position = point->position;
    decal->axes[0] =
        vec3_along(glms_vec3_scale(right, (float)cos_degrees(roll)), top, (float)sin_degrees(roll));
    decal->axes[1] = point->normal;
    decal->axes[2] = glms_vec3_cross(decal->axes[0], decal->axes[1]);
}

static bool cast(const SceneView *view, const Aim *aim, SurfacePoint *point, Error *error) {
    if (aim->kind == AIM_SCREEN)
        return view_pick(view, 2 * aim->screen[0] - 1, 1 - 2 * aim->screen[1], point) ||
               FAIL(error, "aim: the ray meets nothing: the camera sees only the background at (%g, %g)",
                    aim->screen[0], aim->screen[1]);
    const vec3s direction = vec3_unit_or(glms_vec3_sub(aim->toward, aim->from), WORLD_UP);
    if (surface_pick(view->scene, view->bvh, &(Ray){aim->from, direction, 0, MAX_FAR, .culls = true}, point))
        return true;
    if (view->scene->object_count == 0)
        return FAIL(error, "aim: the ray meets nothing: there are no objects");
    const Bounds bounds = scene_bounds(view->scene);
    return FAIL(error,
                "aim: the ray meets nothing, or only the backs of surfaces; the objects lie between "
                "(%g, %g, %g) and (%g, %g, %g)",
                bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z);
}

bool decal_aim(const SceneView *view, const Aim *aim, Decal *decal, Error *error) {
    assert(aim->kind != AIM_NONE);
    SurfacePoint point;
    if (!cast(view, aim, &point, error))
        return false;
    // It has no rotation yet, so its axes hold only the signs of its scale.
    const vec3s signs = VEC3(decal->axes[0].x, decal->axes[1].y, decal->axes[2].z);
    decal_stand_on(decal, &point, aim->roll);
    for (int i = 0; i < 3; i++)
        decal->axes[i] = glms_vec3_scale(decal->axes[i], signs.raw[i]);
    decal_take_to_start(view->scene, &point, decal);
    return true;
}
