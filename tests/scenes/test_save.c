#include "support/scenes.h"

#include "scenes/camera.h"
#include "scenes/save.h"

static Camera random_camera(Random *random) {
    vec3s vectors[3];
    for (int i = 0; i < 9; i++)
        vectors[i / 3].raw[i % 3] = random_between(random, -50, 50);
    Camera camera = {vectors[0], .fov_y = random_between(random, 20, 90), .near = 0.25F, .far = 80};
    camera.ortho_height = random_below(random, 2) ? 7 : 0;
    camera_aim(&camera, vectors[1], random_below(random, 2) ? vectors[2] : WORLD_UP);
    return camera;
}

static void a_saved_view_has_the_new_camera_and_the_old_decals(void **state) {
    Fixture *f = *state;
    write_png(f, "art/a.png", 1, 1, (const uint8_t[]){9, 9, 9, 255});
    fixture_write(f, "art/d.csv", "x,y,z,texture\n1,2,3,a.png\n");
    SceneRequest request = scene_file(
        f,
        "{'name': 'old', 'objects': [{'shape': 'box', 'texture': 'art/a.png'}], 'decal_table': 'art/d.csv',"
        "'scatter': {'size': 'auto', 'textures': [{'texture': 'art/a.png'}]}}");
    request.replaces_scatter_count = true;
    request.scatter_count = 20;
    const Scene original = load_request(f, request);
    Random random = random_stream(4, 0);
    // Each view is saved from the one before, in another folder.
    for (int i = 0; i < 10; i++) {
        const Camera camera = random_camera(&random);
        const char *path = fixture_write(f, i % 2 ? "views/deep er/view.json" : "art/view.json", "");
        assert_ok(f, scene_save_view(&request, &(SavedView){camera}, path, &f->error));
        request = (SceneRequest){path};
        const Scene scene = load_request(f, request);
        assert_string_equal(scene.name, "view");
        assert_vec3_near(scene.camera.position, camera.position, 1e-4);
        assert_vec3_near(scene.camera.forward, camera.forward, 1e-5);
        assert_vec3_near(scene.camera.up, camera.up, 1e-5);
        assert_near(scene.camera.ortho_height > 0 ? scene.camera.ortho_height : scene.camera.fov_y,
                    camera.ortho_height > 0 ? 7 : camera.fov_y, 1e-4);
        assert_int_equal(scene.decal_count, 21);
        for (size_t d = 0; d < scene.decal_count; d++)
            assert_same_decal(&scene.decals[d], &original.decals[d], 0);
    }
    assert_contains(fixture_read(f, "views/deep er/view.json"), "\"../../art/a.png\"");
}

static void init_writes_a_scene_and_overwrites_only_when_asked(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench init"), 0);
    assert_int_equal(load_request(f, (SceneRequest){fixture_path(f, "scene.json")}).decal_count, 102);
    fixture_write(f, "scene.json", "mine");
    const Outcome again = fixture_run(f, "decalbench init");
    assert_exit(again, 2);
    assert_contains(again.err, "--overwrite");
    assert_exit(fixture_run(f, "decalbench init none.glb --overwrite"), 2);
    assert_string_equal(fixture_read(f, "scene.json"), "mine");
    assert_exit(fixture_run(f, "decalbench init --overwrite"), 0);
    assert_contains(fixture_read(f, "scene.json"), "\"objects\"");
}

static void init_around_a_model_gives_the_bare_models_view(void **state) {
    Fixture *f = *state;
    require_models();
    const char *model = fixture_write(f, "my level/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_exit(fixture_run(f, "mkdir out && decalbench init 'my level/a.obj' -o out/s.json"), 0);
    assert_contains(fixture_read(f, "out/s.json"), "\"../my level/a.obj\"");
    const Scene scene = load_request(f, (SceneRequest){fixture_path(f, "out/s.json")});
    assert_vec3_near(scene.camera.position, load_request(f, (SceneRequest){model}).camera.position, 1e-5);
    assert_int_equal(scene.decal_count, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_saved_view_has_the_new_camera_and_the_old_decals),
        TEST(init_writes_a_scene_and_overwrites_only_when_asked),
        TEST(init_around_a_model_gives_the_bare_models_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
