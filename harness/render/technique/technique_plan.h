// Turns a variant into a plan: its file's edits for the scene, then the renderer's own options and the
// platform.
#pragma once

#include "harness/render/plan/plan.h"
#include "harness/render/technique/variant.h"

typedef enum ShaderApi { API_VULKAN, API_GL, API_GLES } ShaderApi;

// What an API and driver allow. Where they allow less, the plan differs and has its own cost.
typedef struct Platform {
    bool on_tile_reads; // input attachments or framebuffer fetch
    bool store_none;    // read-only depth can be kept without being written out
    ShaderApi api;
    bool gles_3_1;                // what 3.2 has in its core comes from extensions
    bool subgroups;               // fragment shaders can vote and broadcast
    bool favours_divergent_loops; // NVIDIA and Mali: docs/techniques.md says why
    bool lacks_d32s8;             // so depth with stencil is D24S8
    bool emulates_half_unpacking; // the driver cannot compile unpackHalf2x16
    // Of one GL framebuffer, which holds the colour attachments of all its subpasses; 0 for no limit.
    uint32_t max_draw_buffers;
} Platform;

#define BEST_PLATFORM ((Platform){true, true})

// Makes the picture show what an attachment holds, through one more pass. The attachment is then cleared and
// stored even if the technique would do neither, so the frame no longer costs what the technique does.
typedef struct Inspection {
    AttachmentId attachment; // 0 for none
    bool alpha;              // as grey, in place of the colour
} Inspection;

typedef struct PlanRequest {
    const Variant *variant;
    Platform platform;
    uint32_t width, height;
    Inspection inspection;
} PlanRequest;

// The variant's technique, less what its file says that such a scene does not need.
bool technique_for_scene(Arena *arena, const Variant *variant, const SceneTraits *traits,
                         const Technique **technique, Error *error);
// `technique` comes from technique_for_scene.
bool technique_plan(Arena *arena, const Technique *technique, const PlanRequest *request, Plan *plan,
                    Error *error);
// Both steps.
bool variant_plan(Arena *arena, const PlanRequest *request, const SceneTraits *traits, Plan *plan,
                  Error *error);
