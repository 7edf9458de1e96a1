#include "support/scenes.h"

#include "scenes/placed.h"
#include "scenes/save.h"

// A floor, and a wall at z = -2 that faces the camera. At the wall, the picture is 8 m high.
#define ROOM                                                                                \
    "'camera': {'position': [0, 1, 2], 'target': [0, 1, 0], 'fov_y': 90},"                  \
    "'objects': [{'scale': [40, 1, 40]}, {'position': [0, 0, -2], 'rotation': [90, 0, 0], " \
    "'scale': [40, 1, 8]}]"

static void assert_box(const Decal *decal, vec3s position, vec3s x, vec3s y, vec3s z) {
    assert_vec3_near(decal->position, position, 1e-4);
    assert_vec3_near(decal->axes[0], x, 1e-5);
    assert_vec3_near(decal->axes[1], y, 1e-5);
    assert_vec3_near(decal->axes[2], z, 1e-5);
}

static void assert_same_decals(const Scene *actual, const Scene *expected) {
    assert_int_equal(actual->decal_count, expected->decal_count);
    for (size_t i = 0; i < actual->decal_count; i++)
        assert_same_decal(&actual->decals[i], &expected->decals[i], 1e-4);
}

static void a_decal_stands_upright_where_its_ray_lands(void **state) {
    const Scene scene =
        load_scene(*state, "{" ROOM ", 'decals': [{'aim': {'screen': [0.75, 0.25]}, 'scale': [2, 0.5, 3]},"
                           "{'aim': {'from': [1, 3, 1], 'toward': [1, 2.5, 0.75]}},"
                           "{'aim': {'screen': [0.5, 0.5], 'roll': 90}}, {'aim': {'screen': [0.5, 0.5]}, "
                           "'scale': [-1, 1, 1]}]}");
    assert_box(&scene.decals[0], VEC3(2.0F * 16 / 9, 3, -2), VEC3(1, 0, 0), VEC3(0, 0, 1), VEC3(0, -1, 0));
    assert_vec3_near(scene.decals[0].size, VEC3(2, 0.5F, 3), 0);
    assert_box(&scene.decals[1], VEC3(1, 0, -0.5F), VEC3(1, 0, 0), VEC3(0, 1, 0), VEC3(0, 0, 1));
    assert_box(&scene.decals[2], VEC3(0, 1, -2), VEC3(0, 1, 0), VEC3(0, 0, 1), VEC3(1, 0, 0));
    assert_box(&scene.decals[3], VEC3(0, 1, -2), VEC3(-1, 0, 0), VEC3(0, 0, 1), VEC3(0, -1, 0));
}

static void the_screen_has_the_scenes_shape(void **state) {
    const Scene scene =
        load_scene(*state, "{" ROOM ", 'size': [100, 200], 'decals': [{'aim': {'screen': [1, 0.5]}}]}");
    assert_vec3_near(scene.decals[0].position, VEC3(2, 1, -2), 1e-4);
}

static void a_miss_or_a_muddle_is_refused(void **state) {
    Fixture *f = *state;
    const char *const cases[][2] = {
        {"'aim': {'screen': [0.5, 0]}", "decals[0]: aim: the ray meets nothing"},
        {"'aim': {'from': [0, 1, 0], 'toward': [0, 2, 0]}", "between (-20, -4, -20) and (20, 4, 20)"},
        {"'aim': {'screen': [0.5, 0.5]}, 'position': [0, 0, 0]", "give neither"},
        {"'aim': {'screen': [0.5, 0.5], 'from': [0, 0, 0]}", "give either"},
        {"'aim': {'from': [0, 0, 0]}", "give either"},
        {"'aim': {'from': [0, 1, 0], 'toward': [0, 1, 0]}", "the same point"},
        {"'aim': {'screen': [640, 360]}", "aim.screen"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_scene_refused(f, string_format(&f->arena, "{" ROOM ", 'decals': [{%s}]}", cases[i][0]),
                             cases[i][1]);
    assert_scene_refused(f, "{'decals': [{'aim': {'from': [0, 1, 0], 'toward': [0, 0, 0]}}]}", "no objects");
}

static void tables_aim_with_or_without_position_columns(void **state) {
    Fixture *f = *state;
    const Scene expected =
        load_scene(f, "{" ROOM ", 'decals': [{'aim': {'screen': [0.75, 0.25], 'roll': 30}},"
                      "{'aim': {'from': [1, 3, 1], 'toward': [1, 0, -0.5]}}]}");
    const char *const tables[] = {"aim,aim_roll\n0.75 0.25,30\n1 3 1 1 0 -0.5,\n",
                                  "Aim;Aim roll\n0,75 0,25;30\n[1, 3, 1], [1, 0, -0,5];\n",
                                  "x,y,z,aim,aim_roll\n,,,0.75 0.25,30\n1,0,-0.5,,\n"};
    const char *const scene = "{" ROOM ", 'decal_table': 't.csv'}";
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        fixture_write(f, "t.csv", tables[i]);
        const Scene actual = load_scene(f, scene);
        assert_same_decals(&actual, &expected);
    }
    fixture_write(f, "t.csv", "aim\n0.5 0.5\n0.5 0\n");
    assert_scene_refused(f, scene, "t.csv: line 3: aim: the ray meets nothing");
    fixture_write(f, "t.csv", "aim\n1 2 3\n");
    assert_scene_refused(f, scene, "two numbers");
}

static void a_saved_view_keeps_aimed_and_placed_decals(void **state) {
    Fixture *f = *state;
    const SceneRequest request =
        scene_file(f, "{" ROOM ", 'decals': [{'aim': {'screen': [0.75, 0.25]}, 'order': 7}]}");
    Scene scene = load_request(f, request);
    Camera moved = scene.camera;
    moved.position.x = 5;
    const SceneView view = view_make(&scene, bvh_build(&f->arena, &scene), &moved);
    assert_refused(f, scene_place_decal(&f->arena, &scene, &view, 0, 1, &f->error), "no surface");
    assert_ok(f, scene_place_decal(&f->arena, &scene, &view, 0, 0, &f->error));
    assert_vec3_near(scene.decals[1].position, VEC3(5, 1, -2), 1e-4);
    const char *path = fixture_path(f, "view.json");
    assert_ok(f, scene_save_view(&request, &(SavedView){moved, &scene.decals[1], 1}, path, &f->error));
    const Scene saved = load_request(f, (SceneRequest){path});
    assert_same_decals(&saved, &scene);
}

static void init_writes_scattered_decals_as_a_table(void **state) {
    Fixture *f = *state;
    write_png(f, "a, b.png", 2, 1, (const uint8_t[8]){9, 9, 9, 255});
    fixture_write(f, "old.csv", "aim,sx\n0.5 0.5,-2\n");
    const Scene scene = load_scene(
        f,
        "{" ROOM
        ", 'decals': [{'order': 1}], 'decal_table': 'old.csv', 'scatter': {'count': 40, 'textures': ["
        "{'texture': 'a, b.png', 'material_map': 'a, b.png', 'region': [0.5, 0, 1, 1], 'filter': 'nearest',"
        "'fade_distance': [3, 9], 'blend': 'stain', 'order': -2, 'velocity': [-1, 0, 0], 'layers': 3},"
        "{'color': '#804020', 'opacity': 0.5, 'emissive': [2, 0, 0], 'roughness': 0.3, 'angle_fade': [10, "
        "20],"
        "'depth_fade': 0.5}]}}");
    const char *command = "mkdir -p out && decalbench init scene.json --table out/decals.csv -o out/new.json";
    assert_exit(fixture_run(f, "%s", command), 0);
    const Scene tabled =
        load_request(f, (SceneRequest){fixture_path(f, "out/new.json"), .replaces_scatter_count = true});
    assert_same_decals(&tabled, &scene);
    assert_true(tabled.textures[0].sampler.magnifies_nearest && tabled.textures[0].levels[0].width == 1);
    file_remove(fixture_path(f, "out/new.json"));
    assert_contains(fixture_run(f, "%s", command).err, "decals.csv exists");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_decal_stands_upright_where_its_ray_lands),
        TEST(the_screen_has_the_scenes_shape),
        TEST(a_miss_or_a_muddle_is_refused),
        TEST(tables_aim_with_or_without_position_columns),
        TEST(a_saved_view_keeps_aimed_and_placed_decals),
        TEST(init_writes_scattered_decals_as_a_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
