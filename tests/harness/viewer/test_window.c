// Drives `decalbench view` on a display of its own, as a user would.
#include "support/runs.h"

#include "base/image.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 200 };

static void write_scene(Fixture *f) {
    scene_file(
        f, "{'camera': {'position': [0, 3, 4], 'target': [0, 0, 0]}, 'ambient': [0.3, 0.3, 0.3],"
           "'background': [0.1, 0.2, 0.5], 'sun': {'direction': [-1, -2, -1]},"
           "'objects': [{'shape': 'plane', 'scale': [8, 1, 8]}, {'shape': 'box', 'position': [1.5, 0.5, 0]}],"
           "'decals': [{'position': [-1, 0, 0], 'scale': [2, 1, 2],"
           "'color': [1, 0, 0], 'velocity': [0.3, 0, 0]}]}");
}

static void skip_without_xvfb(Fixture *f) {
    if (fixture_run(f, "command -v xvfb-run && command -v xdotool").status != 0) {
        print_message("skipped: xvfb-run or xdotool is absent\n");
        skip();
    }
}

static Outcome drive(Fixture *f, const char *options, const char *steps) {
    skip_without_xvfb(f);
    write_scene(f);
    fixture_write(f, "steps.sh", steps);
    const Outcome outcome = fixture_run(
        f,
        "env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 %dx%dx24 -fbdir . -nocursor -noreset' %s "
        "--scene scene.json --size %dx%d %s",
        WIDTH, HEIGHT, string_shell_quote(&f->arena, SOURCE_DIR "/tests/harness/viewer/drive.sh"), WIDTH,
        HEIGHT, options);
    // Xvfb removes its screen file a moment later, which must not race with the fixture's own removal.
    fixture_run(f, "timeout 10 sh -c 'while [ -e Xvfb_screen0 ]; do sleep 0.05; done'");
    assert_exit(outcome, 0);
    return outcome;
}

// Xvfb's screen file ends with its pixels, as BGRX.
static Image read_screenshot(Fixture *f, const char *name) {
    Text file = {.arena = &f->arena};
    const Image image = image_new(&f->arena, WIDTH, HEIGHT);
    const size_t bytes = (size_t)4 * WIDTH * HEIGHT;
    assert_ok(f, file_read(fixture_path(f, name), SIZE_MAX, &file, &f->error));
    assert_true(file.length > bytes);
    for (size_t i = 0; i < bytes; i++)
        image.rgba[i] = i % 4 == 3 ? 255 : file.bytes[file.length - bytes + i + 2 - 2 * (i % 4)];
    return image;
}

// The share of the screenshot's pixels that are not those of `decalbench render`.
static double share_unlike_render(Fixture *f, const char *screenshot, const char *options) {
    Image rendered;
    const Image seen = read_screenshot(f, screenshot);
    assert_exit(fixture_run(f, "decalbench render --size %dx%d -o render.png %s", WIDTH, HEIGHT, options), 0);
    assert_ok(f, image_read(&f->arena, fixture_path(f, "render.png"), &rendered, &f->error));
    size_t unlike = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        unlike += memcmp(seen.rgba + 4 * i, rendered.rgba + 4 * i, 3) != 0;
    return (double)unlike / (WIDTH * HEIGHT);
}

static void switch_fly_and_save(Fixture *f, const char *backend) {
    fixture_write(f, "scene-view-1.json", "an earlier view");
    const Outcome outcome = drive(
        f, string_format(&f->arena, "--backend %s --technique dbuffer-forward,deferred,mesh", backend),
        "shows 'dbuffer-forward: color'; screenshot text\n"
        "xdotool key h t v v; shows 'deferred: normal'; screenshot normal\n"
        "xdotool key v v v; shows 'deferred: gbuffer-base'\n"
        "xdotool key shift+t; shows 'dbuffer-forward: color'\n"
        "xdotool key shift+v; shows 'dbuffer-forward: dbuffer-a alpha'\n"
        "xdotool keydown w keydown e sleep 0.3 keyup w keyup e mousedown 1 mousemove 130 110 mouseup 1\n"
        "xdotool key v; shows 'dbuffer-forward: color'\n"
        "xdotool key p h h shift+t; shows 'mesh: color'; screenshot moved\n");
    const char *same = string_format(&f->arena, "--backend %s --scene scene.json --technique", backend);
    const double text =
        share_unlike_render(f, "text.xwd", string_format(&f->arena, "%s dbuffer-forward", same));
    assert_true(text > 0.1 && text < 0.6);
    assert_near(
        share_unlike_render(f, "normal.xwd", string_format(&f->arena, "%s deferred --show normal", same)), 0,
        0);

    assert_string_equal(fixture_read(f, "scene-view-1.json"), "an earlier view");
    assert_contains(outcome.out, "saved scene-view-2.json\n");
    const Camera camera = load_request(f, (SceneRequest){fixture_path(f, "scene-view-2.json")}).camera;
    assert_true(camera.position.z < 4 && camera.forward.x > 0.05F);
    // The file rounds the camera to seven digits, which can move a pixel on an edge.
    assert_true(share_unlike_render(f, "moved.xwd",
                                    string_format(&f->arena,
                                                  "--backend %s --scene scene-view-2.json --technique mesh",
                                                  backend)) < 0.001);
}

static void vulkan_switches_flies_and_saves(void **state) {
    switch_fly_and_save(*state, "vulkan");
}

static void gl_switches_flies_and_saves(void **state) {
    switch_fly_and_save(*state, "gl");
}

static void time_moves_decals_and_a_save_says_how_far(void **state) {
    Fixture *f = *state;
    const Outcome outcome =
        drive(f, "--backend gles --technique mobile",
              "shows 'mobile: color'; xdotool key h space v; shows 'mobile: base'; sleep 0.5\n"
              "xdotool key space p h h shift+v; shows 'mobile: color'; screenshot later\n");
    assert_contains(outcome.out, "; render it with --time ");
    const char *options = "--backend gles --technique mobile --scene scene-view-1.json";
    const double seconds = strtod(strrchr(outcome.out, ' '), NULL);
    assert_true(share_unlike_render(f, "later.xwd", options) > 0.005);
    assert_true(share_unlike_render(f, "later.xwd",
                                    string_format(&f->arena, "%s --time %.9g", options, seconds)) < 0.001);
}

static void a_click_places_a_decal_and_a_save_keeps_it(void **state) {
    Fixture *f = *state;
    const Outcome outcome =
        drive(f, "--backend gl --technique clustered,mesh",
              "shows 'clustered: color'; xdotool key h mousemove 160 150 click 1 key t; shows 'mesh: color'\n"
              "xdotool mousemove 160 100 click 1 key p h h t; shows 'clustered: color'; screenshot placed\n");
    assert_contains(outcome.out, "placed a decal at [");
    const Scene saved = load_request(f, (SceneRequest){fixture_path(f, "scene-view-1.json")});
    assert_int_equal(saved.decal_count, 3);
    assert_vec3_near(saved.decals[2].position, VEC3(0, 0, 0), 0.05);
    assert_true(share_unlike_render(f, "placed.xwd",
                                    "--backend gl --technique clustered --scene scene.json") > 0.005);
    assert_true(share_unlike_render(f, "placed.xwd",
                                    "--backend gl --technique clustered --scene scene-view-1.json") < 0.001);
}

static void a_driver_that_hangs_ends_it(void **state) {
    Fixture *f = *state;
    skip_without_xvfb(f);
    write_scene(f);
    const Outcome outcome = fixture_run(f,
                                        "env -u WAYLAND_DISPLAY xvfb-run -a timeout 100 %s view --scene "
                                        "scene.json --size 64x48 --backend vulkan --timeout 2",
                                        limited_decalbench(f, "endless-frame"));
    assert_exit(outcome, EXIT_FAILED);
    assert_contains(outcome.err, "no progress within the time-out");
}

static void with_no_display_it_says_so(void **state) {
    Fixture *f = *state;
    const Outcome outcome = fixture_run(
        f, "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR decalbench view --backend vulkan");
    assert_exit(outcome, EXIT_NO_DEVICE);
    assert_contains(outcome.err, "there is no display");
}

static void with_no_usable_glfw_only_the_viewer_fails(void **state) {
    Fixture *f = *state;
    fixture_write(f, "libglfw.so.3", "");
    fixture_write(f, "libX11.so.6", "");
    assert_exit(fixture_run(f, "LD_LIBRARY_PATH=. decalbench --version"), 0);
    file_remove(fixture_path(f, "libX11.so.6"));
    const Outcome outcome = fixture_run(f, "LD_LIBRARY_PATH=. decalbench view --backend vulkan");
    assert_exit(outcome, EXIT_NO_DEVICE);
    assert_contains(outcome.err, "libglfw.so.3 cannot be loaded");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(vulkan_switches_flies_and_saves),
        TEST(gl_switches_flies_and_saves),
        TEST(time_moves_decals_and_a_save_says_how_far),
        TEST(a_driver_that_hangs_ends_it),
        TEST(with_no_display_it_says_so),
        TEST(a_click_places_a_decal_and_a_save_keeps_it),
        TEST(with_no_usable_glfw_only_the_viewer_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
