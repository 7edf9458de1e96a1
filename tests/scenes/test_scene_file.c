#include "support/scenes.h"

#include "scenes/file/read.h"

#include <string.h>

static void omitted_keys_take_their_defaults(void **state) {
    Fixture *f = *state;
    const Scene scene = load_scene(f, "{'camera': {}, 'objects': [{}], 'decals': [{}], 'lights': [{}]}");
    assert_string_equal(scene.name, "scene");
    assert_vec3_near(scene.camera.position, VEC3(0, 3, 5), 0);
    assert_vec3_near(scene.camera.right, VEC3(1, 0, 0), 1e-6);
    assert_true(scene.camera.fov_y == 50 && scene.camera.near == 0.1F && scene.camera.far == 200);
    assert_vec3_near(scene.sun_direction, VEC3(0, -1, 0), 0);
    assert_vec3_near(scene.sun_color, VEC3(1, 1, 1), 0);
    assert_true(scene.triangle_count == 2 && scene.objects[0].layers == 1 && !scene.objects[0].lightmapped);
    assert_true(scene.lights[0].range == 5 && !scene.probe_grid.probes && scene.decal_count == 1);
    const Decal expected = {.axes = {VEC3(1, 0, 0), VEC3(0, 1, 0), VEC3(0, 0, 1)},
                            .size = VEC3(1, 1, 1),
                            .color = VEC3(1, 1, 1),
                            .opacity = 1,
                            .material = DEFAULT_MATERIAL_PARAMS,
                            .angle_fade = {60, 80},
                            .layers = 255,
                            .texture = NO_TEXTURE,
                            .normal_map = NO_TEXTURE,
                            .material_map = NO_TEXTURE};
    assert_same_decal(&scene.decals[0], &expected, 0);
}

static void a_plane_maps_its_top_left_corner_to_least_x_and_z(void **state) {
    const Scene scene = load_scene(*state, "{'objects': [{}]}");
    for (size_t i = 0; i < scene.vertex_count; i++) {
        const Vertex *vertex = &scene.vertices[i];
        assert_true(vertex->uv[0] == scene.positions[i].x + 0.5F &&
                    vertex->uv[1] == scene.positions[i].z + 0.5F);
        const vec3s green = glms_vec3_cross(vec3_from(vertex->normal), vec3_from(vertex->tangent));
        assert_vec3_near(glms_vec3_scale(green, vertex->tangent[3]), VEC3(0, 0, -1), 0);
    }
}

static void solids_fill_the_unit_cube_and_face_out_even_when_mirrored(void **state) {
    Fixture *f = *state;
    const char *const shapes[] = {"box", "sphere", "cylinder"};
    const double volumes[] = {1, GLM_PI / 6, GLM_PI / 4};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        const Scene scene =
            load_scene(f, string_format(&f->arena, "{'objects': [{'shape': '%s', 'scale': [%d, 1, 1]}]}",
                                        shapes[i / 2], i % 2 ? -1 : 1));
        assert_vec3_near(scene.objects[0].bounds.min, VEC3(-0.5F, -0.5F, -0.5F), 0);
        assert_vec3_near(scene.objects[0].bounds.max, VEC3(0.5F, 0.5F, 0.5F), 0);
        assert_wound_outward(&scene);
        assert_true(scene.vertices[0].tangent[3] == (i % 2 ? -1 : 1));
        double volume = 0;
        for (uint32_t t = 0; t < scene.triangle_count; t++)
            volume +=
                glms_vec3_dot(scene_triangle_area(&scene, t), scene.positions[scene.indices[3 * t]]) / 3;
        assert_near(volume, volumes[i / 2], 0.003);
    }
}

static void rotations_go_x_then_y_then_z_and_a_negative_scale_mirrors(void **state) {
    const Scene scene = load_scene(*state, "{'decals': [{'rotation': [90, 90, 0], 'scale': [-2, 3, 4]},"
                                           "{'rotation': [1, 1, -1, 1], 'scale': [-2, 3, 4]}]}");
    for (size_t i = 0; i < 2; i++) {
        assert_vec3_near(scene.decals[i].axes[0], VEC3(0, 0, 1), 0);
        assert_vec3_near(scene.decals[i].axes[1], VEC3(1, 0, 0), 0);
        assert_vec3_near(scene.decals[i].axes[2], VEC3(0, -1, 0), 0);
        assert_vec3_near(scene.decals[i].size, VEC3(2, 3, 4), 0);
    }
    for (int degrees = -800; degrees < 800; degrees += 7)
        assert_near(sin_degrees(degrees), sin(degrees * GLM_PI / 180), 1e-14);
}

static void a_camera_that_looks_along_up_takes_minus_z(void **state) {
    const Scene scene = load_scene(*state, "{'camera': {'position': [0, 4, 0], 'ortho_height': 6}}");
    assert_vec3_near(scene.camera.up, VEC3(0, 0, -1), 0);
    assert_vec3_near(scene.camera.right, VEC3(1, 0, 0), 0);
    assert_true(scene.camera.ortho_height == 6);
}

static void decals_apply_by_order_then_by_place(void **state) {
    Fixture *f = *state;
    fixture_write(f, "d.csv", "x,y,z,order\n0,0,0,0\n0,0,0,-1\n");
    const Scene scene =
        load_scene(f, "{'objects': [{}], 'decals': [{'order': 1}, {}], 'decal_table': 'd.csv',"
                      "'scatter': {'count': 1, 'textures': [{}]}}");
    const uint32_t places[] = {3, 1, 2, 4, 0};
    assert_int_equal(scene.decal_count, COUNT_OF(places));
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_int_equal(scene.decals[i].place, places[i]);
}

static void bad_files_are_refused_with_the_place_and_the_cause(void **state) {
    Fixture *f = *state;
    static const char *const cases[][2] = {
        {"", "scene.json:1:0: not valid JSON"},
        {"{\n'objects': [{},]}", "scene.json:2:16: not valid JSON"},
        {"{'name': 'a', 'name': 'b'}", "duplicate"},
        {"{'name': '\xE9'}", "UTF-8"},
        {"[]", "expected an object, not an array"},
        {"{'version': 2, 'later': 1}", "version: this decalbench reads version 1, not 2"},
        {"{'decals': [{}, {'opacty': 1}]}",
         "scene.json: decals[1]: unknown key 'opacty'; did you mean 'opacity'?"},
        {"{'decals': [{'blend': 'stian'}]}",
         "decals[0].blend: unknown blend mode 'stian'; did you mean 'stain'?"},
        {"{'decals': [{'opacity': '1'}]}", "decals[0].opacity: expected a number, not a string"},
        {"{'decals': [{'scale': [1, 0, 1]}]}", "decals[0].scale: a scale cannot be zero"},
        {"{'decals': [{'position': [1e39, 0, 0]}]}", "decals[0].position[0]: 1e+39 is outside the range"},
        {"{'decals': [{'position': [1e999, 0, 0]}]}", "overflow"},
        {"{'decals': [{'position': [NaN, 0, 0]}]}", "NaN"},
        {"{'decals': [{'position': [0, 0]}]}", "expected 3 items, not 2"},
        {"{'decals': [{'rotation': [0, 0, 0, 0]}]}", "a quaternion cannot be zero"},
        {"{'decals': [{'angle_fade': [80, 60]}]}", "the start, 80, is above the end, 60"},
        {"{'decals': [{'layers': 1.5}]}", "not a whole number"},
        {"{'decals': [{'texture': 'none.png'}]}", "none.png: cannot read"},
        {"{'decals': [{'texture': 'builtin:crak'}]}", "did you mean 'crack'"},
        {"{'background': '#12345'}", "is not a colour"},
        {"{'sun': {'direction': [0, 0, 0]}}", "sun.direction: a direction cannot be zero"},
        {"{'camera': {'position': [0, 0, 0]}}", "the same point"},
        {"{'camera': {'near': 300}}", "must be less than 'far'"},
        {"{'camera': {'fov_y': 50, 'ortho_height': 2}}", "not both"},
        {"{'objects': [{'shape': 'box', 'model': 'a.glb'}]}", "not both"},
        {"{'objects': [{'position': [1e7, 0, 0], 'scale': [1e7, 1, 1]}]}", "past the limit of 1e+07 m"},
        {"{'scatter': {'count': 1000001}}", "scatter.count: 1000001 is outside the range"},
        {"{'decals': [{}], 'scatter': {'count': 1000000}}", "1000001 decals are past the limit"},
        {"{'size': [16385, 1]}", "size[0]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_scene_refused(f, cases[i][0], cases[i][1]);
    assert_request_refused(f, (SceneRequest){.source = "stret"}, "did you mean 'street'");
    assert_request_refused(f, (SceneRequest){.source = fixture_write(f, "a.blend", "BLENDER")},
                           ".glb, .gltf");
}

static void too_many_triangles_and_too_deep_nesting_are_refused(void **state) {
    Fixture *f = *state;
    Text spheres = {.arena = &f->arena};
    Text brackets = {.arena = &f->arena};
    for (int i = 0; i < 20000; i++) {
        text_add_item(&spheres, ",", "{'shape': 'sphere'}");
        text_add(&brackets, "[");
    }
    assert_scene_refused(f, string_format(&f->arena, "{'objects': [%s]}", spheres.bytes),
                         "limit of 50000000 triangles");
    assert_scene_refused(f, brackets.bytes, "depth");
}

static void the_hash_follows_the_bytes_and_the_request_but_not_the_folder(void **state) {
    Fixture *f = *state;
    const char *json = json_from_quoted(f, "\xEF\xBB\xBF{'objects': [{'texture': 'art\\\\é t.png'}], "
                                           "'scatter': {'count': 2, 'textures': [{}]}}");
    write_png(f, "a/art/é t.png", 1, 1, (const uint8_t[]){1, 2, 3, 4});
    write_png(f, "b c/art/é t.png", 1, 1, (const uint8_t[]){1, 2, 3, 4});
    const uint64_t hash = load_request(f, (SceneRequest){fixture_write(f, "a/s.json", json)}).source_hash;
    const char *other = fixture_write(f, "b c/s.json", json);
    assert_true(load_request(f, (SceneRequest){other, NULL, true, 2}).source_hash == hash);
    const SceneRequest changed[] = {
        {other, NULL, true, 3}, {other, .coverage = 0.01}, {other, .triangles = 9}, {other, .bake = true}};
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        assert_true(load_request(f, changed[i]).source_hash != hash);
    write_png(f, "b c/art/é t.png", 1, 1, (const uint8_t[]){1, 2, 3, 5});
    assert_true(load_request(f, (SceneRequest){other}).source_hash != hash);
}

static void a_scene_of_format_1_still_reads(void **state) {
    const Scene scene = load_request(*state, (SceneRequest){SOURCE_DIR "/tests/fixtures/format1/scene.json"});
    assert_string_equal(scene.name, "alley");
    assert_true(scene.width == 320 && scene.height == 180 && scene.triangle_count == 14 &&
                scene.decal_count == 13);
    assert_vec3_near(scene.sun_direction, VEC3(0, -0.6F, -0.8F), 1e-6);
    assert_vec3_near(scene.background, VEC3(0.0331F, 0.1329F, 0.3185F), 1e-4);
    assert_true(scene.objects[0].lightmapped && scene.objects[1].lightmapped && scene.probe_grid.probes);
    assert_vec3_near(scene.decals[0].position, VEC3(0.5F, 0, -1.25F), 0);
    const Decal expected = {VEC3(1, 0, 1),
                            VEC3(0.5F, 0, 0),
                            {VEC3(0.28F, 0, -0.96F), VEC3(0, 1, 0), VEC3(0.96F, 0, 0.28F)},
                            VEC3(1, 0.5F, 2),
                            VEC3(1, 0, 0),
                            VEC3(0, 0, 2),
                            0.75F,
                            DECAL_STAIN,
                            true,
                            {0, 0.5F, 0.25F},
                            {30, 45},
                            0.5F,
                            .layers = 1,
                            .texture = 0,
                            .normal_map = 1,
                            .material_map = NO_TEXTURE};
    assert_same_decal(&scene.decals[11], &expected, 1e-6);
}

// The reader lists a block's keys when it meets one that is like none of them.
static void assert_keys_match(Fixture *f, const json_t *block, const char *before, const char *after) {
    assert_scene_refused(f, string_format(&f->arena, "%s{'0000000000000000': 0}%s", before, after),
                         "the choices are:");
    Strings keys = {0};
    string_split(&f->arena, strrchr(f->error.message, ':') + 1, ',', &keys);
    const json_t *properties = json_object_get(block, "properties");
    assert_int_equal(json_object_size(properties), keys.count);
    for (size_t i = 0; i < keys.count; i++)
        assert_non_null(json_object_get(properties, keys.items[i] + 1));
}

static void the_schema_and_the_reader_have_the_same_keys(void **state) {
    Fixture *f = *state;
    static const char *const blocks[][3] = {
        {"camera", "{'camera':", "}"},         {"sun", "{'sun':", "}"},
        {"point_light", "{'lights': [", "]}"}, {"bake", "{'bake':", "}"},
        {"object", "{'objects': [", "]}"},     {"decal", "{'decals': [", "]}"},
        {"scatter", "{'scatter':", "}"},       {"scattered", "{'scatter': {'textures': [", "]}}"}};
    json_t *schema = json_load_file(SOURCE_DIR "/schema/scene.schema.json", JSON_REJECT_DUPLICATES, NULL);
    assert_keys_match(f, schema, "", "");
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_keys_match(f, json_object_get(json_object_get(schema, "definitions"), blocks[i][0]),
                          blocks[i][1], blocks[i][2]);
    json_decref(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(omitted_keys_take_their_defaults),
        TEST(a_plane_maps_its_top_left_corner_to_least_x_and_z),
        TEST(solids_fill_the_unit_cube_and_face_out_even_when_mirrored),
        TEST(rotations_go_x_then_y_then_z_and_a_negative_scale_mirrors),
        TEST(a_camera_that_looks_along_up_takes_minus_z),
        TEST(decals_apply_by_order_then_by_place),
        TEST(bad_files_are_refused_with_the_place_and_the_cause),
        TEST(too_many_triangles_and_too_deep_nesting_are_refused),
        TEST(the_hash_follows_the_bytes_and_the_request_but_not_the_folder),
        TEST(a_scene_of_format_1_still_reads),
        TEST(the_schema_and_the_reader_have_the_same_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
