// Copying a technique, and the mistakes that its files can hold. Nothing here draws.
#include "support/techniques.h"

#include <string.h>

static void copy_technique(Fixture *f, const char *name, const char *folder) {
    Strings written = {0};
    assert_ok(f, technique_copy(&f->arena, name, fixture_path(f, folder), true, &written, &f->error));
}

// Returns the line of the change.
static int replace_in(Fixture *f, const char *name, const char *right, const char *wrong) {
    const char *text = fixture_read(f, name);
    const char *found = strstr(text, right);
    assert_non_null(found);
    fixture_write(
        f, name,
        string_format(&f->arena, "%.*s%s%s", (int)(found - text), text, wrong, found + strlen(right)));
    int line = 1;
    for (const char *c = text; c < found; c++)
        line += *c == '\n';
    return line;
}

static void a_copy_of_each_technique_is_that_technique_under_its_folders_name(void **state) {
    Fixture *f = *state;
    const Scene *scene = floor_with_decals(
        f, "{'normal_map': 'builtin:test/bumps-24x24', 'emissive': [1, 0, 0], 'layers': 2}");
    size_t count = 0;
    const Variant *builtins = variants_builtin(&f->arena, &count);
    assert_int_equal(count, 16);
    for (size_t i = 0; i < count; i++) {
        const char *folder = string_format(&f->arena, "copy %zu", i);
        assert_string_equal(builtins[i].name, path_stem(&f->arena, builtins[i].source.path));
        copy_technique(f, builtins[i].name, string_format(&f->arena, "deep/%s/", folder));
        const PipelineSet *copy = pipeline_set_named(
            f, scene, fixture_path(f, string_format(&f->arena, "deep/%s/technique.json", folder)));
        assert_string_equal(copy->request.variant->name, folder);
        assert_string_equal(copy->technique->model, builtins[i].name);
        assert_int_equal(pipeline_set_revision(copy),
                         pipeline_set_revision(pipeline_set_named(f, scene, builtins[i].name)));
    }
}

static void init_writes_a_techniques_own_shaders_and_replaces_nothing_unasked(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench init --technique dbuffer-forward -o mine"), 0);
    assert_string_equal(fixture_run(f, "ls mine").out,
                        "apply.glsl\ndecal.frag\nforward.frag\ntechnique.json\n");
    fixture_write(f, "mine/decal.frag", "my work");
    assert_exit(fixture_run(f, "rm mine/technique.json && decalbench init --technique forward -o mine"), 2);
    assert_string_equal(fixture_read(f, "mine/decal.frag"), "my work");
    assert_contains(fixture_run(f, "decalbench init --technique forwrd -o other").err, "'forward'");
}

static void a_mistake_in_the_json_names_its_line_and_cause(void **state) {
    static const char *const mistakes[][4] = {
        {"\"version\": 1", "\"version\": 2", "reads version 1, not 2"},
        {"\"summary\"", "\"sumary\"", "unknown key 'sumary'"},
        {"\"none-forward\"", "\"mobile\"", "'mobile' draws decals"},
        {"\"model\": \"dbuffer-forward\"", "\"model\": \"mine\"", "unknown technique 'mine'"},
        {"\"r8\"", "\"d32\"", "unknown format"},
        {"\"decal-boxes\",", "\"decal-boxes\",,", "not valid JSON"},
        {"\"decal-boxes\"", "\"decal-box\"", "unknown kind of draw 'decal-box'"},
        {"\"decal.frag\"", "\"gone.frag\"", "gone.frag"},
        {"[\"depth\", \"layers\"]", "[\"depth\", \"layer\"]", "unknown attachment or buffer 'layer'"},
        {"[\"depth\", \"layers\"]", "[\"depth\", \"scene-color\"]",
         "no earlier pass wrote 'scene-color'; passes run in the file's order"},
        {"[\"depth\", \"layers\"]", "[\"depth\", \"decal-lists\"]", "no earlier pass wrote 'decal-lists'"},
        {"[\"depth\", \"layers\"]", "[\"layers\"]", "boxes must read 'depth'"},
        {"{\"load\": \"clear\", \"blend\"", "{\"blend\"", "loads what no earlier pass wrote"},
        {"{\"load\": \"clear\", \"blend\"", "{\"load\": \"dont-care\", \"blend\"",
         "blends into what is undefined"},
        {"\"farther-or-equal\"", "\"farther-or-equal\", \"write\": true", "written while it is being read"},
        {"\"layers\": {\"attachments\"", "\"layer\": {\"attachments\"", "unknown need 'layer'"},
        {"{\"on_tile\": true}", "{\"on_tile\": 1}", "expected true or false", ":reads=on-tile"},
    };
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        copy_technique(f, "dbuffer-forward", "mine");
        const int line = replace_in(f, "mine/technique.json", mistakes[i][0], mistakes[i][1]);
        const Outcome outcome = fixture_run(f, "decalbench plan --technique mine/technique.json%s",
                                            mistakes[i][3] ? mistakes[i][3] : "");
        assert_exit(outcome, 2);
        assert_contains(outcome.err, string_format(&f->arena, "mine/technique.json:%d:", line));
        assert_contains(outcome.err, mistakes[i][2]);
    }
}

static void a_mistake_in_the_glsl_names_its_line_and_cause(void **state) {
    static const char *const mistakes[][4] = {
        {"decal.frag", "texel.color;", "texel.colour;", "colour"},
        {"decal.frag", "<box.glsl>", "<boxes.glsl>", "boxes.glsl"},
        {"apply.glsl", "read_dbuffer_b()", "read_depth()", "read_depth"},
        {"forward.frag", "\"apply.glsl\"", "apply.glsl", "#include takes"},
    };
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        copy_technique(f, "dbuffer-forward", "mine");
        const char *file = string_format(&f->arena, "mine/%s", mistakes[i][0]);
        const int line = replace_in(f, file, mistakes[i][1], mistakes[i][2]);
        assert_refused(
            f, variant_check_shaders(variant_named(f, fixture_path(f, "mine/technique.json")), &f->error),
            string_format(&f->arena, "%s:%d:", file, line));
        assert_contains(f->error.message, mistakes[i][3]);
    }
    static const char *const commands[] = {"run", "check", "plan", "bandwidth", "render -o x.png", "view"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Outcome outcome =
            fixture_run(f, "decalbench %s --scene finish --technique mine/technique.json", commands[i]);
        assert_exit(outcome, 2);
        assert_contains(outcome.err, "mine/forward.frag:1:");
    }
}

static void a_shader_may_be_saved_as_windows_and_other_engines_have_it(void **state) {
    Fixture *f = *state;
    copy_technique(f, "forward", "mine");
    assert_exit(
        fixture_run(
            f,
            "sed -i -e '1i #version 330\\n#extension GL_EXT_control_flow_attributes : enable' mine/*.frag &&"
            " sed -i -e 's/$/\\r/' -e '1s/^/\\xEF\\xBB\\xBF/' mine/*"),
        0);
    assert_ok(
        f, variant_check_shaders(variant_named(f, fixture_path(f, "mine/technique.json:msaa=4")), &f->error));
}

static void options_of_ones_own_edit_the_shaders(void **state) {
    Fixture *f = *state;
    const Scene *scene = floor_with_decals(f, "{}");
    const char *path = SOURCE_DIR "/docs/examples/parallax/technique.json";
    const PipelineSet *plain = pipeline_set_named(f, scene, path);
    const PipelineSet *fine = pipeline_set_named(f, scene, string_format(&f->arena, "%s:steps=64", path));
    assert_string_equal(fine->request.variant->name, "parallax:steps=64");
    assert_string_equal(variant_resolved_options(&f->arena, plain->request.variant, &plain->traits),
                        "steps=16");
    assert_contains(plain->pipelines[1].fragment.glsl, "#define STEPS 16\n");
    assert_contains(fine->pipelines[1].fragment.glsl, "#define STEPS 64\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_copy_of_each_technique_is_that_technique_under_its_folders_name),
        TEST(init_writes_a_techniques_own_shaders_and_replaces_nothing_unasked),
        TEST(a_mistake_in_the_json_names_its_line_and_cause),
        TEST(a_mistake_in_the_glsl_names_its_line_and_cause),
        TEST(a_shader_may_be_saved_as_windows_and_other_engines_have_it),
        TEST(options_of_ones_own_edit_the_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
