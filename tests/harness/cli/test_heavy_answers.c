// advise, score, reduce and --bisect, on real runs.
#include "support/runs.h"

#include "base/json.h"
#include "harness/run/worker.h"
#include "scenes/load.h"

#include <math.h>
#include <string.h>

#define QUICK "--backend vulkan --samples 3 --timer cpu"

static void write_level(Fixture *f) {
    fixture_write(
        f, "level.json",
        json_from_quoted(f, "{'size': [160, 90], 'ambient': [0.5, 0.5, 0.5], 'lights': [{}], 'objects': "
                            "[{'shape': 'sphere'}, {'scale': [9, 1, 9], 'texture': 'builtin:brick'}], "
                            "'scatter': {'count': 40, 'size': [0.6, 1.2]}}"));
}

static json_t *parsed(Fixture *f, const char *text) {
    Json root;
    assert_ok(f, json_parse("output", text, strlen(text), &root, &f->error));
    return root.value;
}

static void a_run_ends_with_the_answer_and_saves_its_rates(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const Outcome outcome =
        fixture_run(f, "decalbench run --scene tiny.json --technique forward " QUICK " --out a");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "CPU ms");
    assert_contains(outcome.out, "decal FLIP");
    assert_contains(strstr(outcome.out, "== The answer"), "times mean nothing for a GPU");
    json_t *run = parsed(f, fixture_read(f, "a/run.json"));
    double texture = 0;
    assert_int_equal(json_unpack(run, "{s[{s{sF}}]}", "devices", "rates", "texture", &texture), 0);
    assert_true(texture > 0);
    json_decref(run);
}

// Times here are no test, but a list's limit is: the search must find just where `per-object` starts to drop.
static void a_budget_is_measured_on_the_decals_that_a_run_would_scatter(void **state) {
    Fixture *f = *state;
    write_level(f);
    const Outcome outcome =
        fixture_run(f, "decalbench advise --scene level.json --decals 4 --technique per-object " QUICK
                       " --no-floors --budget 100000 --format json --out a");
    assert_exit(outcome, 0);
    json_t *advice = parsed(f, outcome.out);
    int fit = 0;
    const char *how = NULL;
    assert_int_equal(json_unpack(advice, "{s[{s[{si ss}]}]}", "advice", "techniques", "decals_that_fit", &fit,
                                 "fit", &how),
                     0);
    assert_string_equal(how, "drops decals");
    json_decref(advice);
    fixture_run(
        f,
        "decalbench check --scene level.json --technique per-object --backend vulkan --decals %d,%d --out b",
        fit, fit + 1);
    const Rows rows = read_rows(f, "b");
    assert_false(row_dropped_decals(find_row(rows, string_format(&f->arena, "*/%d/*", fit), "frame")));
    assert_true(row_dropped_decals(find_row(rows, string_format(&f->arena, "*/%d/*", fit + 1), "frame")));
}

static void a_score_is_of_the_run_that_it_leaves(void **state) {
    Fixture *f = *state;
    const Outcome outcome = fixture_run(f, "decalbench score --size 96x54 --format json --out a");
    assert_exit(outcome, 0);
    const Cases cases = cases_from_rows(&f->arena, read_rows(f, "a"));
    double logarithms = 0;
    for (size_t i = 0; i < cases.count; i++)
        logarithms += log(1000 / cases.items[i].frame->time_ms);
    json_t *score = parsed(f, outcome.out);
    assert_near(json_number_value(json_object_get(score, "score")), exp(logarithms / (double)cases.count),
                1e-4);
    assert_true(json_is_false(json_object_get(score, "valid")));
    json_decref(score);
    assert_contains(outcome.out, "software device");
    assert_contains(outcome.out, "the size is 96x54");
    assert_string_equal(fixture_read(f, "a/score.json"), outcome.out);
}

static Scene reduced_scene(Fixture *f, const char *folder) {
    Scene scene;
    const SceneRequest request = {fixture_path(f, path_join(&f->arena, folder, "scene.json"))};
    assert_ok(f, scene_load(&f->arena, &request, &scene, &f->error));
    return scene;
}

static void a_wrong_image_reduces_to_a_folder_that_fails_alone(void **state) {
    Fixture *f = *state;
    write_level(f);
    assert_exit(fixture_run(f, "decalbench init --technique forward -o mine"), 0);
#define REDUCE "decalbench reduce --scene level.json --technique mine/technique.json --time-limit 3600 -o bug"
    const Outcome passing = fixture_run(f, REDUCE);
    assert_exit(passing, 2);
    assert_contains(passing.err, "passes");
    assert_false(file_exists(fixture_path(f, "bug")));
    assert_exit(fixture_run(f, REDUCE " --inject flip-v"), 0);
    assert_contains(fixture_run(f, REDUCE " --inject flip-v").err, "not an empty folder");
    assert_exit(
        fixture_run(f,
                    "rm -r mine level.json && mv bug moved && cd moved && "
                    "ls actual.png reference.png difference.png plan.txt shaders/*.frag shaders/*.frag.spv"),
        0);
    const Scene scene = reduced_scene(f, "moved");
    assert_int_equal(scene.decal_count, 1);
    assert_in_range(scene.triangle_count, 1, 2);
    assert_in_range(scene.width, 1, 32);
    assert_exit(fixture_run(f, "cd moved && grep '^decalbench check' README.md | sh"), 1);
    assert_exit(fixture_run(f, "cd moved && grep '^decalbench check' README.md | sed 's/--inject.*//' | sh"),
                0);
}

// The camera sees its decal only in the last frame.
static void write_moving_scene(Fixture *f) {
    fixture_write(f, "moving.json",
                  json_from_quoted(f, "{'size': [96, 54], 'timeline': {'seconds': 1, 'fps': 5}, 'ambient': "
                                      "[0.6, 0.6, 0.6], 'camera': {'path': "
                                      "[{'time': 0.6, 'position': [9, 3, 1], 'target': [9, 0, 0]}, {'time': "
                                      "0.8, 'position': [0, 3, 1]}]},"
                                      " 'objects': [{'name': 'floor', 'scale': [30, 1, 9]}], 'decals': "
                                      "[{'parent': 'floor', 'texture': 'builtin:poster-vote'}]}"));
}

static void a_moving_scene_is_frozen_where_it_fails(void **state) {
    Fixture *f = *state;
    write_moving_scene(f);
    assert_exit(fixture_run(f, "decalbench reduce --scene moving.json --technique forward --inject flip-v "
                               "--time-limit 0 -o bug"),
                0);
    const Scene scene = reduced_scene(f, "bug");
    assert_int_equal(scene.timeline.frames, 0);
    assert_int_equal(scene.decal_count, 1);
    assert_contains(fixture_read(f, "bug/README.md"), "0.8 s, at which this scene is frozen");
    assert_exit(fixture_run(f, "cd bug && grep '^decalbench check' README.md | sh"), 1);
}

// The worker dies if the four bytes of its result at that offset are not all zero.
static void build_mishap(Fixture *f, const char *signal, size_t offset) {
    assert_exit(
        fixture_run(
            f, C_COMPILER " -shared -fPIC -DRESULT_SIZE=%zu -DCOUNT_OFFSET=%zu -DMISHAP=%s -o mishap.so '%s'",
            sizeof(TaskResult), offset, signal, SOURCE_DIR "/tests/fixtures/mock_mishap.c"),
        0);
}

static void a_failure_that_needs_motion_keeps_its_timeline(void **state) {
    Fixture *f = *state;
    write_moving_scene(f);
    build_mishap(f, "SIGKILL", offsetof(TaskResult, frames));
    assert_exit(fixture_run(f, "LD_PRELOAD=$PWD/mishap.so decalbench reduce --scene moving.json --technique "
                               "forward --time-limit 3600 -o bug"),
                0);
    const Scene scene = reduced_scene(f, "bug");
    assert_int_equal(scene.timeline.frames, 5);
    assert_int_equal(scene.decal_count + scene.object_count, 0);
    assert_contains(fixture_read(f, "bug/README.md"), "| Result | crash");
}

static void assert_mishap_reduces(Fixture *f, const char *signal, const char *options, const char *status) {
    write_tiny_scene(f);
    // The upper half of that double, which holds its exponent.
    build_mishap(f, signal, offsetof(TaskResult, decals_in_view) + sizeof(double) / 2);
    assert_exit(
        fixture_run(
            f, "LD_PRELOAD=$PWD/mishap.so decalbench reduce --scene tiny.json --technique mobile %s -o bug",
            options),
        0);
    assert_contains(fixture_read(f, "bug/README.md"), string_format(&f->arena, "| Result | %s", status));
    assert_true(file_exists(fixture_path(f, "bug/reference.png")));
}

static void a_crash_reduces(void **state) {
    assert_mishap_reduces(*state, "SIGKILL", "--time-limit 3600", "crash");
    const Scene scene = reduced_scene(*state, "bug");
    assert_int_equal(scene.decal_count, 1);
    assert_int_equal(scene.triangle_count, 0);
}

// A busy machine looks like a hang, so this asks only that the time-out is what it follows.
static void a_hang_reduces(void **state) {
    assert_mishap_reduces(*state, "SIGSTOP", "--size 8x8 --timeout 0.5", "timeout");
}

static void bisect_exits_125_where_it_cannot_tell(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    fixture_write(f, "skip.csv", "case,expect\n*/mesh,skip\n");
#define TINY "decalbench check --bisect --scene tiny.json --backend vulkan --technique "
    assert_exit(fixture_run(f, TINY "mesh,mobile --out both"), 0);
    assert_exit(fixture_run(f, TINY "mesh,mobile --expect skip.csv --out one"), 0);
    assert_exit(fixture_run(f, TINY "mesh --expect skip.csv"), 125);
    assert_exit(fixture_run(f, "decalbench run --bisect --device no-such-device"), 125);
    assert_exit(fixture_run(f, "decalbench compare both both --bisect"), 0);
    assert_exit(fixture_run(f, "decalbench compare both one"), 1);
    assert_exit(fixture_run(f, "decalbench compare both one --bisect"), 125);
    assert_exit(fixture_run(f, "decalbench compare both absent --bisect"), 125);
}

// Of seven commits, the third and fourth do not load, and the sixth spoils the picture.
static void the_manuals_recipe_finds_the_commit(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    fixture_write(
        f, "history.sh",
        "set -e; git init -q .; git config user.name test; git config user.email test@example.invalid\n"
        "commit() { git add mine; git commit -q --allow-empty -m $1; }\n"
        "decalbench init --technique mobile -o mine; mv tiny.json level.json; commit good; git tag v1\n"
        "commit second; cp mine/technique.json kept; echo '{' >mine/technique.json; commit broken\n"
        "commit still-broken; cp kept mine/technique.json; commit mended\n"
        "for file in mine/*.frag; do sed -i 's/void main() *{/& if (gl_FragCoord.x > 16.0) discard;/' $file; "
        "done\n"
        "commit culprit; commit last\n");
    assert_exit(fixture_run(f, "sh history.sh"), 0);
    const Outcome outcome = fixture_run(
        f, "sed -n '/^git bisect start HEAD v1$/,/^```/{/```/!p}' '" SOURCE_DIR
           "/docs/reduce.md' | sh && git log -1 --format=found:%%s refs/bisect/bad && git bisect log");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "found:culprit");
    assert_contains(outcome.out, "git bisect skip");
}

int main(int argc, char **argv) {
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    const struct CMUnitTest tests[] = {
        TEST(a_run_ends_with_the_answer_and_saves_its_rates),
        TEST(a_budget_is_measured_on_the_decals_that_a_run_would_scatter),
        TEST(a_score_is_of_the_run_that_it_leaves),
        TEST(a_wrong_image_reduces_to_a_folder_that_fails_alone),
        TEST(a_moving_scene_is_frozen_where_it_fails),
        TEST(a_failure_that_needs_motion_keeps_its_timeline),
        TEST(a_crash_reduces),
        TEST(a_hang_reduces),
        TEST(bisect_exits_125_where_it_cannot_tell),
        TEST(the_manuals_recipe_finds_the_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
