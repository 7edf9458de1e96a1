#include "harness/reference/projection.h"

Projection projection_make(const Camera *camera, uint32_t width, uint32_t height) {
    const bool perspective = camera->ortho_height == 0;
    const double extent = perspective ? 2 * tan(camera->fov_y * PI / 360) : camera->ortho_height;
    return (Projection){
        .eye = v3_from(camera->position),
        .right = v3_from(camera->right),
        .down = v3_scale(v3_from(camera->up), -1),
        .forward = v3_from(camera->forward),
        .perspective = perspective,
        .near = camera->near,
        .far = camera->far,
        .pixel_size = extent / height,
        .center_x = width / 2.0,
        .center_y = height / 2.0,
    };
}

ClipPosition project_point(const Projection *projection, V3 point) {
    const double distance = v3_dot(point, projection->forward);
    const double w = projection->perspective ? distance : 1;
    return (ClipPosition){v3_dot(point, projection->right) / projection->pixel_size +
                              projection->center_x * w,
                          v3_dot(point, projection->down) / projection->pixel_size + projection->center_y * w,
                          (projection->far - distance) * (projection->perspective ? projection->near : 1) /
                              (projection->far - projection->near),
                          w};
}
