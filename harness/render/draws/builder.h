// What a technique's CPU step works on, once the decals are culled.
#pragma once

#include "harness/render/draws/view.h"

typedef struct VisibleDecal {
    const Decal *decal;
    vec3s center; // relative to the eye
    vec3s half_axes[3];
    uint32_t index;        // among the scene's, at every instant
    uint32_t entry;        // in the cache, if that is used
    float fade;            // multiplies its opacity; above 0
    const Decal *at_start; // null unless it sticks: `decal` is then a box around all that it touches
    // With the receivers that move, for this frame alone.
    const Hull *moving_hull; // null if the cache's will do
    uint32_t first_moving_run, moving_run_count;
} VisibleDecal;

typedef struct DrawListBuilder {
    Arena *arena;
    const Assets *assets;
    const PipelineSet *pipeline_set;
    const View *view;
    FrameData *frame;
    const Scene *scene;    // at the view's time
    VisibleDecal *visible; // in the order in which they apply
    DecalRecord
        *records; // for the storage buffer: by a decal's place in `visible`, or for meshes by its entry
    uint32_t visible_count;
    BoxInstance *boxes;
    size_t box_count;
    MeshRun *moving_runs;
    size_t moving_run_count;
    StuckMeshVertex *stuck_vertices;
    size_t stuck_vertex_count;
    struct BentVertex *bent_vertices; // a vertex cache for making those
    DecalCache *cache;
    DrawList *draw_list;
    Error *error;
} DrawListBuilder;

// `draw.pipeline` is a key on entry.
void builder_add_draw(DrawListBuilder *builder, size_t pass, Draw draw);
// The same, but it extends the last draw if it can: by more instances of the same indices, or by the indices
// that follow.
void builder_merge_draw(DrawListBuilder *builder, size_t pass, Draw draw);
bool builder_keeps_normal_decals(const DrawListBuilder *builder);
// Whether a pass of boxes or meshes has anything to draw for a decal.
bool builder_pass_wants(const DrawListBuilder *builder, const Pass *pass, const Decal *decal);

// The centre and half axes of a part of a decal's box, which is given in its own space.
vec3s box_part(const VisibleDecal *visible, const Bounds *part, vec3s half_axes[3]);
