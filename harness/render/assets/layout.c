#include "harness/render/assets/layout.h"

#include "harness/render/assets/records.h"

#define F3 ATTRIBUTE_FLOAT3
#define F4 ATTRIBUTE_FLOAT4
#define U4 ATTRIBUTE_UINT4
#define INSTANCE_STREAM                \
    {                                  \
        BUFFER_INSTANCES, true, {      \
            F4, F4, F4, F4, F4, F4, F4 \
        }                              \
    }

#define SKIN_STREAM            \
    {                          \
        BUFFER_SKINS, false, { \
            F4, F4, F4, F4     \
        }                      \
    }
#define OBJECT_STREAM           \
    {                           \
        BUFFER_OBJECTS, true, { \
            F4, F4, F4          \
        }                       \
    }
#define MESH_STREAM            \
    {                          \
        BUFFER_MESH, false, {  \
            F4, F4, F4, F4, F4 \
        }                      \
    }
#define STUCK_MESH_STREAM                              \
    {                                                  \
        BUFFER_STUCK_MESH, false, {                    \
            F4, F4, F4, F4, F4, F3, F3, F3, F3, F4, F4 \
        }                                              \
    }

const char *const buffer_names[BUFFER_COUNT] = {NULL,
                                                "positions",
                                                "vertices",
                                                "skins",
                                                "indices",
                                                "objects",
                                                "box indices",
                                                "frame",
                                                "instances",
                                                "joints",
                                                "boxes",
                                                "decal meshes",
                                                "stuck decal meshes",
                                                "decals",
                                                "decal lists",
                                                "first own buffer",
                                                "second own buffer"};

_Static_assert(sizeof(Vertex) == 12 + 16 + 16 + 4, "LAYOUT_OBJECTS describes Vertex");

const Layout layouts[LAYOUT_COUNT] = {
    [LAYOUT_POSITIONS] = {"position.vert", 0, BUFFER_INDICES, {{BUFFER_POSITIONS, false, {F3}}}},
    [LAYOUT_LAYERS] = {"layers.vert", 4, BUFFER_INDICES, {{BUFFER_POSITIONS, false, {F3}}, OBJECT_STREAM}},
    [LAYOUT_OBJECTS] = {"object.vert",
                        104,
                        BUFFER_INDICES,
                        {{BUFFER_POSITIONS, false, {F3}},
                         {BUFFER_VERTICES, false, {F3, F4, F4, ATTRIBUTE_UNORM4}},
                         OBJECT_STREAM}},
    [LAYOUT_INSTANCED_POSITIONS] = {"position.vert",
                                    0,
                                    BUFFER_INDICES,
                                    {{BUFFER_POSITIONS, false, {F3}}, INSTANCE_STREAM}},
    [LAYOUT_INSTANCED_LAYERS] = {"layers.vert",
                                 4,
                                 BUFFER_INDICES,
                                 {{BUFFER_POSITIONS, false, {F3}}, INSTANCE_STREAM}},
    [LAYOUT_INSTANCED_OBJECTS] = {"object.vert",
                                  120,
                                  BUFFER_INDICES,
                                  {{BUFFER_POSITIONS, false, {F3}},
                                   {BUFFER_VERTICES, false, {F3, F4, F4, ATTRIBUTE_UNORM4}},
                                   INSTANCE_STREAM}},
    [LAYOUT_SKINNED_POSITIONS] = {"position.vert",
                                  0,
                                  BUFFER_INDICES,
                                  {{BUFFER_POSITIONS, false, {F3}}, INSTANCE_STREAM, SKIN_STREAM}},
    [LAYOUT_SKINNED_LAYERS] = {"layers.vert",
                               4,
                               BUFFER_INDICES,
                               {{BUFFER_POSITIONS, false, {F3}}, INSTANCE_STREAM, SKIN_STREAM}},
    [LAYOUT_SKINNED_OBJECTS] = {"object.vert",
                                120,
                                BUFFER_INDICES,
                                {{BUFFER_POSITIONS, false, {F3}},
                                 {BUFFER_VERTICES, false, {F3, F4, F4, ATTRIBUTE_UNORM4}},
                                 INSTANCE_STREAM,
                                 SKIN_STREAM}},
    [LAYOUT_BOXES] = {"box.vert",
                      120,
                      BUFFER_BOX_INDICES,
                      {{BUFFER_BOXES, true, {F4, F4, F4, U4, U4, F4, U4, F4, F4, F4}}}},
    [LAYOUT_MESH] = {"mesh.vert", 68, BUFFER_NONE, {MESH_STREAM}},
    [LAYOUT_STUCK_MESH] = {"mesh.vert", 68, BUFFER_NONE, {STUCK_MESH_STREAM}},
    [LAYOUT_BLENDED_MESH] = {"mesh.vert", 68, BUFFER_NONE, {MESH_STREAM, OBJECT_STREAM}},
    [LAYOUT_BLENDED_STUCK_MESH] = {"mesh.vert", 68, BUFFER_NONE, {STUCK_MESH_STREAM, OBJECT_STREAM}},
    [LAYOUT_SCREEN] = {"screen.vert"},
    [LAYOUT_SYNTHETIC_LOAD] = {"synthetic_load.vert"},
};

uint32_t attribute_bytes(AttributeType type) {
    static const uint32_t bytes[] = {[F3] = 12, [F4] = 16, [U4] = 16, [ATTRIBUTE_UNORM4] = 4};
    return bytes[type];
}

uint32_t stream_stride(const Stream *stream) {
    uint32_t stride = 0;
    for (const AttributeType *type = stream->attributes; *type; type++)
        stride += attribute_bytes(*type);
    return stride;
}
