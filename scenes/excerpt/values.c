#include "scenes/excerpt/values.h"

#include "base/file.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

json_t *json_from_floats(const float *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(numbers[i]));
    return list;
}

bool json_write_exact(json_t *value, const char *path, Error *error) {
    char *text = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
    const bool written = (text || FAIL(error, "%s: the scene has a value that JSON cannot hold", path)) &&
                         file_write(path, text, strlen(text), error);
    free(text);
    json_decref(value);
    return written;
}

const char *texture_file_name(Arena *arena, int32_t texture) {
    return string_format(arena, "texture-%d.png", texture);
}
