// What phone-class drivers lack, shown by limiting what the software drivers report (tests/limited_driver).
#include "support/runs.h"

#include <jansson.h>
#include <string.h>

#define GLES_3_1 "MESA_GLES_VERSION_OVERRIDE=3.1 "

static const Row *frame_of(Fixture *f, Rows rows, const char *technique) {
    return find_row(rows, string_format(&f->arena, "*/%s", technique), "frame");
}

static json_t *load_run_json(Fixture *f) {
    json_t *run = json_load_file(fixture_path(f, "run/run.json"), 0, NULL);
    assert_non_null(run);
    return run;
}

static void gles_3_1_draws_every_technique(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, GLES_3_1
                            "decalbench check --scene finish --backend gles --validate --out run && " GLES_3_1
                            "decalbench check --scene finish --backend gles --technique "
                            "mobile:msaa=4,forward:msaa=4 --out msaa"),
                0);
    const Rows rows = read_rows(f, "run");
    assert_contains(rows.items[0].driver, "OpenGL ES 3.1");
    assert_int_equal(count_cases(rows, STATUS_PASS), 12);
    assert_int_equal(count_cases(read_rows(f, "msaa"), STATUS_PASS), 2);
}

static void a_device_that_falls_short_is_named_with_the_reason(void **state) {
    Fixture *f = *state;
    Outcome outcome =
        fixture_run(f, "MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLES_VERSION_OVERRIDE=3.0 %s list devices",
                    limited_decalbench(f, "vulkan-1.0"));
    assert_exit(outcome, 3);
    assert_true(string_matches_glob(outcome.out, "*unusable with vulkan: llvmpipe*: it lacks Vulkan 1.1\n*"));
    assert_true(string_matches_glob(outcome.out, "*unusable with gl: llvmpipe*: it lacks OpenGL 4.5\n*"));
    assert_true(
        string_matches_glob(outcome.out, "*unusable with gles: llvmpipe*: it lacks OpenGL ES 3.1\n*"));
    outcome = fixture_run(f, "MESA_EXTENSION_OVERRIDE=-GL_EXT_clip_control decalbench check --backend gles");
    assert_exit(outcome, 3);
    assert_true(
        string_matches_glob(outcome.err, "*cannot use gles: llvmpipe*: it lacks GL_EXT_clip_control*"));
}

static void four_color_attachments_serve_whatever_needs_no_more(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f,
                            "%s check --scene layers --backend vulkan,gles --out run --technique "
                            "dbuffer-forward,mobile,deferred,dbuffer-deferred:reads=on-tile",
                            limited_decalbench(f, "four-attachments")),
                0);
    const Rows rows = read_rows(f, "run");
    assert_int_equal(count_cases(rows, STATUS_PASS), 2 * 4);
    assert_int_equal(find_row(rows, "gles/*/mobile", "base+decals")->status, STATUS_PASS);
    assert_contains(find_row(rows, "gles/*on-tile", "frame")->note, "too few draw buffers");
    // Baked light, three G-buffer targets and the layers.
    const Outcome five = fixture_run(
        f,
        "%s check --scene street --decals 20 --size 32x32 --backend vulkan --technique deferred --out five",
        limited_decalbench(f, "four-attachments"));
    assert_contains(five.out, "skip: the device lacks maxColorAttachments of 5");
}

static void depth_with_stencil_falls_back_to_d24s8(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f,
                            "%s check --scene finish --scene camera-grazing --scene normal-from-depth "
                            "--backend vulkan --technique "
                            "deferred:reject=stencil,mobile:reject=stencil --out run",
                            limited_decalbench(f, "no-d32s8")),
                0);
    const Rows rows = read_rows(f, "run");
    assert_int_equal(count_cases(rows, STATUS_PASS), 6);
    assert_contains(find_row(rows, "*/finish/*/deferred*", "frame")->note, "D24S8");
}

static void a_format_that_cannot_be_blended_is_a_skip(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f,
                            "%s check --scene normal-mixing --backend vulkan --technique "
                            "deferred,deferred:encoding=oct --out run",
                            limited_decalbench(f, "no-rg16-blend")),
                0);
    const Rows rows = read_rows(f, "run");
    assert_int_equal(frame_of(f, rows, "deferred")->status, STATUS_PASS);
    assert_int_equal(frame_of(f, rows, "deferred*oct")->status, STATUS_SKIP);
    assert_contains(frame_of(f, rows, "deferred*oct")->note, "cannot blend into rg16");
}

// Without F16C it has no half type, as on arm64, where unpackHalf2x16 then aborts it.
static void lavapipe_without_halves_gets_a_function_to_unpack_them(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "GALLIUM_OVERRIDE_CPU_CAPS=sse4.1 decalbench check --scene finish --scene "
                               "blend-emissive --scene texture-small "
                               "--backend vulkan --technique mobile,clustered --out run"),
                0);
    assert_int_equal(count_cases(read_rows(f, "run"), STATUS_PASS), 6);
    assert_exit(
        fixture_run(
            f, "GALLIUM_OVERRIDE_CPU_CAPS=sse4.1 decalbench reduce --inject drop-decal --scene finish "
               "--time-limit 1 "
               "--backend vulkan --technique mobile -o reduced && grep -r 'define unpackHalf2x16' reduced"),
        0);
}

static const Row *mobile_frame(Fixture *f, const char *ways) {
    assert_exit(fixture_run(f, "%s check --scene tiny.json --backend vulkan --technique mobile --out %s",
                            limited_decalbench(f, ways), ways),
                0);
    return frame_of(f, read_rows(f, ways), "mobile");
}

static void a_pass_that_the_driver_splits_is_not_called_on_tile(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const Row *merged = mobile_frame(f, "whole");
    const Row *split = mobile_frame(f, "panvk");
    assert_null(strstr(merged->note, "driver"));
    assert_contains(split->note, "the driver merges no subpasses");
    assert_true(split->store_bytes > merged->store_bytes);
    assert_true(string_matches_glob(mobile_frame(f, "merge-feedback")->note,
                                    "*not on tile*before subpass 2 (the tile is full)*"));
}

static void subpixel_bits_are_measured_where_gl_understates_them(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(fixture_run(f, "%s check --scene tiny.json --backend gl,gles --technique mesh --out run",
                            limited_decalbench(f, "four-subpixel-bits")),
                0);
    json_t *run = load_run_json(f);
    for (size_t i = 0; i < 2; i++) {
        const json_t *limits = json_object_get(json_array_get(json_object_get(run, "devices"), i), "limits");
        assert_int_equal(json_integer_value(json_object_get(limits, "subpixel_bits")), 8);
    }
    json_decref(run);
}

static void no_command_waits_for_ever_on_a_driver(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    Outcome outcome = fixture_run(f, "%s render --scene tiny.json --backend vulkan -o out.png",
                                  limited_decalbench(f, "deaf-queries"));
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "never answered its queries");
    outcome = fixture_run(f, "%s render --scene tiny.json --backend vulkan -o out.png --timeout 1",
                          limited_decalbench(f, "endless-frame"));
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "time-out");
}

static void shaders_prints_statistics_and_draws_nothing(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(fixture_run(f, "decalbench shaders --scene tiny.json --device lavapipe"), 3);
    assert_exit(fixture_run(f, "decalbench shaders --scene tiny.json --backend gl"), 3);
    const char *driver = limited_decalbench(f, "statistics,deaf-queries,endless-frame");
    const Outcome text = fixture_run(f, "%s shaders --scene tiny.json --technique mobile", driver);
    assert_exit(text, 0);
    assert_true(
        string_matches_glob(text.out, "*mobile / decals / fragment (SIMD16)\n  Instructions * 102\n*"));
    const Outcome csv =
        fixture_run(f, "%s shaders --scene tiny.json --technique mobile --format csv", driver);
    assert_exit(csv, 0);
    assert_true(
        string_starts_with(csv.out, "device_id,driver,technique,pass,pipeline,stage,statistic,value"));
    assert_contains(csv.out, ",mobile,decals,decals,vertex,\"Cycles, \"\"longest\"\"\",2.5");
    assert_contains(csv.out, ",vertex,Local Memory Size,1024");
}

static void run_keeps_the_statistics(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(
        fixture_run(f,
                    "%s run --scene tiny.json --backend vulkan --technique mobile --samples 2 --processes 2 "
                    "--timer cpu --no-floors --out run",
                    limited_decalbench(f, "statistics")),
        0);
    json_t *run = load_run_json(f);
    const json_t *first = json_array_get(
        json_object_get(json_array_get(json_object_get(run, "cases"), 0), "shader_statistics"), 0);
    assert_string_equal(json_string_value(json_object_get(first, "stage")), "vertex");
    assert_string_equal(json_string_value(json_object_get(first, "statistic")), "Instructions");
    assert_near(json_number_value(json_object_get(first, "value")), 100, 0);
    json_decref(run);
}

static void no_rate_is_probed_with_layers_that_hide_each_other(void **state) {
    Fixture *f = *state;
    const Outcome outcome = fixture_run(f, "%s rates --backend vulkan", limited_decalbench(f, "tell-opaque"));
    assert_exit(outcome, 0);
    assert_contains(outcome.err, "driver: an unblended pipeline that may discard");
    assert_null(strstr(outcome.err, "driver: an opaque pipeline"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gles_3_1_draws_every_technique),
        TEST(a_device_that_falls_short_is_named_with_the_reason),
        TEST(four_color_attachments_serve_whatever_needs_no_more),
        TEST(depth_with_stencil_falls_back_to_d24s8),
        TEST(a_format_that_cannot_be_blended_is_a_skip),
        TEST(lavapipe_without_halves_gets_a_function_to_unpack_them),
        TEST(a_pass_that_the_driver_splits_is_not_called_on_tile),
        TEST(subpixel_bits_are_measured_where_gl_understates_them),
        TEST(no_command_waits_for_ever_on_a_driver),
        TEST(shaders_prints_statistics_and_draws_nothing),
        TEST(run_keeps_the_statistics),
        TEST(no_rate_is_probed_with_layers_that_hide_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
