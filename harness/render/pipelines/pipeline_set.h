// A technique made ready for one scene and size: its plan, and every pipeline that its draws can need.
#pragma once

#include "harness/render/assets/layout.h"
#include "harness/render/faults.h"
#include "harness/render/pipelines/shader_source.h"
#include "harness/render/technique/describe.h"
#include "scenes/bvh.h"

typedef enum Factor { FACTOR_ZERO, FACTOR_ONE, FACTOR_ALPHA, FACTOR_ONE_MINUS_ALPHA, FACTOR_TARGET } Factor;

// A zeroed state writes nothing.
typedef struct BlendState {
    bool writes_color, writes_alpha;
    bool enabled;
    Factor source, target, source_alpha, target_alpha;
} BlendState;

typedef enum Cull { CULL_BACK, CULL_FRONT, CULL_NONE } Cull;
// Depth is reversed, so nearer is greater.
typedef enum DepthTest { DEPTH_ALWAYS, DEPTH_NEARER_OR_EQUAL, DEPTH_EQUAL, DEPTH_FARTHER_OR_EQUAL } DepthTest;

typedef enum Stencil {
    STENCIL_OFF,
    STENCIL_MARK,   // writes the draw's reference where the depth test fails
    STENCIL_REJECT, // drops pixels that hold the reference, and zeroes all that it covers
} Stencil;

typedef struct Pipeline {
    const char *name;
    size_t pass;
    LayoutId layout;
    const char *fragment_shader;
    ReadMode reads;
    uint32_t features;
    Cull cull;
    DepthTest depth_test;
    bool depth_write;
    Stencil stencil;
    BlendState blends[TECHNIQUE_ATTACHMENTS]; // by attachment
} Pipeline;

// What sets a draw's pipeline apart from the others of its pass.
enum { KEY_MASKED = 1, KEY_TWO_SIDED = 2, KEY_STAIN = 4, KEY_MARK = 8, KEY_SYNTHETIC_LOAD = 16, KEY_COUNT };

typedef struct PipelineRequest {
    const Variant *variant;
    Platform platform;
    uint32_t width, height;
    Faults faults;
    uint32_t show;       // one of FEATURE_SHOW, or 0
    bool synthetic_load; // its last pass can take extra work
    bool timed;
} PipelineRequest;

typedef struct PipelineSet {
    PipelineRequest request;
    const Scene *scene;
    SceneTraits traits;
    Plan plan;
    // Rounded up to even, since derivatives need whole 2x2 quads. The picture is cropped again.
    uint32_t drawn_width, drawn_height;
    Pipeline *pipelines;
    size_t pipeline_count;
    uint32_t pipeline_of[MAX_TECHNIQUE_PASSES][KEY_COUNT];
} PipelineSet;

bool pipeline_set_make(Arena *arena, const Scene *scene, const PipelineRequest *request,
                       PipelineSet *pipeline_set, Error *error);
// A hash of its plan, pipelines and shaders, at any size. Ballast is no part of it.
uint64_t pipeline_set_revision(const PipelineSet *pipeline_set);

// False if it writes only depth or stencil, and may go without its fragment shader.
bool pipeline_shades(const Pipeline *pipeline);
bool pipeline_set_draws(const PipelineSet *pipeline_set, DrawKind kind);
// Whether stains need a blend state of their own in this pass.
bool pass_tints(const Pass *pass);
// Both lists of reads by their slots. A slot that the pass lacks holds another of its reads as a stand-in,
// since shaders declare all that they could need. False if it reads nothing.
bool pass_read_slots(const Frame *frame, const Pass *pass, AttachmentId slots[READ_SLOTS]);
AttachmentId pipeline_set_output(const PipelineSet *pipeline_set);
