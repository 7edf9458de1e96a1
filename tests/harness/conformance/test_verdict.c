// What the checker forgives and what it does not, shown by editing the reference's own picture.
#include "support/scenes.h"

#include "harness/conformance/verdict.h"
#include "harness/reference/rasterize.h"

#include <string.h>

enum { SIDE = 32, ROW = 16 };

// A metre is a pixel. The floor ends exactly on the centres of column 28. Decal 0 spans columns 4 to 9, and
// decal 1 runs from the centres of column 14 exactly to the end of column 21.
static const char scene_json[] =
    "{'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 32, 'near': 1, 'far': 9},"
    " 'background': [0, 0.6, 0],"
    " 'objects': [{'shape': 'plane', 'position': [-7.5, 0, 0], 'scale': [40, 1, 40], 'color': [0.4, 0.4, "
    "0.4],"
    "              'specular': 0}],"
    " 'decals': [{'position': [-9, 0, 0], 'scale': [6, 1, 6], 'color': [0.8, 0.1, 0.1], 'specular': 0},"
    "            {'position': [2.25, 0, 0], 'scale': [7.5, 1, 8], 'color': [0.1, 0.1, 0.8], 'specular': 0}]}";

typedef struct Trial {
    Arena *arena;
    Model model;
    const VisibilityBuffer *visibility;
    Picture reference;
    Image actual;
} Trial;

static Trial trial_of(Fixture *f, const char *model) {
    Scene *scene = ARENA_NEW(&f->arena, Scene, 1);
    *scene = load_scene(f, scene_json);
    Trial trial = {&f->arena};
    assert_ok(f, model_find(model, &trial.model, &f->error));
    trial.visibility = visibility_buffer_make(&f->arena, scene, SIDE, SIDE, sample_pattern_standard(1), 0);
    trial.reference = picture_draw(&f->arena, trial.visibility, &trial.model, instructions_fastest());
    trial.actual =
        (Image){SIDE, SIDE, arena_copy(&f->arena, trial.reference.image.rgba, (size_t)SIDE * SIDE, 4)};
    return trial;
}

static uint8_t *pixel_at(const Trial *trial, size_t x) {
    return &trial->actual.rgba[4 * ((size_t)ROW * SIDE + x)];
}

static Verdict judge(const Trial *trial) {
    return verdict_of(trial->arena, trial->visibility, &trial->model, &(Precision){8, 8}, &trial->reference,
                      &trial->actual);
}

static void a_correct_image_passes_even_if_it_rounds_the_other_way(void **state) {
    const Trial trial = trial_of(*state, "forward");
    assert_int_equal(trial.reference.top_decals[ROW * SIDE + 6], 0);
    assert_int_equal(trial.reference.top_decals[ROW * SIDE + 18], 1);
    assert_int_equal(judge(&trial).bad_pixels, 0);
    for (size_t x = 0; x < SIDE; x++)
        pixel_at(&trial, x)[1]++;
    const Verdict verdict = judge(&trial);
    assert_int_equal(verdict.bad_pixels + verdict.doubt_pixels, 0);
    assert_string_equal(verdict.reason, "");
}

static void one_pixel_four_levels_off_fails_and_names_its_decal(void **state) {
    static const char *const models[] = {"forward",   "mobile", "deferred",
                                         "clustered", "mesh",   "dbuffer-forward"};
    static const struct {
        size_t x, channel;
        int levels;
        const char *reason;
    } spots[] = {{6, 0, 4, "1 under decal 0 in x 6-6 y 16-16"},
                 {18, 2, -4, "1 under decal 1 in x 18-18 y 16-16"},
                 {25, 1, 4, "1 under no decal in x 25-25 y 16-16"}};
    for (size_t m = 0; m < COUNT_OF(models); m++) {
        for (size_t i = 0; i < COUNT_OF(spots); i++) {
            const Trial trial = trial_of(*state, models[m]);
            pixel_at(&trial, spots[i].x)[spots[i].channel] += spots[i].levels;
            const Verdict verdict = judge(&trial);
            assert_contains(verdict.reason, spots[i].reason);
            assert_int_equal(verdict.bad_pixels, 1);
            assert_int_equal(verdict.pixels[(size_t)ROW * SIDE + spots[i].x], PIXEL_BAD);
        }
    }
}

static void assert_tie_at(Fixture *f, size_t x) {
    const Trial trial = trial_of(f, "forward");
    uint64_t doubted = 0;
    for (size_t side = x - 1; side <= x + 1; side += 2) {
        memcpy(pixel_at(&trial, x), pixel_at(&trial, side), 4);
        assert_string_equal(judge(&trial).reason, "");
        doubted += judge(&trial).doubt_pixels;
    }
    assert_int_equal(doubted, 1); // the other side is the reference's own
    memcpy(pixel_at(&trial, x), pixel_at(&trial, 6), 4);
    assert_int_equal(judge(&trial).bad_pixels, 1);
}

static void a_tie_passes_either_way_but_not_in_a_third_colour(void **state) {
    assert_tie_at(*state, 14);
    assert_tie_at(*state, 28);
}

static void without_msaa_a_triangles_edge_is_never_a_mix(void **state) {
    const Trial trial = trial_of(*state, "forward");
    for (size_t c = 0; c < 3; c++)
        pixel_at(&trial, 28)[c] = (pixel_at(&trial, 27)[c] + pixel_at(&trial, 29)[c]) / 2;
    assert_int_equal(judge(&trial).bad_pixels, 1);
}

static void an_edge_between_centres_is_no_tie(void **state) {
    const Trial trial = trial_of(*state, "forward");
    memcpy(pixel_at(&trial, 4), pixel_at(&trial, 3), 4);
    memcpy(pixel_at(&trial, 10), pixel_at(&trial, 9), 4);
    assert_int_equal(judge(&trial).bad_pixels, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_correct_image_passes_even_if_it_rounds_the_other_way),
        TEST(one_pixel_four_levels_off_fails_and_names_its_decal),
        TEST(a_tie_passes_either_way_but_not_in_a_third_colour),
        TEST(without_msaa_a_triangles_edge_is_never_a_mix),
        TEST(an_edge_between_centres_is_no_tie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
