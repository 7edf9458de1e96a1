// What a technique's CPU step works on, once the decals are culled.
#pragma once

#include "harness/render/draws/view.h"

typedef struct VisibleDecal {
    const Decal *decal;
    vec3s center; // relative to the eye
    vec3s half_axes[3];
    uint32_t index; // among the scene's
} VisibleDecal;

typedef struct DrawListBuilder {
    Arena *arena;
    const Assets *assets;
    const PipelineSet *pipeline_set;
    const View *view;
    FrameData *frame;
    VisibleDecal *visible; // in the order in which they apply
    DecalData *records;    // one for each of those, if a pass reads them from their buffer
    uint32_t visible_count;
    DrawList *draw_list;
    Error *error;
} DrawListBuilder;

// `draw.pipeline` is a key on entry.
void builder_add_draw(DrawListBuilder *builder, size_t pass, Draw draw);
// Whether a pass of boxes or meshes has anything to draw for a decal.
bool builder_pass_wants(const DrawListBuilder *builder, const Pass *pass, const Decal *decal);

// Lists of decals for a material shader, built in two rounds: count, lists_lay_out, then add.
typedef struct DecalLists {
    uint32_t *words;
    uint32_t *cursors;
    size_t list_count;
} DecalLists;

DecalLists lists_start(DrawListBuilder *builder, size_t list_count);
// Counts in the first round, and stores in the second.
void lists_add(DecalLists *lists, size_t list, uint32_t visible_index);
bool lists_lay_out(DrawListBuilder *builder, DecalLists *lists);
