// The options that look past a box's own quad, to be right at depth edges: tapped normals and corrected mips.
// For one lane.
#pragma once

#include "harness/reference/receiver_sample.h"

// Sets the receiver's neighbours and its normal, if the model's options need them.
void neighbours_complete(ShadingContext *context, ReceiverSample *receiver);
// Corrects a footprint's steps along one axis of the screen.
void neighbours_correct_steps(const ShadingContext *context, const DecalBox *box,
                              const ReceiverSample *receiver, int axis, UV steps[2]);
