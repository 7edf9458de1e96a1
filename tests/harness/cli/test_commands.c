// The command line's refusals, and the commands that draw little or nothing.
#include "support/runs.h"

#include "harness/render/technique/technique.h"

#include <stdlib.h>
#include <string.h>

#define NO_DRIVERS \
    "VK_ICD_FILENAMES=absent.json VK_DRIVER_FILES=absent.json __EGL_VENDOR_LIBRARY_FILENAMES=absent.json "
#define TINY "--scene tiny.json "

static void assert_command_refused(Fixture *f, const char *environment, const char *arguments, int status,
                                   const char *part) {
    const Outcome outcome = fixture_run(f, "%sdecalbench %s", environment, arguments);
    assert_contains(outcome.err, part);
    assert_exit(outcome, status);
    assert_string_equal(outcome.out, "");
    assert_false(file_exists(fixture_path(f, "results")) || file_exists(fixture_path(f, "out.png")));
}

static void bad_input_exits_2_and_names_its_cause(void **state) {
    static const char *const refusals[][2] = {
        {"", "no command"},
        {"chek", "unknown command 'chek'"},
        {"run --sample 3", "sample"},
        {"run --scene", "--scene needs a value: SCENE"},
        {"run --bake=1", "--bake takes no value"},
        {"run --overw", "unknown option '--overw'"},
        {"render -x", "unknown option '-x'"},
        {"rates -- --help", "unexpected argument '--help'"},
        {"run --scene absent.json", "absent.json"},
        {"check --scene typo.json", "typo.json"},
        {"check " TINY "--scene other/tiny.json", "both named 'tiny'"},
        {"run --technique mobile:targets=2", "'targets' does not apply"},
        {"run --technique ideal", "only in the reference"},
        {"run " TINY "--backend metal", "unknown backend 'metal'"},
        {"run --size 0x10", "--size"},
        {"run --size 16000x16000", "past the limit"},
        {"run --decals -1", "--decals"},
        {"run --samples 0", "--samples"},
        {"run --timeout soon", "--timeout"},
        {"run --shard 0/2", "--shard 0/2"},
        {"run --shard 3/2", "--shard 3/2"},
        {"run --inject slow", "slow=PERCENT"},
        {"run --inject flip", "unknown fault 'flip'"},
        {"run --expect absent.csv", "absent.csv"},
        {"run --tiler mali", "mali"},
        {"run --resume", "--resume needs"},
        {"check --seed 3", "--seed goes with --random"},
        {"check " TINY "--backend vulkan --case 'gl/*'", "selects no cases"},
        {"list gpus", "gpus"},
        {"plan", "one --technique"},
        {"render " TINY, "-o FILE.png"},
        {"render " TINY "--show albedo -o out.png", "albedo"},
        {"render " TINY "--size 8x8,9x9 -o out.png", "one size"},
        {"render " TINY "--backend reference -o absent/out.png", "absent/out.png"},
    };
    Fixture *f = *state;
    write_tiny_scene(f);
    fixture_write(f, "other/tiny.json", "{}");
    fixture_write(f, "typo.json", "{\"decls\": []}");
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_command_refused(f, "", refusals[i][0], EXIT_BAD_INPUT, refusals[i][1]);
}

static void no_device_exits_3(void **state) {
    static const char *const commands[] = {"run " TINY, "check " TINY "--backend gles",
                                           "check " TINY "--device hardware", "render " TINY "-o out.png",
                                           "list devices"};
    Fixture *f = *state;
    skip_on_windows("no variable hides WGL's driver");
    write_tiny_scene(f);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_command_refused(f, NO_DRIVERS, commands[i], EXIT_NO_DEVICE, "no usable device");
    assert_command_refused(f, "", "check " TINY "--device 'no such GPU'", EXIT_NO_DEVICE, "'no such GPU'");
    assert_exit(fixture_run(f, NO_DRIVERS "decalbench list"), 0);
}

static void lists_have_one_item_a_line_with_its_name_first(void **state) {
    static const char *const items[][2] = {{"devices", "\nllvmpipe "},
                                           {"scenes", "\nstreet "},
                                           {"scenes", "\nvelocity "},
                                           {"faults", "\ndrop-decal "},
                                           {"tilers", "\nmali-256 "}};
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        const Outcome outcome = fixture_run(f, "echo && decalbench list %s", items[i][0]);
        assert_exit(outcome, 0);
        assert_contains(outcome.out, items[i][1]);
    }
    assert_string_equal(fixture_run(f, "decalbench list techniques | cut -d ' ' -f 1 | xargs").out,
                        "dbuffer-forward dbuffer-deferred deferred forward mobile mobile-deferred "
                        "mobile-lightmap mobile-dbuffer "
                        "mobile-probe clustered per-object mesh none-forward none-deferred none-mobile "
                        "none-mobile-deferred\n");
}

static void plan_needs_no_device_and_feeds_bandwidth(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_contains(fixture_run(f, NO_DRIVERS "decalbench plan --technique dbuffer-forward").out,
                    "stage 0 (before the base pass), 3 targets");
    assert_contains(fixture_run(f, "decalbench plan --technique deferred " TINY).out,
                    "stage 2 (before lighting), 1 target\n");
    assert_contains(fixture_run(f, "decalbench plan --technique deferred").out,
                    "stage 2 (before lighting), 4 targets");
    assert_contains(fixture_run(f, "decalbench plan --technique mobile").out, "stage 3 (mobile), 1 target\n");
    const Outcome costed =
        fixture_run(f, "decalbench plan --technique mobile --size 100x10 --format json >frame.json && "
                       "decalbench bandwidth frame.json --format csv");
    assert_exit(costed, 0);
    assert_contains(costed.out, "decals,scene-color,0,4000,0");
}

static Image render(Fixture *f, const char *backend, const char *options) {
    assert_exit(fixture_run(f, "decalbench render " TINY "--technique mobile --backend %s %s -o out.png",
                            backend, options),
                0);
    return read_image(f, "out.png");
}

static const uint8_t *middle_row_at(Image image, size_t x) {
    return &image.rgba[4 * ((size_t)image.width * (image.height / 2) + x)];
}

// Of the 32 columns, red spans 10 to 17 and blue 14 to 21. Red moves 4 columns to the left each second.
static void render_shows_each_view_as_the_reference_does(void **state) {
    static const char *const options[] = {"--show base --time 2", "--show normal", "--show depth",
                                          "--show overdraw"};
    Fixture *f = *state;
    write_tiny_scene(f);
    Image images[COUNT_OF(options)];
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        images[i] = render(f, "vulkan", options[i]);
        const Image reference = render(f, "reference", options[i]);
        for (size_t byte = 0; byte < (size_t)32 * 24 * 4; byte++)
            if (abs(images[i].rgba[byte] - reference.rgba[byte]) > 1)
                fail_msg("%s: byte %zu is %d, not %d", options[i], byte, images[i].rgba[byte],
                         reference.rgba[byte]);
    }
    assert_near(middle_row_at(images[0], 2)[0], srgb8_from_linear(0.8F), 1);
    assert_near(middle_row_at(images[0], 10)[0], srgb8_from_linear(0.4F), 1);
    assert_near(middle_row_at(images[1], 2)[1], 255, 1);
    assert_memory_not_equal(middle_row_at(images[3], 2), middle_row_at(images[3], 12), 3);
    assert_memory_not_equal(middle_row_at(images[3], 12), middle_row_at(images[3], 16), 3);
    assert_memory_equal(middle_row_at(images[3], 12), middle_row_at(images[3], 20), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(bad_input_exits_2_and_names_its_cause),          TEST(no_device_exits_3),
        TEST(lists_have_one_item_a_line_with_its_name_first), TEST(plan_needs_no_device_and_feeds_bandwidth),
        TEST(render_shows_each_view_as_the_reference_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
