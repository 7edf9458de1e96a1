#include "harness/reference/debug_view.h"

V3 debug_view(Show show, const Projection *projection, const Surface *surface, V3 point) {
    switch (show) {
    case SHOW_BASE:
        return surface->base;
    case SHOW_NORMAL: {
        const V3 encoded = v3_add_scaled(v3_all(0.5), surface->normal, 0.5);
        return (V3){linear_from_srgb((float)encoded.x), linear_from_srgb((float)encoded.y),
                    linear_from_srgb((float)encoded.z)};
    }
    case SHOW_DEPTH:
        return v3_all(linear_from_srgb((float)(log(projection->far / v3_dot(point, projection->forward)) /
                                               log(projection->far / projection->near))));
    default:
        return v3_all(0);
    }
}
