// The point lights of a `--lights` sweep.
#pragma once

#include "scenes/camera.h"

// Hangs `count` lights before the surfaces that the camera sees. Light N does not depend on the count, so a
// larger count adds to a smaller one.
bool lights_spread(const SceneView *view, uint32_t count, PointLight *lights, Error *error);
