// A technique is data: its passes, the options that may edit them, and what it loses of the decal rule.
#pragma once

#include "harness/render/plan/frame.h"
#include "harness/render/technique/options.h"

// The attachments that techniques share; describe.c gives their formats.
enum {
    SCENE_COLOR = 1,
    DEPTH,
    DBUFFER_A,
    DBUFFER_B,
    DBUFFER_C,
    GBUFFER_BASE,
    GBUFFER_NORMAL,
    GBUFFER_MATERIAL,
    LIGHTMAP_UV,
    LAYERS,
    RESOLVED,
    TECHNIQUE_ATTACHMENTS,
};

typedef enum Loss {
    LOSES_STAIN = 1 << 0,        // it becomes translucent
    LOSES_MATERIAL_MIX = 1 << 1, // the decal is lit by itself, and `normal` decals are left out
    LOSES_POINT_LIGHTS = 1 << 2,
    LOSES_LIGHTMAP = 1 << 3, // probes or ambient stand in
    LOSES_INDIRECT = 1 << 4,
} Loss;

enum { MAX_TECHNIQUE_PASSES = 6 };

struct DrawListBuilder;

typedef struct Technique {
    const char *name;
    const char *summary;
    const char *baseline; // null for a baseline
    const char *model;    // its reference model (harness/reference/models.c); null leaves it unchecked
    bool mobile;          // scene colour is RGBA8 sRGB, not RGBA16F
    uint32_t options;     // OPTION_BIT of those that apply
    uint32_t losses;
    // For techniques that draw no boxes: bins, pairs or clips the decals in view.
    bool (*cpu_step)(struct DrawListBuilder *builder);
    // As with default options and every kind of decal; what a scene does not need is taken out. Targets load
    // unless they say otherwise, and their stores follow from what later passes need.
    Pass passes[MAX_TECHNIQUE_PASSES];
} Technique;

// Null-terminated.
extern const Technique *const all_techniques[];

// A technique with a value for every option.
typedef struct Variant {
    const Technique *technique;
    const char *name; // with the options that were asked for, in alphabetical order
    uint8_t values[OPTION_COUNT];
} Variant;

// Reads "name:option=value:...".
bool variant_parse(Arena *arena, const char *text, Variant *variant, Error *error);
// The same renderer with no decal support. False for a baseline.
bool variant_baseline(Arena *arena, const Variant *variant, Variant *baseline);
bool variant_has_option(const Variant *variant, Option option);
// Whether its boxes have only their own pixel's depth.
bool variant_reads_depth_on_tile(const Variant *variant);
uint32_t variant_samples(const Variant *variant);
