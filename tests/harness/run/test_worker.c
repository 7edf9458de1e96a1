// Whatever a driver does costs one case.
#include "support/fake_gpu.h"

#include "harness/run/worker.h"

#include <fcntl.h>
#include <unistd.h>

enum { CASES = 3, ROUNDS = 4 };

static const SamplingRule rule = {TIMER_GPU, .fixed_rounds = ROUNDS};

// The case `victim` is like `odd`.
static const Task *run_with(Fixture *f, Mishap opening, size_t victim, FakeCase odd,
                            const SamplingRule *sampling) {
    const Scene *scene = floor_with_decals(f, "{}");
    FakeCase fakes[CASES] = {0};
    Task *tasks = ARENA_NEW(&f->arena, Task, CASES);
    fakes[victim] = odd;
    for (size_t i = 0; i < CASES; i++) {
        tasks[i] = (Task){pipeline_set_named(f, scene, "mobile"), .view = view_of(f, scene)};
        fakes[i].letter = (char)('a' + i);
        fakes[i].pass_ms = (double)i + 1;
        fakes[i].stamp_share = 1;
        fakes[i].pipeline_set = tasks[i].pipeline_set;
    }
    const FakeDevice device = {.opening = opening, .cases = fakes};
    const Assets *assets = assets_make(&f->arena, scene);
    const Job job = {&device.info,
                     &fake_backend,
                     assets,
                     .timeout_seconds = odd.mishap == MISHAP_HANG ? 1.5 : 60,
                     .sampling = sampling,
                     .tasks = tasks,
                     .task_count = CASES};
    assert_ok(f, worker_run(&f->arena, &job, &f->error));
    return tasks;
}

static void assert_only_victim(const Task *tasks, size_t victim, Status status, const char *note,
                               size_t rounds) {
    assert_int_equal(tasks[victim].result.status, status);
    assert_contains(tasks[victim].result.note, note);
    assert_int_equal(tasks[victim].result.round_count + tasks[victim].result.image_count, 0);
    for (size_t i = 0; i < CASES; i++) {
        assert_true(tasks[i].done);
        if (i == victim)
            continue;
        assert_int_equal(tasks[i].result.status, STATUS_PASS);
        assert_int_equal(tasks[i].result.image_count, 1);
        assert_int_equal(tasks[i].images[0].rgba[0], 'a' + i);
        assert_int_equal(tasks[i].result.round_count, rounds);
        for (size_t round = 0; round < rounds; round++)
            assert_near(tasks[i].rounds[round].frame_ms, (double)i + 1, 1e-9);
    }
}

static const struct {
    Mishap mishap;
    Status status;
    const char *note;
} mishaps[] = {{MISHAP_CRASH, STATUS_CRASH, "signal 15"},
               {MISHAP_LOST, STATUS_CRASH, "the GPU is gone"},
               {MISHAP_ERROR, STATUS_FAIL, "a made-up error"},
               {MISHAP_UNSUPPORTED, STATUS_SKIP, "fakeFeature"}};

static void a_mishap_while_checking_costs_one_case(void **state) {
    for (size_t i = 0; i < COUNT_OF(mishaps); i++)
        for (size_t victim = 0; victim < CASES; victim++)
            assert_only_victim(
                run_with(*state, MISHAP_NONE, victim, (FakeCase){.mishap = mishaps[i].mishap}, NULL), victim,
                mishaps[i].status, mishaps[i].note, 0);
}

static void a_mishap_while_timing_costs_one_case(void **state) {
    // In the checked frame, the warm-up and the rounds.
    for (size_t good = 0; good < 4; good++)
        for (size_t i = 0; i < COUNT_OF(mishaps); i++)
            assert_only_victim(run_with(*state, MISHAP_NONE, 1,
                                        (FakeCase){.mishap = mishaps[i].mishap, .good_bursts = good}, &rule),
                               1, mishaps[i].status, mishaps[i].note, ROUNDS);
}

static void a_hang_costs_one_case(void **state) {
    assert_only_victim(
        run_with(*state, MISHAP_NONE, 1, (FakeCase){.mishap = MISHAP_HANG, .good_bursts = 3}, &rule), 1,
        STATUS_TIMEOUT, "time-out", ROUNDS);
}

static void a_device_that_cannot_be_opened_passes_nothing(void **state) {
    for (size_t i = 0; i < COUNT_OF(mishaps); i++) {
        const Task *tasks = run_with(*state, mishaps[i].mishap, 0, (FakeCase){0}, &rule);
        for (size_t task = 0; task < CASES; task++) {
            assert_int_equal(tasks[task].result.status, mishaps[i].status);
            assert_contains(tasks[task].result.note, mishaps[i].note);
        }
    }
}

static void dawdle(void *marker) {
    usleep(300000);
    close(creat(marker, 0600));
}

static void nothing_is_timed_while_the_caller_works(void **state) {
    Fixture *f = *state;
    const Scene *scene = floor_with_decals(f, "{}");
    Task task = {pipeline_set_named(f, scene, "mobile"), .view = view_of(f, scene)};
    const char *marker = fixture_path(f, "caller-is-done");
    FakeCase fake = {
        .pass_ms = 1, .stamp_share = 1, .pipeline_set = task.pipeline_set, .timed_after = marker};
    const FakeDevice device = {.info.software = true, .cases = &fake};
    const SamplingRule sampling = {TIMER_GPU, .software = true, .fixed_rounds = ROUNDS};
    const Assets *assets = assets_make(&f->arena, scene);
    const Job job = {&device.info, &fake_backend, assets, false,  60,
                     &sampling,    &task,         1,      dawdle, string_format(&f->arena, "%s", marker)};
    assert_ok(f, worker_run(&f->arena, &job, &f->error));
    assert_string_equal(task.result.note, "");
    assert_int_equal(task.result.round_count, ROUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(nothing_is_timed_while_the_caller_works),       TEST(a_mishap_while_checking_costs_one_case),
        TEST(a_mishap_while_timing_costs_one_case),          TEST(a_hang_costs_one_case),
        TEST(a_device_that_cannot_be_opened_passes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
