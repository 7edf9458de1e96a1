// A technique made ready for one scene and size: its plan, and every pipeline that its draws can need.
#pragma once

#include "harness/render/assets/layout.h"
#include "harness/render/faults.h"
#include "harness/render/pipelines/spirv.h"
#include "harness/render/technique/technique_file.h"
#include "scenes/bvh.h"

typedef enum Factor { FACTOR_ZERO, FACTOR_ONE, FACTOR_ALPHA, FACTOR_ONE_MINUS_ALPHA, FACTOR_TARGET } Factor;

// A zeroed state writes nothing.
typedef struct BlendState {
    bool writes_color, writes_alpha;
    bool enabled;
    Factor source, target, source_alpha, target_alpha;
} BlendState;

typedef enum Cull { CULL_BACK, CULL_FRONT, CULL_NONE } Cull;

typedef enum Stencil {
    STENCIL_OFF,
    STENCIL_MARK,   // writes the draw's reference where the depth test fails
    STENCIL_REJECT, // drops pixels that hold the reference, and zeroes all that it covers
} Stencil;

typedef struct Pipeline {
    const char *name;
    size_t pass;
    LayoutId layout;
    Shader vertex;
    Shader fragment; // or its compute shader
    bool per_sample; // it reads multisampled attachments
    bool stuck;      // it hands on where its surface was at time 0
    uint32_t features;
    Cull cull;
    DepthTest depth_test;
    bool depth_write;
    Stencil stencil;
    BlendState blends[TECHNIQUE_ATTACHMENTS]; // by attachment
} Pipeline;

// What sets a draw's pipeline apart from the others of its pass.
enum {
    KEY_MASKED = 1,
    KEY_TWO_SIDED = 2,
    KEY_STAIN = 4,
    KEY_MARK = 8,
    KEY_INSTANCED = 16,
    KEY_SKINNED = 32,
    KEY_STUCK = 64,
    KEY_SYNTHETIC_LOAD = 128,
    KEY_COUNT
};

// The decals whose `place` is from `first` up to `end`.
typedef struct DecalPlaces {
    uint32_t first, end;
} DecalPlaces;

typedef struct PipelineRequest {
    const Variant *variant;
    Platform platform;
    uint32_t width, height;
    Faults faults;
    uint32_t show;       // one of FEATURE_SHOW, or 0
    bool synthetic_load; // its last pass can take extra work
    bool timed;
    Inspection inspection;
    DecalPlaces left_out; // of the scene, by scene_cache_pipelines
} PipelineRequest;

typedef struct PipelineSet {
    PipelineRequest request;
    const Scene *scene;
    SceneTraits traits;
    const Technique *technique; // edited for the scene
    bool applies_decals;        // some pass draws or reads them
    Plan plan;
    // Rounded up to even, since derivatives need whole 2x2 quads. The picture is cropped again.
    uint32_t drawn_width, drawn_height;
    Pipeline *pipelines;
    size_t pipeline_count;
    uint32_t pipeline_of[MAX_TECHNIQUE_PASSES][KEY_COUNT];
} PipelineSet;

// Its shaders are GLSL as yet. Faults are edited in afterwards, by faults_edit_pipelines.
bool pipeline_set_make(Arena *arena, const Scene *scene, const PipelineRequest *request,
                       PipelineSet *pipeline_set, Error *error);
// Makes the SPIR-V that Vulkan needs. For GL, it only finds the mistakes in a user's shaders.
bool pipeline_set_compile(Arena *arena, PipelineSet *pipeline_set, SpirvCache *cache, Error *error);
// Finds the mistakes in a user's shaders, with no scene.
bool variant_check_shaders(const Variant *variant, Error *error);
// A hash of its plan, pipelines and shaders, at any size. A synthetic load is no part of it.
uint64_t pipeline_set_revision(const PipelineSet *pipeline_set);

#define EMPTY_SHADER SHADER_LIBRARY "empty.frag"
// False if it writes only depth or stencil, and may go without its fragment shader.
bool pipeline_shades(const Pipeline *pipeline);
// That it hands on for each vertex, besides the position.
uint32_t pipeline_varying_bytes(const PipelineSet *pipeline_set, const Pipeline *pipeline);
bool pipeline_set_draws_boxes(const PipelineSet *pipeline_set);
bool pipeline_set_draws_meshes(const PipelineSet *pipeline_set);
// A hull hugs its receiver, so more is gained by dropping the pixels that something nearer hides than those
// where the receiver is behind it.
bool pass_draws_front_faces(const PipelineSet *pipeline_set, const Pass *pass);
// Whether its draws come from receivers' triangles clipped to decals, for which a view needs a BVH.
bool pipeline_set_clips(const PipelineSet *pipeline_set);
// Whether stains need a blend state of their own in this pass.
bool pass_stains(const Pass *pass);
// Whether some pass takes decals from their storage buffer.
bool pipeline_set_reads_decals(const PipelineSet *pipeline_set);
AttachmentId pipeline_set_output(const PipelineSet *pipeline_set);
