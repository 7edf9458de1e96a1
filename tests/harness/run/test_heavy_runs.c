// What small real runs leave in their folders.
#include "support/runs.h"

#include "reports/samples.h"

#include <math.h>
#include <string.h>

#define TINY "--scene tiny.json --backend vulkan "
#define WRONG TINY "--technique mobile --inject reverse-order "

enum { PIXELS = 32 * 24 };

static Rows run_rows(Fixture *f, int status, const char *arguments, const char *folder) {
    write_tiny_scene(f);
    assert_exit(fixture_run(f, "decalbench %s --out %s", arguments, folder), status);
    return read_rows(f, folder);
}

static void assert_timed(Fixture *f, const Row *row) {
    assert_true(string_equal(row->timer, "gpu") || string_equal(row->timer, "cpu"));
    assert_int_equal(row->samples, 3);
    assert_true(row->processes == 2 && row->spread_ms >= 0);
    assert_true(row->time_ms > 0 && row->time_low_ms <= row->time_ms && row->time_ms <= row->time_high_ms);
    Samples samples = {0};
    assert_ok(f, samples_read(&f->arena, fixture_path(f, "run/samples.csv"), &samples, &f->error));
    size_t count = 0;
    for (size_t i = 0; i < samples.count; i++)
        count += string_equal(samples.items[i].case_name, row->case_name) &&
                 string_equal(samples.items[i].pass, row->pass);
    assert_int_equal(count, 3);
}

static void a_run_fills_what_it_measured_and_leaves_the_rest_empty(void **state) {
    Fixture *f = *state;
    const Rows rows = run_rows(
        f, 0, "run " TINY "--technique dbuffer-forward --samples 3 --processes 2 --no-floors", "run");
    assert_int_equal(rows.count, 2 + 4);
    for (size_t i = 0; i < rows.count; i++)
        assert_timed(f, &rows.items[i]);
    const Row *frame = find_row(rows, "vulkan/tiny/32x24/2/dbuffer-forward", "frame");
    const Row *decals = find_row(rows, frame->case_name, "decals");
    const Row *baseline = find_row(rows, frame->baseline, "frame");
    assert_string_equal(baseline->technique, "none-forward");
    assert_string_equal(frame->workload, baseline->workload);
    assert_string_not_equal(frame->revision, baseline->revision);
    assert_contains(frame->options, "targets=1");
    assert_true(frame->decal_low_ms <= frame->decal_ms && frame->decal_ms <= frame->decal_high_ms);
    assert_true(frame->cpu_ms > 0 && frame->decals == 2 && frame->decals_drawn == 2 &&
                frame->bad_pixels == 0);
    assert_true(isnan(baseline->decal_ms) && isnan(baseline->decals_drawn) && isnan(decals->decal_ms));
    assert_true(baseline->flip_decals > 0.1 && frame->flip_decals < 0.02);

    assert_int_equal(find_row(rows, frame->case_name, "depth-prepass")->vertices, 6);
    assert_true(baseline->vertices == 6 && decals->vertices == 2 * 36 && frame->vertices == 6 + 2 * 36 + 6);
    assert_true(baseline->vs_invocations >= 4 && baseline->fs_invocations >= PIXELS &&
                decals->fs_invocations >= 2 * 64);
    assert_true(frame->load_bytes == 8 * PIXELS && frame->sampled_bytes == 8 * PIXELS &&
                frame->memory_bytes == 16 * PIXELS);
}

static void a_wrong_image_has_no_time_and_a_check_has_none(void **state) {
    Fixture *f = *state;
    const Rows wrong = run_rows(f, 1, "run " WRONG "--samples 2 --timer cpu --no-floors", "wrong");
    const Rows checked = run_rows(f, 0, "check " TINY "--technique mobile", "checked");
    assert_true(find_row(wrong, "*/none-mobile", "frame")->time_ms > 0);
    assert_int_equal(find_row(wrong, "*/mobile", "frame")->bad_pixels, 4 * 8);
    const Row *untimed[] = {find_row(wrong, "*/mobile", "frame"), find_row(wrong, "*/mobile", "base+decals"),
                            find_row(checked, "*", "frame"), find_row(checked, "*", "base+decals")};
    for (size_t i = 0; i < COUNT_OF(untimed); i++) {
        const Row *row = untimed[i];
        assert_true(isnan(row->time_ms) && isnan(row->samples) && isnan(row->decal_ms) && isnan(row->cpu_ms));
        assert_string_equal(row->timer, "");
    }
    assert_null(strstr(fixture_read(f, "wrong/samples.csv"), "/mobile"));
}

static void slowness_changes_no_exact_metric(void **state) {
    static const char *const exact[] = {"vertices",       "vs_invocations", "fs_invocations",
                                        "load_bytes",     "store_bytes",    "sampled_bytes",
                                        "geometry_bytes", "texture_bytes",  "memory_bytes"};
    Fixture *f = *state;
    const Rows plain =
        run_rows(f, 0, "run " TINY "--technique mobile --samples 1 --timer cpu --no-floors", "plain");
    const Rows slow = run_rows(
        f, 0, "run " TINY "--technique mobile --samples 1 --timer cpu --no-floors --inject slow=25", "slow");
    assert_int_equal(count_cases(slow, STATUS_PASS), 2);
    for (const Row *row = plain.items; row < plain.items + plain.count; row++) {
        const Row *twin = find_row(slow, row->case_name, row->pass);
        assert_string_equal(twin->revision, row->revision);
        for (size_t i = 0; i < COUNT_OF(exact); i++)
            if (row_is_frame(row) || !isnan(column_number(column_named(exact[i]), row)))
                assert_near(column_number(column_named(exact[i]), twin),
                            column_number(column_named(exact[i]), row), 0);
    }
}

static void a_failure_leaves_three_images_and_a_command_that_repeats_it(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const Outcome failed =
        fixture_run(f, "mv tiny.json \"it's a, \\$b.json\" && decalbench check --scene it*.json --size 48x36 "
                       "--backend gl --technique mobile:batch=per-decal --inject drop-decal --out run");
    assert_exit(failed, 1);
    assert_exit(
        fixture_run(
            f,
            "for kind in actual reference difference; do cp run/images/*.$kind.png $kind.png || exit; done"),
        0);
    const size_t bytes = (size_t)48 * 36 * 4;
    assert_memory_not_equal(read_image(f, "actual.png").rgba, read_image(f, "reference.png").rgba, bytes);
    assert_int_equal(read_image(f, "difference.png").width, 48);

    const char *command = strstr(failed.out, "decalbench check");
    assert_non_null(command);
    assert_exit(fixture_run(f, "%.*s --out again", (int)strcspn(command, "\n"), command), 1);
    assert_same_rows(f, read_rows(f, "again"), read_rows(f, "run"));
}

static void expectations_excuse_known_failures_and_no_others(void **state) {
    Fixture *f = *state;
    assert_int_equal(count_cases(run_rows(f, 1, "check " WRONG, "first"), STATUS_FAIL), 1);
    assert_int_equal(
        count_cases(run_rows(f, 0, "check " WRONG "--expect first/expect.suggested.csv", "known"),
                    STATUS_XFAIL),
        1);
    assert_false(file_exists(fixture_path(f, "known/expect.suggested.csv")));

    fixture_write(f, "expect.csv",
                  "case,device,driver,expect,reason\n*,,,fail,mended since\n*/mesh,,,skip,locks up\n"
                  "*/mobile,another-gpu,,skip,elsewhere\n");
    write_tiny_scene(f);
    const Outcome mended =
        fixture_run(f, "decalbench check " TINY "--technique mobile,mesh --expect expect.csv --out mended");
    assert_exit(mended, 1);
    const Rows rows = read_rows(f, "mended");
    assert_int_equal(find_row(rows, "*/mobile", "frame")->status, STATUS_XPASS);
    const Row *skipped = find_row(rows, "*/mesh", "frame");
    assert_true(skipped->status == STATUS_SKIP && isnan(skipped->bad_pixels) && isnan(skipped->vertices));
    assert_contains(skipped->note, "locks up");
    const char *command = strstr(mended.out, "decalbench check");
    assert_non_null(command);
    assert_exit(fixture_run(f, "%.*s --out again", (int)strcspn(command, "\n"), command), 1);
    assert_int_equal(count_cases(read_rows(f, "again"), STATUS_XPASS), 1);
}

static void a_run_is_replaced_only_when_asked(void **state) {
    Fixture *f = *state;
    run_rows(f, 1, "check " WRONG, "run");
    fixture_write(f, "run/images/notes.txt", "mine");
    const char *before = fixture_read(f, "run/results.csv");
    const Outcome refused = fixture_run(f, "decalbench check " TINY "--technique mobile --out run");
    assert_exit(refused, 2);
    assert_contains(refused.err, "--overwrite");
    fixture_write(f, "broken.json", "{\"decals\": [{\"texture\": \"absent.png\"}]}");
    assert_exit(
        fixture_run(f, "decalbench check --scene broken.json --technique mobile --out run --overwrite"), 2);
    assert_string_equal(fixture_read(f, "run/results.csv"), before);

    assert_int_equal(
        count_cases(run_rows(f, 0, "check " TINY "--technique mobile --overwrite", "run"), STATUS_PASS), 1);
    assert_null(strstr(fixture_run(f, "ls -R run").out, "difference"));
    assert_false(file_exists(fixture_path(f, "run/expect.suggested.csv")));
    assert_string_equal(fixture_read(f, "run/images/notes.txt"), "mine");
}

static void shards_merge_to_the_rows_of_a_whole_run(void **state) {
    Fixture *f = *state;
#define FOUR_CASES "check " TINY "--technique mobile,none-mobile --size 32x24,40x30 "
    const Rows whole = run_rows(f, 0, FOUR_CASES, "whole");
    assert_int_equal(count_cases(run_rows(f, 0, FOUR_CASES "--shard 1/2", "one"), STATUS_PASS), 2);
    assert_int_equal(count_cases(run_rows(f, 0, FOUR_CASES "--shard 2/2", "two"), STATUS_PASS), 2);
    assert_exit(fixture_run(f, "decalbench export one two --format csv >merged.csv"), 0);
    assert_same_rows(f, read_rows(f, "merged.csv"), whole);
}

static void an_odd_label_stays_text(void **state) {
    static const char label[] = "=1+1, \"it's\" <b>&amp;</script> 測試";
    Fixture *f = *state;
    const char *arguments = string_format(&f->arena, "check " TINY "--technique mobile --label %s",
                                          string_shell_quote(&f->arena, label));
    assert_string_equal(find_row(run_rows(f, 0, arguments, "run"), "*", "frame")->label, label);
    assert_contains(fixture_read(f, "run/run.json"), "\"=1+1, \\\"it's\\\" <b>&amp;</script> 測試\"");
    assert_contains(fixture_read(f, "run/report.html"), "&#60;b&#62;&#38;amp;");
    assert_null(strstr(fixture_read(f, "run/report.html"), "<b>&amp;</script>"));
    assert_null(strstr(fixture_read(f, "run/junit.xml"), "<b>"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_run_fills_what_it_measured_and_leaves_the_rest_empty),
        TEST(a_wrong_image_has_no_time_and_a_check_has_none),
        TEST(slowness_changes_no_exact_metric),
        TEST(a_failure_leaves_three_images_and_a_command_that_repeats_it),
        TEST(expectations_excuse_known_failures_and_no_others),
        TEST(a_run_is_replaced_only_when_asked),
        TEST(shards_merge_to_the_rows_of_a_whole_run),
        TEST(an_odd_label_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
