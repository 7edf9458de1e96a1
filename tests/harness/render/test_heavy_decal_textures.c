#include "support/scenes.h"

#include "harness/render/assets/decal_textures.h"

static size_t array_bytes(const TextureAsset *array) {
    size_t bytes = 0;
    for (uint32_t level = 0; level < array->level_count; level++)
        bytes += texture_level_bytes(array, level);
    return bytes;
}

static bool needs_atlas(Fixture *f, const char *name) {
    const Scene scene =
        load_request(f, (SceneRequest){name, .replaces_scatter_count = true, .scatter_count = 1});
    return decal_textures_need_atlas(&scene);
}

static void the_conformance_suite_takes_both_paths(void **state) {
    assert_true(needs_atlas(*state, "texture-sizes") && needs_atlas(*state, "texture-nearest"));
    assert_false(needs_atlas(*state, "texture-region") || needs_atlas(*state, "material-map"));
}

static void built_in_scenes_give_each_texture_a_layer(void **state) {
    Fixture *f = *state;
    const Strings names = scene_builtin_names(&f->arena, SCENES_BENCHMARK);
    assert_true(names.count >= 5);
    for (size_t i = 0; i < names.count; i++)
        assert_false(needs_atlas(f, names.items[i]));
}

// Overlapping decals, each with a texture of its own size: squares, odd rectangles and long strips.
static const char *many_textures(Fixture *f, int count) {
    Text decals = {.arena = &f->arena};
    for (int i = 0; i < count; i++) {
        const int sizes[][2] = {
            {4 << i % 5, 4 << i % 5}, {1 + i * 7 % 97, 1 + i % 61}, {9 + i, 1 + i % 3}, {2, 9 + i}};
        text_add_item(
            &decals, ",",
            "{'position': [%g, 0, %g], 'scale': [0.3, 1, 0.3], 'texture': 'builtin:test/hue-%dx%d-%d'}",
            i % 40 * 0.1 - 2, floor(i / 40.0) * 0.12 - 1.5, sizes[i % 4][0], sizes[i % 4][1], i);
    }
    return string_format(&f->arena,
                         "{'size': [200, 150], 'camera': {'position': [0.3, 4, 1]}, 'objects': [{'scale': "
                         "[9, 1, 9]}], 'decals': [%s]}",
                         text_string(&decals));
}

static void a_thousand_textures_take_little_more_than_their_bytes(void **state) {
    Fixture *f = *state;
    const Scene scene = load_scene(f, many_textures(f, 1000));
    assert_int_equal(scene.texture_count, 1000);
    size_t own = 0;
    for (const Texture *texture = scene.textures; texture < scene.textures + 1000; texture++)
        for (uint32_t level = 0; level < texture->level_count; level++)
            own += (size_t)4 * texture->levels[level].width * texture->levels[level].height;
    const DecalArrays arrays = decal_textures_make(&f->arena, &scene, ARENA_NEW(&f->arena, MapHandle, 1000));
    assert_in_range(array_bytes(&arrays.colors) + array_bytes(&arrays.linear), own, own * 5 / 4);
}

static void a_thousand_textures_are_drawn_in_order(void **state) {
    Fixture *f = *state;
    scene_file(f, many_textures(f, 1000));
    const char *check = "decalbench check --scene scene.json --device llvmpipe --backend vulkan --technique "
                        "deferred,clustered";
    assert_exit(fixture_run(f, "%s --out right", check), 0);
    assert_exit(fixture_run(f, "%s --out wrong --inject reverse-order", check), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_conformance_suite_takes_both_paths),
        TEST(built_in_scenes_give_each_texture_a_layer),
        TEST(a_thousand_textures_take_little_more_than_their_bytes),
        TEST(a_thousand_textures_are_drawn_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
