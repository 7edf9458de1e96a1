#include "harness/run/devices.h"

#include "base/system.h"

#include <stdio.h>
#include <string.h>

#define ENUMERATION_SECONDS 60.0
#define ALL_BACKENDS ((1U << BACKEND_COUNT) - 1)

static bool enumerate(const void *request, void *reply, Error *error) {
    const BackendId id = *(const BackendId *)request;
    DeviceList *list = reply;
    backend_of(id)->enumerate(id, list);
    (void)error; // the list says why it is empty
    return true;
}

const Query device_list_query = {"list-devices", sizeof(BackendId), sizeof(DeviceList), ENUMERATION_SECONDS,
                                 enumerate};

static bool is_same_gpu(const DeviceInfo *a, const DeviceInfo *b) {
    return a->uuid[0] && !a->software && string_equal(a->uuid, b->uuid);
}

static bool is_same_model(const DeviceInfo *a, const DeviceInfo *b) {
    return string_equal(a->id, b->id);
}

// Joins it to the first device that is alike and still lacks its backend.
static bool join(const Adapters *adapters, const DeviceInfo *info,
                 bool (*alike)(const DeviceInfo *, const DeviceInfo *)) {
    for (size_t i = 0; i < adapters->count; i++) {
        Adapter *adapter = &adapters->items[i];
        if (!adapter->backends[info->backend] && alike(info, adapter->first)) {
            adapter->backends[info->backend] = info;
            return true;
        }
    }
    return false;
}

// UUIDs go first, lest another GPU of the same model take the place.
void adapters_add(Arena *arena, const DeviceList *list, Adapters *adapters) {
    bool joined[MAX_BACKEND_DEVICES] = {0};
    for (size_t i = 0; i < list->count; i++)
        joined[i] = join(adapters, &list->devices[i], is_same_gpu);
    for (size_t i = 0; i < list->count; i++) {
        const DeviceInfo *info = &list->devices[i];
        if (joined[i] || join(adapters, info, is_same_model))
            continue;
        Adapter adapter = {.first = info};
        adapter.backends[info->backend] = info;
        ARENA_PUSH(arena, adapters->items, adapters->count, adapter);
    }
}

Adapters adapters_find(Arena *arena, unsigned wanted) {
    Adapters adapters = {0};
    DeviceList *lists = ARENA_NEW(arena, DeviceList, BACKEND_COUNT);
    Process *children[BACKEND_COUNT] = {0};
    for (BackendId id = 0; id < BACKEND_COUNT; id++)
        if (wanted >> id & 1)
            query_start(&device_list_query, &id, &children[id], &lists[id].absence);
    for (BackendId id = 0; id < BACKEND_COUNT; id++) {
        Error error;
        if (children[id] && !query_finish(&device_list_query, children[id], &lists[id], &error)) {
            lists[id].count = lists[id].shortfall_count = 0;
            error_set(&lists[id].absence, ERROR_UNSUPPORTED, "while listing devices, %s", error.message);
        }
        adapters_add(arena, &lists[id], &adapters);
        for (size_t i = 0; i < lists[id].shortfall_count; i++)
            ARENA_PUSH(arena, adapters.shortfalls.items, adapters.shortfalls.count,
                       string_format(arena, "%s: %s", backend_names[id], lists[id].shortfalls[i]));
        if (lists[id].count == 0 && (wanted >> id & 1))
            adapters.absences[id] = lists[id].absence.message;
    }
    return adapters;
}

unsigned devices_backends_needed(Strings selectors, unsigned wanted) {
    return selectors.count > 0 ? ALL_BACKENDS : wanted;
}

static bool has_any(const Adapter *adapter, unsigned wanted) {
    for (BackendId id = 0; id < BACKEND_COUNT; id++)
        if ((wanted >> id & 1) && adapter->backends[id])
            return true;
    return false;
}

static bool matches(const Adapter *adapter, size_t index, const char *selector) {
    char indexed[32];
    snprintf(indexed, sizeof indexed, "index:%zu", index);
    if (string_equal(selector, "all") || string_equal(selector, indexed))
        return true;
    if (string_equal(selector, "hardware"))
        return !adapter->first->software;
    char uuid[sizeof "uuid:" + sizeof adapter->first->uuid] = "";
    for (size_t from = 0, to = 0; selector[from] && to + 1 < sizeof uuid; from++)
        if (selector[from] != '-')
            uuid[to++] = selector[from];
    for (BackendId id = 0; id < BACKEND_COUNT; id++) {
        const DeviceInfo *info = adapter->backends[id];
        if (info && (string_contains_nocase(info->name, selector) ||
                     string_contains_nocase(info->driver, selector) || string_equal(info->id, selector) ||
                     (string_starts_with(uuid, "uuid:") && strlen(uuid) == 5 + 32 &&
                      string_contains_nocase(info->uuid, uuid + 5))))
            return true;
    }
    return false;
}

static const char *describe_all(Arena *arena, const Adapters *adapters, const char *selector) {
    Text names = {.arena = arena};
    for (size_t i = 0; i < adapters->count; i++)
        if (matches(&adapters->items[i], i, selector))
            text_add_item(&names, "; ", "index:%zu is %s (%s)", i, adapters->items[i].first->name,
                          adapters->items[i].first->driver);
    return names.length > 0 ? names.bytes : "there are none";
}

static bool apply_selector(Arena *arena, const Adapters *adapters, const char *selector, unsigned wanted,
                           unsigned *chosen, Error *error) {
    size_t found = 0;
    for (size_t i = 0; i < adapters->count; i++) {
        const bool only_first = string_equal(selector, "hardware") && found > 0;
        if (!only_first && matches(&adapters->items[i], i, selector) &&
            has_any(&adapters->items[i], wanted)) {
            chosen[i] = wanted;
            found++;
        }
    }
    if (found == 0)
        return FAIL_AS(error, ERROR_UNSUPPORTED,
                       "no device with the backends asked for matches '%s'. Devices: %s", selector,
                       describe_all(arena, adapters, "all"));
    return found == 1 || string_equal(selector, "all") ||
           FAIL(error, "--device '%s' is ambiguous: %s", selector, describe_all(arena, adapters, selector));
}

// A hardware GPU is never mixed with a software one, lest a backend's times come from the wrong device.
static void choose_default(const Adapters *adapters, unsigned wanted, unsigned *chosen) {
    for (size_t i = 0; i < adapters->count; i++) {
        if (!adapters->items[i].first->software && has_any(&adapters->items[i], wanted)) {
            chosen[i] = wanted;
            return;
        }
    }
    for (size_t i = 0; i < adapters->count; i++) {
        for (BackendId id = 0; id < BACKEND_COUNT; id++)
            chosen[i] |= adapters->items[i].backends[id] ? wanted & 1U << id : 0;
        wanted &= ~chosen[i];
    }
}

static void add_device(Arena *arena, const Adapters *adapters, const unsigned *chosen, size_t index,
                       BackendId id, Devices *devices) {
    const Adapter *adapter = &adapters->items[index];
    Device device = {*adapter->backends[id]};
    // Rows are matched by device_id, so two of one model in a run need different ones.
    size_t alike = 1;
    for (size_t i = 0; i < index; i++)
        alike += (chosen[i] & chosen[index]) && is_same_model(adapters->items[i].first, adapter->first);
    snprintf(device.info.id, sizeof device.info.id, alike > 1 ? "%.100s#%zu" : "%.100s", adapter->first->id,
             alike);
    if (adapters->count > 1)
        device.selector = device.info.uuid[0] ? string_format(arena, "uuid:%s", device.info.uuid)
                                              : string_format(arena, "%s", device.info.name);
    ARENA_PUSH(arena, devices->items, devices->count, device);
}

static void warn_of_shortfalls(Arena *arena, const Adapters *adapters, unsigned wanted) {
    for (size_t i = 0; i < adapters->shortfalls.count; i++)
        for (BackendId id = 0; id < BACKEND_COUNT; id++)
            if ((wanted >> id & 1) && string_starts_with(adapters->shortfalls.items[i],
                                                         string_format(arena, "%s:", backend_names[id])))
                log_warning("cannot use %s", adapters->shortfalls.items[i]);
}

bool devices_choose(Arena *arena, const Adapters *adapters, Strings selectors, unsigned wanted, bool named,
                    Devices *devices, Error *error) {
    unsigned *chosen = ARENA_NEW(arena, unsigned, adapters->count);
    warn_of_shortfalls(arena, adapters, wanted);
    for (size_t i = 0; i < selectors.count && adapters->count > 0; i++)
        if (!apply_selector(arena, adapters, selectors.items[i], wanted, chosen, error))
            return false;
    if (selectors.count == 0)
        choose_default(adapters, wanted, chosen);
    unsigned present = 0;
    for (size_t i = 0; i < adapters->count; i++) {
        for (BackendId id = 0; id < BACKEND_COUNT; id++) {
            if ((chosen[i] >> id & 1) && adapters->items[i].backends[id]) {
                add_device(arena, adapters, chosen, i, id, devices);
                present |= 1U << id;
            }
        }
    }
    Text missing = {.arena = arena};
    for (BackendId id = 0; id < BACKEND_COUNT; id++)
        if ((wanted & ~present) >> id & 1)
            text_add_item(&missing, "; ", "%s: %s", backend_names[id],
                          adapters->absences[id] ? adapters->absences[id]
                                                 : "the chosen device lacks this backend");
    // A driver that has no room to load looks like one that is absent.
    if (missing.length > 0 && system_memory_limit() > 0)
        text_add(&missing, "; memory is limited to %zu MiB (ulimit -v), which may be too little for a driver",
                 system_memory_limit() >> 20);
    if (missing.length > 0 && (named || present == 0))
        return FAIL_AS(error, ERROR_UNSUPPORTED, "no usable device. %s", missing.bytes);
    if (missing.length > 0)
        log_warning("left out %s", missing.bytes);
    return true;
}
