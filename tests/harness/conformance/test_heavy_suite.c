// The conformance suite, random scenes and the fault matrix, on Mesa's drivers.
#include "reports/results.h"
#include "scenes/load.h"
#include "support/test.h"

#define MESA "--device llvmpipe --images failures --overwrite --out run"

enum { TECHNIQUES = 12, BACKENDS = 3 };

static Rows frames_of(Fixture *f, size_t cases) {
    Rows rows = {0};
    Rows frames = {0};
    assert_ok(f, results_read(&f->arena, fixture_path(f, "run"), &rows, &f->error));
    for (size_t i = 0; i < rows.count; i++)
        if (row_is_frame(&rows.items[i]))
            ARENA_PUSH(&f->arena, frames.items, frames.count, rows.items[i]);
    assert_int_equal(frames.count, cases);
    return frames;
}

static Rows all_passing(Fixture *f, Outcome outcome, size_t cases) {
    assert_exit(outcome, 0);
    const Rows frames = frames_of(f, cases);
    for (const Row *row = frames.items; row < frames.items + frames.count; row++)
        if (row->status != STATUS_PASS)
            fail_msg("%s is %s: %s", row->case_name, status_name(row->status), row->note);
    return frames;
}

// The backends take the scenes in turn, since the whole product would take a third of CI's half hour.
static void the_suite_passes_with_little_in_doubt(void **state) {
    static const char *const backends[BACKENDS] = {"vulkan", "gl", "gles"};
    Fixture *f = *state;
    const Strings scenes = scene_builtin_names(&f->arena, SCENES_CONFORMANCE);
    assert_true(scenes.count >= 76); // those of the first release
    for (size_t backend = 0; backend < BACKENDS; backend++) {
        Text chosen = {.arena = &f->arena};
        size_t count = 0;
        for (size_t i = backend; i < scenes.count; i += BACKENDS, count++)
            text_add(&chosen, " --scene %s", scenes.items[i]);
        const Rows rows = all_passing(f,
                                      fixture_run(f, "decalbench check --backend %s%s --validate " MESA,
                                                  backends[backend], chosen.bytes),
                                      count * TECHNIQUES);
        for (const Row *row = rows.items; row < rows.items + rows.count; row++)
            if (row->decal_doubt_pixels > 0.1 * row->decal_pixels)
                fail_msg("%s: %g of %g decal pixels are in doubt", row->case_name, row->decal_doubt_pixels,
                         row->decal_pixels);
    }
}

static void random_scenes_pass_as_they_are_and_not_with_a_fault(void **state) {
    Fixture *f = *state;
    const Rows rows =
        all_passing(f, fixture_run(f, "decalbench check --random 3 --seed 1 --backend vulkan " MESA),
                    (size_t)3 * TECHNIQUES);
    for (size_t i = 0; i < rows.count; i++)
        assert_contains(rows.items[i].note, "rejected, as it should be, with --inject");
}

#define VIEW                                                                          \
    "\"sun\": {\"direction\": [-0.5, -0.7, -0.5]}, \"ambient\": [0.25, 0.25, 0.25], " \
    "\"size\": [96, 64], \"camera\": {\"position\": [2.5, 2.2, 4], \"target\": [0, 0.5, 0]"
#define FLOOR "\"objects\": [{\"scale\": [8, 1, 8], \"color\": [0.6, 0.6, 0.6]}]"

// Premultiplied texels keep a little colour where their alpha has rounded to nothing.
static void a_bright_emissive_passes(void **state) {
    Fixture *f = *state;
    fixture_write(f, "s.json",
                  "{" VIEW "}, " FLOOR
                  ", \"decals\": [{\"position\": [-0.3, 0, 0.5], \"rotation\": [0, 30, 0], \"scale\": [3, "
                  "0.4, 3], \"texture\": \"builtin:arrow\", \"emissive\": [1000, 1, 1]}]}");
    all_passing(f, fixture_run(f, "decalbench check --scene s.json --backend vulkan " MESA), TECHNIQUES);
}

static Outcome check_poster(Fixture *f, const char *command, const char *far) {
    fixture_write(
        f, "s.json",
        string_format(
            &f->arena,
            "{" VIEW
            ", \"ortho_height\": 5, \"far\": %s}, \"objects\": [{\"shape\": \"box\", \"position\": [0, 1.5, "
            "-2], \"scale\": [8, 3, 0.3]}], \"decals\": [{\"position\": [-0.5, 1.5, -1.85], \"rotation\": "
            "[90, 0, 0], \"scale\": [2, 0.2, 2.4], \"texture\": \"builtin:poster-jazz\"}]}",
            far));
    return fixture_run(
        f, "decalbench %s --scene s.json --technique deferred,forward,mesh --backend vulkan " MESA, command);
}

static void no_far_plane_fails_a_right_image_or_passes_a_wrong_one(void **state) {
    Fixture *f = *state;
    static const char *const fars[] = {"1e3", "5e4", "3e5", "1e9"};
    for (size_t i = 0; i < COUNT_OF(fars); i++) {
        assert_exit(check_poster(f, "check", fars[i]), 0);
        check_poster(f, "check --inject drop-decal", fars[i]);
        const Rows rows = frames_of(f, 3);
        for (size_t row = 0; row < rows.count; row++)
            assert_true(rows.items[row].status == STATUS_FAIL ||
                        (i > 0 && rows.items[row].status == STATUS_UNCHECKED));
    }
}

static void a_blind_case_keeps_its_time_and_says_what_to_change(void **state) {
    Fixture *f = *state;
    const Outcome outcome =
        check_poster(f, "run --samples 3 --no-floors --timer cpu --case '*/deferred'", "1e6");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "lower camera.far");
    const Rows rows = frames_of(f, 1);
    assert_int_equal(rows.items[0].status, STATUS_UNCHECKED);
    assert_true(rows.items[0].time_ms > 0);
    assert_contains(rows.items[0].note, "distant far plane");
}

// The scene's floor runs through the near plane, which the bias takes a decal mesh past by millimetres.
static void a_biased_mesh_may_meet_the_near_plane_early(void **state) {
    Fixture *f = *state;
    all_passing(
        f, fixture_run(f, "decalbench check --random 1 --seed 42 --technique mesh --backend vulkan " MESA),
        1);
}

static void a_suggested_expectation_excuses_only_its_own_failure(void **state) {
    Fixture *f = *state;
    const char *const check =
        "decalbench check --scene uv-orientation --technique deferred --backend vulkan " MESA;
    assert_exit(fixture_run(f, "%s --inject shift-pixel", check), 1);
    assert_exit(
        fixture_run(f, "cp run/expect.suggested.csv e.csv && %s --inject shift-pixel --expect e.csv", check),
        0);
    const Outcome worse = fixture_run(f, "%s --inject flip-v --expect e.csv", check);
    assert_exit(worse, 1);
    assert_contains(worse.out, "past the limits");
}

// llvmpipe cuts the tops off the columns' long, thin triangles, whose lightmap has a steep edge.
static void slivers_from_clipping_fail_nothing(void **state) {
    Fixture *f = *state;
    all_passing(f,
                fixture_run(f, "decalbench check --scene baked --technique none-forward --backend gl --size "
                               "384x216,1111x999 " MESA),
                2);
}

static void every_fault_fails_every_technique(void **state) {
    Fixture *f = *state;
    const Outcome outcome =
        fixture_run(f, "DECALBENCH=decalbench %s/bench/faults --device llvmpipe --backend vulkan,gl",
                    string_shell_quote(&f->arena, SOURCE_DIR));
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "discard-needed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_suite_passes_with_little_in_doubt),
        TEST(random_scenes_pass_as_they_are_and_not_with_a_fault),
        TEST(a_bright_emissive_passes),
        TEST(no_far_plane_fails_a_right_image_or_passes_a_wrong_one),
        TEST(a_blind_case_keeps_its_time_and_says_what_to_change),
        TEST(a_biased_mesh_may_meet_the_near_plane_early),
        TEST(a_suggested_expectation_excuses_only_its_own_failure),
        TEST(slivers_from_clipping_fail_nothing),
        TEST(every_fault_fails_every_technique),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
