#include "harness/measure/statistics.h"

#include "base/arena.h"
#include "reports/noise.h"
#include "reports/student.h"

#include <math.h>
#include <stdlib.h>

// However strongly rounds are correlated, the first, middle and last are three views of the time.
static const double LEAST_INDEPENDENT_ROUNDS = 3;
// The standard error of the median of three to six normal values, over that of their mean.
static const double SMALL_MEDIAN_ERROR = 1.15;
static const double OUTLIER_OFFSETS = 12; // median distances from the median
enum { LEAST_ROUNDS_WITH_OUTLIERS = 5 };
static const double FINEST_RESOLUTION_MS = 1e-6;

static const double DRIFT_SHARE = 0.005;
static const double DRIFT_SCORE = 3; // standard deviations of the Mann-Kendall statistic
static const double THROTTLE_SHARE = 0.03;
static const double THROTTLE_OVER_NOISE = 6; // the step, in median changes from one round to the next
static const double SETTLED_SHARE = 0.005;
enum { LEAST_STEP_ROUNDS = 3 };

static int by_value(const void *a, const void *b) {
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

void sort_ascending(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
}

static const double *sorted_copy(Arena *arena, const double *values, size_t count) {
    double *sorted = arena_copy(arena, values, count, sizeof *values);
    sort_ascending(sorted, count);
    return sorted;
}

static double quantile(const double *sorted, size_t count, double share) {
    const double place = fmin(fmax(share * (double)count - 0.5, 0), (double)count - 1);
    const size_t below = (size_t)place;
    return sorted[below] + (sorted[MIN(below + 1, count - 1)] - sorted[below]) * (place - (double)below);
}

static double quantile_of(const double *values, size_t count, double share) {
    Arena scratch = {0};
    const double result = quantile(sorted_copy(&scratch, values, count), count, share);
    arena_free(&scratch);
    return result;
}

static double median_of(const double *values, size_t count) {
    return quantile_of(values, count, 0.5);
}

static double standard_deviation(const double *values, size_t count) {
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return sqrt(squares / (double)(count - 1));
}

// The standard deviation with outliers drawn in, so that one stalled round does not set it.
static double robust_deviation(Arena *arena, const double *values, size_t count, double median) {
    double *offsets = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        offsets[i] = fabs(values[i] - median);
    const double limit =
        count >= LEAST_ROUNDS_WITH_OUTLIERS ? OUTLIER_OFFSETS * median_of(offsets, count) : INFINITY;
    for (size_t i = 0; i < count; i++)
        offsets[i] = copysign(fmin(offsets[i], limit), values[i] - median);
    return standard_deviation(offsets, count);
}

// Values below less values above: a rank that is centred on zero and shared by ties.
static double centred_rank(const double *values, size_t count, size_t at) {
    long rank = 0;
    for (size_t i = 0; i < count; i++)
        rank += by_value(&values[at], &values[i]);
    return (double)rank;
}

// How many independent rounds the series is worth, from the correlation of each round's rank with the next's.
// Ranks, because one outlier would hide the correlation of the values.
static double independent_rounds(const double *values, size_t count) {
    double previous = 0;
    double products = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const double rank = centred_rank(values, count, i);
        products += rank * previous;
        squares += rank * rank;
        previous = rank;
    }
    const double n = (double)count;
    if (squares == 0)
        return n;
    // A short series understates its correlation r by about (1 + 4 r) / n (Marriott and Pope, 1954).
    const double measured = products / squares;
    const double correlation = fmin(fmax(measured + (1 + 4 * measured) / n, 0), 1);
    return fmin(n, fmax(n * (1 - correlation) / (1 + correlation), LEAST_INDEPENDENT_ROUNDS));
}

// Ties show that the timer ticks coarsely: the tick is then the smallest gap between values.
static double tick_from_ties(const double *sorted, size_t count) {
    double smallest = INFINITY;
    size_t ties = 0;
    for (size_t i = 1; i < count; i++) {
        const double gap = sorted[i] - sorted[i - 1];
        if (gap < FINEST_RESOLUTION_MS / 2)
            ties++;
        else
            smallest = fmin(smallest, gap);
    }
    return 2 * ties >= count && isfinite(smallest) ? smallest : 0;
}

double percentile(const double *values, size_t count, unsigned percent) {
    Arena scratch = {0};
    const double value = sorted_copy(&scratch, values, count)[MAX((count * percent + 99) / 100, 1) - 1];
    arena_free(&scratch);
    return value;
}

Estimate estimate_median(const double *values, size_t count, double resolution) {
    if (count < 2)
        return (Estimate){count == 1 ? values[0] : NAN, NAN, NAN};
    Arena scratch = {0};
    const double *sorted = sorted_copy(&scratch, values, count);
    const double median = quantile(sorted, count, 0.5);
    const double independent = independent_rounds(values, count);
    const double errors = student_quantile(INTERVAL_TAIL, independent - 1) / sqrt(independent);
    // The share of values below the true median has a standard deviation of a half. Where that interval runs
    // off the ends of the sample, no rank can bound the median, and the values' own spread must.
    double low = quantile(sorted, count, 0.5 - errors / 2);
    double high = quantile(sorted, count, 0.5 + errors / 2);
    if (errors >= 1) {
        const double reach =
            errors * robust_deviation(&scratch, values, count, median) * (count > 2 ? SMALL_MEDIAN_ERROR : 1);
        low = median - reach;
        high = median + reach;
    }
    const double tick =
        fmax(resolution > 0 ? resolution : tick_from_ties(sorted, count), FINEST_RESOLUTION_MS);
    arena_free(&scratch);
    return (Estimate){median, fmin(low, median - tick / 2), fmax(high, median + tick / 2)};
}

Estimate estimate_difference(const double *values, const double *baseline, size_t count, double resolution) {
    Arena scratch = {0};
    double *differences = ARENA_NEW(&scratch, double, count);
    for (size_t i = 0; i < count; i++)
        differences[i] = values[i] - baseline[i];
    // Each side may be off by half a tick.
    const Estimate estimate = estimate_median(differences, count, 2 * resolution);
    arena_free(&scratch);
    return estimate;
}

double estimate_relative_error(Estimate estimate) {
    const double error = (estimate.high - estimate.low) / 2 / fabs(estimate.median);
    return isnan(error) ? INFINITY : error;
}

bool rounds_drift(const double *values, size_t count) {
    const size_t third = count / 3;
    if (third < 2)
        return false;
    long rises = 0;
    for (size_t later = 1; later < count; later++)
        for (size_t earlier = 0; earlier < later; earlier++)
            rises += by_value(&values[later], &values[earlier]);
    const double n = (double)count;
    const double by_chance = sqrt(n * (n - 1) * (2 * n + 5) / 18);
    const double first = median_of(values, third);
    const double last = median_of(values + count - third, third);
    return fabs((double)rises) > DRIFT_SCORE * by_chance && fabs(last - first) > DRIFT_SHARE * fabs(first);
}

static double median_change(const double *values, size_t count) {
    Arena scratch = {0};
    double *changes = ARENA_NEW(&scratch, double, count - 1);
    for (size_t i = 1; i < count; i++)
        changes[i - 1] = fabs(values[i] - values[i - 1]);
    const double median = median_of(changes, count - 1);
    arena_free(&scratch);
    return median;
}

bool rounds_throttled(const double *values, size_t count) {
    if (count < (size_t)2 * LEAST_STEP_ROUNDS)
        return false;
    const double noise = median_change(values, count);
    for (size_t at = LEAST_STEP_ROUNDS; at + LEAST_STEP_ROUNDS <= count; at++) {
        const double before = median_of(values + at - LEAST_STEP_ROUNDS, LEAST_STEP_ROUNDS);
        const double least = fmax(THROTTLE_SHARE * before, THROTTLE_OVER_NOISE * noise);
        // Sudden, and then nearly every later round is that much above the earlier ones.
        if (median_of(values + at, LEAST_STEP_ROUNDS) - before > least &&
            quantile_of(values + at, count - at, 0.1) - median_of(values, at) > least)
            return true;
    }
    return false;
}

bool warm_up_settled(const double *values, size_t count) {
    if (count < (size_t)2 * WARM_UP_WINDOW)
        return false;
    const double *last = values + count - WARM_UP_WINDOW;
    const double *before = last - WARM_UP_WINDOW;
    const double level = median_of(last, WARM_UP_WINDOW);
    // Times that still move leave the two windows apart; noise alone makes them overlap.
    const bool overlap = quantile_of(before, WARM_UP_WINDOW, 0) <= quantile_of(last, WARM_UP_WINDOW, 1) &&
                         quantile_of(last, WARM_UP_WINDOW, 0) <= quantile_of(before, WARM_UP_WINDOW, 1);
    return overlap || fabs(median_of(before, WARM_UP_WINDOW) - level) <= SETTLED_SHARE * level;
}
