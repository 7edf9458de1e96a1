// A GPU's clocks, temperature and power, through NVML or sysfs. Nothing is ever set.
#pragma once

#include "base/text.h"

// NAN where the device does not say.
typedef struct SensorReading {
    double clock_mhz, memory_clock_mhz, temperature_c, power_w;
    bool slowed; // the driver says that heat or an emergency holds the clocks down
} SensorReading;

typedef struct Sensors Sensors;

// Each gives null if it does not find the device. `uuid` is 32 hex digits.
const Sensors *sensors_open_nvml(Arena *arena, const char *uuid);
// `pci_id` is "0xVENDOR:0xDEVICE", or "" for the only GPU. Two GPUs that match cannot be told apart, and
// give null. `root` is SYSFS_ROOT, except in tests.
const Sensors *sensors_open_sysfs(Arena *arena, const char *root, const char *pci_id);
#define SYSFS_ROOT "/sys"

SensorReading sensors_read(const Sensors *sensors);
