// The reference's two instruction sets, and its table for sRGB.
#include "support/scenes.h"

#include "harness/conformance/random_scene.h"
#include "harness/reference/picture.h"
#include "harness/reference/rasterize.h"

static void assert_same_pictures(const Scene *scene, const char *name, uint32_t samples, bool octahedral) {
    static const char *const models[] = {"ideal",   "dbuffer-forward", "dbuffer-deferred", "deferred",
                                         "forward", "mobile-lightmap", "per-object",       "mesh"};
    // Odd, so that the last quads hang over both edges.
    enum { WIDTH = 61, HEIGHT = 45 };
    Arena scratch = {0};
    const VisibilityBuffer *visibility =
        visibility_buffer_make(&scratch, scene, WIDTH, HEIGHT, sample_pattern_standard(samples), 0);
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        Model model;
        Error error;
        assert_true(model_find(models[i], &model, &error));
        model.octahedral = octahedral;
        const Picture portable = picture_draw(&scratch, visibility, &model, INSTRUCTIONS_PORTABLE);
        const Picture wide = picture_draw(&scratch, visibility, &model, INSTRUCTIONS_AVX2);
        for (size_t byte = 0; byte < (size_t)4 * WIDTH * HEIGHT; byte++)
            if (portable.image.rgba[byte] != wide.image.rgba[byte])
                fail_msg("%s under %s differs at pixel %zu", name, models[i], byte / 4);
        assert_memory_equal(portable.top_decals, wide.top_decals, sizeof(uint32_t) * WIDTH * HEIGHT);
        assert_memory_equal(&portable.counts, &wide.counts, sizeof(WorkCounts));
    }
    arena_free(&scratch);
}

static void require_avx2(void) {
    if (instructions_fastest() == INSTRUCTIONS_AVX2)
        return;
    print_message("skipped: this processor has no AVX2\n");
    skip();
}

static void conformance_scenes_are_the_same_with_avx2(void **state) {
    Fixture *f = *state;
    require_avx2();
    const Strings names = scene_builtin_names(&f->arena, SCENES_CONFORMANCE);
    for (size_t i = 0; i < names.count; i++) {
        const Scene scene = load_request(f, (SceneRequest){names.items[i]});
        assert_same_pictures(&scene, names.items[i], 1, false);
    }
}

static void random_scenes_are_the_same_with_avx2_under_msaa_and_octahedral_normals(void **state) {
    Fixture *f = *state;
    require_avx2();
    for (uint64_t seed = 1; seed <= 6; seed++) {
        const Scene scene = load_request(f, (SceneRequest){"random", random_scene_json(&f->arena, seed)});
        assert_same_pictures(&scene, "a random scene", seed % 2 ? 4 : 1, seed % 3 == 0);
    }
}

static void the_srgb_table_gives_the_nearest_level(void **state) {
    const SrgbTable table = srgb_table();
    for (int step = 0; step <= 100000; step++) {
        const float linear = (float)step / 100000;
        assert_near(srgb_table_level(&table, linear), srgb_from_linear(linear) * 255, 0.5001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(conformance_scenes_are_the_same_with_avx2),
        TEST(random_scenes_are_the_same_with_avx2_under_msaa_and_octahedral_normals),
        TEST(the_srgb_table_gives_the_nearest_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
