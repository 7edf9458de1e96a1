// Draws and times one frame after another on a headless backend, in this process.
#pragma once

#include "harness/run/scene_cache.h"
#include "harness/viewer/views.h"

// What a pipeline set is made for.
typedef struct Setup {
    const Variant *variant;
    ViewMode mode;
    Size size;
} Setup;

enum { RECENT_READINGS = 30 };

typedef struct Renderer {
    SceneCache *cache;
    const DeviceInfo *device;
    Timer timer;
    Gpu *gpu;

    Setup setup;
    Arena arena; // of this setup
    Runner runner;
    Error refusal; // why the device cannot take this setup, if its kind is not ERROR_NONE
    Image image;
    Reading readings[RECENT_READINGS];
    size_t reading_count; // since the setup changed
} Renderer;

// Fill in `cache`, `device` and `timer` first. It must be closed even after a failure.
bool renderer_open(Renderer *renderer, bool validate, Error *error);
void renderer_close(Renderer *renderer);

// Leaves the picture in `image`. An error of ERROR_UNSUPPORTED means that the device or the technique cannot
// do this frame: the picture is black, and another frame may work.
bool renderer_draw(Renderer *renderer, Setup setup, const Camera *camera, double seconds, Error *error);
// Appends lines about the frames just drawn: decals, and the time of each pass.
void renderer_describe(const Renderer *renderer, Text *text);
