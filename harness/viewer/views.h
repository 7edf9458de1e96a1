// What the viewer can show of a technique.
#pragma once

#include "harness/render/technique/technique_plan.h"

typedef struct ViewMode {
    char name[64];
    uint32_t show;         // as in PipelineRequest
    Inspection inspection; // its attachment is 0 unless the view is of one
} ViewMode;

// Every technique has it.
#define VIEW_MODE_COLOR ((ViewMode){"color"})
// The frame's view `step` places after the one of that name, going round; or the colour, if it has no such
// view. `frame` is the technique's own, with no inspection.
ViewMode view_mode_step(const char *name, const Frame *frame, int step);
