// Reads a technique's JSON. Every error names the file and the line.
#pragma once

#include "base/text.h"
#include "harness/render/technique/technique.h"
#include "harness/render/technique/traits.h"

typedef struct TechniqueSource {
    const char *path; // its shaders are found beside it
    const char *json;
    size_t length;
} TechniqueSource;

// First makes the edits that the file lists for `values`, which holds an index for each of its options (or is
// null for the defaults), and then those for what the scene is without (none if `traits` is null).
bool technique_read(Arena *arena, const TechniqueSource *source, const uint8_t *values,
                    const SceneTraits *traits, Technique *technique, Error *error);
