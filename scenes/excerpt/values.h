// What the scene file and the models of an excerpt both write. The caller owns each JSON value.
#pragma once

#include "base/json.h"
#include "scenes/scene.h"

json_t *json_from_floats(const float *numbers, size_t count);
// With digits enough to give every float back. It frees the value.
bool json_write_exact(json_t *value, const char *path, Error *error);
const char *texture_file_name(Arena *arena, int32_t texture);
