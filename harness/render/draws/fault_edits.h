// What each fault does. The renderer offers its work here at five points, and knows no fault itself.
#pragma once

#include "harness/render/draws/builder.h"

// The scene to make assets from: this one, or a copy with spoilt decal textures.
const Scene *faults_edit_textures(Arena *arena, const Faults *faults, const Scene *scene);
// Its plan, blend states and GLSL.
void faults_edit_pipelines(Arena *arena, PipelineSet *pipeline_set);
void faults_edit_frame(const Faults *faults, FrameData *frame);
// The scene as it stands in this frame, before culling.
void faults_edit_instant(DrawListBuilder *builder);
// The decals that culling left.
void faults_edit_decals(DrawListBuilder *builder);
