#include "scenes/spread_lights.h"

#include "scenes/geometry/space.h"

// In heights of the picture at the surface. A light then reaches about a tenth of the picture.
#define RANGE 0.3F
#define LIFT 0.07F

enum { MOST_RAYS = 100000 };

bool lights_spread(const SceneView *view, uint32_t count, PointLight *lights, Error *error) {
    static const vec3s hues[] = {
        {{1, 0.7F, 0.4F}}, {{0.3F, 0.6F, 1}}, {{1, 0.3F, 0.5F}}, {{0.4F, 1, 0.5F}}, {{1, 0.95F, 0.8F}}};
    // The R2 sequence (Roberts, 2018), in integers, covers the picture evenly at every count.
    uint32_t x = 1U << 31;
    uint32_t y = 1U << 31;
    uint32_t placed = 0;
    for (int ray = 0; ray < MOST_RAYS && placed < count; ray++, x += 3242174889U, y += 2447445414U) {
        SurfacePoint point;
        if (!view_pick(view, (float)(x >> 8) * 0x1p-23F - 1, (float)(y >> 8) * 0x1p-23F - 1, &point))
            continue;
        const float height = view_height_at(view, point.position);
        const float lift = LIFT * height;
        // Shading takes no light to be nearer than 0.1 m.
        lights[placed] = (PointLight){
            vec3_along(point.position, point.normal, lift),
            glms_vec3_scale(hues[placed % COUNT_OF(hues)], 0.6F * MAX(lift * lift, 0.01F)), RANGE * height};
        placed++;
    }
    return placed == count || FAIL(error, "the camera sees no surface to put them before");
}
