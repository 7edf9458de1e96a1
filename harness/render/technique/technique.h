// A technique as its file describes it: attachments, buffers and passes, and what it loses of the decal rule.
// docs/technique-files.md has the format.
#pragma once

#include "harness/render/plan/frame.h"
#include "harness/render/technique/options.h"

enum { TECHNIQUE_FORMAT = 1, MAX_TECHNIQUE_PASSES = 8 };

// The attachments that the renderer itself knows. A technique's others lie between, in its file's order.
enum { SCENE_COLOR = 1, DEPTH, FIRST_OWN_ATTACHMENT, RESOLVED = 15, TECHNIQUE_ATTACHMENTS };

// Indices into Frame.buffers.
enum { STORAGE_DECALS, STORAGE_DECAL_LISTS, FIRST_OWN_STORAGE };

typedef enum Loss {
    LOSES_STAIN = 1 << 0,        // it becomes translucent
    LOSES_MATERIAL_MIX = 1 << 1, // the decal is lit by itself, and `normal` decals are left out
    LOSES_POINT_LIGHTS = 1 << 2,
    LOSES_LIGHTMAP = 1 << 3, // probes or ambient stand in
    LOSES_INDIRECT = 1 << 4,
    LOSES_NORMALS = 1 << 5,
    LOSES_MATERIALS = 1 << 6,
} Loss;

// What the CPU puts in the buffer "decal-lists".
typedef enum ListKind {
    LISTS_NONE,
    LISTS_OF_TILES,
    LISTS_OF_OBJECTS,
    LISTS_FROM_MASKS, // masks of the decals in each row and column of tiles, from which a compute pass makes
                      // the lists
} ListKind;

typedef struct Technique {
    const char *name;
    const char *summary;
    uint32_t position;    // among the built-in ones
    const char *baseline; // null for a baseline
    const char *model;    // its reference model (harness/reference/models.c); null leaves it unchecked
    uint32_t losses;
    bool lacks_blended_pass; // the scene needs one, so a plain one was added
    ListKind lists;
    uint32_t tile_size;  // in pixels; a power of two
    OptionInfo *options; // in alphabetical order
    size_t option_count;
    Frame frame; // with no size, stores or samples yet
} Technique;
