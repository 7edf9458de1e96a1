// On a machine that lacks something, and past each limit, the program says why and harms no earlier results.
#include "support/scenes.h"

#include <string.h>
#include <unistd.h>

#define NO_VULKAN "VK_ICD_FILENAMES=absent VK_DRIVER_FILES=absent "
#define NO_EGL "__EGL_VENDOR_LIBRARY_FILENAMES=absent "
#define CHECK "decalbench check --scene small.json --size 32x32 --technique mobile "
#define LIST_RUN "find run -type f -exec cksum {} + | sort"

static void write_small_scene(Fixture *f) {
    fixture_write(f, "small.json", json_from_quoted(f, "{'objects': [{'shape': 'plane'}], 'decals': [{}]}"));
}

// Leaves results in the folder `run`, and returns a listing of them.
static const char *make_earlier_run(Fixture *f) {
    write_small_scene(f);
    assert_exit(fixture_run(f, CHECK "--backend gl --out run"), 0);
    const char *listing = fixture_run(f, LIST_RUN).out;
    assert_contains(listing, "run/results.csv");
    return listing;
}

static void assert_fails(Outcome outcome, ExitStatus status, const char *part) {
    assert_exit(outcome, status);
    assert_contains(outcome.err, part);
}

static void skip_where_memory_cannot_be_limited(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(EMULATED)
    print_message("skipped: AddressSanitizer and qemu cannot start under ulimit -v\n");
    skip();
#endif
}

static void a_missing_driver_is_named_and_the_other_one_works(void **state) {
    Fixture *f = *state;
    write_small_scene(f);
    assert_fails(fixture_run(f, NO_VULKAN CHECK "--backend vulkan"), EXIT_NO_DEVICE, "no Vulkan driver");
    assert_fails(fixture_run(f, NO_EGL CHECK "--backend gl"), EXIT_NO_DEVICE, "no EGL driver");
    assert_fails(fixture_run(f, NO_VULKAN NO_EGL "decalbench list devices"), EXIT_NO_DEVICE,
                 "no usable device");
    assert_false(file_exists(fixture_path(f, "results")));
    assert_fails(fixture_run(f, NO_VULKAN CHECK "--out a"), EXIT_FINE, "left out vulkan");
    assert_fails(fixture_run(f, NO_EGL CHECK "--out b"), EXIT_FINE, "left out gl");
    assert_exit(fixture_run(f, NO_VULKAN NO_EGL "decalbench render --backend reference --scene small.json "
                                                "--size 32x32 -o small.png"),
                0);
}

static void a_missing_loader_is_named(void **state) {
    Fixture *f = *state;
    write_small_scene(f);
    static const char *const loaders[] = {"libvulkan.so.1", "libvulkan.so", "libEGL.so.1"};
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        fixture_write(f, loaders[i], "");
    const Outcome outcome = fixture_run(f, "LD_LIBRARY_PATH=. " CHECK);
    assert_fails(outcome, EXIT_NO_DEVICE, "libvulkan");
    assert_contains(outcome.err, "libEGL");
}

// `ulimit -f` stands in for a full disk: 40 blocks hold everything but the report.
static void a_write_that_runs_out_of_room_keeps_the_earlier_file(void **state) {
    Fixture *f = *state;
    const char *before = make_earlier_run(f);
    assert_fails(fixture_run(f, "ulimit -f 40; decalbench report run -o run/report.html"), EXIT_BAD_INPUT,
                 "run/report.html: cannot write");
    assert_string_equal(fixture_run(f, LIST_RUN).out, before);
    assert_fails(fixture_run(f, "decalbench list techniques >/dev/full"), EXIT_BAD_INPUT, "standard output");
}

static void a_run_that_ran_out_of_room_can_be_resumed(void **state) {
    Fixture *f = *state;
    write_small_scene(f);
    static const int blocks[] = {3, 40};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        assert_fails(fixture_run(f, "rm -rf run; ulimit -f %d; " CHECK "--out run", blocks[i]),
                     EXIT_BAD_INPUT, "cannot write");
        assert_null(strstr(fixture_run(f, LIST_RUN).out, "partial"));
        const Outcome resumed = fixture_run(f, CHECK "--out run --resume");
        assert_exit(resumed, 0);
        assert_contains(resumed.out, "2 cases: 2 pass");
        assert_true(file_exists(fixture_path(f, "run/report.html")));
    }
}

static void an_unwritable_folder_is_refused_before_any_case_runs(void **state) {
    Fixture *f = *state;
    const char *before = make_earlier_run(f);
    // Root writes anywhere, unless it gives that up.
    const char *user = geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" : "";
    const Outcome outcome = fixture_run(f, "chmod 555 run; %s " CHECK "--out run --overwrite", user);
    assert_exit(fixture_run(f, "chmod 755 run"), 0);
    assert_fails(outcome, EXIT_BAD_INPUT, "Permission denied");
    assert_null(strstr(outcome.err, "[0/"));
    assert_string_equal(fixture_run(f, LIST_RUN).out, before);
    assert_fails(fixture_run(f, CHECK "--out small.json/run"), EXIT_BAD_INPUT, "cannot make the folder");
}

static void too_little_memory_is_named(void **state) {
    Fixture *f = *state;
    skip_where_memory_cannot_be_limited();
    const char *before = make_earlier_run(f);
    assert_fails(fixture_run(f, "ulimit -v 60000; " CHECK "--device llvmpipe --out run --overwrite"),
                 EXIT_NO_DEVICE, "ulimit -v");
    assert_fails(fixture_run(f, "ulimit -v 200000; decalbench render --backend reference --scene small.json "
                                "--size 8192x8192 -o run/report.html"),
                 EXIT_BAD_INPUT, "out of memory");
    assert_string_equal(fixture_run(f, LIST_RUN).out, before);
}

static void assert_refused_whole(Fixture *f, const char *before, const char *options, const char *part) {
    assert_fails(fixture_run(f, "decalbench check --backend gl --out run --overwrite %s", options),
                 EXIT_BAD_INPUT, part);
    assert_string_equal(fixture_run(f, LIST_RUN).out, before);
}

static void an_option_past_its_limit_replaces_nothing(void **state) {
    Fixture *f = *state;
    const char *before = make_earlier_run(f);
    static const char *const cases[][2] = {
        {"--decals 1000001", "0 to 1000000"}, {"--triangles 50000001", "1 to 50000000"},
        {"--size 16385x1", "1 to 16384"},     {"--size 8193x8192", "limit of 67108864 pixels"},
        {"--coverage 1001", "to 1000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused_whole(f, before, cases[i][0], cases[i][1]);
}

static void a_scene_past_a_limit_replaces_nothing(void **state) {
    Fixture *f = *state;
    const char *before = make_earlier_run(f);
    Text lights = {.arena = &f->arena};
    Text decals = {.arena = &f->arena};
    for (int i = 0; i <= MAX_POINT_LIGHTS; i++)
        text_add_item(&lights, ",", "{'position': [0, %d, 0]}", i);
    for (int i = 0; i <= 4096; i++)
        text_add_item(&decals, ",", "{'texture': 'builtin:test/solid-%d-%d-0-255'}", i % 256, i / 256);
    // Sparse, so that they take no room.
    assert_exit(fixture_run(f, "truncate -s 257M huge.json huge.csv && truncate -s 2049M huge.png"), 0);
    const char *const cases[][2] = {
        {string_format(&f->arena, "{'lights': [%s]}", lights.bytes), "64"},
        {string_format(&f->arena, "{'decals': [%s]}", decals.bytes), "limit of 4096 textures"},
        {"{'decals': [{'position': [2e7, 0, 0]}]}", "decals[0].position"},
        {"{'decals': [{'scale': [1e-7, 1, 1]}]}", "decals[0].scale"},
        {"{'decal_table': 'huge.csv'}", "huge.csv: larger than the limit"},
        {"{'decals': [{'texture': 'huge.png'}]}", "huge.png: larger than the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene_file(f, cases[i][0]);
        assert_refused_whole(f, before, "--scene scene.json", cases[i][1]);
    }
    assert_refused_whole(f, before, "--scene huge.json", "huge.json: larger than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_missing_driver_is_named_and_the_other_one_works),
        TEST(a_missing_loader_is_named),
        TEST(a_write_that_runs_out_of_room_keeps_the_earlier_file),
        TEST(a_run_that_ran_out_of_room_can_be_resumed),
        TEST(an_unwritable_folder_is_refused_before_any_case_runs),
        TEST(too_little_memory_is_named),
        TEST(an_option_past_its_limit_replaces_nothing),
        TEST(a_scene_past_a_limit_replaces_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
