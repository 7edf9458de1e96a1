// The camera's part of the frame record, and culling against it.
#pragma once

#include "harness/render/assets/records.h"
#include "harness/render/draws/draw_list.h"

void view_fill_frame(const PipelineSet *pipeline_set, const View *view, FrameData *frame);

// Planes, positive inside, relative to the eye.
typedef struct Frustum {
    vec3s normals[6];
    float offsets[6];
} Frustum;

// Through the top left `share` of the drawn area's width and height.
Frustum frustum_make(const FrameData *frame, float share_x, float share_y);
// True unless the box lies wholly outside one plane. `half_axes` run from its centre to its faces.
bool frustum_may_see(const Frustum *frustum, vec3s center, const vec3s half_axes[3]);
// How far a box reaches from its centre along a direction.
float box_reach(const vec3s half_axes[3], vec3s direction);
