#include "harness/cli/choices.h"
#include "harness/cli/commands.h"
#include "harness/measure/rates.h"
#include "harness/run/audit.h"

#include <math.h>
#include <stdio.h>

static void print_rate(const char *name, const char *format, double rate, const char *unit) {
    char label[64];
    snprintf(label, sizeof label, "%s %s", name, format);
    if (!isnan(rate))
        printf("%-18s %10.4g G%s/s\n", label, rate / 1e9, unit);
}

static bool print_rates(Arena *arena, const Arguments *arguments, Error *error) {
    Devices devices = {0};
    if (!choose_devices(arena, arguments, &devices, error))
        return false;
    for (size_t i = 0; i < devices.count; i++) {
        const DeviceInfo *device = &devices.items[i].info;
        Audit audit;
        Rates rates;
        if (!audit_device(device, AUDIT_TIMEOUT_SECONDS, &audit, error) ||
            !rates_measure(device, audit.timer, &rates, error))
            return FAIL_IN(error, "%s on %s", backend_names[device->backend], device->name);
        printf("%s== %s%s, %s, %s; %s timer\n", i > 0 ? "\n" : "", device->name,
               device->software ? " (software)" : "", backend_names[device->backend], device->driver,
               audit.timer == TIMER_GPU ? "gpu" : "cpu");
        for (Format format = FORMAT_R8; format < FORMAT_COUNT; format++) {
            print_rate("fill", format_info[format].name, rates.fill[format], "pixel");
            print_rate("blend", format_info[format].name, rates.blend[format], "pixel");
        }
        print_rate("texture", "", rates.texture, "fetch");
        print_rate("arithmetic", "", rates.arithmetic, "multiply-add");
        print_rate("triangles", "", rates.triangles, "triangle");
    }
    return true;
}

const Command command_rates = {
    .name = "rates",
    .summary = "Measure the device's fill, blend, texture, arithmetic and triangle rates",
    .flags = {device_flags},
    .run = print_rates,
};
