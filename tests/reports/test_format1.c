// fixtures/format1 holds files that version 0.1.0 wrote or read, kept as they were. Every later version must
// read them. bandwidth.csv is what it printed for the frame files and tiler profiles.
#include "support/rows.h"
#include "support/runs.h"

#include "reports/expectations.h"

#include <math.h>

#define FORMAT1 SOURCE_DIR "/tests/fixtures/format1"
#define RUN "'" FORMAT1 "/run'"
#define BASELINE FORMAT1 "/scene-baseline.csv"

static void compare_reads_format_1(void **state) {
    Fixture *f = *state;
    const Outcome outcome = fixture_run(f, "decalbench compare " RUN " " RUN "/results.csv --threshold off");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "The gate passes: 4 same.");
}

static void export_reads_format_1(void **state) {
    Fixture *f = *state;
    const Outcome outcome = fixture_run(f, "decalbench export " RUN " --format bencher");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "/dbuffer-forward/depth-prepass\": {\n  \"latency\"");
}

static void report_reads_format_1(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench report " RUN " -o page.html"), 0);
    const char *page = fixture_read(f, "page.html");
    assert_contains(page, "<a href=#c1>mobile</a>");
    assert_contains(page, "<th>dbuffer-a <small>");
    assert_contains(page, "--triangles 20000 --device llvmpipe");
    assert_contains(page, "data:image/jpeg;base64,");
}

static void frame_files_and_tiler_profiles_cost_the_same(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "cp '" FORMAT1 "'/*.json '" FORMAT1 "/bandwidth.csv' ."), 0);
    assert_exit(fixture_run(f,
                            "for frame in deferred msaa every-key; do for tiler in adreno powervr; do"
                            " decalbench bandwidth frame-$frame.json --tiler tiler-$tiler.json --format csv;"
                            " done; done | cmp - bandwidth.csv"),
                0);
    const char *adreno =
        fixture_run(f, "decalbench bandwidth frame-every-key.json --tiler tiler-adreno.json").out;
    assert_contains(adreno, "At 30 frames a second");
    assert_contains(adreno, "binned geometry                              140000");
    assert_contains(adreno, "texture reads                               2000000");
    assert_contains(
        fixture_run(f, "decalbench bandwidth frame-every-key.json --tiler tiler-powervr.json").out,
        "binned geometry                             1040000");
}

static Rows read_baseline(Fixture *f) {
    Rows rows = {0};
    assert_ok(f, results_read(&f->arena, BASELINE, &rows, &f->error));
    return rows;
}

static void expectations_keep_their_meaning(void **state) {
    Fixture *f = *state;
    Expectations expectations = {0};
    assert_ok(f, expectations_read(&f->arena, FORMAT1 "/expect.csv", &expectations, &f->error));
    const Expect kinds[] = {EXPECT_FAIL, EXPECT_SKIP, EXPECT_FLAKY, EXPECT_CRASH, EXPECT_TIMEOUT};
    assert_int_equal(expectations.count, COUNT_OF(kinds));
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(expectations.items[i].expect, kinds[i]);
    Row failures[] = {*find_row(read_baseline(f), "*/mobile", "frame"),
                      *find_row(read_baseline(f), "*/none-mobile", "frame")};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        failures[i].status = STATUS_FAIL;
        failures[i].bad_pixels = 5000;
    }
    expectations_apply(&f->arena, expectations, (Rows){failures, COUNT_OF(failures)});
    assert_int_equal(failures[0].status, STATUS_XFAIL);
    assert_int_equal(failures[1].status, STATUS_FAIL);
}

// This machine's speed must not decide the test, so the new run's frames get the baseline's times, scaled.
static Outcome gate_with_frame_times(Fixture *f, Rows next, double scale) {
    const Rows base = read_baseline(f);
    for (Row *row = next.items; row < next.items + next.count; row++) {
        made_up_time(row, row_is_frame(row) ? scale * find_row(base, row->case_name, "frame")->time_ms : NAN,
                     0.01);
        row->timing_flags = "";
        row->timer = "gpu";
        row->samples = 8;
    }
    made_up_write(f, "new.csv", next.items, next.count);
    return fixture_run(f, "decalbench compare '" BASELINE "' new.csv");
}

static void a_stored_baseline_gates_a_new_run(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench run --scene '" FORMAT1 "/scene.json' --size 96x54 --backend vulkan"
                               " --device llvmpipe --technique mobile,clustered --samples 2 --no-floors"
                               " --tiler adreno-640 --out new"),
                0);
    const Rows next = read_rows(f, "new");
    assert_exit(gate_with_frame_times(f, next, 1), 0);
    const Outcome slower = gate_with_frame_times(f, next, 3);
    assert_exit(slower, 1);
    assert_contains(slower.out, "The gate fails: 4 slower.");
    for (size_t i = 0; i < next.count; i++)
        next.items[i].vertices += 3;
    assert_contains(gate_with_frame_times(f, next, 1).out, "The gate fails: 4 grew.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(compare_reads_format_1),          TEST(export_reads_format_1),
        TEST(report_reads_format_1),           TEST(frame_files_and_tiler_profiles_cost_the_same),
        TEST(expectations_keep_their_meaning), TEST(a_stored_baseline_gates_a_new_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
