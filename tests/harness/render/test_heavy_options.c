// The options that change a technique's cost must leave its picture alone.
#include "support/runs.h"
#include "support/scenes.h"

// A wall on a floor, for depth edges, under tall boxes whose textures have clear margins.
#define SCENE                                                                                           \
    "{'name': 'corner', 'size': [96, 64], 'camera': {'position': [3, 2, 4], 'target': [0, 0, 0]},"      \
    " 'objects': [{'shape': 'plane', 'scale': [8, 1, 8]}, {'shape': 'box', 'position': [0, 0.5, -1]}]," \
    " 'decals': [{'texture': 'builtin:target', 'scale': [2, 3, 2], 'position': [1, 0, 0]},"             \
    " {'color': [1, 0, 0], 'opacity': 0.6, 'scale': [3, 4, 2]}]}"

static Rows run_corner(Fixture *f, const char *options) {
    const char *scene = fixture_write(f, "corner.json", json_from_quoted(f, SCENE));
    assert_exit(fixture_run(f,
                            "decalbench run --scene %s --backend vulkan --time-limit 0.01 --processes 1 "
                            "--no-floors --images all --out out %s >log",
                            scene, options),
                0);
    return read_rows(f, "out");
}

static void assert_same_picture(Rows rows, const char *plain, const char *varied) {
    const Row *first = find_row(rows, plain, "frame");
    const Row *second = find_row(rows, varied, "frame");
    assert_int_equal(second->status, STATUS_PASS);
    assert_true(first->flip > 0);
    assert_near(second->flip, first->flip, 1e-4);
}

static void tight_bounds_shade_less_and_a_prepass_is_in_the_baseline_too(void **state) {
    const Rows rows = run_corner(*state, "--technique forward,forward:bounds=tight,forward:prepass=on");
    assert_same_picture(rows, "*/forward", "*/forward:bounds=tight");
    assert_same_picture(rows, "*/forward", "*/forward:prepass=on");
    assert_true(find_row(rows, "*/forward:bounds=tight", "decals")->fs_invocations <
                0.8 * find_row(rows, "*/forward", "decals")->fs_invocations);
    assert_contains(find_row(rows, "*/forward:prepass=on", "frame")->baseline, "none-forward:prepass=on");
}

static void every_way_to_bin_and_loop_draws_one_picture_and_binning_is_timed_apart(void **state) {
    const Rows rows =
        run_corner(*state, "--technique clustered,clustered:binning=cpu,clustered:loop=divergent");
    assert_same_picture(rows, "*/clustered", "*/clustered:binning=cpu");
    assert_same_picture(rows, "*/clustered", "*/clustered:loop=divergent");
    assert_true(find_row(rows, "*/clustered", "binning")->time_ms > 0);
    assert_contains(fixture_read(*state, "log"), "clustered's binning takes ");
}

static void each_count_of_lights_is_a_case_that_its_name_selects(void **state) {
    Fixture *f = *state;
    const Rows rows = run_corner(f, "--technique dbuffer-deferred --lights 0,64");
    const Row *dark = find_row(rows, "vulkan/corner@lights=0/*/dbuffer-deferred", "frame");
    const Row *lit = find_row(rows, "vulkan/corner@lights=64/*/dbuffer-deferred", "frame");
    assert_int_equal(lit->status, STATUS_PASS);
    assert_near(dark->lights, 0, 0);
    assert_near(lit->lights, 64, 0);
    assert_string_not_equal(dark->workload, lit->workload);
    assert_exit(fixture_run(f, "decalbench check --scene corner.json --case %s --out again", lit->case_name),
                0);
    assert_string_equal(find_row(read_rows(f, "again"), lit->case_name, "frame")->workload, lit->workload);
    const Outcome refused = fixture_run(f, "decalbench check --scene corner.json --lights 65");
    assert_exit(refused, 2);
    assert_contains(refused.err, "--lights");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(tight_bounds_shade_less_and_a_prepass_is_in_the_baseline_too),
        TEST(every_way_to_bin_and_loop_draws_one_picture_and_binning_is_timed_apart),
        TEST(each_count_of_lights_is_a_case_that_its_name_selects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
