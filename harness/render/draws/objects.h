// Which triangles of the scene's objects a frame draws, and in what order.
#pragma once

#include "harness/render/draws/builder.h"

// One draw: patches in view that follow one another in a mesh, for one object or for several instances.
typedef struct ObjectRun {
    uint32_t object; // the nearest
    uint32_t first_index, index_count;
    float distance;                          // of that object, squared
    uint64_t state;                          // runs of the same indices can be one draw if this is the same
    uint32_t first_instance, instance_count; // in BUFFER_INSTANCES if it is instanced, else in BUFFER_OBJECTS
    uint32_t joints_offset;
} ObjectRun;

typedef struct ObjectRuns {
    ObjectRun *items;
    size_t count;
} ObjectRuns;

typedef struct ObjectsInView {
    ObjectRuns opaque, blended;
} ObjectsInView;

// Blended ones go back to front. Opaque ones go front to back, as engines draw, so that a prepass is not
// credited with what sorting saves. Instances of a mesh go together, at the nearest one's place, and their
// records are written for this frame.
ObjectsInView objects_in_view(const DrawListBuilder *builder);
void objects_draw(DrawListBuilder *builder, size_t pass, ObjectRuns runs);
