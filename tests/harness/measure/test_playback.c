// Plays of a timeline, on a device whose frames take a known time for each decal.
#include "support/fake_gpu.h"

#include "harness/measure/sampling.h"
#include "harness/measure/statistics.h"

#include <math.h>

enum { FRAMES = 20, PASSES = 2 };

typedef struct Queue {
    FakeCase fake; // for the bursts of warm-up
    Backend backend;
    Runner runner;
    Series series;
    double frame_ms[FRAMES_IN_FLIGHT];
    size_t in_flight, most_in_flight;
    size_t frames_queued, stray_frame; // that one takes a hundred times as long
} Queue;

static bool queue_frame(GpuCase *prepared, const DrawList *draw_list, QueuedFrame *frame, Error *error) {
    Queue *queue = prepared;
    assert_true(queue->frame_ms[frame->slot] == 0);
    queue->frame_ms[frame->slot] =
        (1 + draw_list->decals_in_view + queue->runner.view.synthetic_load * FAKE_SYNTHETIC_LOAD_MS) *
        (++queue->frames_queued == queue->stray_frame ? 100 : 1);
    queue->in_flight++;
    queue->most_in_flight = MAX(queue->most_in_flight, queue->in_flight);
    return true;
}

static bool finish_frame(GpuCase *prepared, const QueuedFrame *frame, FrameResult *result, Error *error) {
    Queue *queue = prepared;
    const double ms = queue->frame_ms[frame->slot];
    result->stamps_ms[1] = frame->times_passes ? ms / 4 : ms;
    result->stamps_ms[PASSES] = ms;
    queue->frame_ms[frame->slot] = 0;
    queue->in_flight--;
    return true;
}

static void starting(void *context, size_t series) {
}

static bool failed(void *context, size_t series, const Error *error) {
    return false;
}

// Frames 0 to 4 have no decal, frames 15 to 17 have two, and the rest have one: 1.9 ms on average.
static const Queue *played(Fixture *f, SamplingRule rule, size_t stray_frame) {
    const Scene loaded =
        load_scene(f, "{'timeline': {'seconds': 2, 'fps': 10}, 'objects': [{'scale': [8, 1, 8]}],"
                      " 'decals': [{'spawn': 0.45}, {'spawn': 1.45, 'lifetime': 0.3}]}");
    const Scene *scene = arena_copy(&f->arena, &loaded, 1, sizeof loaded);
    Queue *queue = ARENA_NEW(&f->arena, Queue, 1);
    const PipelineSet *pipeline_set = pipeline_set_named(f, scene, "forward");
    *queue =
        (Queue){{.pass_ms = 3, .stamp_share = 1, .pipeline_set = pipeline_set, .view = &queue->runner.view},
                fake_backend,
                {&queue->backend, queue, assets_make(&f->arena, scene), pipeline_set, view_of(f, scene)},
                {&queue->runner, .timeline_frames = FRAMES},
                .stray_frame = stray_frame};
    queue->backend.queue = queue_frame;
    queue->backend.finish = finish_frame;
    assert_int_equal(pipeline_set->plan.render_pass_count, PASSES);
    assert_ok(f, runner_load(&queue->runner, &f->error));
    assert_true(
        sample_in_rounds(&f->arena, &rule, &(SamplingHooks){NULL, starting, failed}, &queue->series, 1));
    arena_free(&queue->runner.arena);
    return queue;
}

static void a_round_is_the_mean_of_every_frame_with_several_in_flight(void **state) {
    const Queue *queue = played(*state, (SamplingRule){TIMER_GPU, true}, 0);
    assert_true(queue->most_in_flight == FRAMES_IN_FLIGHT && queue->in_flight == 0);
    assert_int_equal(queue->series.round_count, 4);
    const Reading *round = &queue->series.rounds[3];
    assert_near(round->frame_ms, 1.9, 1e-6);
    assert_near(round->pass_ms[0], 1.9 / 4, 1e-6);
    assert_near(round->pass_ms[0] + round->pass_ms[1], 1.9, 1e-6);
    assert_true(round->submit_ms > 0);
}

static void a_stray_frame_is_not_taken_for_the_slowest(void **state) {
    Fixture *f = *state;
    const Series *series = &played(f, (SamplingRule){TIMER_GPU, .fixed_rounds = 3}, 12)->series;
    assert_true(series->rounds[0].frame_ms > 5);
    const FrameTimes *play = typical_play(&f->arena, series->plays, series->round_count, FRAMES);
    assert_int_equal(slowest_frame(play, FRAMES), 15);
    assert_true(play[4].gpu_ms == 1 && play[15].gpu_ms == 3 && play[15].decals_in_view == 2);
}

static void a_synthetic_load_is_a_share_of_the_mean_frame(void **state) {
    const Queue *queue = played(*state, (SamplingRule){TIMER_GPU, .fixed_rounds = 1, .slow_percent = 10}, 0);
    assert_near(queue->series.rounds[0].frame_ms / 1.9, 1.1, 0.01);
}

static void a_percentile_goes_by_nearest_rank(void **state) {
    double values[200];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = 200 - (double)i;
    assert_true(percentile(values, 200, 99) == 198 && percentile(values, 200, 100) == 200);
    assert_true(percentile(values, 30, 99) == 200 && percentile(values, 1, 99) == 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_round_is_the_mean_of_every_frame_with_several_in_flight),
        TEST(a_stray_frame_is_not_taken_for_the_slowest),
        TEST(a_synthetic_load_is_a_share_of_the_mean_frame),
        TEST(a_percentile_goes_by_nearest_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
