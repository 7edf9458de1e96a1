// Users' own techniques, drawn on every backend.
#include "support/runs.h"

#include <math.h>

#define EVERY_BACKEND "--backend vulkan,gl,gles "
#define PARALLAX SOURCE_DIR "/docs/examples/parallax/"

static void a_copy_passes_until_it_changes_the_picture_and_then_needs_no_model(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const char *check =
        "decalbench check --scene tiny.json --technique mine/technique.json:msaa=4 " EVERY_BACKEND
        "--overwrite --out run";
    assert_exit(fixture_run(f, "decalbench init --technique mobile-probe -o mine && %s", check), 0);
    assert_int_equal(find_row(read_rows(f, "run"), "gles/*/mine:msaa=4", "frame")->status, STATUS_PASS);
    assert_exit(fixture_run(f, "sed -i 's/shade_sun_only/0.5 * &/' mine/decal.frag && %s", check), 1);
    assert_int_equal(count_cases(read_rows(f, "run"), STATUS_FAIL), 3);
    assert_contains(fixture_read(f, "run/run.json"), "mine/technique.json:msaa=4");
    assert_exit(fixture_run(f, "sed -i '/\"model\"/d' mine/technique.json && %s", check), 0);
    assert_int_equal(count_cases(read_rows(f, "run"), STATUS_UNCHECKED), 3);
}

static void the_manuals_example_is_timed_and_scored(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench run --scene " PARALLAX
                               "wall.json --size 96x54 --technique forward," PARALLAX
                               "technique.json:steps=4 " EVERY_BACKEND
                               "--samples 2 --no-floors --validate --out run"),
                0);
    const Rows rows = read_rows(f, "run");
    const Row *flat = find_row(rows, "vulkan/*/forward", "frame");
    static const char *const cases[] = {"vulkan/*/parallax:steps=4", "gl/*/parallax:steps=4",
                                        "gles/*/parallax:steps=4"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Row *dug = find_row(rows, cases[i], "frame");
        assert_int_equal(dug->status, STATUS_UNCHECKED);
        assert_true(dug->time_ms > 0 && !isnan(dug->decal_ms) && dug->flip_decals > 2 * flat->flip_decals);
    }
}

// The picture is right only if both compute passes ran, in order, after the depth was drawn.
static void compute_passes_hand_their_buffers_on(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    assert_exit(
        fixture_run(
            f, "decalbench init --technique forward -o mine && sed -i"
               " -e 's/^  \"passes\": {/  \"buffers\": {\"seen\": {\"bytes_per_pixel\": 4}, \"marks\": "
               "{\"bytes_per_decal\": 4}},\\n&/'"
               " -e 's/^    \"decals\": {$/"
               "\"copy\": {\"dispatch\": \"pixels\", \"shader\": \"copy.comp\", \"reads\": [\"depth\"], "
               "\"writes\": [\"seen\"]},"
               "\"mark\": {\"dispatch\": \"decals\", \"shader\": \"mark.comp\", \"reads\": [\"seen\"], "
               "\"writes\": [\"marks\"]},&/'"
               " -e 's/\\[\"depth\", \"layers\"/&, \"seen\", \"marks\"/' mine/technique.json && sed -i 's/^}/"
               "if (buffer_marks[decal_count() - 1u] != buffer_seen[400] || uintBitsToFloat(buffer_seen["
               "int(gl_FragCoord.y) * image_size().x + int(gl_FragCoord.x)]) != read_depth().r) discard;}/' "
               "mine/decal.frag"),
        0);
    fixture_write(
        f, "mine/copy.comp",
        "void main() { ivec2 p = ivec2(gl_GlobalInvocationID.xy); if (all(lessThan(p, image_size())))\n"
        "buffer_seen[p.y * image_size().x + p.x] = floatBitsToUint(read_depth_at(p).r); }");
    fixture_write(f, "mine/mark.comp",
                  "void main() { if (gl_GlobalInvocationID.x < decal_count()) "
                  "buffer_marks[gl_GlobalInvocationID.x] = buffer_seen[400]; }");
    const char *run = "decalbench run --scene tiny.json --technique mine/technique.json " EVERY_BACKEND
                      "--samples 2 --no-floors --validate --overwrite --out run";
    assert_exit(fixture_run(f, "%s", run), 0);
    assert_true(find_row(read_rows(f, "run"), "vulkan/*/mine", "copy")->time_ms > 0);
    assert_exit(fixture_run(f, "decalbench plan --technique mine/technique.json --format json >frame.json && "
                               "decalbench bandwidth frame.json"),
                0);
    fixture_write(f, "mine/mark.comp", "void main() {}");
    assert_exit(fixture_run(f, "%s", run), 1);
}

static void glsl_that_gles_lacks_is_a_mistake_only_there(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const char *check =
        "decalbench check --scene tiny.json --technique mine/technique.json --overwrite --out run --backend";
    assert_exit(fixture_run(f,
                            "decalbench init --technique forward -o mine && sed -i '3a float one = 1;' "
                            "mine/decal.frag && %s gl",
                            check),
                0);
    const Outcome outcome = fixture_run(f, "%s gles", check);
    assert_exit(outcome, 2);
    assert_contains(outcome.err, "mine/decal.frag:4:");
}

// llvmpipe ends any loop after 65,535 rounds, so this one is long by its work: with one sine a round it ends
// in four seconds of CPU time, and with 64 in minutes.
static void a_shader_that_hangs_costs_its_own_case(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const char *sines = "at.uv.x";
    for (int i = 0; i < 64; i++)
        sines = string_format(&f->arena, "sin(%s)", sines);
    assert_exit(fixture_run(f,
                            "decalbench init --technique forward -o mine && sed -i 's/^    discard_if_empty/"
                            "while (texel.alpha > -1.0) { at.uv += 0.1; texel.alpha = %s * 0.1; }&/'"
                            " mine/decal.frag",
                            sines),
                0);
    assert_exit(
        fixture_run(f,
                    "decalbench check --scene tiny.json --size 512x384 --technique mine/technique.json,mobile"
                    " --backend vulkan --timeout 8 --out run"),
        1);
    const Rows rows = read_rows(f, "run");
    assert_int_equal(find_row(rows, "*/mine", "frame")->status, STATUS_TIMEOUT);
    assert_int_equal(find_row(rows, "*/mobile", "frame")->status, STATUS_PASS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_copy_passes_until_it_changes_the_picture_and_then_needs_no_model),
        TEST(the_manuals_example_is_timed_and_scored),
        TEST(compute_passes_hand_their_buffers_on),
        TEST(glsl_that_gles_lacks_is_a_mistake_only_there),
        TEST(a_shader_that_hangs_costs_its_own_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
