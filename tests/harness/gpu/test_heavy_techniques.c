// What techniques and their options draw on a device.
#include "support/runs.h"

#include "harness/gpu/backend.h"

#include <stdio.h>
#include <string.h>

#define EVERY_BACKEND "--backend vulkan,gl,gles"

static double red_at(const Image *image, size_t x, size_t y) {
    return linear_from_srgb((float)image->rgba[4 * (y * image->width + x)] / 255);
}

// Row 36 runs through a decal whose red is 0.8, and the sun gives it 0.25. The left mesh's lightmap has a red
// of 0.753 at column 16 and 0.125 in its shadow at column 42; the right mesh's is 0.503 all over.
static void assert_baked_share(Fixture *f, const char *technique, const char *backend, double share) {
    assert_exit(
        fixture_run(f, "decalbench render --scene lightmap-two-meshes --technique %s --backend %s -o out.png",
                    technique, backend),
        0);
    const Image image = read_image(f, "out.png");
    const double one_level = 0.008;
    assert_near(red_at(&image, 16, 36), 0.8 * (0.25 + share * 0.753), one_level);
    assert_near(red_at(&image, 42, 36), 0.8 * (0.25 + share * 0.125), one_level);
    assert_near(red_at(&image, 120, 36), 0.8 * (0.25 + share * 0.503), one_level);
}

static void only_mobile_lightmap_gives_a_decal_the_shadow_of_two_meshes(void **state) {
    for (BackendId id = 0; id < BACKEND_COUNT; id++) {
        assert_baked_share(*state, "mobile-lightmap", backend_names[id], 1);
        assert_baked_share(*state, "mobile", backend_names[id], 0);
    }
}

static void mobile_lightmap_needs_no_prepass_and_no_more_traffic(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f,
                            "decalbench check --scene lightmap-two-meshes --technique mobile,mobile-lightmap "
                            "--backend vulkan --out run"),
                0);
    const Rows rows = read_rows(f, "run");
    const Row *plain = find_row(rows, "*/mobile", "frame");
    const Row *cured = find_row(rows, "*/mobile-lightmap", "frame");
    assert_int_equal(count_cases(rows, STATUS_PASS), 2);
    assert_int_equal(rows.count, 4);
    assert_int_equal(find_row(rows, "*/mobile-lightmap", "base+decals")->vertices, plain->vertices);
    assert_true(cured->load_bytes == 0 && cured->sampled_bytes == 0 && cured->store_bytes == 160 * 120 * 4);
    assert_true(cured->store_bytes == plain->store_bytes && cured->memory_bytes == plain->memory_bytes);
    assert_true(cured->flip_decals < plain->flip_decals / 4);
}

// Between them, every value of every option.
static const char *const variants[] = {
    "dbuffer-forward:batch=per-decal:mips=corrected:normals=5-tap:targets=1",
    "dbuffer-deferred:encoding=oct:reads=on-tile:targets=3",
    "deferred:reject=stencil:stage=after-base",
    "dbuffer-forward:actions=naive:normals=9-tap:reject=none:targets=2",
    "forward:actions=naive:bounds=tight:prepass=on",
    "clustered:binning=cpu",
    "mesh:clip=every-frame",
    "mobile:msaa=4",
    "none-forward:prepass=on",
};

// A wall on a floor, so that there are depth edges. Its decals need two DBuffer targets.
static const char *write_corner_scene(Fixture *f) {
    return scene_file(
               f,
               "{'size': [64, 48], 'camera': {'position': [1.4, 2.3, 2.6], 'target': [0, 0, 0], 'near': 0.5},"
               " 'sun': {'direction': [-0.6, -0.7, -0.39]}, 'ambient': [0.2, 0.2, 0.2],"
               " 'objects': [{'shape': 'plane', 'scale': [6, 1, 5], 'color': [0.4, 0.4, 0.4]},"
               "             {'shape': 'box', 'position': [0, 0.2, 0], 'scale': [1, 0.5, 0.8], 'color': "
               "[0.2, 0.3, 0.5]}],"
               " 'decals': [{'scale': [2.4, 1.3, 2.1], 'texture': 'builtin:test/flag-16x16'},"
               "            {'position': [0.7, 0, 0.6], 'scale': [1.3, 0.6, 1.2], 'color': [0.8, 0.1, 0.1], "
               "'opacity': 0.5,"
               "             'normal_map': 'builtin:test/bumps-24x24'}]}")
        .source;
}

static void every_option_passes_validation_on_every_backend(void **state) {
    Fixture *f = *state;
    Text names = {.arena = &f->arena};
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        text_add_item(&names, ",", "%s", variants[i]);
    assert_exit(
        fixture_run(f, "decalbench check --scene %s --technique %s " EVERY_BACKEND " --validate --out run",
                    write_corner_scene(f), names.bytes),
        0);
    assert_int_equal(count_cases(read_rows(f, "run"), STATUS_PASS), COUNT_OF(variants) * BACKEND_COUNT);
}

static bool some_variant_has(const char *option, const char *value) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, ":%s=%s", option, value);
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        if (strstr(variants[i], wanted))
            return true;
    return false;
}

// Or the test above would say nothing of a new one.
static void those_variants_hold_every_value_of_every_option(void **state) {
    (void)state;
    for (const OptionInfo *option = option_info; option < option_info + OPTION_COUNT; option++)
        for (size_t value = 1; value < MAX_OPTION_VALUES && option->values[value]; value++)
            if (!some_variant_has(option->name, option->values[value]))
                fail_msg("no variant has %s=%s", option->name, option->values[value]);
}

// A metre is a pixel, and the decals stand on a grid of 40 by 25.
static void write_thousand_decals(Fixture *f) {
    Text table = {.arena = &f->arena};
    text_add(&table, "x,y,z,sx,sz,r,g,b\n");
    for (int i = 0; i < 1000; i++) {
        const int side = i == 617 ? 6 : 12;
        text_add(&table, "%d,0,%d,%d,%d,0.8,0.1,0.1\n", i % 40 * 46 - 900, i / 40 * 42 - 500, side, side);
    }
    fixture_write(f, "decals.csv", table.bytes);
    scene_file(f, "{'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 1080},"
                  " 'objects': [{'shape': 'plane', 'scale': [2000, 1, 1100], 'color': [0.4, 0.4, 0.4]}],"
                  " 'decal_table': 'decals.csv'}");
}

static void dropping_one_small_decal_of_a_thousand_fails(void **state) {
    Fixture *f = *state;
    write_thousand_decals(f);
    assert_exit(fixture_run(f, "decalbench check --scene scene.json --size 1920x1080 --technique mobile "
                               "--backend vulkan --inject drop-decal --out run"),
                1);
    const Row *row = find_row(read_rows(f, "run"), "vulkan/scene/1920x1080/1000/mobile", "frame");
    assert_int_equal(row->status, STATUS_FAIL);
    // So the other 999 pass.
    assert_int_equal(row->bad_pixels, 6 * 6);
    assert_contains(row->note, "36 under decal 617");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_mobile_lightmap_gives_a_decal_the_shadow_of_two_meshes),
        TEST(mobile_lightmap_needs_no_prepass_and_no_more_traffic),
        TEST(every_option_passes_validation_on_every_backend),
        TEST(those_variants_hold_every_value_of_every_option),
        TEST(dropping_one_small_decal_of_a_thousand_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
