// Chooses a camera for a model that has none.
#pragma once

#include "scenes/camera.h"

typedef struct Viewpoint {
    Camera camera;
    bool passed_over_inside; // there was room to stand within the model, but it is a prop
} Viewpoint;

// Stands inside a place, where plenty of lit surface is in view, and frames a prop whole from outside.
Viewpoint viewpoint_choose(const Scene *scene, const Bvh *bvh);

bool viewpoint_sees_anything(const Scene *scene, const Bvh *bvh, const Camera *camera);
