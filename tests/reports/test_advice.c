// The rule of `advise`, on made-up results.
#include "support/rows.h"

#include "reports/advice/sweep_fit.h"
#include "reports/terminal.h"

static Row technique(Fixture *f, const char *name, const char *baseline, double time_ms, double cpu_ms,
                     double flip) {
    Row row = made_up_row(f, name, "frame", time_ms);
    row.baseline = baseline[0] ? string_format(&f->arena, "vulkan/street/64x64/10/%s", baseline) : "";
    row.decal_ms = baseline[0] ? time_ms - 1 : NAN;
    row.cpu_ms = cpu_ms;
    row.flip_decals = flip;
    row.decals_in_view = row.decals_drawn = 10;
    return row;
}

enum { MESH = 4, CLUSTERED, DEFERRED, MOBILE, PER_OBJECT, ON_TILE, STREET_ROWS };

static Rows street(Fixture *f) {
    Row rows[STREET_ROWS] = {technique(f, "none-forward", "", 1, 0.1, 0.4),
                             technique(f, "none-deferred", "", 1, 0.1, 0.4),
                             technique(f, "none-mobile", "", 1, 0.1, 0.4),
                             technique(f, "none-mobile-deferred", "", 1, 0.1, 0.4),
                             technique(f, "mesh", "none-forward", 2, 5, 0.015),
                             technique(f, "clustered", "none-forward", 3, 1, 0.008),
                             technique(f, "deferred", "none-deferred", 5, 0.2, 0.03),
                             technique(f, "mobile", "none-mobile", 1.2, 0.2, 0.5),
                             technique(f, "per-object", "none-mobile", 1.5, 0.2, 0.01),
                             technique(f, "mobile-deferred", "none-mobile-deferred", 6, 0.2, 0.04)};
    rows[PER_OBJECT].decals_drawn = 8;
    return (Rows){arena_copy(&f->arena, rows, STREET_ROWS, sizeof(Row)), STREET_ROWS};
}

static const char *best_of(Fixture *f, Rows rows, AdviceLimits limits) {
    const AdviceList list = advise_rows(&f->arena, rows, &limits);
    assert_int_equal(list.count, 1);
    return list.items->best ? row_variant(list.items->best->row) : "nothing";
}

static void the_best_has_the_least_gpu_and_cpu_time_within_the_limits(void **state) {
    Fixture *f = *state;
    const Rows rows = street(f);
    assert_string_equal(best_of(f, rows, DEFAULT_ADVICE_LIMITS), "clustered");
    assert_string_equal(best_of(f, rows, (AdviceLimits){GAME_ANY_RENDERER, 0.05, 0.5}), "deferred");
    assert_string_equal(best_of(f, rows, (AdviceLimits){GAME_DEFERRED, 0.05, INFINITY}), "deferred");
    assert_string_equal(best_of(f, rows, (AdviceLimits){GAME_MOBILE, 0.05, INFINITY}), "mobile-deferred");
    assert_string_equal(best_of(f, rows, (AdviceLimits){GAME_DEFERRED, 0.02, INFINITY}), "nothing");
    // No limit admits a picture that is worse than no decals.
    assert_string_equal(best_of(f, rows, (AdviceLimits){GAME_ANY_RENDERER, 1, INFINITY}), "clustered");
}

static void only_a_checked_and_right_image_is_eligible(void **state) {
    Fixture *f = *state;
    const Rows rows = street(f);
    for (Status status = 0; status < STATUS_COUNT; status++) {
        rows.items[CLUSTERED].status = status;
        assert_string_equal(best_of(f, rows, DEFAULT_ADVICE_LIMITS),
                            status == STATUS_PASS || status == STATUS_XPASS ? "clustered" : "deferred");
    }
}

static void the_text_gives_each_losers_reason_and_names_ties(void **state) {
    Fixture *f = *state;
    const Rows rows = street(f);
    made_up_time(&rows.items[DEFERRED], 3.805, 0.0002);
    made_up_write(f, "run.csv", rows.items, rows.count);
    const Outcome outcome = fixture_run(f, "decalbench advise run.csv");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "Ship clustered: 3.000 ms of GPU time");
    assert_contains(outcome.out, "Within noise of it: deferred.");
    assert_contains(outcome.out, "it takes 3.000 ms more (GPU -1.00, CPU +4.00)");
    assert_contains(outcome.out, "no better than no decals");
    assert_contains(outcome.out, "it drew only 8 of the 10 decals in view");
    const Outcome json = fixture_run(f, "decalbench advise run.csv --format json | tr -d ' \\n'");
    assert_contains(json.out, "\"best\":\"clustered\",\"within_noise\":[\"deferred\"]");
    assert_contains(json.out, "\"eligible\":true,\"why_not\":null,\"decals_that_fit\":null");
}

static void a_software_device_is_advised_on_quality_vertices_and_bytes(void **state) {
    Fixture *f = *state;
    const Rows rows = street(f);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i].device_type = "software";
    rows.items[MESH].vertices = 30;
    rows.items[ON_TILE].store_bytes = 1;
    Text out = {.arena = &f->arena};
    terminal_answer(rows, "out", &out);
    assert_contains(out.bytes, "times mean nothing for a GPU");
    assert_contains(out.bytes, "Best quality: clustered");
    assert_contains(out.bytes, "Fewest vertices: mesh (30)");
    assert_contains(out.bytes, "Fewest bytes on a tiler: mobile-deferred");
    assert_contains(out.bytes, "Do not trust");
}

static void a_run_ends_with_advice_failures_and_trust(void **state) {
    Fixture *f = *state;
    const Rows rows = street(f);
    Text out = {.arena = &f->arena};
    terminal_answer(rows, "out", &out);
    assert_contains(out.bytes, "Ship clustered");
    assert_contains(out.bytes, "Failures: none.\nThe times can be trusted");
    rows.items[CLUSTERED].status = STATUS_CRASH;
    rows.items[MESH].timing_flags = "throttled";
    rows.items[MOBILE].layers = "VK_LAYER_MANGOHUD_overlay";
    terminal_answer(rows, "out", &out);
    assert_contains(out.bytes, "Failures: vulkan/street/64x64/10/clustered (crash).");
    assert_contains(out.bytes, "the device throttled (1 of 10 cases, such as vulkan/street/64x64/10/mesh)");
    assert_contains(out.bytes, "VK_LAYER_MANGOHUD_overlay");
}

static void unmet_limits_and_missing_figures_are_errors(void **state) {
    Fixture *f = *state;
    const Rows rows = street(f);
    made_up_write(f, "run.csv", rows.items, rows.count);
    Outcome outcome = fixture_run(f, "decalbench advise run.csv --max-flip 0.001");
    assert_exit(outcome, 1);
    assert_contains(outcome.out, "The nearest is clustered, but its FLIP on decals");
    assert_contains(outcome.err, "no technique is eligible");
    outcome = fixture_run(f, "decalbench advise run.csv --budget 1");
    assert_exit(outcome, 2);
    assert_contains(outcome.err, "two or more decal counts");
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i].time_ms = NAN;
    made_up_write(f, "check.csv", rows.items, rows.count);
    outcome = fixture_run(f, "decalbench advise check.csv");
    assert_exit(outcome, 2);
    assert_contains(outcome.err, "no case has time_ms");
}

static void a_budget_is_read_off_a_sweep(void **state) {
    Fixture *f = *state;
    Row rows[3];
    const Row *sweep[3];
    const double counts[] = {1000, 100, 10000};
    for (size_t i = 0; i < 3; i++) {
        rows[i] = technique(f, "mesh", "none-forward", 1.2 + counts[i] / 1000, 1, 0.01);
        rows[i].decals = counts[i];
        rows[i].case_name = string_format(&f->arena, "vulkan/street/64x64/%.0f/mesh", counts[i]);
        sweep[i] = &rows[i];
    }
    assert_near(fit_from_sweep(sweep, 3, 1).decals, 800, 1);
    assert_near(fit_from_sweep(sweep, 3, 5).decals, 4800, 1);
    assert_int_equal(fit_from_sweep(sweep, 3, 0.1).kind, FIT_FEWER_THAN);
    assert_int_equal(fit_from_sweep(sweep, 3, 20).kind, FIT_AT_LEAST);
    made_up_write(f, "sweep.csv", rows, 3);
    const Outcome outcome = fixture_run(f, "decalbench advise sweep.csv --budget 0.7005");
    assert_contains(outcome.out, "about 500");
    assert_contains(outcome.out, "interpolated");
    rows[2].decals_drawn = 1;
    assert_int_equal(fit_from_sweep(sweep, 3, 20).kind, FIT_DROPS);
    assert_near(fit_from_sweep(sweep, 3, 20).decals, 1000, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_best_has_the_least_gpu_and_cpu_time_within_the_limits),
        TEST(only_a_checked_and_right_image_is_eligible),
        TEST(the_text_gives_each_losers_reason_and_names_ties),
        TEST(a_software_device_is_advised_on_quality_vertices_and_bytes),
        TEST(a_run_ends_with_advice_failures_and_trust),
        TEST(unmet_limits_and_missing_figures_are_errors),
        TEST(a_budget_is_read_off_a_sweep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
