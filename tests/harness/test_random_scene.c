#include "support/test.h"

#include "harness/conformance/random_scene.h"
#include "scenes/load.h"

#include <string.h>
#include <xxhash.h>

enum { SEEDS = 60 };

static void every_seed_loads_under_its_own_name(void **state) {
    Fixture *f = *state;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        const SceneRequest request = {.source = "random", .json = random_scene_json(&f->arena, seed)};
        Scene scene;
        assert_ok(f, scene_load(&f->arena, &request, &scene, &f->error));
        assert_string_equal(scene.name, string_format(&f->arena, "random-%u", seed));
        assert_true(scene.width > 0 && scene.width <= 200 && scene.decal_count > 0);
    }
}

static void a_huge_floor_asks_for_no_hidden_decals(void **state) {
    Fixture *f = *state;
    const SceneRequest request = {.source = "random", .json = random_scene_json(&f->arena, 243)};
    Scene scene;
    assert_ok(f, scene_load(&f->arena, &request, &scene, &f->error));
}

static void the_seeds_use_every_key(void **state) {
    Fixture *f = *state;
    Text all = {.arena = &f->arena};
    for (unsigned seed = 0; seed < SEEDS; seed++)
        text_add(&all, "%s", random_scene_json(&f->arena, seed));
    Strings keys = {0};
    string_split(
        &f->arena,
        "target up fov_y ortho_height near far sun ambient background lights range bake sky plane box "
        "sphere cylinder rotation scale metallic specular roughness layers texture normal_map lightmap "
        "velocity opacity emissive translucent stain normal angle_fade depth_fade order scatter visible "
        "region material_map nearest fade_distance timeline fps path animation spawn lifetime fade_in "
        "fade_out parent rate",
        ' ', &keys);
    for (size_t i = 0; i < keys.count; i++)
        if (!strstr(text_string(&all), string_format(&f->arena, "\"%s\"", keys.items[i])))
            fail_msg("no scene has '%s'", keys.items[i]);
}

// A failure is reported by its seed, so a seed must keep its meaning on every machine and compiler.
static void a_seed_always_gives_the_same_text(void **state) {
    Fixture *f = *state;
    const char *json = random_scene_json(&f->arena, 1);
    assert_int_equal(XXH64(json, strlen(json), 0), 0xd08478dd8143ee09);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_seed_loads_under_its_own_name),
        TEST(a_huge_floor_asks_for_no_hidden_decals),
        TEST(the_seeds_use_every_key),
        TEST(a_seed_always_gives_the_same_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
