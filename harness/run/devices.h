// Finding devices, and choosing among them. Drivers are loaded only in child processes.
#pragma once

#include "base/process.h"
#include "harness/gpu/backend.h"

// One GPU, as each backend sees it.
typedef struct Adapter {
    const DeviceInfo *backends[BACKEND_COUNT]; // null where it has none
    const DeviceInfo *first;                   // of those
} Adapter;

typedef struct Adapters {
    Adapter *items;
    size_t count;
    const char *absences[BACKEND_COUNT]; // why a backend has no device, or null
    Strings shortfalls; // the devices that a backend cannot use, each as "BACKEND: NAME: REASON"
} Adapters;

// `wanted` has a bit for each backend to ask.
Adapters adapters_find(Arena *arena, unsigned wanted);
extern const Query device_list_query;
// Adds what one backend lists, joining each entry to the same GPU under other backends.
void adapters_add(Arena *arena, const DeviceList *list, Adapters *adapters);

// A device under one backend, chosen for a run.
typedef struct Device {
    DeviceInfo info;
    const char *selector; // a value of --device that finds it again; null if it is the only one
} Device;

typedef struct Devices {
    Device *items;
    size_t count;
} Devices;

// `selectors` are the values of --device. Backends that are `named` must be present.
bool devices_choose(Arena *arena, const Adapters *adapters, Strings selectors, unsigned wanted, bool named,
                    Devices *devices, Error *error);
// The backends whose devices must be known for those selectors: an index counts them all.
unsigned devices_backends_needed(Strings selectors, unsigned wanted);
