#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *extend(Text *text, size_t length) {
    text->bytes = arena_reserve(text->arena, text->bytes, text->length + length + 1, 1);
    text->length += length;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - length;
}

void text_append(Text *text, const void *bytes, size_t length) {
    char *end = extend(text, length);
    if (length > 0)
        memcpy(end, bytes, length);
}

static PRINTF_LIKE(2, 0) void add_formatted(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(extend(text, length), length + 1, format, again);
    va_end(again);
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

void text_add_item(Text *text, const char *separator, const char *format, ...) {
    if (text->length > 0)
        text_add(text, "%s", separator);
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

char *string_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

bool string_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with_nocase(const char *string, const char *suffix) {
    const size_t length = strlen(string);
    return length >= strlen(suffix) && strcasecmp(string + length - strlen(suffix), suffix) == 0;
}

bool string_contains_nocase(const char *string, const char *part) {
    const size_t length = strlen(part);
    while (*string && strncasecmp(string, part, length) != 0)
        string++;
    return *string || length == 0;
}

void string_split(Arena *arena, const char *string, char separator, Strings *pieces) {
    for (;;) {
        const char *end = string + strcspn(string, (const char[]){separator, '\0'});
        ARENA_PUSH(arena, pieces->items, pieces->count,
                   string_format(arena, "%.*s", (int)(end - string), string));
        if (*end == '\0')
            return;
        string = end + 1;
    }
}

bool string_to_number(const char *string, double low, double high, double *number, Error *error) {
    char *end = NULL;
    *number = strtod(string, &end);
    if (end == string || *end != '\0' || !isfinite(*number))
        return FAIL(error, "'%s' is not a finite number", string);
    if (*number < low || *number > high)
        return FAIL(error, "%s is outside the range %.10g to %.10g", string, low, high);
    return true;
}

bool string_to_count(const char *string, uint32_t low, uint32_t high, uint32_t *count, Error *error) {
    double number = 0;
    if (!string_to_number(string, low, high, &number, error))
        return false;
    if (number != floor(number))
        return FAIL(error, "%s is not a whole number", string);
    *count = (uint32_t)number;
    return true;
}

// Levenshtein distance without regard to case, over at most the first 63 bytes of `b`.
static size_t edit_distance(const char *a, const char *b) {
    size_t row[64];
    const size_t length = strnlen(b, COUNT_OF(row) - 1);
    for (size_t j = 0; j < COUNT_OF(row); j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

bool name_find(const char *kind, const char *name, const char *const *names, size_t count, size_t *index,
               Error *error) {
    for (size_t i = 0; i < count; i++) {
        if (names[i] && string_equal(name, names[i])) {
            if (index)
                *index = i;
            return true;
        }
    }
    Arena scratch = {0};
    Text choices = {.arena = &scratch};
    const char *nearest = NULL;
    size_t least = strlen(name) / 3 + 2;
    for (size_t i = 0; i < count; i++) {
        if (!names[i])
            continue;
        text_add_item(&choices, ", ", "%s", names[i]);
        const size_t distance = edit_distance(name, names[i]);
        if (distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    if (nearest)
        error_set(error, ERROR_INPUT, "unknown %s '%s'; did you mean '%s'?", kind, name, nearest);
    else
        error_set(error, ERROR_INPUT, "unknown %s '%s'; the choices are: %s", kind, name,
                  text_string(&choices));
    arena_free(&scratch);
    return false;
}
