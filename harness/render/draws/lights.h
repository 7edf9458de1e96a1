// The light in a frame's record.
#pragma once

#include "harness/render/assets/records.h"

// The record has its projection already. Point lights are culled into the columns, rows and depth slices of a
// coarse grid, and a pixel takes those in all three of its own (Drobot, "Improved Culling for Tiled and
// Clustered Rendering", 2017).
void lights_fill_frame(const Scene *scene, vec3s eye, FrameData *frame);
