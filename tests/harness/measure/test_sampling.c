// The timer's audit and the sampling rule, on a device whose times are known.
#include "support/fake_gpu.h"

#include "harness/measure/process_spread.h"
#include "harness/measure/sampling.h"

#include <math.h>
#include <string.h>

enum { CASES = 3 };

static Audit audit_of(Fixture *f, double stamp_share, double tick_ms) {
    FakeCase fake = {.pass_ms = 0.1, .stamp_share = stamp_share};
    Runner runner;
    Audit audit;
    fake_runner(f, &fake, &runner);
    assert_ok(f, timing_audit(&runner, &(DeviceInfo){.tick_ms = tick_ms}, &audit, &f->error));
    arena_free(&runner.arena);
    return audit;
}

static void timestamps_are_believed_only_if_they_match_the_clock(void **state) {
    Fixture *f = *state;
    assert_true(audit_accepts(1) && audit_accepts(0.95));
    assert_false(audit_accepts(0.5) || audit_accepts(1.1) || audit_accepts(0) || audit_accepts(NAN));
    assert_int_equal(audit_of(f, 1, 1e-6).timer, TIMER_GPU);
    assert_int_equal(audit_of(f, 2, 1e-6).timer, TIMER_CPU);
    const Audit too_short = audit_of(f, 1.0 / 290, 1e-6);
    assert_int_equal(too_short.timer, TIMER_CPU);
    assert_near(1 / too_short.ratio, 290, 2);
    const Audit none = audit_of(f, 0, 0);
    assert_true(none.timer == TIMER_CPU && isnan(none.ratio));
}

typedef struct Bench {
    FakeCase fakes[CASES];
    Runner runners[CASES];
    Series series[CASES];
    Text log;
    size_t failures;
} Bench;

static void starting(void *context, size_t series) {
}

static bool failed(void *context, size_t series, const Error *error) {
    ((Bench *)context)->failures++;
    return true;
}

// Cases a, b and c take 1, 2 and 3 ms for each of their two render passes. Case b is otherwise like `odd`.
static const Bench *sampled(Fixture *f, SamplingRule rule, double stamp_share, FakeCase odd) {
    Bench *bench = ARENA_NEW(&f->arena, Bench, 1);
    bench->log.arena = &f->arena;
    bench->fakes[1] = odd;
    for (size_t i = 0; i < CASES; i++) {
        FakeCase *fake = &bench->fakes[i];
        fake->letter = (char)('a' + i);
        fake->pass_ms = (double)i + 1;
        fake->stamp_share = stamp_share;
        fake->log = &bench->log;
        fake_runner(f, fake, &bench->runners[i]);
        bench->series[i] = (Series){&bench->runners[i], rule.process > 0 ? 2 * fake->pass_ms : 0};
    }
    assert_true(
        sample_in_rounds(&f->arena, &rule, &(SamplingHooks){bench, starting, failed}, bench->series, CASES));
    for (size_t i = 0; i < CASES; i++)
        arena_free(&bench->runners[i].arena);
    return bench;
}

static void assert_true_times(const Bench *bench, size_t rounds) {
    for (size_t i = 0; i < CASES; i++) {
        assert_int_equal(bench->series[i].round_count, rounds);
        for (size_t round = 0; round < rounds; round++) {
            const Reading *reading = &bench->series[i].rounds[round];
            assert_near(reading->frame_ms, 2 * bench->fakes[i].pass_ms, 1e-9);
            assert_near(reading->pass_ms[0], bench->fakes[i].pass_ms, 1e-9);
            assert_near(reading->pass_ms[1], bench->fakes[i].pass_ms, 1e-9);
        }
    }
}

static void a_fixed_count_of_rounds_is_interleaved(void **state) {
    const Bench *bench = sampled(
        *state, (SamplingRule){TIMER_GPU, true, .fixed_rounds = 4, .seconds_per_case = 60}, 1, (FakeCase){0});
    assert_true_times(bench, 4);
    assert_true(bench->series[0].settled);
    const char *rounds = "abcbcacababc";
    assert_true(bench->log.length > strlen(rounds)); // the warm-up, of which no reading is kept
    assert_string_equal(bench->log.bytes + bench->log.length - strlen(rounds), rounds);
}

static void the_cpu_timer_pays_timestamps_no_heed(void **state) {
    assert_true_times(
        sampled(*state, (SamplingRule){TIMER_CPU, true, .fixed_rounds = 2}, 1.0 / 290, (FakeCase){0}), 2);
}

static void sampling_stops_when_all_are_steady_or_the_time_is_spent(void **state) {
    Fixture *f = *state;
    const SamplingRule ample = {TIMER_GPU, .seconds_per_case = 0.5};
    const size_t steady = sampled(f, (SamplingRule){TIMER_GPU, .seconds_per_case = 60}, 1, (FakeCase){0})
                              ->series[0]
                              .round_count;
    assert_in_range(steady, 10, 20);
    // One unsteady case keeps all going, so that their rounds stay paired.
    const Bench *unsteady = sampled(f, ample, 1, (FakeCase){.wobble = 0.2});
    assert_true(unsteady->series[1].round_count > steady);
    assert_int_equal(unsteady->series[0].round_count, unsteady->series[1].round_count);
    assert_int_equal(
        sampled(f, (SamplingRule){TIMER_GPU}, 1, (FakeCase){.wobble = 0.2})->series[1].round_count, 3);
}

static void a_case_that_fails_leaves_the_rounds(void **state) {
    const Bench *bench = sampled(*state, (SamplingRule){TIMER_GPU, .fixed_rounds = 6}, 1,
                                 (FakeCase){.mishap = MISHAP_ERROR, .good_bursts = 3});
    assert_int_equal(bench->failures, 1);
    assert_null(bench->series[1].runner);
    assert_true(bench->series[0].round_count == 6 && bench->series[2].round_count == 6);
}

static void synthetic_load_adds_the_share_that_is_asked_for(void **state) {
    const Bench *bench =
        sampled(*state, (SamplingRule){TIMER_GPU, .fixed_rounds = 1, .slow_percent = 1}, 1, (FakeCase){0});
    for (size_t i = 0; i < CASES; i++)
        assert_near(bench->series[i].rounds[0].frame_ms / (2 * bench->fakes[i].pass_ms), 1.01, 1e-4);
}

static void processes_share_the_rounds_and_later_ones_warm_up_briefly(void **state) {
    SamplingRule rule = {TIMER_GPU, true, .fixed_rounds = 5, .seconds_per_case = 60, .process_count = 2};
    const Bench *first = sampled(*state, rule, 1, (FakeCase){0});
    assert_true_times(first, 3);
    assert_int_equal(first->fakes[0].bursts, 6 + 3);
    rule.process = 1;
    const Bench *second = sampled(*state, rule, 1, (FakeCase){0});
    assert_true_times(second, 2);
    assert_int_equal(second->fakes[0].bursts, 1 + 2);
    assert_int_equal(second->series[0].rounds[0].process, 1);
    // Times that are unlike the first process's must settle by themselves.
    assert_int_equal(sampled(*state, rule, 1.03, (FakeCase){0})->fakes[0].bursts, 6 + 2);
}

static void the_spread_is_between_the_medians_of_processes(void **state) {
    const Reading rounds[] = {{0}, {0}, {0}, {.process = 1}, {.process = 1}, {.process = 1}, {.process = 2}};
    const double times[] = {2.03, 9, 2.02, 2.09, 2.08, 0.5, 2.05};
    assert_true(isnan(process_spread(rounds, times, 3)));
    assert_near(process_spread(rounds, times, COUNT_OF(times)), 0.05, 1e-12);
    // One case that jumped does not cost the others their power.
    assert_near(process_spread_floor((double[]){0.028, 0, 2e-4, 1e-4, 3e-4}, 5), 3e-4, 0);
}

static void a_frames_time_holds_no_timestamps_of_its_passes(void **state) {
    Fixture *f = *state;
    FakeCase fake = {.pass_ms = 1, .stamp_ms = 0.25, .stamp_share = 1};
    Runner runner;
    fake_runner(f, &fake, &runner);
    for (uint32_t frames = 3; frames < 8; frames++) {
        Reading reading;
        assert_ok(f, timing_read(&runner, TIMER_GPU, true, frames, &reading, &f->error));
        assert_near(reading.frame_ms, 2.25, 1e-9);
        assert_near(reading.pass_ms[0], 1.25, 1e-9);
        assert_near(reading.pass_ms[1], 1.25, 1e-9);
    }
    runner_release(&runner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_frames_time_holds_no_timestamps_of_its_passes),
        TEST(timestamps_are_believed_only_if_they_match_the_clock),
        TEST(a_fixed_count_of_rounds_is_interleaved),
        TEST(the_cpu_timer_pays_timestamps_no_heed),
        TEST(sampling_stops_when_all_are_steady_or_the_time_is_spent),
        TEST(a_case_that_fails_leaves_the_rounds),
        TEST(synthetic_load_adds_the_share_that_is_asked_for),
        TEST(processes_share_the_rounds_and_later_ones_warm_up_briefly),
        TEST(the_spread_is_between_the_medians_of_processes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
