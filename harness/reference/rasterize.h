// Finds the nearest triangle at every sample, one screen bin a job.
#pragma once

#include "harness/reference/visibility.h"

const VisibilityBuffer *visibility_buffer_make(Arena *arena, const Scene *scene, uint32_t width,
                                               uint32_t height, SamplePattern samples, double seconds);
