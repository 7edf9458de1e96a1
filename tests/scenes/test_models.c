#include "support/scenes.h"

#include "reports/results.h"

// One triangle in the XY plane, facing +Z. `more` holds further top-level keys, each after a comma.
static const char *write_gltf(Fixture *f, const char *nodes, const char *primitive, const char *more) {
    static const float data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, /* uv */ 0, 1, 1, 1, 0, 0, /* colour */ 1,
                                 0, 0, 0, 1, 0, 0, 0, 1};
    assert_ok(f, file_write(fixture_path(f, "my data.bin"), data, sizeof data, &f->error));
    write_png(f, "my map.png", 1, 1, (const uint8_t[]){9, 9, 9, 255});
    const char *json = string_format(
        &f->arena,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s], 'meshes': "
        "[{'primitives': [%s]}],"
        "'buffers': [{'uri': 'my%%20data.bin', 'byteLength': 96}], 'bufferViews': [{'buffer': 0, "
        "'byteLength': 96}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},"
        "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        "'images': [{'uri': 'my%%20map.png'}], 'samplers': [{'wrapS': 33071, 'wrapT': 33071}],"
        "'textures': [{'source': 0}, {'source': 0, 'sampler': 0}]%s}",
        nodes, primitive, more);
    return fixture_write(f, "m.gltf", json_from_quoted(f, json));
}

#define PLAIN "{'attributes': {'POSITION': 0}}"
#define DRESSED "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'COLOR_0': 2}, 'material': 0}"

static Scene load_model(Fixture *f, const char *path) {
    if (string_ends_with_nocase(path, ".obj") || string_ends_with_nocase(path, ".fbx"))
        require_models();
    return load_scene(f, string_format(&f->arena, "{'objects': [{'model': '%s'}]}", path));
}

static const char *warnings_of(Fixture *f, const char *model) {
    const Outcome outcome =
        fixture_run(f, "decalbench init %s --overwrite", string_shell_quote(&f->arena, model));
    assert_exit(outcome, 0);
    return outcome.err;
}

static void nodes_move_and_mirror_their_meshes(void **state) {
    Fixture *f = *state;
    const Scene scene = load_model(
        f,
        write_gltf(
            f,
            "{'translation': [0, 0, 5], 'children': [1, 2]}, {'mesh': 0}, {'mesh': 0, 'scale': [-2, 1, 1]}",
            PLAIN, ""));
    assert_int_equal(scene.object_count, 2);
    assert_vec3_near(scene.objects[1].bounds.min, VEC3(-2, 0, 5), 0);
    assert_vec3_near(scene_triangle_area(&scene, 1), VEC3(0, 0, 1), 0);
    assert_wound_outward(&scene);
    assert_true(scene.materials[0].params.metallic == 0 && scene.materials[0].color.x == 1);
}

static void a_material_keeps_its_maps_factors_and_mask(void **state) {
    Fixture *f = *state;
    const Scene scene = load_model(
        f, write_gltf(f, "{'mesh': 0}", DRESSED,
                      ", 'materials': [{'doubleSided': true, 'alphaMode': 'MASK', 'alphaCutoff': 0.2, "
                      "'normalTexture': {'index': 1},"
                      "'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0.5], 'metallicFactor': "
                      "0.25, 'roughnessFactor': 0.75,"
                      "'baseColorTexture': {'index': 0}, 'metallicRoughnessTexture': {'index': 0}}}]"));
    const Material *material = &scene.materials[0];
    assert_vec3_near(material->color, VEC3(0.1F, 0.2F, 0.3F), 0);
    assert_true(material->two_sided && material->params.metallic == 0.25F &&
                material->params.roughness == 0.75F);
    assert_near(material->alpha_cutoff, 0.4, 1e-6);
    assert_int_equal(scene.texture_count, 3);
    assert_true(sampler_equal(scene.textures[material->texture].sampler, REPEATING_SAMPLER) &&
                sampler_equal(scene.textures[material->normal_map].sampler, CLAMPING_SAMPLER));
    assert_int_equal(scene.textures[material->material_map].use, TEXTURE_SURFACE_DATA);
    assert_memory_equal(scene.vertices[0].uv, ((float[]){0, 1}), 8);
    assert_memory_equal(scene.vertices[0].tangent, ((float[]){1, 0, 0, 1}), 16);
    assert_memory_equal(scene.vertices[1].color, ((uint8_t[]){0, 255, 0, 255}), 4);
    assert_string_equal(warnings_of(f, "m.gltf"), "");
}

static void a_texture_transform_moves_the_uvs(void **state) {
    Fixture *f = *state;
    const Scene scene = load_model(f, write_gltf(f, "{'mesh': 0}", DRESSED,
                                                 ", 'extensionsUsed': ['KHR_texture_transform'], "
                                                 "'materials': [{'pbrMetallicRoughness': {'baseColorTexture':"
                                                 "{'index': 0, 'extensions': {'KHR_texture_transform': "
                                                 "{'offset': [0.25, 0.5], 'scale': [2, 4]}}}}}]"));
    assert_vec3_near(VEC3(scene.vertices[1].uv[0], scene.vertices[1].uv[1], scene.vertices[2].uv[1]),
                     VEC3(2.25F, 4.5F, 0.5F), 1e-6);
}

static void the_files_camera_is_placed_once_with_its_own_angle(void **state) {
    Fixture *f = *state;
    const Scene scene = load_model(
        f,
        write_gltf(
            f,
            "{'translation': [1, 0, 0], 'mesh': 0, 'children': [1]}, {'camera': 1, 'translation': [9, 2, 3], "
            "'rotation': [0, 0.70710678, 0, 0.70710678]}",
            PLAIN,
            ", 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}},"
            "{'type': 'perspective', 'perspective': {'yfov': 1.0471976, 'aspectRatio': 2, 'znear': 0.5}}]"));
    assert_vec3_near(scene.camera.position, VEC3(10, 2, 3), 1e-6);
    assert_vec3_near(scene.camera.forward, VEC3(-1, 0, 0), 1e-6);
    assert_near(scene.camera.fov_y, 60, 1e-4);
    assert_true(scene.camera.near == 0.5F && scene.camera.far > 4);
}

static void a_model_is_lightmapped_only_through_its_second_uv_set(void **state) {
    Fixture *f = *state;
    write_gltf(f, "{'mesh': 0}", PLAIN ", {'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 1}}",
               "");
    const Scene mapped = load_scene(f, "{'objects': [{'model': 'm.gltf', 'lightmap': 'my map.png'}]}");
    const Scene baked = load_scene(f, "{'objects': [{'model': 'm.gltf'}], 'bake': {}}");
    assert_true(!mapped.objects[0].lightmapped && mapped.objects[1].lightmapped);
    assert_memory_equal(mapped.vertices[3].lightmap_uv, ((float[]){0, 1}), 8);
    assert_true(!baked.objects[0].lightmapped && baked.objects[1].lightmapped && baked.probe_grid.probes);
}

static void whatever_is_left_out_is_named(void **state) {
    Fixture *f = *state;
    write_gltf(f, "{'mesh': 0}",
               DRESSED ", {'attributes': {'POSITION': 0}, 'mode': 3}, {'attributes': {'POSITION': 0}, "
                       "'targets': [{'POSITION': 2}]}",
               ", 'extensionsUsed': ['KHR_materials_sheen'], 'materials': [{'alphaMode': 'BLEND', "
               "'emissiveFactor': [1, 0, 0],"
               "'occlusionTexture': {'index': 0}, 'normalTexture': {'index': 0}}]");
    file_remove(fixture_path(f, "my map.png"));
    const char *warnings = warnings_of(f, "m.gltf");
    const char *const names[] = {"KHR_materials_sheen", "lines", "occlusion", "morph",
                                 "'my map.png' (no such file)"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(warnings, names[i]);
    require_models();
    fixture_write(f, "a.obj", "mtllib gone.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_contains(warnings_of(f, "a.obj"), "gone.mtl");
}

static void broken_models_are_refused(void **state) {
    Fixture *f = *state;
    assert_request_refused(
        f, (SceneRequest){write_gltf(f, "{'children': [1]}, {'mesh': 0, 'children': [0]}", PLAIN, "")},
        "nested 256 deep");
    assert_request_refused(f, (SceneRequest){write_gltf(f, "{'mesh': 0, 'scale': [0, 1, 1]}", PLAIN, "")},
                           "no triangles");
    assert_request_refused(f, (SceneRequest){write_gltf(f, "{'mesh': 0, 'scale': [1e30, 1, 1]}", PLAIN, "")},
                           "past the limit");
    const SceneRequest request = {write_gltf(f, "{'mesh': 0}", PLAIN, "")};
    fixture_write(f, "my data.bin", "short");
    assert_request_refused(f, request, "truncated");
    file_remove(fixture_path(f, "my data.bin"));
    assert_request_refused(f, request, "data.bin");
    assert_request_refused(f, (SceneRequest){fixture_write(f, "a.glb", "glTF2222333344445555")},
                           "a.glb: the model is truncated");
    require_models();
    assert_request_refused(
        f, (SceneRequest){fixture_write(f, "a.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n")}, "not finite");
    assert_request_refused(
        f, (SceneRequest){fixture_write(f, "a.fbx", "version https://git-lfs.github.com/spec/v1\n")},
        "Git LFS");
}

static void an_obj_finds_its_materials_and_hashes_them(void **state) {
    Fixture *f = *state;
    fixture_write(f, "a.obj",
                  "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 "
                  "1\nf 1/1 2/2 3/3 4/4\n");
    fixture_write(f, "a.mtl", "newmtl m\nKd 0.5 0.25 1\nmap_Kd C:\\art\\wall.png\n");
    write_png(f, "wall.png", 1, 1, (const uint8_t[]){9, 9, 9, 255});
    const Scene scene = load_model(f, "a.obj");
    assert_true(scene.triangle_count == 2 && scene.vertex_count == 4 && scene.materials[0].texture == 0);
    assert_vec3_near(scene.materials[0].color, VEC3(0.5F, 0.25F, 1), 1e-6);
    assert_memory_equal(&scene.materials[0].params, &DEFAULT_MATERIAL_PARAMS, sizeof(MaterialParams));
    assert_true(scene.vertices[0].uv[1] == 1 - scene.positions[0].y);
    fixture_write(f, "a.mtl", "newmtl m\nKd 0.5 0.25 0\nmap_Kd C:\\art\\wall.png\n");
    assert_true(load_model(f, "a.obj").source_hash != scene.source_hash);
}

static void an_fbx_is_turned_y_up_and_scaled_to_metres(void **state) {
    const Scene scene = load_model(*state, SOURCE_DIR "/tests/fixtures/z-up-centimetres.fbx");
    assert_vec3_near(scene.objects[0].bounds.min, VEC3(0, 0.5F, -2), 1e-6);
    assert_vec3_near(scene.objects[0].bounds.max, VEC3(1, 0.5F, 0), 1e-6);
    assert_vec3_near(scene_triangle_area(&scene, 0), WORLD_UP, 1e-6);
    assert_vec3_near(scene.materials[0].color, VEC3(0.25F, 0.5F, 0.75F), 1e-6);
    assert_vec3_near(scene.camera.position, VEC3(-3, 1, 0), 1e-6);
    assert_vec3_near(scene.camera.forward, VEC3(1, 0, 0), 1e-6);
    assert_vec3_near(scene.camera.up, WORLD_UP, 1e-6);
    // 90 degrees across a film twice as wide as it is tall.
    assert_near(scene.camera.fov_y, 53.13, 1e-4);
}

static void the_public_models_load_whole_or_are_refused_by_name(void **state) {
    Fixture *f = *state;
    static const struct {
        const char *name;
        size_t triangles;
    } models[] = {{"scenes/zdm2.glb", 58772},
                  {"scenes/cube-room/cube-room.gltf", 5364},
                  {"features/BoxInterleaved.glb", 12},
                  {"features/MultiUVTest.glb", 12},
                  {"features/NegativeScaleTest.glb", 7724},
                  {"features/SimpleSparseAccessor.gltf", 12},
                  {"features/TextureCoordinateTest.glb", 10},
                  {"features/Box With Spaces/Box With Spaces.gltf", 12},
                  {"features/TriangleWithoutIndices.gltf", 1},
                  {"features/GpuInstancesMetadata.gltf", 120},
                  {"features/simple-instancing.glb", 1500},
                  {"features/BoxMeshopt.glb", 12},
                  {"features/Fox.glb", 576}};
    const char *assets = fixture_shared(f, "assets");
    for (size_t i = 0; i < COUNT_OF(models); i++)
        assert_int_equal(load_model(f, path_join(&f->arena, assets, models[i].name)).triangle_count,
                         models[i].triangles);
    assert_request_refused(
        f, (SceneRequest){fixture_shared(f, "assets/features/MeshoptCubeTest/MeshoptCubeTest.gltf")},
        "KHR_meshopt_compression");
}

static void a_bare_interior_is_seen_from_inside_and_a_prop_from_outside(void **state) {
    Fixture *f = *state;
    const char *const names[] = {"assets/scenes/zdm2.glb", "assets/scenes/cube-room/cube-room.gltf",
                                 "assets/scenes/kaykit-city/car_taxi.gltf",
                                 "assets/scenes/kaykit-city/building_B.gltf"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Scene scene = load_request(f, (SceneRequest){fixture_shared(f, names[i])});
        const Bounds bounds = scene_bounds(&scene);
        assert_int_equal(bounds_hold(&bounds, scene.camera.position), i < 2);
        assert_int_equal(scene.decal_count, 1000);
    }
}

// Each piece is a tile of 2x2 units.
static const char *write_kit_street(Fixture *f) {
    const char *kit = fixture_shared(f, "assets/scenes/kaykit-city");
    static const char *const roads[] = {"road_straight", "road_straight_crossing", "road_straight",
                                        "road_junction"};
    static const char *const props[] = {"car_taxi", "streetlight", "firehydrant", "dumpster"};
    Text objects = {.arena = &f->arena};
    for (int i = 0; i < 4; i++) {
        const struct {
            const char *name;
            double x, y;
            int turn;
        } row[] = {{roads[i]},
                   {props[i], i == 0 ? 0.35 : -0.9, 0.12},
                   {string_format(&f->arena, "building_%c", 'A' + i), -2, 0, 90},
                   {string_format(&f->arena, "building_%c", 'E' + i), 2, 0, -90}};
        for (size_t n = 0; n < COUNT_OF(row); n++)
            text_add_item(&objects, ",",
                          "{'model': '%s/%s.gltf', 'position': [%g, %g, %d], 'rotation': [0, %d, 0]}", kit,
                          row[n].name, row[n].x, row[n].y, -2 * i, row[n].turn);
    }
    return scene_file(f, string_format(&f->arena,
                                       "{'camera': {'position': [0.2, 1, 2.5], 'target': [0, 0.6, -2]}, "
                                       "'ambient': [0.3, 0.3, 0.4],"
                                       "'sun': {'direction': [-1, -2, -1]}, 'objects': [%s], 'scatter': "
                                       "{'count': 200, 'size': [0.1, 0.3]}}",
                                       objects.bytes))
        .source;
}

static void a_street_of_kit_pieces_shares_their_one_texture(void **state) {
    Fixture *f = *state;
    const Scene scene = load_request(f, (SceneRequest){write_kit_street(f)});
    assert_true(scene.object_count >= 16 && scene.materials[0].texture != NO_TEXTURE);
    for (size_t i = 0; i < scene.material_count; i++)
        assert_int_equal(scene.materials[i].texture, scene.materials[0].texture);
}

static void a_street_of_kit_pieces_conforms_on_both_apis(void **state) {
    Fixture *f = *state;
    assert_exit(
        fixture_run(
            f,
            "decalbench check --scene %s --size 240x136 --backend vulkan,gl --device llvmpipe --out run "
            "--technique dbuffer-forward,dbuffer-deferred,deferred,forward,mobile",
            write_kit_street(f)),
        0);
    Rows rows = {0};
    assert_ok(f, results_read(&f->arena, fixture_path(f, "run"), &rows, &f->error));
    size_t passed = 0;
    for (size_t i = 0; i < rows.count; i++)
        passed += string_equal(rows.items[i].pass, "frame") && rows.items[i].status == STATUS_PASS;
    assert_int_equal(passed, 2 * 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(nodes_move_and_mirror_their_meshes),
        TEST(a_material_keeps_its_maps_factors_and_mask),
        TEST(a_texture_transform_moves_the_uvs),
        TEST(the_files_camera_is_placed_once_with_its_own_angle),
        TEST(a_model_is_lightmapped_only_through_its_second_uv_set),
        TEST(whatever_is_left_out_is_named),
        TEST(broken_models_are_refused),
        TEST(an_obj_finds_its_materials_and_hashes_them),
        TEST(an_fbx_is_turned_y_up_and_scaled_to_metres),
        TEST(the_public_models_load_whole_or_are_refused_by_name),
        TEST(a_bare_interior_is_seen_from_inside_and_a_prop_from_outside),
        TEST(a_street_of_kit_pieces_shares_their_one_texture),
        TEST(a_street_of_kit_pieces_conforms_on_both_apis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
