#include "harness/cli/commands.h"
#include "harness/run/cases.h"
#include "harness/tiler/tiler.h"

#include <stdio.h>

static bool list_devices(Arena *arena, Error *error) {
    const Adapters adapters = adapters_find(arena, (1U << BACKEND_COUNT) - 1);
    for (size_t i = 0; i < adapters.count; i++) {
        for (BackendId id = 0; id < BACKEND_COUNT; id++) {
            const DeviceInfo *info = adapters.items[i].backends[id];
            if (info)
                printf("%s  index:%zu  %-6s  %s  %s  uuid:%s\n", info->name, i, backend_names[id],
                       info->software ? "software" : "hardware", info->driver, info->uuid);
        }
    }
    for (size_t i = 0; i < adapters.shortfalls.count; i++)
        printf("unusable with %s\n", adapters.shortfalls.items[i]);
    for (BackendId id = 0; id < BACKEND_COUNT; id++)
        if (adapters.absences[id])
            log_warning("%s: %s", backend_names[id], adapters.absences[id]);
    return adapters.count > 0 || FAIL_AS(error, ERROR_UNSUPPORTED, "no usable device");
}

static bool list_scenes(Arena *arena, Error *error) {
    (void)error;
    for (SceneSet set = SCENES_BENCHMARK; set <= SCENES_CONFORMANCE; set++) {
        const Strings names = scene_builtin_names(arena, set);
        for (size_t i = 0; i < names.count; i++)
            printf("%-24s %-12s %s\n", names.items[i], set == SCENES_BENCHMARK ? "benchmark" : "conformance",
                   scene_builtin_description(arena, names.items[i]));
    }
    return true;
}

static bool list_techniques(Arena *arena, Error *error) {
    (void)error;
    size_t count = 0;
    const Variant *variants = variants_builtin(arena, &count);
    for (size_t i = 0; i < count; i++) {
        const Technique *technique = variants[i].technique;
        Text options = {.arena = arena};
        for (size_t option = 0; option < technique->option_count; option++)
            text_add_item(&options, ", ", "%s", technique->options[option].name);
        printf("%-21s %s (options: %s)\n", technique->name, technique->summary, text_string(&options));
    }
    return true;
}

static bool list_faults(Arena *arena, Error *error) {
    (void)arena;
    (void)error;
    for (Fault fault = FAULT_NONE + 1; fault < FAULT_COUNT; fault++)
        printf("%-15s %s\n", fault_info[fault].name, fault_info[fault].summary);
    return true;
}

static bool list_tilers(Arena *arena, Error *error) {
    const Strings names = tiler_builtin_names(arena);
    for (size_t i = 0; i < names.count; i++) {
        Tiler tiler;
        if (!tiler_find(arena, names.items[i], &tiler, error))
            return false;
        printf("%-15s %s\n", tiler.name, tiler.description);
    }
    return true;
}

static bool list(Arena *arena, const Arguments *arguments, Error *error) {
    static const char *const kinds[] = {"devices", "scenes", "techniques", "faults", "tilers"};
    static bool (*const listers[])(Arena *, Error *) = {list_devices, list_scenes, list_techniques,
                                                        list_faults, list_tilers};
    size_t kind = 0;
    if (arguments->operands.count > 0)
        return name_find("list", arguments->operands.items[0], kinds, COUNT_OF(kinds), &kind, error) &&
               listers[kind](arena, error);
    for (kind = 0; kind < COUNT_OF(kinds); kind++) {
        printf("%s%s:\n", kind > 0 ? "\n" : "", kinds[kind]);
        // The other lists are still of use on a machine with no device.
        if (!listers[kind](arena, error) && error->kind != ERROR_UNSUPPORTED)
            return false;
    }
    return true;
}

const Command command_list = {
    .name = "list",
    .operands = "[devices|scenes|techniques|faults|tilers]",
    .max_operands = 1,
    .summary = "List devices, scenes, techniques, faults or tiler profiles, one a line",
    .run = list,
};
