// A glTF file's JSON, and the bytes that its buffers, buffer views and URIs stand for.
#pragma once

#include "base/json.h"
#include "scenes/model/import.h"

typedef struct ByteRange {
    const uint8_t *bytes; // null if they are not at hand
    size_t length;
} ByteRange;

typedef enum GltfList {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_BUFFER_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIST_COUNT,
} GltfList;

// It must not move once it is open, since the lists point to the root.
typedef struct Gltf {
    Import *import;
    Arena *arena;
    Error *error;
    Json root;
    Json lists[GLTF_LIST_COUNT];
    ByteRange *buffers;
    size_t buffer_bytes; // of them all
    ByteRange *views;    // each is found or decompressed when it is first used
} Gltf;

// The caller releases the root, whether or not this succeeds.
bool gltf_open(Import *import, const Text *file, Gltf *gltf);

// The object in `list` that `index` names. Its own `index` is that number.
bool gltf_follow(const Gltf *gltf, const Json *list, Json index, Json *item);
// Absent unless the owner has that extension.
Json gltf_extension(const Json *owner, const char *name);
// An offset, length or count. Leaves it as it is if the key is absent.
bool gltf_size(const Gltf *gltf, const Json *owner, const char *key, size_t *size);

// The view that `owner` names in its "bufferView", and that view's stride, or 0. `stride` may be null.
bool gltf_view(Gltf *gltf, const Json *owner, ByteRange *range, size_t *stride);
// A data URI gives `data`, and any other a `path` without its escapes.
bool gltf_uri(const Gltf *gltf, Json uri, ByteRange *data, const char **path);
