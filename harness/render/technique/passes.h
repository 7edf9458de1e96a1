// Passes that several techniques have. READ is `sampled`, or `inputs` to stay on tile.
#pragma once

#include "harness/render/technique/technique.h"

// clang-format off
#define GBUFFER_TARGETS \
    {SCENE_COLOR, LOAD_CLEAR}, {GBUFFER_MATERIAL, LOAD_DONT_CARE}, {GBUFFER_BASE, LOAD_DONT_CARE}, \
    {GBUFFER_NORMAL, LOAD_DONT_CARE}

#define LIGHTING_PASS(READ) \
    {"lighting", DRAW_FULL_SCREEN, "shaders/lighting", .targets = {{SCENE_COLOR, .blend = BLEND_ADD}}, \
     .READ = {DEPTH, GBUFFER_MATERIAL, GBUFFER_BASE, GBUFFER_NORMAL}}

// Last, so that no later decal hides the glow.
#define EMISSIVE_PASS(READ) \
    {"emissive", DRAW_EMISSIVE_BOXES, "shaders/emissive", \
     .targets = {{SCENE_COLOR, .blend = BLEND_ADD}, {DEPTH}}, .READ = {DEPTH, LAYERS}}

// A forward pass that leaves boxes what they read.
#define OPAQUE_PASS \
    {"base", DRAW_OBJECTS, "shaders/forward", \
     .targets = {{SCENE_COLOR, LOAD_CLEAR}, {LAYERS, LOAD_DONT_CARE}, {DEPTH, LOAD_CLEAR}}}
// clang-format on
