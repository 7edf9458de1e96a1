// What a device's sensors showed while cases were timed.
#pragma once

#include "base/sensors.h"
#include "harness/gpu/backend.h"

// Null if the device has none that can be read.
const Sensors *device_sensors(Arena *arena, const DeviceInfo *device);

// `SensorLog log = {arena, sensors}`.
typedef struct SensorLog {
    Arena *arena;
    const Sensors *sensors; // may be null
    SensorReading *readings;
    size_t count;
    double next_seconds;
} SensorLog;

// Takes a reading, unless the last one is fresh.
void sensor_log_poll(SensorLog *log);
// The middling clocks and power, and the highest temperature. `slowed` if the driver said so, or if a clock
// fell and stayed down.
SensorReading sensor_log_summary(const SensorLog *log);
