#include "harness/run/fault_trial.h"

static const struct {
    Fault fault;
    MutationKind mutation; // the same mistake in the reference
} mistakes[] = {{FAULT_DROP_DECAL, MUTATION_DROP_DECAL},
                {FAULT_WRONG_BLEND, MUTATION_STRAIGHT_ALPHA},
                {FAULT_REVERSE_ORDER, MUTATION_REVERSE_ORDER}};

bool fault_trial_make(Arena *arena, SceneCache *cache, const Batch *batch, size_t case_index, Task *trial,
                      Error *error) {
    const DeviceInfo *device = &batch->device->info;
    const Variant *variant = &batch->cases[case_index].variant;
    *trial = (Task){.done = true, .result = {STATUS_SKIP}};
    Model model;
    if (!variant->technique->model)
        return true;
    if (!model_of_variant(variant, &model, error))
        return false;
    const Blindness *blindness = reference_cache_blindness(
        &cache->references, &model, samples_of_variant(variant, device), precision_of_device(device));
    for (size_t i = 0; i < COUNT_OF(mistakes) && !blindness->blind; i++) {
        const size_t turn = (size_t)((cache->scene.source_hash + case_index + i) % COUNT_OF(mistakes));
        PipelineRequest request = {variant};
        request.faults.on[mistakes[turn].fault] = true;
        if (blindness->caught[mistakes[turn].mutation])
            return scene_cache_task(arena, cache, device, request, trial, error);
    }
    return true;
}

void fault_trial_judge(Arena *arena, const Task *trial, CaseResult *judged) {
    if (judged->status != STATUS_PASS || trial->result.status != STATUS_PASS)
        return;
    size_t turn = 0;
    while (!trial->pipeline_set->request.faults.on[mistakes[turn].fault])
        turn++;
    const CachedReference *reference = judged->reference;
    const Precision precision = precision_of_device(&judged->batch->device->info);
    const bool rejected = image_is_rejected(reference->visibility, &reference->model, &precision,
                                            &reference->picture, &trial->images[0]);
    if (!rejected)
        judged->status = STATUS_FAIL;
    judged->reason =
        string_format(arena, "%s%s%s with --inject %s", judged->reason, judged->reason[0] ? "; " : "",
                      rejected ? "rejected, as it should be," : "the checker is at fault: it also passes",
                      fault_info[mistakes[turn].fault].name);
}
