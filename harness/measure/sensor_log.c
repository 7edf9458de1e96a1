#include "harness/measure/sensor_log.h"

#include "base/system.h"
#include "harness/measure/timing.h"

#include <math.h>

// NVML refreshes its figures about this often.
static const double POLL_SECONDS = 0.1;
// The step in times that rounds_throttled looks for.
static const double LEAST_CLOCK_FALL = 0.03;
// NVML can report a slowdown for an instant while a clock changes.
static const double LEAST_SLOWED_SHARE = 0.1;
enum { LEAST_READINGS_OF_A_FALL = 6 };

const Sensors *device_sensors(Arena *arena, const DeviceInfo *device) {
    const Sensors *sensors = sensors_open_nvml(arena, device->uuid);
    return sensors || device->software ? sensors : sensors_open_sysfs(arena, SYSFS_ROOT, device->pci_id);
}

void sensor_log_poll(SensorLog *log) {
    if (!log->sensors || system_seconds() < log->next_seconds)
        return;
    ARENA_PUSH(log->arena, log->readings, log->count, sensors_read(log->sensors));
    log->next_seconds = system_seconds() + POLL_SECONDS;
}

// Of one field of `count` readings. A zero is a GPU that was asleep between two bursts.
static double middling(const SensorLog *log, size_t field, size_t first, size_t count) {
    double *values = ARENA_NEW(log->arena, double, count);
    size_t known = 0;
    for (size_t i = first; i < first + count; i++) {
        values[known] = *(const double *)(const void *)((const char *)&log->readings[i] + field);
        known += values[known] > 0;
    }
    return known > 0 ? middle_mean(values, known) : NAN;
}

static bool clock_fell(const SensorLog *log, size_t field) {
    const size_t third = log->count / 3;
    return log->count >= LEAST_READINGS_OF_A_FALL &&
           middling(log, field, log->count - third, third) <
               (1 - LEAST_CLOCK_FALL) * middling(log, field, 0, third);
}

SensorReading sensor_log_summary(const SensorLog *log) {
    const size_t clock = offsetof(SensorReading, clock_mhz);
    const size_t memory_clock = offsetof(SensorReading, memory_clock_mhz);
    double hottest = NAN;
    double slowed = 0;
    for (size_t i = 0; i < log->count; i++) {
        hottest = fmax(hottest, log->readings[i].temperature_c);
        slowed += log->readings[i].slowed;
    }
    return (SensorReading){middling(log, clock, 0, log->count), middling(log, memory_clock, 0, log->count),
                           hottest, middling(log, offsetof(SensorReading, power_w), 0, log->count),
                           slowed > LEAST_SLOWED_SHARE * (double)log->count || clock_fell(log, clock) ||
                               clock_fell(log, memory_clock)};
}
