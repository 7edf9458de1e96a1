// A frame as data: attachments, and passes that say how they load, store and read them. Techniques and
// users' frame files both come to this.
#pragma once

#include "harness/render/plan/format.h"

#include <stddef.h>

enum { MAX_ATTACHMENTS = 64, MAX_PASSES = 64, MAX_TARGETS = 9, MAX_READS = 16, READ_SLOTS = 4 };

// An index into Frame.attachments. Zero is none, and ends a list.
typedef uint8_t AttachmentId;

typedef struct Attachment {
    const char *name; // null for an index that is not in use
    Format format;
    uint32_t samples;
    bool memoryless;
    bool output; // wanted after the frame
    // For drawing; the bandwidth model needs none of these.
    uint32_t location;       // of the fragment shader's output
    uint32_t fetch_location; // the same under framebuffer fetch, where a render pass shares one set
    uint32_t read_slot;      // of the shaders that read it; below READ_SLOTS
    float clear[4];
} Attachment;

typedef enum Load { LOAD_LOAD, LOAD_CLEAR, LOAD_DONT_CARE } Load;
typedef enum Store { STORE_STORE, STORE_DONT_CARE, STORE_NONE } Store;

typedef enum Blend {
    BLEND_REPLACE,
    BLEND_OVER,    // premultiplied; the target's alpha is masked
    BLEND_TINT,    // as BLEND_OVER, but a stain multiplies
    BLEND_DBUFFER, // premultiplied; alpha keeps the share of the receiver that survives
    BLEND_ADD,     // the target's alpha is masked
} Blend;

typedef struct Target {
    AttachmentId attachment;
    Load load;
    Store store;
    Blend blend;
    AttachmentId resolve;
    bool wipe; // cleared by a command after a needless load
} Target;

typedef enum DrawKind {
    DRAW_NOTHING, // a pass of a frame file
    DRAW_OBJECT_DEPTH,
    DRAW_OBJECTS,
    DRAW_DECAL_BOXES,
    DRAW_EMISSIVE_BOXES,
    DRAW_DECAL_MESHES,
    DRAW_EMISSIVE_MESHES,
    DRAW_FULL_SCREEN,
} DrawKind;

typedef struct Pass {
    const char *name;
    DrawKind draw;
    const char *shader;          // its fragment shader: a path under techniques/, without ".frag"
    Target targets[MAX_TARGETS]; // the depth attachment too
    AttachmentId sampled[MAX_READS];
    AttachmentId inputs[MAX_READS]; // read at the same pixel, on tile
    bool joins;                     // a subpass of the render pass before it, even with no inputs
} Pass;

typedef struct Frame {
    uint32_t width, height;
    double fps;
    Attachment attachments[MAX_ATTACHMENTS];
    Pass passes[MAX_PASSES];
    size_t pass_count;
} Frame;

size_t pass_target_count(const Pass *pass);
size_t attachment_list_count(const AttachmentId list[MAX_READS]);
bool attachment_list_has(const AttachmentId list[MAX_READS], AttachmentId attachment);
// Null if the pass does not draw to it.
const Target *pass_target(const Pass *pass, AttachmentId attachment);
bool pass_joins_previous(const Pass *pass);
uint64_t frame_attachment_bytes(const Frame *frame, AttachmentId attachment);
