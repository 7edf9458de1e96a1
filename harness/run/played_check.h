// In a worker: takes a timeline's images and counts from a play of it.
#pragma once

#include "harness/run/worker.h"

// Fills in the task's images, and the mean frame's counts. The slowest frame is among them if the task has
// been timed. `counts` if the device has counters.
bool played_check(Arena *arena, const Player *player, bool counts, Task *task, Error *error);
