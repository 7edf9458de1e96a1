#include "scenes/model/assimp/fbx.h"

#include "scenes/model/assimp/fbx_depth.h"

#include <stdlib.h>
#include <string.h>

enum { FBX_2011 = 7100, BINARY_VERSION_AT = 23, LONGEST_NAME = 1024 };

// A string literal that may hold zeros.
#define BYTES(literal) (literal), sizeof(literal) - 1

static char *find(const Text *file, char *from, const char *bytes, size_t length) {
    const char *end = file->bytes + file->length;
    for (; (size_t)(end - from) >= length; from++) {
        from = memchr(from, bytes[0], (size_t)(end - from) - length + 1);
        if (!from || memcmp(from, bytes, length) == 0)
            return from;
    }
    return NULL;
}

static size_t little_endian_at(const char *at) {
    const uint8_t *bytes = (const uint8_t *)at;
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

// Assimp drops properties whose type it does not know, so the type "Visibility" becomes "Number". A binary
// string is 'S', its length and its bytes; assimp compares it only as far as a zero.
static void prepare_binary(Import *import, Text *file, Strings *lod_groups) {
    static const char property[] = "VisibilityS\x0A\0\0\0Visibility";
    static const char type[] = "Number\0\0\0\0";
    for (char *at = file->bytes; (at = find(file, at, BYTES(property))); at++)
        memcpy(at + sizeof property - sizeof type, BYTES(type));
    // A node is "NAME\0\1Model", then its class.
    for (char *at = file->bytes; (at = find(file, at, BYTES("\0\1ModelS\x08\0\0\0LodGroup"))); at++) {
        for (size_t length = 0; length < LONGEST_NAME && (size_t)(at - file->bytes) >= length + 5; length++) {
            const char *name = at - length;
            if (name[-5] == 'S' && little_endian_at(name - 4) == length + strlen("01Model")) {
                ARENA_PUSH(import->arena, lod_groups->items, lod_groups->count,
                           string_format(import->arena, "%s", name));
                break;
            }
        }
    }
}

static void prepare_text(Import *import, Text *file, Strings *lod_groups) {
    static const char between[] = ", \t\r\n";
    static const char property[] = "\"Visibility\"";
    for (char *at = file->bytes; (at = find(file, at, BYTES(property))); at++) {
        char *type = at + strlen(property) + strspn(at + strlen(property), between);
        if (string_starts_with(type, property))
            memcpy(type, BYTES("    \"Number\""));
    }
    for (char *at = file->bytes; (at = find(file, at, BYTES("\"Model::"))); at++) {
        const char *name = at + strlen("\"Model::");
        const char *end = strchr(name, '"');
        if (end && string_starts_with(end + 1 + strspn(end + 1, between), "\"LodGroup\""))
            ARENA_PUSH(import->arena, lod_groups->items, lod_groups->count,
                       string_format(import->arena, "%.*s", (int)(end - name), name));
    }
}

bool fbx_prepare(Import *import, Text *file, Strings *lod_groups) {
    const bool binary =
        file->length >= BINARY_VERSION_AT + 4 && string_starts_with(file->bytes, "Kaydara FBX Binary");
    const char *key = binary ? NULL : strstr(text_string(file), "FBXVersion:");
    size_t version = binary ? little_endian_at(file->bytes + BINARY_VERSION_AT) : FBX_2011;
    if (key)
        version = strtoul(key + strlen("FBXVersion:"), NULL, 10);
    if (version < FBX_2011)
        return FAIL(import->error,
                    "it is FBX %zu.%zu, which is too old to read; export it as FBX 2011 or later",
                    version / 1000, version % 1000 / 100);
    if (file->length > 0)
        (binary ? prepare_binary : prepare_text)(import, file, lod_groups);
    return fbx_check_depth(file, binary ? version : 0, import->error);
}
