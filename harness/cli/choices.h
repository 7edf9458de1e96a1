// The options that pick cases, which several commands share.
#pragma once

#include "harness/cli/command.h"
#include "harness/run/cases.h"

// --scene, --size, --decals, --coverage, --triangles, --lights and --bake; then --technique.
extern const Flag scene_flags[];
// --backend, --device and --validate.
extern const Flag device_flags[];

// What stands for each option that was not given: a comma-separated list, or null for the scene's own value.
typedef struct Sweep {
    const char *scenes, *sizes, *decals, *coverages, *triangles, *lights;
} Sweep;

// Appends every combination of the scene options. `scenes` stands in if neither they nor the sweep name any.
bool choose_scenes(Arena *arena, const Arguments *arguments, const Sweep *sweep, Strings scenes,
                   Selection *selection, Error *error);
// The same for a command that takes one of each.
bool choose_one_scene(Arena *arena, const Arguments *arguments, const char *scene, SceneChoice *choice,
                      Error *error);
// Every technique but the baselines, unless some are named.
bool choose_variants(Arena *arena, const Arguments *arguments, Selection *selection, Error *error);
bool choose_one_variant(Arena *arena, const Arguments *arguments, const char *fallback, Variant *variant,
                        Error *error);
bool choose_devices(Arena *arena, const Arguments *arguments, Devices *devices, Error *error);
// Vulkan if there is a choice.
bool choose_one_device(Arena *arena, const Arguments *arguments, Device *device, Error *error);
// --timeout, for one step of a driver's work.
bool choose_timeout(const Arguments *arguments, double *seconds, Error *error);
bool choose_faults(Arena *arena, const Arguments *arguments, Faults *faults, Error *error);
