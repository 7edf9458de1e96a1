#include "harness/render/assets/opaque_bounds.h"

#include <math.h>

OpaqueBounds opaque_bounds_make(const Texture *texture) {
    OpaqueBounds opaque = {0};
    UvBounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t level = 0; level < texture->level_count; level++) {
        const Image *image = &texture->levels[level];
        const float texel[2] = {(float)(1U << level) / (float)texture->levels[0].width,
                                (float)(1U << level) / (float)texture->levels[0].height};
        for (uint32_t y = 0; y < image->height; y++) {
            const uint8_t *alphas = image->rgba + (size_t)4 * image->width * y + 3;
            uint32_t first = 0;
            uint32_t end = image->width;
            while (first < end && alphas[(size_t)4 * first] == 0)
                first++;
            while (first < end && alphas[(size_t)4 * (end - 1)] == 0)
                end--;
            // A bilinear filter reaches half a texel past a texel's edge.
            for (int axis = 0; axis < 2 && first < end; axis++) {
                bounds.min[axis] =
                    fminf(bounds.min[axis], ((float)(axis == 0 ? first : y) - 0.5F) * texel[axis]);
                bounds.max[axis] =
                    fmaxf(bounds.max[axis], ((float)(axis == 0 ? end : y + 1) + 0.5F) * texel[axis]);
            }
        }
        opaque.levels[level] = bounds;
    }
    return opaque;
}
