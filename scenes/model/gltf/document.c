#include "scenes/model/gltf/document.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

bool gltf_follow(const Gltf *gltf, const Json *list, Json index, Json *item) {
    uint32_t number = 0;
    if (!json_require(index, gltf->error) || !json_to_count(index, 0, UINT32_MAX, &number, gltf->error))
        return false;
    *item = json_item(list, number);
    return item->value ? json_expect_object(*item, NULL, 0, gltf->error)
                       : JSON_FAIL(index, gltf->error, "there is no %s[%u]", list->key, number);
}

Json gltf_extension(const Json *owner, const char *name) {
    return (Json){json_object_get(json_object_get(owner->value, "extensions"), name), owner, name};
}

bool gltf_size(const Gltf *gltf, const Json *owner, const char *key, size_t *size) {
    double number = (double)*size;
    const bool read = json_to_whole(json_member(owner, key), 0, UINT32_MAX, &number, gltf->error);
    *size = (size_t)number;
    return read;
}

// RFC 4648, in either of its alphabets.
static bool decode_base64(Arena *arena, const char *text, ByteRange *data) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {['-'] = 63, ['_'] = 64}; // each plus one
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    uint8_t *bytes = arena_alloc(arena, strlen(text) / 4 + 1, 3);
    *data = (ByteRange){bytes};
    uint32_t bits = 0;
    for (int count = 0; *text && *text != '='; text++) {
        if (isspace((uint8_t)*text))
            continue;
        if (values[(uint8_t)*text] == 0)
            return false;
        bits = bits << 6 | (values[(uint8_t)*text] - 1U);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes[data->length++] = (uint8_t)(bits >> count);
        }
    }
    return true;
}

bool gltf_uri(const Gltf *gltf, Json uri, ByteRange *data, const char **path) {
    const char *text = json_string_value(uri.value);
    if (!text)
        return JSON_FAIL(uri, gltf->error, "expected a string");
    if (string_starts_with(text, "data:")) {
        const char *start = strstr(text, ";base64,");
        return (start && decode_base64(gltf->arena, start + strlen(";base64,"), data)) ||
               JSON_FAIL(uri, gltf->error, "the data is not base64");
    }
    Text plain = {.arena = gltf->arena};
    for (const char *c = text; *c; c++) {
        char byte = *c;
        if (*c == '%' && isxdigit((uint8_t)c[1]) && isxdigit((uint8_t)c[2])) {
            byte = (char)strtol((const char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        }
        text_append(&plain, &byte, 1);
    }
    // Some exporters do not escape a name's own percent sign.
    const bool literal = plain.length < strlen(text) &&
                         !import_find_file(gltf->import, text_string(&plain)) &&
                         import_find_file(gltf->import, text);
    *path = literal ? text : text_string(&plain);
    return true;
}

static Json meshopt_extension(const Json *owner) {
    const Json first = gltf_extension(owner, "EXT_meshopt_compression");
    return first.value ? first : gltf_extension(owner, "KHR_meshopt_compression");
}

static bool read_buffer(Gltf *gltf, Json buffer, ByteRange chunk, ByteRange *range) {
    const Json uri = json_member(&buffer, "uri");
    const bool fallback = json_is_true(json_object_get(meshopt_extension(&buffer).value, "fallback"));
    const char *name = NULL;
    size_t length = 0;
    if (!gltf_size(gltf, &buffer, "byteLength", &length) || (uri.value && !gltf_uri(gltf, uri, range, &name)))
        return false;
    if (!uri.value && buffer.index == 0 && !fallback)
        *range = chunk;
    const char *path = name ? import_find_file(gltf->import, name) : NULL;
    Text contents;
    if (name && !path && !fallback)
        return JSON_FAIL(uri, gltf->error, "there is no file '%s'", name);
    if (path && !import_read_file(gltf->import, path, &contents, gltf->error))
        return JSON_FAIL_IN(uri, gltf->error);
    if (path)
        *range = (ByteRange){(const uint8_t *)text_string(&contents), contents.length};
    gltf->buffer_bytes += range->length;
    return !range->bytes || range->length >= length ||
           JSON_FAIL(buffer, gltf->error, "it is truncated: it has %zu of %zu bytes", range->length, length);
}

// The part of a buffer that a view, or its compressed form, names.
static bool slice_buffer(const Gltf *gltf, const Json *owner, ByteRange *range) {
    Json buffer;
    size_t offset = 0;
    size_t length = 0;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_BUFFERS], json_member(owner, "buffer"), &buffer) ||
        !gltf_size(gltf, owner, "byteOffset", &offset) || !gltf_size(gltf, owner, "byteLength", &length))
        return false;
    const ByteRange whole = gltf->buffers[buffer.index];
    if (!whole.bytes)
        return JSON_FAIL(*owner, gltf->error, "buffers[%zu] has no data", buffer.index);
    if (offset + length > whole.length)
        return JSON_FAIL(*owner, gltf->error, "it runs past the end of buffers[%zu]", buffer.index);
    *range = (ByteRange){whole.bytes + offset, length};
    return true;
}

typedef enum MeshoptMode { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } MeshoptMode;
typedef enum MeshoptFilter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL,
    FILTER_COLOR
} MeshoptFilter;

// The extension's own rules, which meshoptimizer only asserts.
static bool is_decodable(size_t mode, size_t filter, size_t count, size_t stride) {
    if (mode != MODE_ATTRIBUTES)
        return (stride == 2 || stride == 4) && filter == FILTER_NONE &&
               (mode == MODE_INDICES || count % 3 == 0);
    return stride > 0 && stride % 4 == 0 && stride <= 256 && (filter != FILTER_OCTAHEDRAL || stride <= 8) &&
           (filter != FILTER_QUATERNION || stride == 8);
}

static bool decompress_view(const Gltf *gltf, const Json *meshopt, ByteRange *range) {
    enum { BEST_RATIO = 1024, VERTEX_CODEC_1 = 0xA1 };
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const unfilters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp, NULL};
    ByteRange packed;
    size_t mode = MODE_ATTRIBUTES;
    size_t filter = FILTER_NONE;
    size_t count = 0;
    size_t stride = 0;
    if (!slice_buffer(gltf, meshopt, &packed) || !gltf_size(gltf, meshopt, "count", &count) ||
        !gltf_size(gltf, meshopt, "byteStride", &stride) ||
        !json_to_choice(json_member(meshopt, "mode"), "mode", modes, COUNT_OF(modes), &mode, gltf->error) ||
        !json_to_choice(json_member(meshopt, "filter"), "filter", filters, COUNT_OF(filters), &filter,
                        gltf->error))
        return false;
    if (!is_decodable(mode, filter, count, stride) ||
        count * stride > MIN(packed.length * BEST_RATIO, MAX_ASSET_BYTES))
        return JSON_FAIL(*meshopt, gltf->error, "its count, stride, mode and filter do not fit together");
    uint8_t *bytes = arena_alloc(gltf->arena, count, stride);
    if (filter == FILTER_COLOR || decoders[mode](bytes, count, stride, packed.bytes, packed.length) != 0)
        return JSON_FAIL(*meshopt, gltf->error, "%s",
                         filter == FILTER_COLOR || (packed.length > 0 && packed.bytes[0] == VERTEX_CODEC_1)
                             ? "this encoding is newer than decalbench's meshoptimizer; export with "
                               "EXT_meshopt_compression"
                             : "the compressed data is damaged");
    if (unfilters[filter])
        unfilters[filter](bytes, count, stride);
    *range = (ByteRange){bytes, count * stride};
    return true;
}

bool gltf_view(Gltf *gltf, const Json *owner, ByteRange *range, size_t *stride) {
    Json view;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_BUFFER_VIEWS], json_member(owner, "bufferView"), &view) ||
        (stride && !gltf_size(gltf, &view, "byteStride", stride)))
        return false;
    const Json meshopt = meshopt_extension(&view);
    ByteRange *known = &gltf->views[view.index];
    // A compressed view's own buffer is usually a fallback that has no data.
    const bool found = known->bytes || slice_buffer(gltf, &view, known) ||
                       (meshopt.value && decompress_view(gltf, &meshopt, known));
    *range = *known;
    return found;
}

static size_t little_endian_at(const uint8_t *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

static bool refuse_version_1(Error *error) {
    return FAIL(error, "this is glTF 1; export it as glTF 2.0");
}

static bool split_glb(ByteRange file, ByteRange *json, ByteRange *binary, Error *error) {
    if (file.length >= GLB_HEADER_BYTES && little_endian_at(file.bytes + 4) == 1)
        return refuse_version_1(error);
    if (file.length < GLB_HEADER_BYTES + CHUNK_HEADER_BYTES || little_endian_at(file.bytes + 8) > file.length)
        return FAIL(error, "the model is truncated: its header promises more than its %zu bytes",
                    file.length);
    size_t at = GLB_HEADER_BYTES;
    while (at + CHUNK_HEADER_BYTES <= file.length && !binary->bytes) {
        const ByteRange chunk = {file.bytes + at + CHUNK_HEADER_BYTES, little_endian_at(file.bytes + at)};
        const bool is_binary = memcmp(file.bytes + at + 4, "BIN", 4) == 0;
        if (chunk.length > file.length - at - CHUNK_HEADER_BYTES)
            return (at > GLB_HEADER_BYTES && !is_binary) ||
                   FAIL(error, "the model is truncated: a chunk runs past its %zu bytes", file.length);
        if (at == GLB_HEADER_BYTES)
            *json = chunk;
        else if (is_binary)
            *binary = chunk;
        at += CHUNK_HEADER_BYTES + chunk.length;
        // Some exporters leave a chunk's padding out of its length.
        while (at % 4 != 0 && at < file.length && (file.bytes[at] == ' ' || file.bytes[at] == 0) &&
               at + CHUNK_HEADER_BYTES <= file.length && memcmp(file.bytes + at + 4, "BIN", 4) != 0)
            at++;
    }
    return true;
}

bool gltf_open(Import *import, const Text *file, Gltf *gltf) {
    static const char *const names[GLTF_LIST_COUNT] = {"accessors", "buffers",   "bufferViews", "cameras",
                                                       "images",    "materials", "meshes",      "nodes",
                                                       "samplers",  "scenes",    "skins",       "textures"};
    *gltf = (Gltf){import, import->arena, import->error};
    const char *path = import->model->path;
    ByteRange json = {(const uint8_t *)text_string(file), file->length};
    ByteRange binary = {0};
    if (string_starts_with(text_string(file), "glTF") && !split_glb(json, &json, &binary, gltf->error))
        return FAIL_IN(gltf->error, "%s", path);
    // Some exporters pad with zeros in place of spaces.
    while (json.length > 0 && json.bytes[json.length - 1] == '\0')
        json.length--;
    if (!json_parse(path, (const char *)json.bytes, json.length, &gltf->root, gltf->error))
        return false;
    const Json asset = json_member(&gltf->root, "asset");
    const char *version = json_string_value(json_member(&asset, "version").value);
    if ((version && version[0] < '2') || json_is_object(json_member(&gltf->root, "nodes").value))
        return refuse_version_1(gltf->error) || FAIL_IN(gltf->error, "%s", path);
    if (version && version[0] != '2')
        return JSON_FAIL(asset, gltf->error, "decalbench reads version 2, not %s", version);
    for (size_t i = 0; i < GLTF_LIST_COUNT; i++) {
        gltf->lists[i] = json_member(&gltf->root, names[i]);
        if (!json_expect_array(gltf->lists[i], 0, SIZE_MAX, gltf->error))
            return false;
    }
    const Json *buffers = &gltf->lists[GLTF_BUFFERS];
    gltf->buffers = ARENA_NEW(gltf->arena, ByteRange, json_array_size(buffers->value));
    gltf->views = ARENA_NEW(gltf->arena, ByteRange, json_array_size(gltf->lists[GLTF_BUFFER_VIEWS].value));
    for (size_t i = 0; i < json_array_size(buffers->value); i++)
        if (!read_buffer(gltf, json_item(buffers, i), binary, &gltf->buffers[i]))
            return false;
    return true;
}
