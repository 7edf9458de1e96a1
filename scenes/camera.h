// Aims cameras, chooses one for a scene that has none, and finds what one sees.
#pragma once

#include "scenes/bvh.h"

#define DEFAULT_CAMERA ((Camera){.position = {{0, 3, 5}}, .fov_y = 50, .near = 0.1F, .far = 200})
#define MIN_FOV_Y 0.01
#define MAX_FOV_Y 179.0
#define MAX_FAR 1e9

// A camera that looks along `up` takes -Z as up.
void camera_aim(Camera *camera, vec3s forward, vec3s up);

// From outside, with the whole scene in view at 16:9.
Camera camera_frame(const Scene *scene, vec3s forward);

// A camera's picture at 16:9. Views are judged at this shape whatever the image's size, so that every size
// shows one scene. Its x runs right and its y up, each from -1 to 1.
typedef struct SceneView {
    const Scene *scene;
    const Bvh *bvh;
    Camera camera;
    float half_width, half_height; // at a depth of 1, or at any if it is orthographic
} SceneView;

typedef struct SurfacePoint {
    vec3s position;
    vec3s normal; // geometric and unit, on the side that is seen
    uint32_t triangle;
} SurfacePoint;

SceneView view_make(const Scene *scene, const Bvh *bvh, const Camera *camera);
// For a picture of another shape.
SceneView view_make_sized(const Scene *scene, const Bvh *bvh, const Camera *camera, uint32_t width,
                          uint32_t height);
bool surface_pick(const Scene *scene, const Bvh *bvh, const Ray *ray, SurfacePoint *point);
bool view_pick(const SceneView *view, float x, float y, SurfacePoint *point);
// A point's x and y in the picture, and its depth as z.
vec3s view_project(const SceneView *view, vec3s position);
// The picture's height, in metres, at a point's depth.
float view_height_at(const SceneView *view, vec3s position);
// The point is in the picture, and nothing hides it.
bool view_sees(const SceneView *view, vec3s position);
// The unit vector from a point back along its line of sight.
vec3s view_toward_eye(const SceneView *view, vec3s position);
