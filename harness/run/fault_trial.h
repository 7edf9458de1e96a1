// `check --random` tries each case both ways: it is drawn again with a fault, which the check must reject.
#pragma once

#include "harness/run/case_result.h"
#include "harness/run/scene_cache.h"

// Cases take turns among the faults that the check claims to see. The task is skipped if there is none.
bool fault_trial_make(Arena *arena, SceneCache *cache, const Batch *batch, size_t case_index, Task *trial,
                      Error *error);
// After judge_case. A case that passed fails if its trial passes too.
void fault_trial_judge(Arena *arena, const Task *trial, CaseResult *judged);
