// The plan: a frame grouped into render passes. The backends send it to the driver as it stands, and the
// bandwidth model costs it.
#pragma once

#include "base/text.h"
#include "harness/render/plan/frame.h"

// How a render pass treats one of its attachments: the load of the first subpass that draws to it and the
// store of the last. One that is only an input is loaded, and its store is STORE_NONE.
typedef struct AttachmentUse {
    AttachmentId attachment;
    Load load;
    Store store;
    bool resolved_into;  // the target of a resolve: not loaded, and stored
    bool wipe;           // see Target
    bool load_undefined; // it loads what no earlier render pass stored
    bool store_unused;   // it stores what is no output and no later render pass loads or samples
} AttachmentUse;

// A compute pass stands in the list as a render pass of its own, with no attachments.
typedef struct RenderPass {
    const char *name; // its subpasses' names, joined by '+'
    size_t first_pass;
    size_t pass_count;
    AttachmentUse uses[MAX_ATTACHMENTS];
    size_t use_count;
    // The barriers before it, beyond those that render passes have between them. They cover the frame before
    // too.
    bool waits_for_compute, waits_for_raster;
} RenderPass;

typedef struct Plan {
    Frame frame;
    RenderPass *render_passes;
    size_t render_pass_count;
} Plan;

// Pure. Refuses to load, store or sample a memoryless attachment, to sample or take as an input what is
// undefined, and a resolve or a mix of sample counts that no API allows.
bool plan_make(Arena *arena, const Frame *frame, Plan *plan, Error *error);

// Null if the render pass does not attach it.
const AttachmentUse *render_pass_use(const RenderPass *render_pass, AttachmentId attachment);
const RenderPass *plan_render_pass_of(const Plan *plan, size_t pass);
// Of the attachments that are not memoryless.
uint64_t plan_memory_bytes(const Plan *plan);
