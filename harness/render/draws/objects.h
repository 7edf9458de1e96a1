// Which triangles of the scene's objects a frame draws, and in what order.
#pragma once

#include "harness/render/draws/builder.h"

// Patches in view that follow one another in an object.
typedef struct ObjectRun {
    uint32_t object;
    uint32_t first_triangle, triangle_count;
    float distance; // of the object, squared
} ObjectRun;

typedef struct ObjectRuns {
    ObjectRun *items;
    size_t count;
} ObjectRuns;

// Front to back, as engines draw, so that a prepass is not credited with what sorting saves.
ObjectRuns objects_in_view(const DrawListBuilder *builder);
void objects_draw(DrawListBuilder *builder, size_t pass, ObjectRuns runs);
