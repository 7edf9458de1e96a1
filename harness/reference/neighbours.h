// The options that look past a box's own quad, to be right at depth edges: tapped normals and corrected mips.
// For one lane.
#pragma once

#include "harness/reference/depth_buffer.h"

// From the pixel before to this one, and from this one to the pixel after, along the screen's x and y.
typedef struct NeighbourSteps {
    V3 along[2][2];
} NeighbourSteps;

// Sets the steps about a point, and replaces its normal, as far as the model's options need them.
void read_neighbours(ShadingContext *context, V3 point, NeighbourSteps *neighbours, V3 *normal);
// Corrects a footprint's steps along one axis of the screen.
void neighbours_correct_steps(const ShadingContext *context, const DecalBox *box, V3 point,
                              const NeighbourSteps *neighbours, int axis, UV steps[2]);
