#include "scenes/camera.h"

#include "scenes/geometry/space.h"

void camera_aim(Camera *camera, vec3s forward, vec3s up) {
    camera->forward = vec3_unit_or(forward, VEC3(0, 0, -1));
    camera->up = vec3_across(camera->forward, up);
    camera->right = glms_vec3_cross(camera->forward, camera->up);
}

Camera camera_frame(const Scene *scene, vec3s forward) {
    const float margin = 1.08F;
    Camera camera = DEFAULT_CAMERA;
    camera_aim(&camera, forward, WORLD_UP);
    if (scene->object_count == 0)
        return camera;
    const Bounds bounds = scene_bounds(scene);
    const vec3s center = bounds_center(&bounds);
    const float extent = MAX(glms_vec3_norm(bounds_size(&bounds)), 1e-4F);
    const SceneView view = view_make(scene, NULL, &camera);
    float distance = 0;
    for (const Object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        const SceneMesh *mesh = &scene->meshes[object->mesh];
        for (size_t i = mesh->first_vertex; i < mesh->first_vertex + mesh->vertex_count; i++) {
            const vec3s offset =
                glms_vec3_sub(transform_point(&object->world_from_mesh, scene->positions[i]), center);
            const float across = fabsf(glms_vec3_dot(offset, camera.right)) / view.half_width;
            const float above = fabsf(glms_vec3_dot(offset, camera.up)) / view.half_height;
            const float clearance = MAX(MAX(across, above) * margin, extent / 10);
            distance = MAX(distance, clearance - glms_vec3_dot(offset, camera.forward));
        }
    }
    camera.position = vec3_along(center, camera.forward, -distance);
    camera.near = extent / 100;
    camera.far = (distance + extent) * 2;
    return camera;
}

SceneView view_make(const Scene *scene, const Bvh *bvh, const Camera *camera) {
    return view_make_sized(scene, bvh, camera, 16, 9);
}

SceneView view_make_sized(const Scene *scene, const Bvh *bvh, const Camera *camera, uint32_t width,
                          uint32_t height) {
    const double half_angle = camera->fov_y / 2;
    const float half_height = camera->ortho_height > 0
                                  ? camera->ortho_height / 2
                                  : (float)(sin_degrees(half_angle) / cos_degrees(half_angle));
    return (SceneView){scene, bvh, *camera, half_height * (float)width / (float)height, half_height};
}

// Its distances are depths.
static Ray ray_through(const SceneView *view, float x, float y) {
    const Camera *camera = &view->camera;
    const vec3s offset =
        vec3_along(glms_vec3_scale(camera->right, x * view->half_width), camera->up, y * view->half_height);
    Ray ray = {camera->position, camera->forward, camera->near, camera->far, .culls = true};
    if (camera->ortho_height > 0)
        ray.origin = glms_vec3_add(ray.origin, offset);
    else
        ray.direction = glms_vec3_add(ray.direction, offset);
    return ray;
}

bool surface_pick(const Scene *scene, const Bvh *bvh, const Ray *ray, SurfacePoint *point) {
    Hit hit;
    if (!bvh_trace(bvh, ray, &hit))
        return false;
    const vec3s normal = vec3_unit_or(scene_triangle_area(scene, hit.triangle), WORLD_UP);
    *point = (SurfacePoint){vec3_along(ray->origin, ray->direction, hit.distance),
                            glms_vec3_scale(normal, hit.from_behind ? -1 : 1), hit.triangle};
    return true;
}

bool view_pick(const SceneView *view, float x, float y, SurfacePoint *point) {
    const Ray ray = ray_through(view, x, y);
    return surface_pick(view->scene, view->bvh, &ray, point);
}

vec3s view_project(const SceneView *view, vec3s position) {
    const Camera *camera = &view->camera;
    const vec3s offset = glms_vec3_sub(position, camera->position);
    const float depth = glms_vec3_dot(offset, camera->forward);
    const float spread = camera->ortho_height > 0 ? 1 : depth;
    return VEC3(glms_vec3_dot(offset, camera->right) / (view->half_width * spread),
                glms_vec3_dot(offset, camera->up) / (view->half_height * spread), depth);
}

float view_height_at(const SceneView *view, vec3s position) {
    return 2 * view->half_height * (view->camera.ortho_height > 0 ? 1 : view_project(view, position).z);
}

bool view_sees(const SceneView *view, vec3s position) {
    const vec3s at = view_project(view, position);
    if (!(fabsf(at.x) <= 1 && fabsf(at.y) <= 1 && at.z >= view->camera.near && at.z <= view->camera.far))
        return false;
    Ray ray = ray_through(view, at.x, at.y);
    ray.far = at.z * 0.9995F; // short of the surface that the point lies on
    Hit hit;
    return !bvh_trace_any(view->bvh, &ray, &hit);
}

vec3s view_toward_eye(const SceneView *view, vec3s position) {
    const vec3s back = glms_vec3_negate(view->camera.forward);
    if (view->camera.ortho_height > 0)
        return back;
    return vec3_unit_or(glms_vec3_sub(view->camera.position, position), back);
}
