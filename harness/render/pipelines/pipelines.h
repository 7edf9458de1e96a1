// The state and the shaders with which each pass draws.
#pragma once

#include "harness/render/pipelines/pipeline_set.h"

// Adds every pipeline that the scene's draws can need, with the paths of its shaders.
void pipeline_set_add_pipelines(Arena *arena, PipelineSet *pipeline_set);
// The key of an object's draw in a pass; with no pass, all that could set it apart in one.
uint32_t object_key(const Pass *pass, const Scene *scene, const Object *object);
// It needs an instance's record. Others are drawn by shaders that know of neither transforms nor emission.
bool object_is_instanced(const Object *object, const Material *material);
