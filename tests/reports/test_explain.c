// Comparing devices and backends, and the evidence that --explain gives.
#include "support/rows.h"

#include <string.h>

// Two cases, of which the first has a decal pass that takes `decals_ms`.
static void write_run(Fixture *f, const char *folder, const char *device, const char *backend,
                      double decals_ms, double other_ms) {
    Row rows[] = {made_up_row(f, "forward", "base", 1), made_up_row(f, "forward", "decals", decals_ms),
                  made_up_row(f, "forward", "frame", 1 + decals_ms),
                  made_up_row(f, "mesh", "frame", other_ms)};
    rows[1].fs_invocations = 1000 * decals_ms;
    rows[1].floor_ms = 0.5;
    rows[1].bound_by = "blend";
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        rows[i].device_id = rows[i].device = device;
        rows[i].backend = backend;
        rows[i].layers = decals_ms > 1 ? "VK_LAYER_overlay" : "none";
        rows[i].case_name = string_format(&f->arena, "%s%s", backend, strchr(rows[i].case_name, '/'));
    }
    assert_ok(f, folder_create(fixture_path(f, folder), &f->error));
    made_up_write(f, path_join(&f->arena, folder, "results.csv"), rows, COUNT_OF(rows));
    fixture_write(
        f, path_join(&f->arena, folder, "run.json"),
        string_format(&f->arena,
                      "{\"devices\": [{\"device_id\": \"%s\", \"backend\": \"%s\", \"rates\": {\"blend\": "
                      "{\"rgba8\": %g}, \"texture\": 5e9}}], \"cases\": [{\"device_id\": \"%s\", \"case\": "
                      "\"%s\", \"shader_statistics\": [{\"pass\": \"decals\", \"pipeline\": \"box\", "
                      "\"stage\": \"fragment\", \"statistic\": \"Spills\", \"value\": %g}]}]}",
                      device, backend, 6e9 / decals_ms, device, rows[0].case_name, decals_ms - 1));
}

static void two_devices_read_as_a_comparison_and_end_with_their_ratio(void **state) {
    Fixture *f = *state;
    write_run(f, "a", "fast-gpu", "vulkan", 1, 1);
    write_run(f, "b", "slow-gpu", "vulkan", 3, 8);
    const Outcome outcome = fixture_run(f, "decalbench compare a b --allow devices");
    assert_exit(outcome, 1);
    assert_null(strstr(outcome.out, "gate"));
    assert_contains(outcome.out, "Overall ratio 4.000");
    assert_contains(outcome.out,
                    "the base (fast-gpu, vulkan) is 4.000 times as fast as the new run (slow-gpu, "
                    "vulkan).\n");
    assert_contains(fixture_run(f, "decalbench compare b a --allow devices").out,
                    "the new run (fast-gpu, vulkan) is 4.000 times as fast");
}

static void backends_pair_only_when_allowed(void **state) {
    Fixture *f = *state;
    write_run(f, "a", "gpu", "vulkan", 1, 1);
    write_run(f, "b", "gpu", "gl", 1, 1);
    write_run(f, "c", "other-gpu", "gl", 1, 1);
    Outcome outcome = fixture_run(f, "decalbench compare a b");
    assert_exit(outcome, 2);
    assert_contains(outcome.err, "--allow backends");
    outcome = fixture_run(f, "decalbench compare a b --allow backends");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "(gpu, gl) is within noise of the base (gpu, vulkan)");
    assert_exit(fixture_run(f, "decalbench compare a c --allow backends"), 2);
    assert_exit(fixture_run(f, "decalbench compare a c --allow backends,devices"), 0);
    outcome = fixture_run(f, "decalbench export a b --format csv >both.csv && "
                             "decalbench compare both.csv both.csv --backends gl,vulkan");
    assert_contains(outcome.out, "(gpu, vulkan) is within noise of the base (gpu, gl)");
}

static void explain_gives_the_evidence_for_the_largest_difference_first(void **state) {
    Fixture *f = *state;
    write_run(f, "a", "gpu", "vulkan", 1, 1);
    write_run(f, "b", "gpu", "vulkan", 3, 8);
    const Outcome outcome = fixture_run(f, "decalbench compare a b/results.csv --explain");
    assert_exit(outcome, 1);
    assert_contains(outcome.out,
                    "mesh: frame ms 1 -> 8 (+700.0%)\n\nvulkan/street/64x64/10/forward: frame ms");
    assert_contains(outcome.out, "pass decals: ms 1 -> 3");
    assert_contains(outcome.out, "pass decals: fragments shaded 1000 -> 3000");
    assert_contains(outcome.out, "it takes 2.00 -> 6.00 times its floor");
    assert_contains(outcome.out, "rate of blend rgba8, in G/s, 6 -> 2");
    assert_contains(outcome.out, "fragment shader of box: Spills 0 -> 2");
    assert_contains(outcome.out, "layers none -> VK_LAYER_overlay");
    assert_null(strstr(outcome.out, "pass base:"));
    assert_null(strstr(outcome.out, "rate of texture"));
    fixture_write(f, "b/run.json", "{}");
    assert_contains(fixture_run(f, "decalbench compare a b --explain").out, "rates are unknown");
    assert_contains(fixture_run(f, "decalbench compare a a --explain").out, "No case differs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(two_devices_read_as_a_comparison_and_end_with_their_ratio),
        TEST(backends_pair_only_when_allowed),
        TEST(explain_gives_the_evidence_for_the_largest_difference_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
