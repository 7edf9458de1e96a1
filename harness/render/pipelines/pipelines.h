// The state and the shaders with which each pass draws.
#pragma once

#include "harness/render/pipelines/pipeline_set.h"

// Adds every pipeline that the scene's draws can need, with the paths of its shaders.
void pipeline_set_add_pipelines(Arena *arena, PipelineSet *pipeline_set);
// The key of an object's draw in a pass.
uint32_t object_key(const Pass *pass, const Material *material);
