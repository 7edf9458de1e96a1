// A technique with a value for each of its options.
#pragma once

#include "harness/render/technique/technique_read.h"

typedef struct Variant {
    const Technique *technique;            // edited for those values, and for no scene yet
    const char *name;                      // with the options that were asked for, in alphabetical order
    const char *argument;                  // the value of --technique that gives it again
    TechniqueSource source;                // zero if the technique was made in code
    uint8_t chosen[MAX_TECHNIQUE_OPTIONS]; // a value for each of the technique's options
    uint8_t values[OPTION_COUNT];          // the same for those that the renderer knows; else the default
} Variant;

// Reads "NAME:option=value:...", where NAME is that of a built-in technique or a path that ends in ".json".
bool variant_parse(Arena *arena, const char *text, Variant *variant, Error *error);
// Every built-in technique with its defaults, by position. Baselines are last.
const Variant *variants_builtin(Arena *arena, size_t *count);
// The same renderer with no decal support, under the options that both have. False for a baseline.
bool variant_baseline(Arena *arena, const Variant *variant, Variant *baseline);
bool variant_is_builtin(const Variant *variant);
// Whether its boxes have only their own pixel's depth.
bool variant_reads_depth_on_tile(const Variant *variant);
uint32_t variant_samples(const Variant *variant);
// Every option that applies, resolved, as "a=b:c=d".
const char *variant_resolved_options(Arena *arena, const Variant *variant, const SceneTraits *traits);
