#include "support/scenes.h"

#include <string.h>

static void a_decals_levels_are_premultiplied_means_of_power_of_two_blocks(void **state) {
    Fixture *f = *state;
    uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 51};
    const Texture texture =
        texture_make(&f->arena, "t", &(Image){3, 1, texels}, TEXTURE_DECAL_COLOR, CLAMPING_SAMPLER);
    assert_int_equal(texture.level_count, 3);
    // In sRGB, 1/5 is 124, 1/2 is 188, 1/3 is 156 and 1/15 is 73.
    assert_memory_equal(texture.levels[0].rgba, ((uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 124, 51}), 12);
    assert_memory_equal(texture.levels[1].rgba, ((uint8_t[]){188, 0, 0, 128, 0, 0, 124, 51}), 8);
    assert_memory_equal(texture.levels[2].rgba, ((uint8_t[]){156, 0, 73, 102}), 4);
}

static void a_surfaces_levels_span_the_whole_image(void **state) {
    Fixture *f = *state;
    uint8_t texels[5][4] = {{100}, {0}, {200}, {0}, {0}};
    const Texture texture = texture_make(&f->arena, "t", &(Image){5, 1, (uint8_t *)texels},
                                         TEXTURE_SURFACE_DATA, CLAMPING_SAMPLER);
    assert_true(texture.level_count == 3 && texture.levels[1].width == 2);
    assert_int_equal(texture.levels[1].rgba[0], 80);
    assert_int_equal(texture.levels[1].rgba[4], 40);
    assert_int_equal(texture.levels[2].rgba[0], 60);
}

static void an_image_is_loaded_once_for_each_use(void **state) {
    Fixture *f = *state;
    write_png(f, "a.png", 1, 1, (const uint8_t[]){9, 9, 9, 255});
    const Scene scene = load_scene(
        f, "{'objects': [{'texture': 'a.png'}, {'texture': 'a.png'}], 'decals': [{'texture': 'a.png'}]}");
    assert_int_equal(scene.texture_count, 2);
    assert_int_equal(scene.textures[scene.decals[0].texture].use, TEXTURE_DECAL_COLOR);
    assert_true(sampler_equal(scene.textures[scene.materials[1].texture].sampler, CLAMPING_SAMPLER));
}

static void a_region_is_an_image_of_its_own(void **state) {
    Fixture *f = *state;
    uint8_t texels[2][4][4];
    for (uint8_t i = 0; i < 8; i++)
        memcpy(texels[i / 4][i % 4], (const uint8_t[]){i, 0, 0, 255}, 4);
    write_png(f, "a.png", 4, 2, (const uint8_t *)texels);
    const Scene scene = load_scene(f, "{'decals': [{'normal_map': 'a.png', 'region': [0.26, 0.5, 0.99, 1]},"
                                      "{'normal_map': 'a.png', 'region': [0.99, 0, 1, 0.01]},"
                                      "{'normal_map': 'a.png', 'region': [0.99, 0, 1, 0.01]}]}");
    assert_int_equal(scene.texture_count, 2);
    const Texture *strip = &scene.textures[0];
    assert_true(strip->levels[0].width == 3 && strip->levels[0].height == 1);
    assert_memory_equal(strip->levels[0].rgba, texels[1][1], 12);
    assert_int_equal(strip->levels[2].rgba[0], 6);
    assert_true(scene.textures[1].level_count == 1 && scene.textures[1].levels[0].rgba[0] == 3);
    assert_scene_refused(f, "{'decals': [{'region': [0.5, 0, 0.5, 1]}]}", "u0 below u1");
    assert_scene_refused(f, "{'decals': [{'region': [0, 0, 64, 64]}]}", "decals[0].region");
    assert_scene_refused(f, "{'decals': [{'filter': 'point'}]}", "unknown filter");
    assert_scene_refused(f, "{'decals': [{'fade_distance': [30, 20]}]}", "above the end");
}

static void truncated_and_oversized_images_are_refused(void **state) {
    Fixture *f = *state;
    const uint8_t *black = arena_alloc(&f->arena, IMAGE_MAX_SIDE + 1, 4);
    write_png(f, "wide.png", IMAGE_MAX_SIDE, 1, black);
    write_png(f, "wider.png", IMAGE_MAX_SIDE + 1, 1, black);
    assert_exit(fixture_run(f, "head -c 100 wide.png > cut.png"), 0);
    assert_scene_refused(f, "{'decals': [{'texture': 'cut.png'}]}", "cut.png: the image is truncated");
    assert_scene_refused(f, "{'decals': [{'texture': 'wider.png'}]}", "limit of 16384 pixels");
    assert_scene_refused(f, "{'objects': [{'lightmap': 'wide.png'}]}", "limit of 4096 texels");
}

static void every_public_image_loads(void **state) {
    Fixture *f = *state;
    const char *const folders[] = {"assets/pngsuite", "assets/decals"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = fixture_shared(f, folders[i]);
        Strings names = {0};
        folder_list(&f->arena, folder, &names);
        assert_true(names.count > 10);
        for (size_t n = 0; n < names.count; n++) {
            if (!string_ends_with_nocase(names.items[n], ".png"))
                continue;
            const Scene scene = load_scene(
                f, string_format(&f->arena, "{'decals': [{'texture': '%s/%s'}]}", folder, names.items[n]));
            const Image *last = &scene.textures[0].levels[scene.textures[0].level_count - 1];
            assert_true(last->width == 1 && last->height == 1 && last->rgba[3] > 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_decals_levels_are_premultiplied_means_of_power_of_two_blocks),
        TEST(a_surfaces_levels_span_the_whole_image),
        TEST(an_image_is_loaded_once_for_each_use),
        TEST(a_region_is_an_image_of_its_own),
        TEST(truncated_and_oversized_images_are_refused),
        TEST(every_public_image_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
