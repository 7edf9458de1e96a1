// What, outside decalbench, can change a run's times without changing its driver's version.
#pragma once

#include "harness/gpu/backend.h"

// The environment variables that are known to steer a graphics driver, as NAME=VALUE, sorted. Results are
// shared, so no other variable is ever recorded.
Strings environment_overrides(Arena *arena);
// The Vulkan layers that a worker on this device runs under, from the application down.
Strings environment_layers(Arena *arena, const DeviceInfo *device, bool validate);
