// The geometry and texture lines, through `decalbench bandwidth --format json`.
#include "support/runs.h"

#include <jansson.h>

static Outcome run_pass(Fixture *f, const char *keys, const char *options) {
    const char *frame = string_format(
        &f->arena,
        "{'size': [10, 10], 'attachments': {'a': {'format': 'rgba8', 'output': true}}, 'passes':"
        " [{'name': 'p', %s, 'targets': [{'attachment': 'a', 'load': 'load', 'store': 'store'}]}]}",
        keys);
    fixture_write(f, "frame.json", json_from_quoted(f, frame));
    return fixture_run(f, "decalbench bandwidth frame.json %s", options);
}

// A figure of the whole frame, or of the pass with that name.
static double figure_of(Outcome outcome, const char *pass, const char *key) {
    assert_exit(outcome, 0);
    json_t *root = json_loads(outcome.out, 0, NULL);
    const json_t *object = pass ? NULL : root;
    const json_t *passes = json_object_get(root, "passes");
    for (size_t i = 0; pass && i < json_array_size(passes); i++)
        if (string_equal(json_string_value(json_object_get(json_array_get(passes, i), "name")), pass))
            object = json_array_get(passes, i);
    assert_true(json_is_number(json_object_get(object, key)));
    const double value = json_number_value(json_object_get(object, key));
    json_decref(root);
    return value;
}

static double cost(Fixture *f, const char *keys, const char *tiler, const char *key) {
    return figure_of(run_pass(f, keys, string_format(&f->arena, "--format json --tiler %s", tiler)), NULL,
                     key);
}

static void each_profile_bins_in_its_own_way(void **state) {
    Fixture *f = *state;
    const char *keys = "'vertices': 3000, 'unique_vertices': 600, 'varying_bytes': 20";
    assert_near(cost(f, keys, "mali-256", "geometry_bytes"), 600 * 32 + 500 * 8 + 300 * 2 * 20, 0);
    assert_near(cost(f, keys, "adreno-640", "geometry_bytes"), 600 * 12 + 1000 * 2 + 600 * (12 + 20), 0);
    assert_near(cost(f, keys, "immediate", "geometry_bytes"), 0, 0);
    keys = "'vertices': 3000, 'unique_vertices': 600, 'varying_bytes': 200, 'attribute_bytes': 48";
    assert_near(cost(f, keys, "adreno-640", "geometry_bytes"), 600 * 12 + 1000 * 2 + 600 * 48, 0);
    assert_near(cost(f, "'vertices': 3000", "mali-256", "geometry_bytes"), 1000 * 32 + 500 * 8, 0);
    assert_near(cost(f, keys, "mali-256", "load_bytes"), 400, 0);
    assert_near(cost(f, keys, "mali-256", "store_bytes"), 400, 0);
    assert_near(cost(f, keys, "mali-256", "sampled_bytes"), 0, 0);
}

static void impossible_counts_are_refused(void **state) {
    Fixture *f = *state;
    const char *const cases[][2] = {
        {"'vertices': 3, 'unique_vertices': 4",
         "passes[0].unique_vertices: 4 is more than the pass's 3 'vertices'"},
        {"'unique_vertices': 4", "passes[0].unique_vertices: 4 is more than the pass's 0 'vertices'"},
        {"'vertices': 3, 'unique_vertices': 0", "at least one unique vertex"},
        {"'vertices': 3, 'unique_vertices': 1.5", "passes[0].unique_vertices"},
        {"'attribute_bytes': -1", "passes[0].attribute_bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run_pass(f, cases[i][0], "");
        assert_exit(outcome, 2);
        assert_contains(outcome.err, cases[i][1]);
    }
}

static double teapot_mib_per_second(Fixture *f, int varying_bytes) {
    const char *keys = string_format(&f->arena, "'vertices': %d, 'unique_vertices': %d, 'varying_bytes': %d",
                                     153 * 9128 * 3, 153 * 4689, varying_bytes);
    return cost(f, keys, "mali-256", "geometry_bytes") * 60 / (1 << 20);
}

// The formula was chosen with these readings in view: this keeps it from drifting, and does not confirm it.
// They are a Mali-G72's, from 16bit_storage_input_output in KhronosGroup/Vulkan-Samples.
static void mali_stays_within_a_fifth_of_its_readings(void **state) {
    const double wide = teapot_mib_per_second(*state, 36);
    const double narrow = teapot_mib_per_second(*state, 18);
    assert_near(wide / 2794, 1, 0.2);
    assert_near(narrow / 2101, 1, 0.2);
    assert_near((wide - narrow) / 693, 1, 0.2);
}

static void textures_cost_what_the_profile_states(void **state) {
    Fixture *f = *state;
    const char *keys = "'texture_fetches': 3600";
    assert_near(cost(f, keys, "mali-256", "texture_bytes"), 4500, 0);
    assert_contains(run_pass(f, keys, "").out, "texture compression: astc-4x4, 8 bits a texel");
    // 4,500 texels are 125 blocks of 6x6, at 16 bytes each.
    fixture_write(f, "mine.json", "{\"sizing\": \"none\", \"texture_compression\": \"astc-6x6\"}");
    assert_near(cost(f, keys, "mine.json", "texture_bytes"), 125 * 16, 0);
    fixture_write(f, "mine.json", "{\"sizing\": \"none\", \"texture_compression\": \"astc4x4\"}");
    assert_contains(run_pass(f, keys, "--tiler mine.json").err, "did you mean 'astc-4x4'");
}

static Outcome run_scene(Fixture *f, const char *technique, const char *tiler) {
    // A box has 24 vertices, since its faces share no normals, and a plane has 4.
    fixture_write(
        f, "s.json",
        json_from_quoted(
            f,
            "{'size': [40, 30], 'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 3},"
            " 'objects': [{'shape': 'plane', 'scale': [9, 1, 7]}, {'shape': 'box', 'position': [0, -3, 0]},"
            "   {'shape': 'box', 'position': [99, 0, 0]}],"
            " 'decals': [{'position': [-1, 0, 0]}, {'position': [1, 0, 0]}]}"));
    return fixture_run(f, "decalbench bandwidth --scene s.json --format json --technique %s --tiler %s",
                       technique, tiler);
}

static void a_scene_counts_the_vertices_that_it_draws(void **state) {
    Fixture *f = *state;
    const Outcome boxes = run_scene(f, "dbuffer-forward", "mali-256");
    assert_near(figure_of(boxes, "depth-prepass", "vertices"), 6 + 36, 0);
    assert_near(figure_of(boxes, "depth-prepass", "unique_vertices"), 4 + 24, 0);
    assert_near(figure_of(boxes, "depth-prepass", "geometry_bytes"), 28 * 32 + 7 * 8, 0);
    assert_near(figure_of(boxes, "decals", "unique_vertices"), 2 * 8, 0);
    assert_near(figure_of(run_scene(f, "dbuffer-forward", "adreno-640"), "depth-prepass", "geometry_bytes"),
                28 * 12 + 14 * 2 + 28 * 12, 0);
    const Outcome meshes = run_scene(f, "mesh", "mali-256");
    assert_near(figure_of(meshes, "decals", "unique_vertices"), figure_of(meshes, "decals", "vertices"), 0);
    // A full-screen triangle is never culled.
    assert_near(figure_of(run_scene(f, "deferred", "mali-256"), "lighting", "geometry_bytes"), 3 * 32 + 8, 0);
}

static void a_run_records_the_same_figures(void **state) {
    Fixture *f = *state;
    const Outcome model = run_scene(f, "mobile", "adreno-640");
    assert_exit(fixture_run(f, "decalbench check --scene s.json --technique mobile --backend vulkan --tiler "
                               "adreno-640 --out run"),
                0);
    const Row *row = find_row(read_rows(f, "run"), "*/mobile", "frame");
    assert_near(row->geometry_bytes, figure_of(model, NULL, "geometry_bytes"), 0);
    assert_near(row->tile_model, figure_of(model, NULL, "tile_model"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_profile_bins_in_its_own_way),          TEST(impossible_counts_are_refused),
        TEST(mali_stays_within_a_fifth_of_its_readings), TEST(textures_cost_what_the_profile_states),
        TEST(a_scene_counts_the_vertices_that_it_draws), TEST(a_run_records_the_same_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
