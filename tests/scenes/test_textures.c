#include "support/scenes.h"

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

static void truncated_and_oversized_images_are_refused(void **state) {
    Fixture *f = *state;
    const uint8_t *black = arena_alloc(&f->arena, IMAGE_MAX_SIDE + 1, 4);
    write_png(f, "wide.png", IMAGE_MAX_SIDE, 1, black);
    write_png(f, "tall.png", 1, IMAGE_MAX_SIDE, black);
    write_png(f, "wider.png", IMAGE_MAX_SIDE + 1, 1, black);
    assert_exit(fixture_run(f, "head -c 100 wide.png > cut.png"), 0);
    assert_scene_refused(f, "{'decals': [{'texture': 'cut.png'}]}", "cut.png: the image is truncated");
    assert_scene_refused(f, "{'decals': [{'texture': 'wider.png'}]}", "limit of 16384 pixels");
    assert_scene_refused(f, "{'decals': [{'texture': 'wide.png', 'normal_map': 'tall.png'}]}",
                         "2 layers of 16384x16384");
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
        TEST(truncated_and_oversized_images_are_refused),
        TEST(every_public_image_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
