// Writes decals in the forms that the scene file and the decal table read.
#pragma once

#include "scenes/file/source.h"

// Seven digits, which is all that a float has.
double float_rounded(float number);
// These return new values, which the caller owns.
json_t *json_from_vector(vec3s vector);
// An object of `position`, `rotation` and `scale`.
json_t *json_from_decal_box(const Decal *decal);

// Only the columns that some decal needs. Paths are made relative to the table, which replaces any file of
// that name.
bool decal_table_write(const DecalSource *decals, size_t count, const char *path, Error *error);
