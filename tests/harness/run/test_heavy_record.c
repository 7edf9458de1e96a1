// What a run records of itself, what it refuses, and what it warns of.
#include "support/runs.h"

#include "base/image.h"

#include <string.h>

#define CHECK "decalbench check --backend vulkan "
#define TINY CHECK "--scene tiny.json --technique mobile "

static void a_folder_takes_one_run_at_a_time(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(fixture_run(f, TINY "--out run"), 0);
    const char *before = fixture_read(f, "run/results.csv");
    FolderLock lock;
    assert_ok(f, folder_lock(&f->arena, fixture_path(f, "run"), &lock, &f->error));
    static const char *const flags[] = {"", "--overwrite", "--resume"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const Outcome second = fixture_run(f, TINY "--out ./run/ %s", flags[i]);
        assert_exit(second, 2);
        assert_contains(second.err, "in use by another run");
    }
    assert_string_equal(fixture_read(f, "run/results.csv"), before);
    folder_unlock(&lock);
    assert_exit(fixture_run(f, TINY "--out run --overwrite"), 0);
    assert_false(file_exists(fixture_path(f, "run/.lock")));
}

static void runs_that_start_together_get_a_folder_each(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const Outcome labels = fixture_run(f, "for i in 1 2 3; do " TINY "--label run$i >/dev/null & done; wait; "
                                          "cat results/*/run.json | grep -c '\"label\": \"run'");
    assert_string_equal(labels.out, "3\n");
}

static void write_texture(Fixture *f, uint8_t red) {
    assert_ok(f, image_write_png(&(Image){1, 1, (uint8_t[]){red, 0, 0, 255}}, fixture_path(f, "mark.png"),
                                 &f->error));
}

static void write_inputs(Fixture *f) {
    fixture_write(f, "level.json",
                  json_from_quoted(f, "{'size': [32, 24], 'objects': [{'model': 'floor.obj'}],"
                                      " 'camera': {'position': [0, 3, 1], 'target': [0, 0, 0]},"
                                      " 'decal_table': 'marks.csv'}"));
    fixture_write(f, "floor.obj", "v -2 0 2\nv 2 0 2\nv 0 0 -2\nf 1 2 3\n");
    fixture_write(f, "marks.csv", "x,y,z,texture\n0,0,0,mark.png\n");
    fixture_write(f, "expect.csv", "case,device,driver,expect,reason\n*/mesh,,,skip,slow\n");
    write_texture(f, 200);
}

#define LEVEL CHECK "--scene level.json --technique mobile --out run "

static void assert_not_resumed(Fixture *f, const char *options, const char *cause) {
    const char *before = fixture_read(f, "run/results.csv");
    const Outcome outcome = fixture_run(f, LEVEL "--resume %s", options);
    assert_exit(outcome, 2);
    assert_contains(outcome.err, cause);
    assert_string_equal(fixture_read(f, "run/results.csv"), before);
    write_inputs(f);
}

static void resume_refuses_changed_inputs(void **state) {
    Fixture *f = *state;
    write_inputs(f);
    assert_exit(fixture_run(f, LEVEL "--expect expect.csv"), 0);
    fixture_write(f, "marks.csv", "x,y,z,texture\n0.1,0,0,mark.png\n");
    assert_not_resumed(f, "--expect expect.csv", "level.json has changed");
    fixture_write(f, "floor.obj", "v -2 0 2\nv 2 0 2\nv 0 0 -3\nf 1 2 3\n");
    assert_not_resumed(f, "--expect expect.csv", "level.json has changed");
    write_texture(f, 100);
    assert_not_resumed(f, "--expect expect.csv", "level.json has changed");
    fixture_write(f, "expect.csv", "case,device,driver,expect,reason\n*,,,fail,anything\n");
    assert_not_resumed(f, "--expect expect.csv", "another --expect");
    assert_not_resumed(f, "", "another --expect");
    assert_exit(fixture_run(f, LEVEL "--expect expect.csv --resume"), 0);
}

static void resume_lists_the_failures_of_earlier_parts(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(fixture_run(f, TINY "--inject reverse-order --out run"), 1);
    const Outcome resumed = fixture_run(f, TINY "--inject reverse-order --out run --resume");
    assert_exit(resumed, 1);
    assert_null(strstr(resumed.err, "[0/1]"));
    assert_contains(resumed.out, "decalbench check --scene tiny.json --technique mobile");
}

static void a_run_of_nothing_but_skips_exits_3(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    fixture_write(f, "expect.csv", "case,device,driver,expect,reason\n*/mobile,,,skip,locks up\n");
    const Outcome skipped = fixture_run(f, TINY "--expect expect.csv --out run");
    assert_exit(skipped, 3);
    assert_contains(skipped.err, "locks up");
    assert_int_equal(count_cases(read_rows(f, "run"), STATUS_SKIP), 1);
    assert_exit(fixture_run(f, TINY "--technique mesh --expect expect.csv --out some"), 0);
}

static void the_machine_is_recorded_and_secrets_are_not(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(fixture_run(f, TINY "--out plain"), 0);
    assert_exit(fixture_run(f,
                            "LP_NUM_THREADS=1 __GL_ODD=$(printf '\\377') VK_API_TOKEN=hunter2 MY_KEY=hunter2 "
                            "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation " TINY "--out odd"),
                0);
    assert_exit(fixture_run(f, "grep -r hunter2 odd"), 1);
    const Row *row = find_row(read_rows(f, "odd"), "*", "frame");
    assert_contains(row->overrides, "LP_NUM_THREADS=1");
    assert_contains(row->overrides, "__GL_ODD=\\xff");
    assert_contains(row->layers, "VK_LAYER_KHRONOS_validation");
    assert_null(strstr(find_row(read_rows(f, "plain"), "*", "frame")->layers, "validation"));
    const char *json = fixture_read(f, "odd/run.json");
    assert_contains(json, "\"LP_NUM_THREADS\": \"1\"");
    assert_contains(json, string_format(&f->arena, "\"processor\": \"%s\"", row->processor));
    assert_true(row->processor[0]);
    const Outcome compared = fixture_run(f, "decalbench compare plain odd");
    assert_contains(compared.out, "the Vulkan layers");
    assert_contains(compared.out, "LP_NUM_THREADS=1");
}

static void a_shard_says_what_it_is_part_of(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(fixture_run(f, TINY "--size 8x8,10x10,12x12 --shard 1/2 --out run"), 0);
    const Row *row = find_row(read_rows(f, "run"), "*/8x8/*", "frame");
    assert_true(row->shard == 1 && row->shard_count == 2 && row->planned_cases == 2);
    assert_contains(fixture_run(f, "decalbench compare run/results.csv run/results.csv 2>&1").out,
                    "lacks shard 2");
}

static void scenes_that_measure_less_than_they_seem_to_are_warned_of(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    fixture_write(f, "astray.json",
                  json_from_quoted(f, "{'size': [32, 24], 'objects': [{'shape': 'plane'}],"
                                      " 'decals': [{'position': [0, 100, 0]}]}"));
    assert_contains(fixture_run(f, CHECK "--scene astray.json --technique mobile").err,
                    "astray: no decal lands");
    assert_null(strstr(fixture_run(f, TINY).err, "warning"));
    assert_contains(fixture_run(f, TINY "--technique mobile-lightmap").err, "tiny has no lightmap");
    assert_null(strstr(fixture_run(f, TINY "--technique mobile-lightmap --bake").err, "no lightmap"));
}

static void a_printed_name_selects_its_case(void **state) {
    static const struct {
        const char *options, *name;
    } cases[] = {
        {"", "gles/swarm@coverage=0.5@triangles=5000/40x30/7/deferred:batch=per-decal:encoding=oct"},
        {"", "vulkan/no-decals/16x16/0/none-forward:msaa=4"},
        {"--scene 'a[1].json'", "gl/a[1]/32x24/5/mobile"},
    };
    Fixture *f = *state;
    write_tiny_scene(f);
    fixture_write(f, "a[1].json", fixture_read(f, "tiny.json"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_exit(fixture_run(f, "decalbench check %s --case '%s' --out run --overwrite", cases[i].options,
                                cases[i].name),
                    0);
        const Rows rows = read_rows(f, "run");
        assert_string_equal(find_row(rows, "*", "frame")->case_name, cases[i].name);
    }
    assert_exit(fixture_run(f, "decalbench check --technique mesh --case '%s'", cases[1].name), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_folder_takes_one_run_at_a_time),
        TEST(runs_that_start_together_get_a_folder_each),
        TEST(resume_refuses_changed_inputs),
        TEST(resume_lists_the_failures_of_earlier_parts),
        TEST(a_run_of_nothing_but_skips_exits_3),
        TEST(the_machine_is_recorded_and_secrets_are_not),
        TEST(a_shard_says_what_it_is_part_of),
        TEST(scenes_that_measure_less_than_they_seem_to_are_warned_of),
        TEST(a_printed_name_selects_its_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
