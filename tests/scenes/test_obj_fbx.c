#include "support/scenes.h"

#include "scenes/camera.h"

#define MODELS SOURCE_DIR "/tests/fixtures/models/"

static Scene load_bare(Fixture *f, const char *path) {
    require_models();
    return load_request(f, (SceneRequest){path, .replaces_scatter_count = true});
}

static void assert_left_out(Fixture *f, const char *path, size_t triangles, const char *warning) {
    assert_int_equal(load_bare(f, path).triangle_count, triangles);
    assert_contains(fixture_run(f, "decalbench init '%s' --overwrite", path).err, warning);
}

static void what_a_game_would_not_draw_is_left_out_by_name(void **state) {
    Fixture *f = *state;
    assert_left_out(f, MODELS "lod.fbx", 12, "coarser LOD levels (Pillar_LOD1)");
    assert_left_out(f, MODELS "collision.fbx", 12, "collision hulls (UCX_Pillar_00)");
    assert_exit(fixture_run(f, "sed s/6100/7400/ " MODELS "version-6.fbx > hidden.fbx && "
                               "sed 's/Pillar_LOD0/Near/; s/Pillar_LOD1/Far/' " MODELS "lod.fbx > group.fbx"),
                0);
    assert_left_out(f, fixture_path(f, "hidden.fbx"), 12, "hidden meshes (Trigger)");
    assert_left_out(f, fixture_path(f, "group.fbx"), 12, "coarser LOD levels (Far)");
    // A level that has no finer one stays.
    const char *obj = fixture_write(f, "a.obj",
                                    "v 0 0 0\nv 1 0 0\nv 0 1 0\no a_LOD2\nf 1 2 3\no a_LOD1\nf 1 2 3\no "
                                    "b_LOD3\nf 1 2 3\no UBX_a\nf 1 2 3\n");
    assert_left_out(f, obj, 2, "coarser LOD levels (a_LOD2)");
}

static void a_binary_lod_group_keeps_its_first_level(void **state) {
    Fixture *f = *state;
    assert_int_equal(
        load_bare(f, fixture_shared(f, "assets/features/maya_lod_group_7500_binary.fbx")).object_count, 2);
}

static void an_old_fbx_is_not_called_damaged(void **state) {
    Fixture *f = *state;
    require_models();
    assert_request_refused(f, (SceneRequest){MODELS "version-6.fbx"}, "export it as FBX 2011 or later");
    static const char binary[] = "Kaydara FBX Binary  \0\x1A\0\xD4\x17\0\0";
    assert_ok(f, file_write(fixture_path(f, "old.fbx"), binary, sizeof binary, &f->error));
    assert_request_refused(f, (SceneRequest){fixture_path(f, "old.fbx")}, "it is FBX 6.1");
}

static void an_fbx_that_would_overflow_the_stack_is_refused(void **state) {
    Fixture *f = *state;
    require_models();
    assert_exit(fixture_run(f,
                            "sed 's/C: \"OO\",100,200/& C: \"OO\",50,200/' " MODELS "lod.fbx > loop.fbx && "
                            "{ cat " MODELS "lod.fbx; yes 'A: {' | head -n 200000; } > deep.fbx"),
                0);
    assert_request_refused(f, (SceneRequest){fixture_path(f, "loop.fbx")}, "form a loop");
    assert_request_refused(f, (SceneRequest){fixture_path(f, "deep.fbx")}, "nested 256 deep");
    // Binary records of 14 bytes, each of which ends where the file does.
    Text file = {&f->arena};
    text_append(&file, "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0", 27);
    for (int i = 0; i < 1000; i++)
        text_append(&file, "\xCB\x36\0\0\0\0\0\0\0\0\0\0\1A", 14);
    assert_ok(f, file_write(fixture_path(f, "deep.fbx"), file.bytes, file.length, &f->error));
    assert_request_refused(f, (SceneRequest){fixture_path(f, "deep.fbx")}, "nested 256 deep");
}

static void an_obj_is_read_however_it_is_spelled(void **state) {
    Fixture *f = *state;
    const uint64_t plain =
        load_bare(f, fixture_write(f, "a.obj", "v 0.5 0 0\nv 1 -0.5 0\nv 1 1 0\nf 1 2 3\n")).content_hash;
    static const char *const spellings[] = {
        "v .5 0 0\nv 1 -.5 0\nv 1 1 .0\nf 1 2 3\n", "v 0,5 0 0\nv 1. -5e-1 0\nv +1 1E0 0\nf -3 -2 -1",
        "\xEF\xBB\xBFv 0.5 0 0\r\nv 1 -0.5 0\r\nv 1 1 0\r\nf 1 2 3\r\n",
        "  v\t0.5 0 0 # 1 of 3\r\tv 1 \\\r-0.5 0\r v 1 1 0 \r f 1 2 3 # the only one\r",
        "v 0.5 0 0 1 1 1 1\nv 1 -0.5 0 1 1 1 1\nv 1 1 0 1 1 1 1\nf 1 2 3\n"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_true(load_bare(f, fixture_write(f, "a.obj", spellings[i])).content_hash == plain);
    assert_request_refused(f, (SceneRequest){fixture_write(f, "a.obj", "v 0 0 0\nv 1.#QNAN 0 0\n")},
                           "a.obj: line 2");
    assert_request_refused(f, (SceneRequest){fixture_write(f, "a.obj", "v 0 0 0\n\nv 1 0\n")},
                           "line 3: 'v' cannot have 2 numbers");
}

static void an_obj_finds_files_in_any_case_and_glows(void **state) {
    Fixture *f = *state;
    fixture_write(f, "my lamp.mtl", "\xEF\xBB\xBFnewmtl m\n\tKe 2 .5 0\n\tmap_Kd WALL.PNG \n");
    write_png(f, "wall.png", 1, 1, (const uint8_t[]){9, 9, 9, 255});
    const Scene scene = load_bare(
        f, fixture_write(f, "a.obj", "mtllib My Lamp.MTL\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    assert_int_equal(scene.materials[0].texture, 0);
    assert_vec3_near(scene.materials[0].emissive, VEC3(2, 0.5F, 0), 1e-6);
}

static void a_chair_is_framed_whole_in_any_unit(void **state) {
    Fixture *f = *state;
    require_models();
    for (int scale = 1; scale <= 100; scale *= 100) {
        const Scene scene = load_scene(f, string_format(&f->arena,
                                                        "{'objects': [{'model': '" MODELS
                                                        "chair.obj', 'scale': [%d, %d, %d]}]}",
                                                        scale, scale, scale));
        const SceneView view = view_make(&scene, NULL, &scene.camera);
        for (size_t i = 0; i < scene.vertex_count; i++) {
            const vec3s at = view_project(&view, scene.positions[i]);
            assert_true(fabsf(at.x) < 1 && fabsf(at.y) < 1 && at.z > scene.camera.near);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(what_a_game_would_not_draw_is_left_out_by_name),
        TEST(a_binary_lod_group_keeps_its_first_level),
        TEST(an_old_fbx_is_not_called_damaged),
        TEST(an_fbx_that_would_overflow_the_stack_is_refused),
        TEST(an_obj_is_read_however_it_is_spelled),
        TEST(an_obj_finds_files_in_any_case_and_glows),
        TEST(a_chair_is_framed_whole_in_any_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
