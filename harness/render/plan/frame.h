// A frame as data: attachments, and passes that say how they load, store and read them. Techniques and
// users' frame files both come to this.
#pragma once

#include "base/text.h"
#include "harness/render/plan/format.h"

#include <stddef.h>

enum { MAX_ATTACHMENTS = 64, MAX_PASSES = 64, MAX_TARGETS = 9, MAX_READS = 16, READ_SLOTS = 4 };
// The storage buffers that every Vulkan and GLES device can give a fragment shader.
enum { MAX_BUFFERS = 4 };

// An index into Frame.attachments. Zero is none, and ends a list.
typedef uint8_t AttachmentId;

// Which of a decal's values an attachment takes.
typedef enum Content { HOLDS_COLOR, HOLDS_NORMAL, HOLDS_MATERIAL } Content;

typedef struct Attachment {
    const char *name; // null for an index that is not in use
    Format format;
    uint32_t samples;
    bool memoryless;
    bool output; // wanted after the frame
    // For drawing; the bandwidth model needs none of these.
    Content holds;
    float clear[4];
} Attachment;

// A storage buffer. Its size is the sum of the three, unless the CPU fills it.
typedef struct Buffer {
    const char *name; // null for an index that is not in use
    uint32_t bytes, bytes_per_decal, bytes_per_pixel;
} Buffer;

typedef enum Load { LOAD_LOAD, LOAD_CLEAR, LOAD_DONT_CARE } Load;
typedef enum Store { STORE_STORE, STORE_DONT_CARE, STORE_NONE } Store;

// As files spell them.
extern const char *const load_names[3];
extern const char *const store_names[3];

typedef enum Blend {
    BLEND_REPLACE,
    BLEND_OVER,          // premultiplied; the target's alpha is masked
    BLEND_OVER_OR_STAIN, // as BLEND_OVER, but a stain multiplies
    BLEND_DBUFFER,       // premultiplied; alpha keeps the share of the receiver that survives
    BLEND_ADD,           // the target's alpha is masked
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
    DRAW_NOTHING, // a compute pass, or a pass of a frame file
    DRAW_OBJECT_DEPTH,
    DRAW_OBJECTS,
    DRAW_DECAL_BOXES,
    DRAW_EMISSIVE_BOXES,
    DRAW_DECAL_MESHES,
    DRAW_EMISSIVE_MESHES,
    DRAW_FULL_SCREEN,
} DrawKind;

// What a compute pass has an invocation for.
typedef enum Dispatch { DISPATCH_NONE, DISPATCH_PIXELS, DISPATCH_DECALS, DISPATCH_TILES } Dispatch;

// Depth is reversed, so nearer is greater.
typedef enum DepthTest { DEPTH_ALWAYS, DEPTH_NEARER_OR_EQUAL, DEPTH_EQUAL, DEPTH_FARTHER_OR_EQUAL } DepthTest;

typedef struct Pass {
    const char *name;
    DrawKind draw;
    const char *shader;          // the path of its fragment or compute shader
    Target targets[MAX_TARGETS]; // the depth attachment too
    AttachmentId sampled[MAX_READS];
    AttachmentId inputs[MAX_READS];         // read at the same pixel, on tile
    bool joins;                             // a subpass of the render pass before it, even with no inputs
    Dispatch dispatch;                      // DISPATCH_NONE for a raster pass
    uint32_t buffers_read, buffers_written; // a bit for each of the frame's
    // For drawing; the bandwidth model needs none of these.
    DepthTest depth_test;
    bool depth_write;
    bool marks_stencil;
    bool blended;        // it draws blended objects, or the decal meshes on them, in place of opaque ones
    const char *stage;   // in Unreal's terms, such as "0 (before the base pass)"; may be null
    const char *defines; // lines of GLSL; may be null
    Strings dropped_targets, dropped_reads; // that its shader may still name
} Pass;

typedef struct Frame {
    uint32_t width, height;
    double fps;
    Attachment attachments[MAX_ATTACHMENTS];
    Buffer buffers[MAX_BUFFERS];
    Pass passes[MAX_PASSES];
    size_t pass_count;
} Frame;

size_t pass_target_count(const Pass *pass);
size_t attachment_list_count(const AttachmentId list[MAX_READS]);
bool attachment_list_has(const AttachmentId list[MAX_READS], AttachmentId attachment);
// Null if the pass does not draw to it.
const Target *pass_target(const Pass *pass, AttachmentId attachment);
bool pass_joins_previous(const Pass *pass);
// A technique's pass reads all its attachments in one way.
const AttachmentId *pass_reads(const Pass *pass);
// Whether it clears the attachment or draws into it. A depth test alone does neither.
bool pass_writes(const Frame *frame, const Pass *pass, AttachmentId attachment);
bool pass_draws_objects(const Pass *pass);
bool pass_draws_boxes(const Pass *pass);
bool pass_draws_meshes(const Pass *pass);
bool pass_draws_emission(const Pass *pass);
// A name with underscores for its hyphens.
char *glsl_identifier(Arena *arena, const char *name);
uint64_t frame_attachment_bytes(const Frame *frame, AttachmentId attachment);
