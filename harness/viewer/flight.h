// Flies a camera.
#pragma once

#include "harness/viewer/window.h"
#include "scenes/scene.h"

typedef struct Flight {
    Camera camera;
    float speed;    // metres a second
    bool left_path; // it has been steered, and no longer follows the scene's camera
} Flight;

// At the scene's camera, with a speed that suits its size.
Flight flight_start(const Scene *scene);
// Without steering the camera stays exactly as it is.
void flight_steer(Flight *flight, const Steering *steering, float seconds);
