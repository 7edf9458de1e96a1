// Instants of scenes that move, and blended objects: against colours worked out by hand.
#include "support/runs.h"
#include "support/scenes.h"

#include <stdlib.h>

// Seen from above, 4 m over 32 pixels. Unlit but for white ambient light, so a pixel is its base colour.
#define FROM_ABOVE                                                         \
    "'size': [32, 32], 'ambient': [1, 1, 1], 'sun': {'color': [0, 0, 0]}," \
    "'camera': {'position': [0, 5, 0], 'ortho_height': 4, 'near': 1, 'far': 9},"
#define FLOOR "{'scale': [4, 1, 4], 'color': [0, 0, 1]}"

// The conformance suite holds the other backends to the reference.
static const char *const renderers[] = {"reference", "gl"};

static Image render(Fixture *f, const char *technique, const char *backend, double seconds) {
    assert_exit(
        fixture_run(f,
                    "decalbench render --scene scene.json --technique %s --backend %s --time %g -o out.png",
                    technique, backend, seconds),
        0);
    Image image;
    assert_ok(f, image_read(&f->arena, fixture_path(f, "out.png"), &image, &f->error));
    return image;
}

static void assert_color_at(const Image *image, float x, float z, vec3s linear) {
    const uint8_t *pixel = &image->rgba[4 * ((size_t)(16 + 8 * z) * 32 + (size_t)(16 + 8 * x))];
    for (int i = 0; i < 3; i++)
        assert_in_range(abs(pixel[i] - srgb8_from_linear(linear.raw[i])), 0, 1);
}

static void a_decal_changes_the_colour_of_glass_and_not_its_opacity(void **state) {
    Fixture *f = *state;
    scene_file(f,
               "{" FROM_ABOVE "'objects': [{'position': [0, 1, 0], 'scale': [3, 1, 3], 'color': [0, 1, 0], "
               "'opacity': 0.25}, " FLOOR "], 'decals': [{'position': [0, 1, 0], 'color': [1, 0, 0]}]}");
    const struct {
        const char *technique;
        vec3s color;
    } cases[] = {{"clustered", VEC3(0.25F, 0, 0.75F)},
                 {"deferred", VEC3(0, 0.25F, 0.75F)},
                 {"mesh", VEC3(0.25F, 0.25F * 0.75F, 0.75F * 0.75F)}};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(renderers); i++) {
        const Image image = render(f, cases[i % 3].technique, renderers[i / 3], 0);
        assert_color_at(&image, 0, 0, cases[i % 3].color);
        assert_color_at(&image, 1, 1, VEC3(0, 0.25F, 0.75F));
    }
}

// The arm lies along x, and by the time 1 its far half points along -z.
static void a_decal_sticks_to_a_skin_unless_it_is_a_box(void **state) {
    Fixture *f = *state;
    require_models();
    scene_file(f, "{" FROM_ABOVE "'objects': [" FLOOR
                  ", {'name': 'arm', 'model': 'builtin:test/arm.gltf', 'animation': "
                  "'Bend', 'position': [-1, 0.5, 0], 'rotation': [-90, 0, 0]}], 'decals': [{'parent': 'arm', "
                  "'position': [0.75, 0.5, 0], 'scale': [0.4, 2, 1.5], 'color': [1, 0, 0]}]}");
    const char *const techniques[] = {"per-object:prepass=on", "mesh", "dbuffer-forward"};
    for (size_t i = 0; i < COUNT_OF(techniques) * COUNT_OF(renderers); i++) {
        const Image image = render(f, techniques[i % 3], renderers[i / 3], 1);
        assert_color_at(&image, 0, -0.75F, i % 3 < 2 ? VEC3(1, 0, 0) : VEC3(0.6F, 0.6F, 0.5F));
        assert_color_at(&image, 0.75F, 0, VEC3(0, 0, 1));
    }
}

static void losses_are_stated_and_scored(void **state) {
    Fixture *f = *state;
    require_models();
    assert_exit(
        fixture_run(
            f, "decalbench check --scene motion-skin --scene glass-panes --technique forward,clustered,mesh "
               "--backend vulkan --out run"),
        0);
    const Rows rows = read_rows(f, "run");
    const Row *box = find_row(rows, "*/glass-panes/*/forward", "frame");
    const Row *list = find_row(rows, "*/glass-panes/*/clustered", "frame");
    assert_contains(box->note, "cannot reach blended objects");
    assert_string_equal(list->note, "");
    assert_true(box->flip_decals > 10 * list->flip_decals);
    assert_contains(find_row(rows, "*/glass-panes/*/mesh", "frame")->note, "add to their opacity");
    assert_contains(find_row(rows, "*/motion-skin/*/forward", "frame")->note, "slide");
    assert_string_equal(find_row(rows, "*/motion-skin/*/clustered", "frame")->note, "");
}

static void a_file_with_no_blended_pass_is_given_one(void **state) {
    Fixture *f = *state;
    assert_exit(
        fixture_run(f, "decalbench init --technique mobile -o mine && sed -i 's/\"blended-objects\": /"
                       "\"surface-emission\": /' mine/technique.json && decalbench check --scene glass-panes "
                       "--technique mine/technique.json --backend vulkan,gl --validate --out run"),
        0);
    const Row *row = find_row(read_rows(f, "run"), "vulkan/*/mine", "frame");
    assert_int_equal(row->status, STATUS_PASS);
    assert_contains(row->note, "a plain one was added");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_decal_changes_the_colour_of_glass_and_not_its_opacity),
        TEST(a_decal_sticks_to_a_skin_unless_it_is_a_box),
        TEST(losses_are_stated_and_scored),
        TEST(a_file_with_no_blended_pass_is_given_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
