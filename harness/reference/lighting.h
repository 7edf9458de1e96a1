// The lighting formula of docs/scenes.md.
#pragma once

#include "harness/reference/context.h"
#include "harness/reference/fragment.h"

static inline V3 surface_diffuse(const Surface *surface) {
    return v3_scale(surface->base, 1 - surface->material.x);
}

// The surface's normal is unit. Gives the model's debug view instead, if it shows one.
LANEWISE V3 light_surface(ShadingContext *context, const Surface *surface, V3 point, V3 indirect,
                          bool sun_only);
