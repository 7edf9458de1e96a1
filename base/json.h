// Reads JSON through jansson. Errors name the file and the key, as in "a.json: decals[3].opacity: ...".
#pragma once

#include "base/text.h"

#include <jansson.h>

// What lets an error name its line: the file's text, and the objects in it that were merged over its root, in
// order.
typedef struct JsonLines {
    const char *text;
    size_t length;
    const struct Json **edits;
    size_t edit_count;
} JsonLines;

// A value and the way to it. Its parent must outlive it.
typedef struct Json {
    json_t *value; // null if the key is absent
    const struct Json *parent;
    const char *key; // the file's name at the root, and null in an array
    size_t index;
    const JsonLines *lines; // only at the root, and may be null
} Json;

// The text is UTF-8, with or without a byte-order mark. Duplicate keys are refused.
bool json_parse(const char *name, const char *text, size_t length, Json *root, Error *error);
// Frees a root's values.
void json_release(Json *root);

// Absent unless the parent is an object with that key, or an array with that index.
Json json_member(const Json *object, const char *key);
Json json_item(const Json *array, size_t index);

// Puts the file and the key before the error's message.
void json_locate(Json json, Error *error);
#define JSON_FAIL_IN(json, error) (json_locate((json), (error)), false)
#define JSON_FAIL(json, error, ...) (error_set((error), ERROR_INPUT, __VA_ARGS__), JSON_FAIL_IN(json, error))

// Fails if the value is absent. All the functions after it accept that, and leave their result as it is.
bool json_require(Json json, Error *error);

// An object with no key but these, or with any if `keys` is null.
bool json_expect_object(Json json, const char *const *keys, size_t count, Error *error);
bool json_expect_array(Json json, size_t min_items, size_t max_items, Error *error);

bool json_to_bool(Json json, bool *flag, Error *error);
bool json_to_number(Json json, double low, double high, double *number, Error *error);
bool json_to_whole(Json json, double low, double high, double *number, Error *error);
bool json_to_count(Json json, uint32_t low, uint32_t high, uint32_t *count, Error *error);
bool json_to_float(Json json, double low, double high, float *number, Error *error);
// An array of exactly `count` numbers.
bool json_to_floats(Json json, size_t count, double low, double high, float *numbers, Error *error);
// Copies the string into the arena.
bool json_to_string(Arena *arena, Json json, const char **string, Error *error);
// One of `names`, as name_find has them.
bool json_to_choice(Json json, const char *kind, const char *const *names, size_t count, size_t *index,
                    Error *error);

// A new array, which the caller owns.
json_t *json_numbers(const double *numbers, size_t count);
