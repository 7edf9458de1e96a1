#include "support/test.h"

#include "harness/measure/statistics.h"
#include "reports/student.h"
#include "support/noise.h"

#include <math.h>

#ifndef SEED
#define SEED 1 // the tests hold for any
#endif

enum { TRIALS = 2000, MAX_ROUNDS = 100 };
static const double TRUE_MS = 10;
static const double NOISE_MS = 0.1;

// Rounds whose true median, over the run, is TRUE_MS.
typedef struct Process {
    const char *name;
    double correlation;  // of each round's noise with the next's
    double outliers;     // the share of rounds that take twice as long
    double drift;        // from first round to last, in standard deviations of the noise
    double median_shift; // what the outliers move the median by, likewise
} Process;

static void simulate(const Process *process, size_t count, uint64_t *seed, double *values) {
    const double r = process->correlation;
    double noise = noise_normal(seed);
    for (size_t i = 0; i < count; i++) {
        noise = r * noise + sqrt(1 - r * r) * noise_normal(seed);
        const double drift = process->drift * ((double)i / (double)(count - 1) - 0.5);
        values[i] = TRUE_MS + NOISE_MS * (noise + drift - process->median_shift);
        if (noise_uniform(seed) < process->outliers)
            values[i] *= 2;
    }
}

static double coverage(const Process *process, size_t count) {
    uint64_t seed = SEED * MAX_ROUNDS + count;
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[MAX_ROUNDS];
        simulate(process, count, &seed, values);
        const Estimate estimate = estimate_median(values, count, 0);
        covered += estimate.low <= TRUE_MS && TRUE_MS <= estimate.high;
    }
    return (double)covered / TRIALS;
}

// An interval that truly covers 95% shows less than this once in 30,000 tries: four binomial deviations.
static double least_observed_coverage(void) {
    return 0.95 - 4 * sqrt(0.95 * 0.05 / TRIALS);
}

static void the_interval_covers_95_percent(void **state) {
    // With a tenth of the rounds far above, the median is the 0.5 / 0.9 quantile of the rest: 0.14
    // deviations.
    const Process processes[] = {
        {"noise"},
        {"outliers", .outliers = 0.1, .median_shift = 0.14},
        {"drift", .drift = 3},
        {"drift, outliers", .drift = 3, .outliers = 0.1, .median_shift = 0.19},
        {"correlation 0.5", .correlation = 0.5},
        {"correlation 0.8", .correlation = 0.8},
    };
    const size_t counts[] = {2, 3, 5, 10, 20, 50, 100};
    int misses = 0;
    for (const Process *process = processes; process < processes + COUNT_OF(processes); process++) {
        print_message("%-16s", process->name);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            const double covered = coverage(process, counts[i]);
            print_message("  n=%zu %.1f%%", counts[i], 100 * covered);
            // The manual promises nothing for correlated rounds that are worth fewer than five independent
            // ones.
            const double r = process->correlation;
            if (r == 0 || (double)counts[i] * (1 - r) / (1 + r) >= 5)
                misses += covered < least_observed_coverage();
        }
        print_message("\n");
    }
    assert_int_equal(misses, 0);
}

// Any interval covers if it is wide enough. The median of n normal values has a standard error of
// sqrt(pi / 2n) deviations, so a 95% interval needs 2 x 1.96 of those.
static void the_interval_is_little_wider_than_theory_needs(void **state) {
    uint64_t seed = SEED;
    double width = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[MAX_ROUNDS];
        simulate(&(Process){0}, MAX_ROUNDS, &seed, values);
        const Estimate estimate = estimate_median(values, MAX_ROUNDS, 0);
        width += (estimate.high - estimate.low) / TRIALS;
    }
    const double needed = 2 * 1.96 * NOISE_MS * sqrt(M_PI / 2 / MAX_ROUNDS);
    assert_true(width >= needed && width < 1.25 * needed);
}

// Of 20 rounds that take three deviations longer than their baseline's.
static Estimate paired_difference(double drift, uint64_t *seed) {
    double values[20];
    double baseline[20];
    simulate(&(Process){.drift = drift}, COUNT_OF(values), seed, values);
    simulate(&(Process){.drift = drift, .median_shift = 3}, COUNT_OF(baseline), seed, baseline);
    return estimate_difference(values, baseline, COUNT_OF(values), 0);
}

static void pairing_cancels_shared_drift(void **state) {
    uint64_t seed = SEED;
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t same_noise = seed;
        const Estimate steady = paired_difference(0, &same_noise);
        const Estimate drifting = paired_difference(50, &seed);
        assert_near(drifting.low, steady.low, 1e-9);
        assert_near(drifting.high, steady.high, 1e-9);
        covered += drifting.low <= 3 * NOISE_MS && 3 * NOISE_MS <= drifting.high;
    }
    assert_true((double)covered / TRIALS >= least_observed_coverage());
}

static void few_or_tied_values_claim_no_false_precision(void **state) {
    const double tied[] = {0.003, 0.003, 0.003, 0.004, 0.003, 0.003, 0.003, 0.003, 0.003, 0.003,
                           0.003, 0.003, 0.003, 0.003, 0.003, 0.003, 0.003, 0.003, 0.003, 0.003};
    assert_true(isnan(estimate_median(tied, 0, 0).median));
    assert_near(estimate_median(tied, 1, 0).median, 0.003, 0);
    assert_true(isinf(estimate_relative_error(estimate_median(tied, 1, 0))));
    assert_true(estimate_relative_error(estimate_median(tied, 2, 0)) > 0);
    assert_near(estimate_median(tied, 3, 0.001).high, 0.0035, 1e-12);
    assert_near(estimate_median(tied, 20, 0).low, 0.0025, 1e-12);
}

static void one_stalled_round_does_not_blow_up_the_interval(void **state) {
    const double rounds[] = {24, 24.5, 25, 25.2, 25.5, 26, 27, 400};
    assert_true(estimate_relative_error(estimate_median(rounds, COUNT_OF(rounds), 0)) < 0.5);
}

typedef bool Detector(const double *values, size_t count);

static double detection_rate(Detector *detect, Process process, double step) {
    uint64_t seed = 7;
    int found = 0;
    for (int trial = 0; trial < 400; trial++) {
        double values[30];
        simulate(&process, COUNT_OF(values), &seed, values);
        for (size_t i = 20; i < COUNT_OF(values); i++)
            values[i] *= 1 + step;
        found += detect(values, COUNT_OF(values));
    }
    return found / 400.0;
}

static void drift_and_throttling_are_told_from_noise(void **state) {
    assert_true(detection_rate(rounds_drift, (Process){.outliers = 0.1}, 0) < 0.01);
    assert_true(detection_rate(rounds_drift, (Process){.drift = 5}, 0) > 0.95);
    assert_true(detection_rate(rounds_drift, (Process){.drift = -5}, 0) > 0.95);
    assert_true(detection_rate(rounds_throttled, (Process){.outliers = 0.1}, 0) < 0.01);
    assert_true(detection_rate(rounds_throttled, (Process){.drift = 10}, 0) < 0.05);
    assert_true(detection_rate(rounds_throttled, (Process){0}, -0.15) == 0);
    assert_true(detection_rate(rounds_throttled, (Process){0}, 0.15) > 0.95);
}

static void warm_up_ends_when_times_stop_falling(void **state) {
    const double times[] = {9, 5, 3, 2, 1.5, 1.2, 1.1, 1.0, 1.05, 0.98, 1.03, 1.0};
    for (size_t count = 0; count <= 9; count++)
        assert_false(warm_up_settled(times, count));
    assert_true(warm_up_settled(times, COUNT_OF(times)));
}

static void student_matches_the_printed_tables(void **state) {
    assert_near(student_quantile(0.025, 1), 12.706, 0.001);
    assert_near(student_quantile(0.025, 4), 2.776, 0.001);
    assert_near(student_quantile(0.0005, 9), 4.781, 0.001);
    assert_near(student_tail(-2.042, 30), 0.975, 0.0001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_interval_covers_95_percent),
        TEST(the_interval_is_little_wider_than_theory_needs),
        TEST(pairing_cancels_shared_drift),
        TEST(few_or_tied_values_claim_no_false_precision),
        TEST(one_stalled_round_does_not_blow_up_the_interval),
        TEST(drift_and_throttling_are_told_from_noise),
        TEST(warm_up_ends_when_times_stop_falling),
        TEST(student_matches_the_printed_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
