// The state with which each kind of pass draws.
#pragma once

#include "harness/render/pipelines/pipeline_set.h"

void pipeline_set_add_pipelines(Arena *arena, PipelineSet *pipeline_set);
// The key of an object's draw in a pass.
uint32_t object_key(const PipelineSet *pipeline_set, const Pass *pass, const Material *material);
