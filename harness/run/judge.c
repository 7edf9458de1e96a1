#include "harness/run/case_result.h"
#include "scenes/motion/instant.h"

#include <assert.h>
#include <string.h>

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

static const char *name_image(Arena *arena, const Task *task, size_t image, bool second) {
    const uint32_t frame = task->result.image_frames[image];
    if (task->result.frames == 0)
        return second ? "the last timed frame has " : "";
    return string_format(arena, "frame %u (%.6g s)%s has ", frame,
                         timeline_seconds(&task->pipeline_set->scene->timeline, frame),
                         second ? ", drawn again over garbage," : "");
}

// Those of the same frame as the one at `first`.
static void check_images(Arena *arena, Precision precision, size_t first, CaseResult *judged) {
    const TaskResult *result = &judged->task->result;
    const CachedReference *reference = judged->reference;
    for (size_t i = first; i < result->image_count && judged->status == STATUS_PASS; i++) {
        if (result->image_frames[i] != result->image_frames[first])
            continue;
        judged->image = &judged->task->images[i];
        judged->verdict = verdict_of(arena, reference->visibility, &reference->model, &precision,
                                     &reference->picture, judged->image);
        if (judged->verdict.bad_pixels > 0) {
            judged->status = STATUS_FAIL;
            judged->reason = string_format(arena, "%s%s", name_image(arena, judged->task, i, i > first),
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

// Blindness is judged at the first image alone. A right image that is not `scored` gets no FLIP.
static bool judge_instant(Arena *arena, ReferenceCache *references, size_t image, bool scored,
                          CaseResult *judged, Error *error) {
    const Variant *variant = &judged->which->variant;
    const SamplePattern samples = samples_of_variant(variant, &judged->batch->device->info);
    judged->status = judged->task->result.status;
    judged->reason = "";
    if (judged->status != STATUS_PASS)
        return true;
    judged->image = &judged->task->images[image];
    if (variant->technique->model) {
        Model model;
        if (!model_of_variant(variant, &model, error))
            return false;
        judged->reference = reference_cache_get(references, &model, samples);
        const Precision precision = precision_of_device(&judged->batch->device->info);
        check_images(arena, precision, image, judged);
        if (judged->status == STATUS_PASS && image == 0)
            note_blindness(reference_cache_blindness(references, &model, samples, precision), judged);
    } else {
        judged->status = STATUS_UNCHECKED;
        judged->reason = "it declares no reference model";
    }
    if (!scored && judged->status != STATUS_FAIL)
        return true;
    judged->ideal = reference_cache_ideal(references, samples);
    score_fidelity(arena, judged);
    return true;
}

// A copy of the first, with the mean of all their counts.
static const CachedReference *with_mean_counts(Arena *arena, const CachedReference *const *instants,
                                               size_t count) {
    uint64_t sums[sizeof(WorkCounts) / sizeof(uint64_t)] = {0};
    if (!instants[0])
        return NULL;
    for (size_t i = 0; i < count; i++) {
        uint64_t counts[COUNT_OF(sums)];
        memcpy(counts, &instants[i]->picture.counts, sizeof counts);
        for (size_t field = 0; field < COUNT_OF(sums); field++)
            sums[field] += counts[field];
    }
    for (size_t field = 0; field < COUNT_OF(sums); field++)
        sums[field] = (sums[field] + count / 2) / count;
    CachedReference *mean = arena_copy(arena, instants[0], 1, sizeof *mean);
    memcpy(&mean->picture.counts, sums, sizeof sums);
    return mean;
}

// `flip_decals` is a mean over the pixels that decals touch, in all of them together.
static CaseResult mean_of_instants(Arena *arena, const CaseResult *instants, size_t count) {
    assert(count > 0);
    const CachedReference *models[FIXED_CHECKED_FRAMES] = {0};
    const CachedReference *ideals[FIXED_CHECKED_FRAMES] = {0};
    CaseResult mean = instants[0];
    double flip = 0;
    double decal_error = 0;
    double decal_pixels = 0;
    size_t doubt = 0;
    size_t decal_doubt = 0;
    for (size_t i = 0; i < count; i++) {
        const double pixels = (double)instants[i].ideal->picture.counts.decal_pixels;
        models[i] = instants[i].reference;
        ideals[i] = instants[i].ideal;
        flip += instants[i].flip;
        decal_error += pixels > 0 ? instants[i].flip_decals * pixels : 0;
        decal_pixels += pixels;
        doubt += instants[i].verdict.doubt_pixels;
        decal_doubt += instants[i].verdict.decal_doubt_pixels;
    }
    mean.reference = with_mean_counts(arena, models, count);
    mean.ideal = with_mean_counts(arena, ideals, count);
    mean.flip = flip / (double)count;
    mean.flip_decals = decal_pixels > 0 ? decal_error / decal_pixels : NAN;
    mean.verdict.doubt_pixels = doubt / count;
    mean.verdict.decal_doubt_pixels = decal_doubt / count;
    return mean;
}

// The slowest frame differs from run to run, so it is checked but has no part in any figure.
static bool judge_timeline(Arena *arena, ReferenceCache *references, CaseResult *judged, Error *error) {
    const TaskResult *result = &judged->task->result;
    const size_t fixed = MIN(result->frames, FIXED_CHECKED_FRAMES);
    CaseResult instants[MAX_TASK_IMAGES];
    assert(result->image_count >= fixed);
    for (size_t i = 0; i < result->image_count; i++) {
        instants[i] = *judged;
        if (i > 0 && result->image_frames[i] == result->image_frames[0])
            continue;
        ReferenceCache *at = reference_cache_at(
            references, timeline_seconds(&references->scene->timeline, result->image_frames[i]));
        const bool was_empty = at->count == 0;
        if (!judge_instant(arena, at, i, i < fixed, &instants[i], error))
            return false;
        if (instants[i].status == STATUS_FAIL) {
            *judged = instants[i];
            return true;
        }
        if (i >= fixed && was_empty)
            reference_cache_empty(at);
    }
    *judged = mean_of_instants(arena, instants, fixed);
    return true;
}

bool judge_case(Arena *arena, ReferenceCache *references, CaseResult *judged, Error *error) {
    const TaskResult *result = &judged->task->result;
    return result->status == STATUS_PASS && result->frames > 0
               ? judge_timeline(arena, references, judged, error)
               : judge_instant(arena, references, 0, true, judged, error);
}
