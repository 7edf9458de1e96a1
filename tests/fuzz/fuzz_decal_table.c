// Any bytes as a decal table. Every decal that is accepted has a proper box.
#include "fuzz.h"

#include "scenes/file/decal_table.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error;
    SceneSource source = {.decal_table = "decals.csv"};
    const bool read = decal_table_parse(&arena, (const char *)data, size, &source, &error);
    for (size_t i = 0; read && i < source.decal_count; i++) {
        const Decal *decal = &source.decals[i].decal;
        for (int axis = 0; axis < 3; axis++)
            if (!(fabsf(glms_vec3_norm(decal->axes[axis]) - 1) < 1e-3F && decal->size.raw[axis] > 0 &&
                  isfinite(decal->position.raw[axis])))
                abort();
    }
    arena_free(&arena);
    return 0;
}
