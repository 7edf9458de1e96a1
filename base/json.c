#include "base/json.h"

#include <math.h>
#include <string.h>

bool json_parse(const char *name, const char *text, size_t length, Json *root, Error *error) {
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t skipped = length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    json_error_t cause;
    *root = (Json){.value = json_loadb(length > 0 ? text + skipped : "", length - skipped,
                                       JSON_REJECT_DUPLICATES, &cause),
                   .key = name};
    if (root->value)
        return true;
    return FAIL(error, "%s:%d:%d: not valid JSON%s: %s", name, cause.line, cause.column,
                json_error_code(&cause) == json_error_invalid_utf8 ? " (save it as UTF-8)" : "", cause.text);
}

void json_release(Json *root) {
    json_decref(root->value);
    root->value = NULL;
}

Json json_member(const Json *object, const char *key) {
    return (Json){.value = json_object_get(object->value, key), .parent = object, .key = key};
}

Json json_item(const Json *array, size_t index) {
    return (Json){.value = json_array_get(array->value, index), .parent = array, .index = index};
}

// jansson keeps no positions, but says how far it has read. The text is valid and ends in a zero.
static const char *skip_value(const JsonLines *lines, const char *at, const char *key, bool *is_key) {
    json_error_t read;
    json_t *value = json_loadb(at, (size_t)(lines->text + lines->length - at),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &read);
    *is_key = key && json_is_string(value) && string_equal(json_string_value(value), key);
    json_decref(value);
    at += MAX(read.position, 1);
    return at + strspn(at, " \t\r\n,:");
}

// Where the value starts, if `root` is where its root does. Else null, and `nearest` is the last of its
// parents there.
static const char *find_value(const JsonLines *lines, const char *root, const Json *json,
                              const char **nearest) {
    if (!json->parent)
        return *nearest = root;
    const char *at = find_value(lines, root, json->parent, nearest);
    if (!at || *at != (json->key ? '{' : '['))
        return NULL;
    at += 1 + strspn(at + 1, " \t\r\n");
    for (size_t index = 0; *at && *at != '}' && *at != ']'; index++) {
        bool found = index == json->index;
        if (json->key)
            at = skip_value(lines, at, json->key, &found);
        if (found)
            return *nearest = at;
        at = skip_value(lines, at, NULL, &found);
    }
    return NULL;
}

static size_t line_of(const JsonLines *lines, const Json *json) {
    const char *root = lines->text + strcspn(lines->text, "{[");
    const char *nearest = root;
    const char *found = NULL;
    for (size_t i = lines->edit_count; i-- > 0 && !found && json->parent;) {
        const char *edit = find_value(lines, root, lines->edits[i], &nearest);
        found = edit ? find_value(lines, edit, json, &nearest) : NULL;
    }
    if (!found)
        find_value(lines, root, json, &nearest);
    size_t line = 1;
    for (const char *c = lines->text; c < nearest; c++)
        line += *c == '\n';
    return line;
}

// `culprit` gives the line.
static void add_place(const Json *json, const Json *culprit, Text *place) {
    if (!json->parent) {
        text_add(place, "%s", json->key);
        if (json->lines)
            text_add(place, ":%zu", line_of(json->lines, culprit));
        return;
    }
    add_place(json->parent, culprit, place);
    if (!json->parent->parent)
        text_add(place, ": ");
    if (json->key)
        text_add(place, "%s%s", json->parent->parent ? "." : "", json->key);
    else
        text_add(place, "[%zu]", json->index);
}

static bool locate(const Json *json, const Json *culprit, Error *error) {
    Arena scratch = {0};
    Text place = {.arena = &scratch};
    add_place(json, culprit, &place);
    error_locate(error, "%s", text_string(&place));
    arena_free(&scratch);
    return false;
}

void json_locate(Json json, Error *error) {
    locate(&json, &json, error);
}

static bool has_type(Json json, bool matches, const char *expected, Error *error) {
    static const char *const types[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return matches || JSON_FAIL(json, error, "expected %s, not %s", expected, types[json_typeof(json.value)]);
}

bool json_require(Json json, Error *error) {
    return json.value || JSON_FAIL(json, error, "this key is required");
}

bool json_expect_object(Json json, const char *const *keys, size_t count, Error *error) {
    if (!json.value)
        return true;
    if (!has_type(json, json_is_object(json.value), "an object", error))
        return false;
    for (void *at = json_object_iter(json.value); at && keys; at = json_object_iter_next(json.value, at))
        if (!name_find("key", json_object_iter_key(at), keys, count, NULL, error))
            return locate(&json, &(Json){.parent = &json, .key = json_object_iter_key(at)}, error);
    return true;
}

bool json_expect_array(Json json, size_t min_items, size_t max_items, Error *error) {
    if (!json.value)
        return true;
    if (!has_type(json, json_is_array(json.value), "an array", error))
        return false;
    const size_t count = json_array_size(json.value);
    if (count >= min_items && count <= max_items)
        return true;
    if (min_items == max_items)
        return JSON_FAIL(json, error, "expected %zu items, not %zu", min_items, count);
    if (count < min_items)
        return JSON_FAIL(json, error, "expected at least %zu items, not %zu", min_items, count);
    return JSON_FAIL(json, error, "%zu items are past the limit of %zu", count, max_items);
}

bool json_to_bool(Json json, bool *flag, Error *error) {
    if (!json.value)
        return true;
    *flag = json_is_true(json.value);
    return has_type(json, json_is_boolean(json.value), "true or false", error);
}

bool json_to_number(Json json, double low, double high, double *number, Error *error) {
    if (!json.value)
        return true;
    if (!has_type(json, json_is_number(json.value), "a number", error))
        return false;
    const double value = json_number_value(json.value);
    if (value < low || value > high)
        return JSON_FAIL(json, error, "%.10g is outside the range %.10g to %.10g", value, low, high);
    *number = value;
    return true;
}

bool json_to_whole(Json json, double low, double high, double *number, Error *error) {
    return json_to_number(json, low, high, number, error) &&
           (*number == floor(*number) || JSON_FAIL(json, error, "%.10g is not a whole number", *number));
}

bool json_to_count(Json json, uint32_t low, uint32_t high, uint32_t *count, Error *error) {
    double number = 0;
    if (!json_to_whole(json, low, high, &number, error))
        return false;
    if (json.value)
        *count = (uint32_t)number;
    return true;
}

bool json_to_float(Json json, double low, double high, float *number, Error *error) {
    double wide = 0;
    if (!json_to_number(json, low, high, &wide, error))
        return false;
    if (json.value)
        *number = (float)wide;
    return true;
}

bool json_to_floats(Json json, size_t count, double low, double high, float *numbers, Error *error) {
    if (!json_expect_array(json, count, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!json_to_float(json_item(&json, i), low, high, &numbers[i], error))
            return false;
    return true;
}

bool json_to_string(Arena *arena, Json json, const char **string, Error *error) {
    if (!json.value)
        return true;
    if (!has_type(json, json_is_string(json.value), "a string", error))
        return false;
    *string = string_format(arena, "%s", json_string_value(json.value));
    return true;
}

bool json_to_choice(Json json, const char *kind, const char *const *names, size_t count, size_t *index,
                    Error *error) {
    if (!json.value)
        return true;
    return has_type(json, json_is_string(json.value), "a string", error) &&
           (name_find(kind, json_string_value(json.value), names, count, index, error) ||
            JSON_FAIL_IN(json, error));
}

json_t *json_numbers(const double *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(numbers[i]));
    return array;
}
