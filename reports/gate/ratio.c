#include "reports/gate/ratio.h"

#include "reports/gpu_model.h"
#include "reports/noise.h"

#include <math.h>

double judgement_ratio(const Judgement *pair) {
    if (!pair->base || !pair->next)
        return NAN;
    const Row *base = pair->base->frame;
    const Row *next = pair->next->frame;
    return status_is_valid(base->status) && status_is_valid(next->status) && rows_share_workload(base, next)
               ? next->time_ms / base->time_ms
               : NAN;
}

// In which a ratio is a difference.
static Timing logarithm_of(const Row *row) {
    const Timing timing = timing_of(row);
    return (Timing){log(timing.ms), timing.standard_error / timing.ms, timing.freedom,
                    timing.allowance / timing.ms};
}

// The cases of a run share its drift, so their errors are not taken to cancel: the mean's margin is the mean
// of their margins.
OverallRatio comparison_ratio(const Comparison *comparison) {
    OverallRatio ratio = {0};
    double logarithms = 0;
    double margins = 0;
    for (const Judgement *pair = comparison->items; pair < comparison->items + comparison->count; pair++) {
        if (isnan(judgement_ratio(pair)))
            continue;
        const Row *base = pair->base->frame;
        const Row *next = pair->next->frame;
        ratio.cases++;
        ratio.mixes_timers |= !string_equal(base->timer, next->timer);
        logarithms += log(judgement_ratio(pair));
        margins += timing_margin(logarithm_of(base), logarithm_of(next), INTERVAL_TAIL);
    }
    const double count = ratio.cases > 0 ? (double)ratio.cases : NAN;
    ratio.value = exp(logarithms / count);
    ratio.low = exp((logarithms - margins) / count);
    ratio.high = exp((logarithms + margins) / count);
    return ratio;
}

bool comparison_spans_targets(const Comparison *comparison) {
    for (const Judgement *pair = comparison->items; pair < comparison->items + comparison->count; pair++)
        if (pair->base && pair->next &&
            (!rows_share_gpu(pair->base->frame, pair->next->frame) ||
             !string_equal(pair->base->frame->backend, pair->next->frame->backend)))
            return true;
    return false;
}

// As in "the new run (nvidia-h200, vulkan)", with what all its paired cases share.
static const char *side_name(Arena *arena, const Comparison *comparison, bool of_base) {
    const char *gpu = NULL;
    const char *backend = NULL;
    for (const Judgement *pair = comparison->items; pair < comparison->items + comparison->count; pair++) {
        if (isnan(judgement_ratio(pair)))
            continue;
        const Row *row = (of_base ? pair->base : pair->next)->frame;
        gpu = !gpu || string_equal(gpu, row->gpu) ? row->gpu : "several devices";
        backend = !backend || string_equal(backend, row->backend) ? row->backend : "several backends";
    }
    return string_format(arena, "%s (%s, %s)", of_base ? "the base" : "the new run", gpu, backend);
}

const char *comparison_ratio_sentence(Arena *arena, const Comparison *comparison) {
    const OverallRatio ratio = comparison_ratio(comparison);
    if (ratio.cases == 0)
        return "There is no overall ratio: no case has a time on both sides";
    const bool slower = ratio.value > 1;
    Text text = {.arena = arena};
    text_add(&text, "Overall ratio %.3f", ratio.value);
    if (!isnan(ratio.low))
        text_add(&text, " (%.3f to %.3f)", ratio.low, ratio.high);
    text_add(&text, ", new over base frame time in %zu case%s: %s ", ratio.cases, ratio.cases == 1 ? "" : "s",
             side_name(arena, comparison, slower));
    if (ratio.low > 1 || ratio.high < 1)
        text_add(&text, "is %.3f times as fast as", slower ? ratio.value : 1 / ratio.value);
    else
        text_add(&text, "is within noise of");
    text_add(&text, " %s%s", side_name(arena, comparison, !slower),
             ratio.mixes_timers ? ", though a CPU timer is set against a GPU timer" : "");
    return text.bytes;
}
