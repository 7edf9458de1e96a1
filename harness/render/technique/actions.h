// Chooses the load and store actions of a technique's frame.
#pragma once

#include "harness/render/plan/frame.h"

// Stores only what a later render pass or the user needs, and makes the rest memoryless.
void actions_tune(Frame *frame, bool store_none);
// Loads and stores everything.
void actions_make_naive(Frame *frame);
