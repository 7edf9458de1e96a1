#include "scenes/model/assimp/obj.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f\v"
#define LINE_ENDS "\r\n"

typedef struct VertexKind {
    const char *keyword;
    unsigned counts; // a bit for each count of numbers that it may have
} VertexKind;

// A position may be followed by a weight, a colour, or a colour and its alpha.
static const VertexKind vertex_kinds[] = {
    {"v", 1U << 3 | 1U << 4 | 1U << 6 | 1U << 7}, {"vt", 1U << 1 | 1U << 2 | 1U << 3}, {"vn", 1U << 3}};

// Decimal commas are read as points.
static bool is_number(const char *word, size_t length) {
    char digits[128];
    if (length >= sizeof digits || strspn(word, "0123456789+-.,eE") < length)
        return false;
    for (size_t i = 0; i < length; i++)
        digits[i] = (char)(word[i] == ',' ? '.' : word[i]);
    digits[length] = '\0';
    char *end = NULL;
    return isfinite(strtod(digits, &end)) && end == digits + length;
}

static bool add_vertex(Import *import, const VertexKind *kind, const char *line, Text *plain, Error *error) {
    enum { MOST_KEPT = 6 };
    const bool is_position = kind == &vertex_kinds[0];
    unsigned count = 0;
    text_append(plain, kind->keyword, strlen(kind->keyword));
    for (line += strspn(line, BLANKS); *line && *line != '#' && count < 8;
         line += strspn(line, BLANKS), count++) {
        const size_t length = strcspn(line, BLANKS "#");
        const bool valid = is_number(line, length);
        // A normal that is not a number is made anew. Exporters write them for triangles of no area.
        if (!valid && !string_equal(kind->keyword, "vn"))
            return FAIL(error, "'%.*s' is not a number, or is not finite", (int)MIN(length, 40), line);
        const bool bare_point = *line == '.' || *line == ',';
        if (count < MOST_KEPT) {
            text_append(plain, " 0", !valid || bare_point ? 2 : 1);
            text_append(plain, line, valid ? length : 0);
        }
        if (count == MOST_KEPT || (bare_point && is_position))
            assets_mark_corrected(import->assets);
        line += length;
    }
    if (count == 1)
        text_append(plain, " 0", 2);
    return kind->counts >> count & 1 ||
           FAIL(error, "'%s' cannot have %u%s numbers", kind->keyword, count, count == 8 ? " or more" : "");
}

static bool add_line(Import *import, const char *line, Text *plain, Error *error) {
    const size_t indent = strspn(line, BLANKS);
    line += indent;
    const size_t keyword = strcspn(line, BLANKS);
    const bool is_face = keyword == 1 && *line == 'f';
    if (indent > 0 && keyword == 1 && (is_face || *line == 'v'))
        assets_mark_corrected(import->assets);
    for (const VertexKind *kind = vertex_kinds; kind < vertex_kinds + COUNT_OF(vertex_kinds); kind++)
        if (keyword == strlen(kind->keyword) && string_starts_with(line, kind->keyword))
            return add_vertex(import, kind, line + keyword, plain, error);
    if (string_starts_with(line, "cstype"))
        import_omit(import, "curves and curved surfaces");
    size_t length = is_face ? strcspn(line, "#") : strlen(line);
    while (length > 0 && strchr(BLANKS, line[length - 1]))
        length--;
    text_append(plain, line, length);
    return true;
}

bool obj_respell(Import *import, const Text *file, Text *plain, Error *error) {
    static const char mark[] = "\xEF\xBB\xBF";
    const char *at = text_string(file);
    const char *end = at + file->length;
    while (end > at && end[-1] == '\0')
        end--;
    if (at + strlen(at) < end)
        return FAIL(error, "it is not plain text; if it is UTF-16, save it as UTF-8");
    at += string_starts_with(at, mark) ? strlen(mark) : 0;
    *plain = (Text){.arena = import->arena};
    Text line = {.arena = import->arena};
    for (size_t number = 1; at < end; number++) {
        const size_t length = strcspn(at, LINE_ENDS);
        const bool continues = length > 0 && at[length - 1] == '\\' && *at != '#' && at + length + 1 < end;
        text_append(&line, at, length - continues);
        text_append(&line, " ", 1);
        at += length + (string_starts_with(at + length, "\r\n") ? 2 : at + length < end);
        if (continues)
            continue;
        if (!add_line(import, text_string(&line), plain, error))
            return FAIL_IN(error, "line %zu", number);
        text_append(plain, "\n", 1);
        line.length = 0;
    }
    return true;
}
