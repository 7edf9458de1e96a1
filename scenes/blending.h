// The order in which blended objects are drawn.
#pragma once

#include "scenes/scene.h"

typedef struct BlendOrder {
    uint32_t *objects;
    size_t count;
} BlendOrder;

// Far to near by the centres of their bounds: by distance, or by depth if the camera is orthographic. Ties go
// by place.
BlendOrder blend_order(Arena *arena, const Scene *scene, const Camera *camera);
