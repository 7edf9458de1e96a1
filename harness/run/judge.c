#include "harness/run/case_result.h"

// Each of its pixels is the mean error of a square of the picture's.
static Image small_heat_map(Arena *arena, const Image *picture, const float *errors) {
    const uint32_t step = (MAX(picture->width, picture->height) + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
    const uint32_t width = (picture->width + step - 1) / step;
    const uint32_t height = (picture->height + step - 1) / step;
    Arena scratch = {0};
    float *means = ARENA_NEW(&scratch, float, (size_t)width *height);
    for (uint32_t top = 0; top < picture->height; top += step) {
        const uint32_t bottom = MIN(top + step, picture->height);
        float *mean = means + (size_t)(top / step) * width;
        for (uint32_t left = 0; left < picture->width; left += step, mean++) {
            const uint32_t right = MIN(left + step, picture->width);
            for (size_t y = top; y < bottom; y++)
                for (size_t x = left; x < right; x++)
                    *mean += errors[y * picture->width + x];
            *mean /= (float)((bottom - top) * (right - left));
        }
    }
    const Image map = flip_heat_map(arena, means, width, height);
    arena_free(&scratch);
    return map;
}

static void score_fidelity(Arena *arena, CaseResult *judged) {
    const Picture *ideal = &judged->ideal->picture;
    const size_t count = (size_t)ideal->image.width * ideal->image.height;
    Arena scratch = {0};
    float *errors = ARENA_NEW(&scratch, float, count);
    judged->flip = flip_compare(judged->ideal->flip, judged->image, errors);
    judged->flip_map = small_heat_map(arena, &ideal->image, errors);
    double sum = 0;
    for (size_t pixel = 0; pixel < count; pixel++)
        sum += ideal->top_decals[pixel] != NO_DECAL ? errors[pixel] : 0;
    judged->flip_decals = ideal->counts.decal_pixels > 0 ? sum / (double)ideal->counts.decal_pixels : NAN;
    arena_free(&scratch);
}

static void check_images(Arena *arena, Precision precision, CaseResult *judged) {
    const CachedReference *reference = judged->reference;
    for (size_t i = 0; i < judged->task->result.image_count && judged->status == STATUS_PASS; i++) {
        judged->image = &judged->task->images[i];
        judged->verdict = verdict_of(arena, reference->visibility, &reference->model, &precision,
                                     &reference->picture, judged->image);
        if (judged->verdict.bad_pixels > 0) {
            judged->status = STATUS_FAIL;
            judged->reason = string_format(arena, "%s%s", i > 0 ? "the last timed frame has " : "",
                                           judged->verdict.reason);
        }
    }
}

static void note_blindness(const Blindness *blindness, CaseResult *judged) {
    const Task *task = judged->task;
    judged->reason = blindness->note;
    if (blindness->blind)
        judged->status = STATUS_UNCHECKED;
    // A run that drops a decal asks about that one, however small it is.
    if (!task->pipeline_set->request.faults.on[FAULT_DROP_DECAL] ||
        judged->reference->model.path == PATH_NONE || blindness->caught[MUTATION_DROP_DECAL])
        return;
    judged->status = STATUS_UNCHECKED;
    if (!judged->reason[0])
        judged->reason = task->view.dropped_decal == NO_DROPPED_DECAL
                             ? "no decal is clearly visible, so none was dropped"
                             : "the check is blind to the dropped decal, which is too small or faint";
}

bool judge_case(Arena *arena, ReferenceCache *references, CaseResult *judged, Error *error) {
    const Variant *variant = &judged->which->variant;
    const SamplePattern samples = samples_of_variant(variant, &judged->batch->device->info);
    judged->status = judged->task->result.status;
    judged->reason = "";
    if (judged->status != STATUS_PASS)
        return true;
    judged->image = &judged->task->images[0];
    if (variant->technique->model) {
        Model model;
        if (!model_of_variant(variant, &model, error))
            return false;
        judged->reference = reference_cache_get(references, &model, samples);
        const Precision precision = precision_of_device(&judged->batch->device->info);
        check_images(arena, precision, judged);
        if (judged->status == STATUS_PASS)
            note_blindness(reference_cache_blindness(references, &model, samples, precision), judged);
    } else {
        judged->status = STATUS_UNCHECKED;
        judged->reason = "it declares no reference model";
    }
    judged->ideal = reference_cache_ideal(references, samples);
    score_fidelity(arena, judged);
    return true;
}
