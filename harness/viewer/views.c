#include "harness/viewer/views.h"

#include "harness/render/assets/records.h"

static const ViewMode views[] = {
    {"color"},
    {"base", FEATURE_SHOW_BASE},
    {"normal", FEATURE_SHOW_NORMAL},
    {"depth", FEATURE_SHOW_DEPTH},
    {"overdraw", FEATURE_SHOW_OVERDRAW},
    {"dbuffer-a", .inspection = {DBUFFER_A}},
    {"dbuffer-a alpha", .inspection = {DBUFFER_A, true}},
    {"dbuffer-b", .inspection = {DBUFFER_B}},
    {"dbuffer-b alpha", .inspection = {DBUFFER_B, true}},
    {"dbuffer-c", .inspection = {DBUFFER_C}},
    {"dbuffer-c alpha", .inspection = {DBUFFER_C, true}},
    {"gbuffer-base", .inspection = {GBUFFER_BASE}},
    {"gbuffer-normal", .inspection = {GBUFFER_NORMAL}},
    {"gbuffer-material", .inspection = {GBUFFER_MATERIAL}},
};

const ViewMode *view_mode_color(void) {
    return &views[0];
}

bool view_mode_applies(const ViewMode *mode, const Frame *frame) {
    return !mode->inspection.attachment || frame->attachments[mode->inspection.attachment].name;
}

const ViewMode *view_mode_step(const ViewMode *mode, const Frame *frame, int step) {
    const ptrdiff_t count = COUNT_OF(views);
    do
        mode = &views[(mode - views + count + step) % count];
    while (!view_mode_applies(mode, frame));
    return mode;
}
