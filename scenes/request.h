// Which scene to load, and what the command line changes about it.
#pragma once

#include "base/text.h"

// A zeroed request changes nothing about the scene.
typedef struct SceneRequest {
    const char *source;
    const char *json; // if not null, the text of a scene file, and `source` only names it
    bool replaces_scatter_count;
    uint32_t scatter_count;
    double coverage;    // if positive, scattered decals are resized to cover this many screens together
    uint32_t triangles; // if positive, the geometry is remade or subdivided to about this many triangles
    bool bake;          // bakes a scene that has no `bake` block
    Text *files_read;   // if not null, it gains the path of each model and image file, with a null after it
    bool replaces_lights;
    uint32_t light_count;
} SceneRequest;

// Appends the options for what a scene file has no place for, each after a space.
void request_add_sweep_options(const SceneRequest *request, Text *command);
