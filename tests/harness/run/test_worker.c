// Whatever a driver does costs one case.
#include "support/fake_gpu.h"

#include "harness/run/scene_cache.h"
#include "harness/run/worker_child.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { CASES = 3, ROUNDS = 4 };

static const SamplingRule rule = {TIMER_GPU, .fixed_rounds = ROUNDS};

typedef struct Bench {
    SceneCache cache;
    DeviceInfo info;
    FakeDevice device;
    Task tasks[CASES];
    Job job;
} Bench;

// Case i takes i + 1 ms, and the case `victim` is otherwise like `odd`.
static Bench *make_bench(Fixture *f, const char *technique, size_t victim, FakeCase odd,
                         const SamplingRule *sampling) {
    Bench *bench = ARENA_NEW(&f->arena, Bench, 1);
    const SceneRequest request = scene_file(f, "{'objects': [{'shape': 'plane'}], 'decals': [{}]}");
    assert_ok(f, scene_cache_load(&bench->cache, &request, &(Faults){0}, &f->error));
    snprintf(bench->info.name, sizeof bench->info.name, "%s", fixture_path(f, "device"));
    bench->info.platform = BEST_PLATFORM;
    bench->device.cases[victim] = odd;
    for (size_t i = 0; i < CASES; i++) {
        FakeCase *fake = &bench->device.cases[i];
        fake->letter = (char)('a' + i);
        fake->pass_ms = (double)i + 1;
        fake->stamp_share = 1;
        scene_cache_set_view(&bench->cache, (Size){FAKE_FIRST_WIDTH + i, 16}, 0);
        assert_ok(f, scene_cache_task(&f->arena, &bench->cache, &bench->info,
                                      (PipelineRequest){variant_named(f, technique)}, &bench->tasks[i],
                                      &f->error));
    }
    bench->job = scene_cache_job(&bench->cache, &bench->info, bench->tasks, CASES);
    bench->job.timeout_seconds = odd.mishap == MISHAP_HANG ? 3 : 60;
    bench->job.sampling = sampling;
    return bench;
}

static void run_bench(Fixture *f, Bench *bench) {
    assert_ok(f, file_write(bench->info.name, &bench->device, sizeof bench->device, &f->error));
    assert_ok(f, worker_run(&f->arena, &bench->job, &f->error));
}

static const Task *finish(Fixture *f, Bench *bench) {
    run_bench(f, bench);
    scene_cache_free(&bench->cache);
    return bench->tasks;
}

static const Task *run_with(Fixture *f, Mishap opening, size_t victim, FakeCase odd,
                            const SamplingRule *sampling) {
    Bench *bench = make_bench(f, "mobile", victim, odd, sampling);
    bench->device.opening = opening;
    return finish(f, bench);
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
} mishaps[] = {{MISHAP_CRASH, STATUS_CRASH, ENDED_BY_SIGTERM},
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
    // In the first frame, the warm-up, the rounds and the checked frame.
    static const size_t good_bursts[] = {0, 1, 1 + 6 + 1, 1 + 6 + ROUNDS};
    for (size_t at = 0; at < COUNT_OF(good_bursts); at++)
        for (size_t i = 0; i < COUNT_OF(mishaps); i++)
            assert_only_victim(
                run_with(*state, MISHAP_NONE, 1,
                         (FakeCase){.mishap = mishaps[i].mishap, .good_bursts = good_bursts[at]}, &rule),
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
    Bench *bench = make_bench(f, "mobile", 0, (FakeCase){0}, &rule);
    FakeCase *fake = &bench->device.cases[0];
    snprintf(fake->timed_after, sizeof fake->timed_after, "%s", fixture_path(f, "caller-is-done"));
    bench->job.meanwhile = dawdle;
    bench->job.context = fake->timed_after;
    const Task *task = finish(f, bench);
    assert_string_equal(task->result.note, "");
    assert_int_equal(task->result.round_count, ROUNDS);
}

// As on NVIDIA's GL.
static void what_a_checked_frame_leaves_behind_is_never_timed(void **state) {
    const Task *task = run_with(*state, MISHAP_NONE, 0, (FakeCase){.checked_penalty = 0.028}, &rule);
    assert_int_equal(task->result.image_count, 1);
    assert_int_equal(task->result.round_count, ROUNDS);
    for (size_t round = 0; round < ROUNDS; round++)
        assert_near(task->rounds[round].frame_ms, 1, 1e-9);
}

static void a_second_process_adds_its_rounds_or_its_crash(void **state) {
    Fixture *f = *state;
    SamplingRule shared = {TIMER_GPU, .fixed_rounds = ROUNDS, .process_count = 2};
    Bench *bench = make_bench(f, "mobile", 0, (FakeCase){0}, &shared);
    run_bench(f, bench);
    shared.process = 1;
    bench->device.cases[0].pass_ms = 1.03;
    bench->device.cases[1].mishap = MISHAP_CRASH;
    const Task *tasks = finish(f, bench);
    assert_int_equal(tasks[0].result.round_count, ROUNDS);
    for (size_t round = 0; round < ROUNDS; round++) {
        assert_int_equal(tasks[0].rounds[round].process, round / 2);
        assert_near(tasks[0].rounds[round].frame_ms, round < 2 ? 1 : 1.03, 1e-9);
    }
    assert_true(tasks[0].result.image_count == 1 && tasks[0].images[0].rgba[0] == 'a');
    assert_true(tasks[1].result.status == STATUS_CRASH && tasks[1].result.round_count == 0);
    assert_int_equal(tasks[2].result.round_count, ROUNDS);
}

static void a_worker_needs_no_scene_file_and_refuses_a_changed_technique(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench init --technique mobile -o mine"), 0);
    Bench *bench = make_bench(f, fixture_path(f, "mine/technique.json"), 0, (FakeCase){0}, NULL);
    assert_exit(fixture_run(f, "rm *.json"), 0);
    run_bench(f, bench);
    assert_int_equal(bench->tasks[0].result.status, STATUS_PASS);
    assert_exit(fixture_run(f, "echo 'const float edited = 1.0;' >>mine/decal.frag"), 0);
    bench->tasks[0].done = false;
    const Task *task = finish(f, bench);
    assert_int_equal(task->result.status, STATUS_FAIL);
    assert_contains(task->result.note, "changed during the run");
}

static const Backend *find_fake_backend(BackendId id) {
    return &fake_backend;
}

int main(void) {
    worker_serve(find_fake_backend);
    const struct CMUnitTest tests[] = {
        TEST(nothing_is_timed_while_the_caller_works),
        TEST(a_mishap_while_checking_costs_one_case),
        TEST(a_mishap_while_timing_costs_one_case),
        TEST(a_hang_costs_one_case),
        TEST(a_device_that_cannot_be_opened_passes_nothing),
        TEST(what_a_checked_frame_leaves_behind_is_never_timed),
        TEST(a_second_process_adds_its_rounds_or_its_crash),
        TEST(a_worker_needs_no_scene_file_and_refuses_a_changed_technique),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
