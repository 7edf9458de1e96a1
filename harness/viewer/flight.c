#include "harness/viewer/flight.h"

#include "scenes/camera.h"
#include "scenes/geometry/space.h"

#define SECONDS_TO_CROSS_SCENE 15.0F
#define FAST_FACTOR 4.0F
#define WHEEL_FACTOR 1.25F
#define MIN_SPEED 1e-4F
#define MAX_SPEED 1e6F
#define TURN_DEGREES_A_SECOND 70.0F
#define MAX_PITCH_DEGREES 89.0F

Flight flight_start(const Scene *scene) {
    const Bounds bounds = scene_bounds(scene);
    const float extent = scene->object_count > 0 ? glms_vec3_norm(bounds_size(&bounds)) : 10;
    return (Flight){scene->camera, MIN(extent, scene->camera.far) / SECONDS_TO_CROSS_SCENE};
}

static void rotate(Camera *camera, float degrees, vec3s axis) {
    if (degrees != 0)
        camera_aim(camera, glms_vec3_rotate(camera->forward, glm_rad(degrees), axis),
                   glms_vec3_rotate(camera->up, glm_rad(degrees), axis));
}

// Stops short of the vertical, past which the picture would be upside down. A scene's own camera may start
// beyond that, and can then only come back.
static float limited_pitch(const Camera *camera, float degrees) {
    const float pitch = glm_deg(asinf(glm_clamp(camera->forward.y, -1, 1)));
    return glm_clamp(degrees, MIN(-MAX_PITCH_DEGREES - pitch, 0), MAX(MAX_PITCH_DEGREES - pitch, 0));
}

void flight_steer(Flight *flight, const Steering *steering, float seconds) {
    Camera *camera = &flight->camera;
    flight->left_path |= steering->right != 0 || steering->up != 0 || steering->forward != 0 ||
                         steering->turn_right != 0 || steering->turn_up != 0 || steering->drag_right != 0 ||
                         steering->drag_up != 0;
    const float turn = TURN_DEGREES_A_SECOND * seconds;
    const float drag = camera->ortho_height > 0 ? DEFAULT_CAMERA.fov_y : camera->fov_y;
    rotate(camera, -(steering->turn_right * turn + steering->drag_right * drag), WORLD_UP);
    rotate(camera, limited_pitch(camera, steering->turn_up * turn + steering->drag_up * drag), camera->right);

    flight->speed = glm_clamp(flight->speed * powf(WHEEL_FACTOR, steering->wheel), MIN_SPEED, MAX_SPEED);
    const float step = flight->speed * seconds * (steering->fast ? FAST_FACTOR : 1);
    camera->position = vec3_along(camera->position, camera->right, steering->right * step);
    camera->position = vec3_along(camera->position, WORLD_UP, steering->up * step);
    camera->position = vec3_along(camera->position, camera->forward, steering->forward * step);
}
