// Real runs of a scene with a timeline.
#include "support/runs.h"

#include "reports/played_frames.h"

#include <math.h>

enum { FRAMES = 10, BOX_VERTICES = 36 };

#define RUN "decalbench run --scene moving.json --no-floors --samples 2 "

// One decal throughout, one in frames 0 to 2, and one from frame 5 on.
static void write_scene(Fixture *f) {
    fixture_write(f, "moving.json",
                  "{\"size\": [64, 48], \"timeline\": {\"seconds\": 1, \"fps\": 10},"
                  " \"camera\": {\"path\": [{\"time\": 0, \"position\": [0, 4, 2]}, {\"time\": 1, "
                  "\"position\": [1, 4, 2]}]},"
                  " \"objects\": [{\"scale\": [8, 1, 8]}], \"decals\": ["
                  "{\"scale\": [2, 1, 2], \"color\": [0.1, 0.2, 0.9], \"opacity\": 0.7}, {\"position\": [1, "
                  "0, 0], \"color\": [0, 1, 0], \"lifetime\": 0.25},"
                  " {\"position\": [-1, 0, 0], \"color\": [1, 0, 0], \"opacity\": 0.6, \"spawn\": 0.45}]}");
}

static FrameRows read_frames(Fixture *f) {
    FrameRows frames = {0};
    assert_ok(f, frame_rows_read(&f->arena, fixture_path(f, "run/frames.csv"), &frames, &f->error));
    return frames;
}

static void assert_sums_up(const Row *row, const FrameRow *frames) {
    double mean = 0;
    double cpu = 0;
    double most = 0;
    double most_cpu = 0;
    for (uint32_t i = 0; i < FRAMES; i++) {
        assert_true(frames[i].frame == i && frames[i].time_ms > 0 && frames[i].cpu_ms > 0);
        mean += frames[i].time_ms / FRAMES;
        cpu += frames[i].cpu_ms / FRAMES;
        most = fmax(most, frames[i].time_ms);
        most_cpu = fmax(most_cpu, frames[i].cpu_ms);
    }
    assert_true(row->status == STATUS_PASS && row->frames == FRAMES && row->upload_bytes > 0);
    assert_near(row->time_ms, mean, 1e-6 * mean);
    assert_near(row->cpu_ms, cpu, 1e-6 * cpu);
    assert_true(row->time_max_ms == most && row->time_p99_ms == most && row->cpu_max_ms == most_cpu);
    assert_true(row->time_low_ms <= row->time_ms && row->time_ms <= row->time_high_ms);
}

static void every_backend_plays_every_frame(void **state) {
    Fixture *f = *state;
    write_scene(f);
    assert_exit(fixture_run(f, RUN "--backend vulkan,gl,gles --validate --processes 2 --technique "
                                   "forward,mesh,mesh:clip=every-frame --out run"),
                0);
    const Rows rows = read_rows(f, "run");
    const FrameRows frames = read_frames(f);
    assert_int_equal(frames.count, FRAMES * count_cases(rows, STATUS_PASS));
    for (size_t i = 0; i < frames.count; i += FRAMES)
        assert_sums_up(find_row(rows, frames.items[i].case_name, "frame"), &frames.items[i]);
    const Row *boxes = find_row(rows, "gl/*/forward", "frame");
    assert_near(boxes->decals_in_view, 1.8, 1e-9);
    assert_near(boxes->vertices, 6 + 1.8 * BOX_VERTICES, 0.5);
    assert_true(boxes->fs_invocations > 0 && find_row(rows, boxes->case_name, "decals")->time_ms > 0);
    assert_true(find_row(rows, "gles/*/mesh", "frame")->upload_bytes <
                find_row(rows, "gles/*/mesh:*", "frame")->upload_bytes);
}

static void a_frame_with_the_decals_of_the_one_before_fails(void **state) {
    Fixture *f = *state;
    write_scene(f);
    assert_exit(fixture_run(f, RUN "--backend vulkan --technique mesh --inject stale-decals --out run"), 1);
    const Row *row = find_row(read_rows(f, "run"), "*/mesh", "frame");
    assert_contains(row->note, "frame 5 (0.5 s) has ");
    assert_true(isnan(row->time_ms) && isnan(row->time_max_ms));
    assert_int_equal(read_frames(f).count, FRAMES); // the baseline's
}

static void resuming_keeps_the_frames_and_overwriting_does_not(void **state) {
    Fixture *f = *state;
    write_scene(f);
    write_tiny_scene(f);
    assert_exit(fixture_run(f, RUN "--backend vulkan,gles --technique mobile --out run"), 0);
    const FrameRows before = read_frames(f);
    assert_exit(fixture_run(f, "sed -i /,gles,/d run/results.csv && " RUN
                               "--backend vulkan,gles --technique mobile --out run --resume"),
                0);
    const FrameRows after = read_frames(f);
    assert_true(after.count == before.count && after.items[0].time_ms == before.items[0].time_ms);
    assert_exit(
        fixture_run(
            f, "decalbench check --scene tiny.json --backend gles --technique mobile --out run --overwrite"),
        0);
    assert_int_equal(read_frames(f).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_backend_plays_every_frame),
        TEST(a_frame_with_the_decals_of_the_one_before_fails),
        TEST(resuming_keeps_the_frames_and_overwriting_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
