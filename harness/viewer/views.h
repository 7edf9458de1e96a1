// What the viewer can show of a technique.
#pragma once

#include "harness/render/pipelines/inspect.h"

typedef struct ViewMode {
    const char *name;
    uint32_t show;         // as in ProgramRequest
    Inspection inspection; // its attachment is 0 unless the view is of one
} ViewMode;

// Every technique has it.
const ViewMode *view_mode_color(void);
// `frame` is the technique's own, with no inspection.
bool view_mode_applies(const ViewMode *mode, const Frame *frame);
// The next view that applies, going round; `step` is 1 or -1.
const ViewMode *view_mode_step(const ViewMode *mode, const Frame *frame, int step);
