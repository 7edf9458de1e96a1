#include "support/rows.h"

#include "harness/measure/statistics.h"
#include "reports/gate/compare.h"
#include "support/noise.h"

#include <math.h>
#include <string.h>

enum { TINY, DECALS, FRAME, OTHER, ROW_COUNT };

typedef struct Runs {
    Row base[ROW_COUNT], next[ROW_COUNT];
    size_t base_count, next_count;
} Runs;

static Runs equal_runs(Fixture *f) {
    Runs runs = {{made_up_row(f, "deferred", "emissive", 0.003), made_up_row(f, "deferred", "decals", 0.1),
                  made_up_row(f, "deferred", "frame", 5), made_up_row(f, "mobile:msaa=4", "frame", 0.1)},
                 .base_count = ROW_COUNT,
                 .next_count = ROW_COUNT};
    memcpy(runs.next, runs.base, sizeof runs.base);
    return runs;
}

static void expect(Fixture *f, Runs *runs, const char *options, int status, const char *part) {
    made_up_write(f, "base.csv", runs->base, runs->base_count);
    made_up_write(f, "new run/results.csv", runs->next, runs->next_count);
    const Outcome outcome = fixture_run(f, "decalbench compare base.csv 'new run' %s 2>&1", options);
    assert_exit(outcome, status);
    assert_contains(outcome.out, part);
}

static void one_percent_is_caught_and_one_tick_is_not(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    expect(f, &runs, "--threshold 0.5 --strict", 0, "passes: 2 same.");
    made_up_time(&runs.next[TINY], 0.003 + 0.001024, 0.0002);
    expect(f, &runs, "--threshold 0.5 --strict", 0, "passes: 2 same.");
    made_up_time(&runs.next[OTHER], 0.101, 0.0002);
    expect(f, &runs, "--threshold 0.5", 1, "fails: 1 slower, 1 same.");
    expect(f, &runs, "", 0, "passes: 2 same.");
}

static void the_measured_spread_between_processes_replaces_the_assumed_one(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.base[OTHER].spread_ms = runs.next[OTHER].spread_ms = 0.00001;
    made_up_time(&runs.base[OTHER], 1, 0.0002);
    made_up_time(&runs.next[OTHER], 1.0065, 0.0002);
    expect(f, &runs, "--threshold 0.5", 1, "fails: 1 slower, 1 same.");
    runs.base[OTHER].spread_ms = NAN; // as in an older baseline
    expect(f, &runs, "--threshold 0.5", 0, "1 inconclusive");
    made_up_time(&runs.next[OTHER], 1.028, 0.0002);
    expect(f, &runs, "", 1, "fails: 1 slower, 1 same.");
    runs.next[OTHER].spread_ms = 0.028;
    expect(f, &runs, "", 0, "1 inconclusive");
}

static void a_slow_pass_cannot_hide_in_a_long_frame(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    made_up_time(&runs.next[DECALS], 0.11, 0.0002);
    made_up_time(&runs.next[FRAME], 5.01, 0.0002);
    expect(f, &runs, "", 1, "decals +10.00% (0.1000 -> 0.1100 ms)");
    expect(f, &runs, "--threshold '*/decals:time_ms=15'", 0, "2 same");
    expect(f, &runs, "--threshold off --threshold '*/deferred:5%'", 1, "1 slower");
    expect(f, &runs, "--threshold '*/deferred:5' --threshold time_ms=off", 0, "2 same");
    expect(f, &runs, "--threshold '*:msaa=4:time_ms=50'", 1, "1 slower");
    expect(f, &runs, "--threshold nowhere:50", 1, "'nowhere' matches no case");
    expect(f, &runs, "--threshold time_m=5", 2, "did you mean 'time_ms'");
    expect(f, &runs, "--threshold -1", 2, "outside the range");
}

static void doubt_fails_only_when_strict(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    made_up_time(&runs.next[FRAME], 5.25, 0.1);
    expect(f, &runs, "", 0, "1 inconclusive");
    expect(f, &runs, "--strict", 1, "1 inconclusive");
    made_up_time(&runs.next[FRAME], 50, NAN);
    expect(f, &runs, "", 0, "too few rounds");
    made_up_time(&runs.next[FRAME], 50, 0.0002);
    runs.next[FRAME].timer = "cpu";
    expect(f, &runs, "", 0, "a gpu timer is not compared with a cpu timer");
}

static void a_speed_up_passes_and_a_huge_one_is_pointed_out(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    made_up_time(&runs.next[FRAME], 4.5, 0.0002);
    expect(f, &runs, "--strict", 0, "1 faster");
    made_up_time(&runs.next[FRAME], 1, 0.0002);
    expect(f, &runs, "--strict", 0, "very large speed-up");
}

static void untimed_runs_gate_on_exact_metrics(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    for (size_t i = 0; i < ROW_COUNT; i++) {
        made_up_time(&runs.base[i], NAN, 0);
        made_up_time(&runs.next[i], NAN, 0);
    }
    expect(f, &runs, "--strict", 0, "No times were compared");
    runs.next[DECALS].vertices++;
    expect(f, &runs, "", 1, "decals vertices 3000 -> 3001");
    expect(f, &runs, "--threshold vertices=1", 0, "2 same");
    runs.next[OTHER].load_bytes = 4;
    expect(f, &runs, "--threshold vertices=off --threshold load_bytes=1000", 1, "frame load_bytes 0 -> 4");
    runs.next[OTHER].load_bytes = NAN;
    expect(f, &runs, "--threshold vertices=off --strict", 1, "load_bytes is no longer reported");
}

static void statuses_gate(void **state) {
    Fixture *f = *state;
    const struct {
        Status base, next;
        int exit;
        const char *part;
    } cases[] = {
        {STATUS_PASS, STATUS_FAIL, 1, "1 failed"},  {STATUS_FAIL, STATUS_FAIL, 1, "1 failed"},
        {STATUS_PASS, STATUS_CRASH, 1, "1 failed"}, {STATUS_PASS, STATUS_TIMEOUT, 1, "1 failed"},
        {STATUS_PASS, STATUS_SKIP, 1, "1 missing"}, {STATUS_SKIP, STATUS_SKIP, 0, "1 left out"},
        {STATUS_FAIL, STATUS_PASS, 0, "was fail"},  {STATUS_PASS, STATUS_XFAIL, 0, "1 left out"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Runs runs = equal_runs(f);
        runs.base[OTHER].status = cases[i].base;
        runs.next[OTHER].status = cases[i].next;
        expect(f, &runs, "", cases[i].exit, cases[i].part);
    }
    Runs runs = equal_runs(f);
    runs.next_count--;
    expect(f, &runs, "", 1, "1 missing");
    runs = equal_runs(f);
    runs.base_count--;
    expect(f, &runs, "--strict", 0, "1 new");
    runs.base_count = 0;
    expect(f, &runs, "", 2, "holds no case");
}

static void only_like_is_compared_with_like(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    made_up_time(&runs.next[OTHER], 0.2, 0.0002);
    runs.next[OTHER].driver = "2.0";
    runs.next[OTHER].revision = "r2";
    expect(f, &runs, "", 1, "the driver changed from '1.0' to '2.0'");
    expect(f, &runs, "", 1, "its revision changed");
    runs.next[OTHER].device_id = "other-gpu";
    expect(f, &runs, "", 2, "different devices");
    expect(f, &runs, "--allow devices", 1, "1 slower");
    runs.next[OTHER].workload = "w2";
    expect(f, &runs, "--allow devices", 2, "different workloads");
    expect(f, &runs, "--allow devices,workloads", 0, "1 left out");
}

static void a_case_that_stands_twice_is_refused(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.next[OTHER] = runs.next[FRAME];
    expect(f, &runs, "", 2,
           "the new run holds the row 'frame' of vulkan/street/64x64/10/deferred on test-gpu twice");
    runs.next[OTHER].started = "2026-02-01T00:00:00Z";
    expect(f, &runs, "", 2, "from two runs");
    runs.next[OTHER].driver = "2.0";
    expect(f, &runs, "", 2, "twice, under the drivers '1.0' and '2.0'");
    runs.base[OTHER] = runs.next[OTHER];
    expect(f, &runs, "", 0, "2 same");
    runs = equal_runs(f);
    runs.base[OTHER] = runs.base[TINY];
    expect(f, &runs, "", 2, "the base holds the row 'emissive'");
    // Two GPUs of one model in a run have different ids, and both are gated.
    runs.base[OTHER] = runs.base[FRAME];
    runs.base[OTHER].device_id = "test-gpu#2";
    runs.next[OTHER] = runs.base[OTHER];
    runs.next[OTHER].status = STATUS_FAIL;
    expect(f, &runs, "", 1, "1 failed, 1 same");
}

static void a_time_of_zero_is_refused_unless_a_pass_is_under_a_tick(void **state) {
    Fixture *f = *state;
    for (size_t row = 0; row < ROW_COUNT; row++) {
        Runs runs = equal_runs(f);
        made_up_time(&runs.next[row], 0, 0);
        expect(f, &runs, "", 2, "the new run has a time of 0");
        runs = equal_runs(f);
        runs.base[row].time_ms = 0;
        expect(f, &runs, "", 2, "the base has a time of 0");
    }
    Runs runs = equal_runs(f);
    runs.next[TINY].time_ms = runs.next[TINY].time_low_ms = 0;
    runs.next[TINY].time_high_ms = 0.0005;
    expect(f, &runs, "", 0, "2 same");
}

static void comparing_nothing_is_an_error(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.base[FRAME].status = runs.base[OTHER].status = STATUS_FAIL;
    expect(f, &runs, "", 2, "nothing was compared");
    runs.next[OTHER].status = STATUS_CRASH;
    expect(f, &runs, "", 1, "1 failed, 1 new");
    runs = equal_runs(f);
    runs.next[FRAME].workload = runs.next[OTHER].workload = "w2";
    expect(f, &runs, "--allow workloads", 2, "nothing was compared");
    runs = equal_runs(f);
    runs.next[FRAME].case_name = "gl/a";
    runs.next[OTHER].case_name = "gl/b";
    expect(f, &runs, "", 2, "(2 missing, 2 new;");
    runs.next_count = 0;
    expect(f, &runs, "", 2, "nothing was compared");
}

static void what_either_side_lacks_is_inconclusive(void **state) {
    Fixture *f = *state;
    for (int side = 0; side < 2; side++) {
        Runs runs = equal_runs(f);
        Row *rows = side ? runs.next : runs.base;
        const Row whole = rows[DECALS];
        rows[DECALS].vertices = NAN;
        expect(f, &runs, "--strict", 1,
               side ? "decals vertices is no longer reported" : "decals vertices is not in the base");
        expect(f, &runs, "--strict --threshold vertices=off", 0, "2 same");
        rows[DECALS] = whole;
        made_up_time(&rows[DECALS], NAN, 0);
        rows[DECALS].timer = "";
        expect(f, &runs, "--strict", 1, "for its passes, only one of the runs has times");
        rows[DECALS].case_name = "gone";
        expect(f, &runs, "--strict", 1,
               side ? "the new run lacks the pass decals" : "the base lacks the pass decals");
        made_up_time(&runs.next[FRAME], 4, 0.0002);
        expect(f, &runs, "", 0, "1 inconclusive, 1 same");
    }
}

static void an_upgrade_leaves_frame_times_gated(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.next[TINY].pass = "binning";
    for (size_t i = 0; i < ROW_COUNT; i++) {
        runs.base[i].tiler = runs.next[i].tiler = "adreno-640";
        runs.base[i].geometry_bytes = 100;
        runs.next[i].geometry_bytes = 500;
        runs.next[i].tile_model = 2;
        runs.next[i].revision = "r2";
    }
    expect(f, &runs, "", 0, "geometry_bytes and texture_bytes are not gated until you make a new baseline");
    made_up_time(&runs.next[FRAME], 5.5, 0.0002);
    expect(f, &runs, "", 1, "1 slower, 1 same");
    runs.base[OTHER].tile_model = 2;
    expect(f, &runs, "", 1, "1 slower, 1 grew");
}

static void a_throttled_time_decides_nothing(void **state) {
    Fixture *f = *state;
    const double times[] = {4, 5, 6};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        Runs runs = equal_runs(f);
        made_up_time(&runs.next[FRAME], times[i], 0.0002);
        made_up_time(&runs.next[DECALS], times[i] / 50, 0.0002);
        runs.base[FRAME].timing_flags = "drift throttled";
        expect(f, &runs, "", 0, "1 inconclusive, 1 same");
    }
    Runs runs = equal_runs(f);
    runs.next[DECALS].timing_flags = "throttled";
    expect(f, &runs, "--strict", 1, "new: throttled");
    runs.next[FRAME].vertices++;
    expect(f, &runs, "", 1, "1 grew");
}

static void flags_show_and_intervals_stop_at_minus_100(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.base[FRAME].timing_flags = "unsettled";
    runs.next[TINY].timing_flags = runs.next[DECALS].timing_flags = "noisy";
    expect(f, &runs, "--strict --markdown out.md", 0, "base: unsettled; new: noisy\n");
    assert_contains(fixture_read(f, "out.md"), "new: noisy");
    made_up_time(&runs.next[FRAME], 4, 3);
    expect(f, &runs, "", 0, " -100.00 to +");
}

static void a_reformatted_scene_keeps_its_baseline(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.next[OTHER].workload = "w2";
    runs.next[OTHER].scene_hash = "s1";
    expect(f, &runs, "", 2, "or was reformatted");
    runs.base[OTHER].scene_hash = "s1";
    expect(f, &runs, "--strict", 0, "2 same");
    runs.next[OTHER].scene_hash = "s2";
    expect(f, &runs, "", 2, "its scene changed; make a new baseline");
    runs.next[OTHER].workload = "w1";
    expect(f, &runs, "", 0, "are the same, but do not load to the same values");
}

static void two_gpus_never_pass_as_one(void **state) {
    Fixture *f = *state;
    const struct {
        const char *base_name, *base_pci, *next_name, *next_pci;
        int exit;
    } pairs[] = {
        {"Intel(R) Graphics (ADL GT2)", "", "Intel(R) Graphics (DG2)", "", 2},
        {"Intel(R) Graphics", "0x8086:0x46a6", "Intel(R) Graphics", "0x8086:0x56a0", 2},
        {"AMD Radeon Graphics (RADV NAVI31)", "", "AMD Radeon Graphics (RADV VANGOGH)", "0x1002:0x163f", 2},
        {"Intel(R) Graphics (ADL GT2)", "", "Intel(R) Graphics (ADL GT2)", "0x8086:0x46a6", 0},
        {"llvmpipe (LLVM 15.0.6, 256 bits)", "", "llvmpipe (LLVM 21.1.0, 512 bits)", "", 0},
        {"AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)", "",
         "AMD Radeon RX 6800 (radeonsi, navi21, ACO, DRM 3.61, 6.12.9)", "", 0},
        {"AMD Radeon RX 6800", "0x1002:0x73bf", "AMD Radeon RX 6800 (RADV NAVI21)", "0x1002:0x73bf", 0},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Runs runs = equal_runs(f);
        for (size_t row = 0; row < ROW_COUNT; row++) {
            runs.base[row].device = pairs[i].base_name;
            runs.base[row].pci_id = pairs[i].base_pci;
            runs.next[row].device = pairs[i].next_name;
            runs.next[row].pci_id = pairs[i].next_pci;
        }
        const bool differ = pairs[i].exit != 0;
        expect(f, &runs, "", pairs[i].exit, differ ? "different devices" : "2 same");
        expect(f, &runs, "--allow devices", 0, differ ? "the device changed from 'test-gpu (" : "2 same");
        const char *series =
            fixture_run(f, "decalbench export base.csv 'new run' --format bencher | grep -c latency").out;
        assert_string_equal(series, differ ? "8\n" : "4\n");
        // Merged, each GPU is still held against itself.
        assert_exit(
            fixture_run(
                f, "decalbench export base.csv 'new run' > both.csv && decalbench compare both.csv both.csv"
                   " | grep '4 same'"),
            differ ? 0 : 1);
    }
}

static void a_changed_machine_is_a_likely_cause(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.next[OTHER].processor = "Fast CPU";
    runs.next[OTHER].layers = "VK_LAYER_MESA_overlay";
    runs.next[OTHER].overrides = "RADV_DEBUG=nodcc";
    expect(f, &runs, "| grep -c cause", 1, "0");
    runs.base[OTHER].processor = "Slow CPU";
    runs.base[OTHER].layers = runs.base[OTHER].overrides = "none";
    expect(f, &runs, "", 0, "the processor changed from 'Slow CPU' to 'Fast CPU'");
    expect(f, &runs, "", 0, "the Vulkan layers changed from 'none' to 'VK_LAYER_MESA_overlay'");
    expect(f, &runs, "", 0, "the driver overrides changed from 'none' to 'RADV_DEBUG=nodcc'");
}

static void expect_gap(Fixture *f, Runs *runs, const char *gap) {
    expect(f, runs, "--markdown out.md", 0, gap);
    assert_contains(fixture_read(f, "out.md"), gap);
    assert_contains(fixture_run(f, "decalbench report base.csv -o page.html").err, gap);
    assert_contains(fixture_read(f, "page.html"), gap);
    assert_contains(fixture_run(f, "decalbench export base.csv").err, gap);
}

static void an_unfinished_run_and_an_absent_shard_are_named(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.base[FRAME].planned_cases = runs.base[OTHER].planned_cases = 3;
    expect_gap(f, &runs, "is unfinished, with 2 of its 3 cases");
    runs.base[FRAME].planned_cases = runs.base[OTHER].planned_cases = 1;
    runs.base[FRAME].shard_count = runs.base[OTHER].shard_count = 4;
    runs.base[FRAME].shard = 1;
    runs.base[OTHER].shard = 3;
    expect_gap(f, &runs, "the run lacks shards 2, 4 of 4");
    runs.base[FRAME].shard_count = runs.base[OTHER].shard_count = runs.base[OTHER].shard = 2;
    expect(f, &runs, "| grep -c Warning", 1, "0");
    runs.next[OTHER].planned_cases = 5;
    expect(f, &runs, "", 0, "the new run is incomplete");
}

static void users_text_stays_text_in_markdown_and_junit(void **state) {
    Fixture *f = *state;
    Runs runs = equal_runs(f);
    runs.next[OTHER].status = STATUS_FAIL;
    runs.next[OTHER].note = "<b>|\"a\"\n@all \x1b&";
    expect(f, &runs, "--markdown out.md --junit out.xml", 1, "1 failed");
    assert_contains(fixture_read(f, "out.md"), "| fail: \\<b\\>\\|\"a\" \\@all  \\& |\n");
    assert_contains(fixture_read(f, "out.xml"), "tests=\"2\" failures=\"1\"");
    assert_contains(fixture_read(f, "out.xml"), "&#60;b&#62;|&#34;a&#34;&#10;@all  &#38;</failure>");
}

// A run of 50 cases whose rounds scatter by `noise`, and whose whole process is off by up to `offset`.
static Rows simulated_run(Fixture *f, uint64_t *seed, double ms, double noise, double offset) {
    Rows rows = {0};
    const double level = ms * (1 + offset * noise_uniform(seed));
    for (int i = 0; i < 50; i++) {
        double rounds[20];
        for (size_t j = 0; j < COUNT_OF(rounds); j++)
            rounds[j] = level * (1 + noise * noise_normal(seed));
        const Estimate estimate = estimate_median(rounds, COUNT_OF(rounds), 0);
        Row row = made_up_row(f, string_format(&f->arena, "t%d", i), "frame", estimate.median);
        row.time_low_ms = estimate.low;
        row.time_high_ms = estimate.high;
        ARENA_PUSH(&f->arena, rows.items, rows.count, row);
    }
    return rows;
}

static int alarms_in_100(Fixture *f, const char *threshold, double slowdown, double noise, double offset) {
    GateOptions options = {0};
    assert_ok(f, thresholds_add(&f->arena, threshold, &options.thresholds, &f->error));
    uint64_t seed = 5;
    int alarms = 0;
    for (int trial = 0; trial < 100; trial++) {
        const Rows base = simulated_run(f, &seed, 1, noise, offset);
        const Rows next = simulated_run(f, &seed, 1 + slowdown, noise, offset);
        Comparison comparison;
        assert_ok(f, compare_runs(&f->arena, base, next, &options, &comparison, &f->error));
        alarms += !comparison_passes(&comparison);
    }
    return alarms;
}

static void many_noisy_cases_raise_few_false_alarms(void **state) {
    Fixture *f = *state;
    assert_in_range(alarms_in_100(f, "0", 0, 0.1, 0), 0, 5);
    assert_int_equal(alarms_in_100(f, "2", 0.25, 0.1, 0), 100);
    assert_int_equal(alarms_in_100(f, "0.5", 0, 0.0005, 0.002), 0);
    assert_int_equal(alarms_in_100(f, "0.5", 0.01, 0.0005, 0.002), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(one_percent_is_caught_and_one_tick_is_not),
        TEST(the_measured_spread_between_processes_replaces_the_assumed_one),
        TEST(a_slow_pass_cannot_hide_in_a_long_frame),
        TEST(doubt_fails_only_when_strict),
        TEST(a_speed_up_passes_and_a_huge_one_is_pointed_out),
        TEST(untimed_runs_gate_on_exact_metrics),
        TEST(statuses_gate),
        TEST(only_like_is_compared_with_like),
        TEST(a_case_that_stands_twice_is_refused),
        TEST(a_time_of_zero_is_refused_unless_a_pass_is_under_a_tick),
        TEST(comparing_nothing_is_an_error),
        TEST(what_either_side_lacks_is_inconclusive),
        TEST(an_upgrade_leaves_frame_times_gated),
        TEST(a_throttled_time_decides_nothing),
        TEST(flags_show_and_intervals_stop_at_minus_100),
        TEST(a_reformatted_scene_keeps_its_baseline),
        TEST(two_gpus_never_pass_as_one),
        TEST(a_changed_machine_is_a_likely_cause),
        TEST(an_unfinished_run_and_an_absent_shard_are_named),
        TEST(users_text_stays_text_in_markdown_and_junit),
        TEST(many_noisy_cases_raise_few_false_alarms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
