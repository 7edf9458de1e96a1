// The buffers that draws use, and how vertices are laid out in them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum BufferId {
    BUFFER_NONE,
    // Once for a scene.
    BUFFER_POSITIONS,
    BUFFER_VERTICES,
    BUFFER_SKINS,
    BUFFER_INDICES,
    BUFFER_OBJECTS,
    BUFFER_BOX_INDICES,
    // For each frame.
    BUFFER_FRAME,
    BUFFER_INSTANCES,
    BUFFER_JOINTS,
    BUFFER_BOXES,
    BUFFER_MESH,
    BUFFER_STUCK_MESH,
    // Storage buffers, as in Frame.buffers.
    BUFFER_DECALS,
    BUFFER_LISTS,
    BUFFER_OWN_0,
    BUFFER_OWN_1,
    BUFFER_COUNT,
    FIRST_STORAGE_BUFFER = BUFFER_DECALS,
    FIRST_FRAME_BUFFER = BUFFER_FRAME,
} BufferId;

extern const char *const buffer_names[BUFFER_COUNT];

typedef struct Bytes {
    const void *data;
    size_t length;
    size_t reserved;  // bytes after them, which the GPU fills
    size_t unchanged; // at their start, since the last upload
} Bytes;

// A buffer that grows at its end gets room to grow on.
static inline size_t bytes_to_allocate(const Bytes *bytes) {
    return bytes->length + bytes->reserved + (bytes->unchanged > 0 ? bytes->length / 2 : 0);
}

// For a buffer whose length changes with every frame.
static inline size_t bytes_with_headroom(const Bytes *bytes) {
    return 2 * bytes->length + bytes->reserved;
}

enum { MAX_STREAMS = 4, MAX_STREAM_ATTRIBUTES = 11, BOX_INDEX_COUNT = 36 };

// Attributes follow one another in a stream, and take rising locations across streams.
typedef enum AttributeType {
    ATTRIBUTE_END,
    ATTRIBUTE_FLOAT3,
    ATTRIBUTE_FLOAT4,
    ATTRIBUTE_UNORM4,
    ATTRIBUTE_UINT4
} AttributeType;

typedef struct Stream {
    BufferId buffer;
    bool per_instance;
    AttributeType attributes[MAX_STREAM_ATTRIBUTES + 1];
} Stream;

typedef struct Layout {
    const char *vertex_shader; // a file of the shader library
    uint32_t varying_bytes;    // that it hands on for each vertex, besides the position
    BufferId indices;          // of 32 bits; BUFFER_NONE if draws are not indexed
    Stream streams[MAX_STREAMS + 1];
} Layout;

typedef enum LayoutId {
    LAYOUT_POSITIONS,
    LAYOUT_LAYERS,
    LAYOUT_OBJECTS,
    // The same three, with a transform and emission for each instance.
    LAYOUT_INSTANCED_POSITIONS,
    LAYOUT_INSTANCED_LAYERS,
    LAYOUT_INSTANCED_OBJECTS,
    // And with a bind pose for each vertex.
    LAYOUT_SKINNED_POSITIONS,
    LAYOUT_SKINNED_LAYERS,
    LAYOUT_SKINNED_OBJECTS,
    LAYOUT_BOXES,
    LAYOUT_MESH,
    LAYOUT_STUCK_MESH,
    // The same two, with their receiver's record.
    LAYOUT_BLENDED_MESH,
    LAYOUT_BLENDED_STUCK_MESH,
    LAYOUT_SCREEN,
    LAYOUT_SYNTHETIC_LOAD,
    LAYOUT_COUNT,
} LayoutId;

extern const Layout layouts[LAYOUT_COUNT];

// Its shaders are given the macro INSTANCED.
static inline bool layout_is_instanced(LayoutId layout) {
    return layout >= LAYOUT_INSTANCED_POSITIONS && layout <= LAYOUT_SKINNED_OBJECTS;
}

// And SKINNED. Its draws bind joints.
static inline bool layout_is_skinned(LayoutId layout) {
    return layout >= LAYOUT_SKINNED_POSITIONS && layout <= LAYOUT_SKINNED_OBJECTS;
}

// It hands on all of an object's surface.
static inline bool layout_shades_objects(LayoutId layout) {
    return layout == LAYOUT_OBJECTS || layout == LAYOUT_INSTANCED_OBJECTS || layout == LAYOUT_SKINNED_OBJECTS;
}

uint32_t attribute_bytes(AttributeType type);
uint32_t stream_stride(const Stream *stream);
