#include "support/scenes.h"

#include <meshoptimizer.h>

// A glTF file in the making. Accessor 0 is a triangle in the XY plane that faces +Z, and accessor 1 its uvs.
typedef struct Builder {
    Fixture *f;
    Text data, views, accessors;
    int view_count;
} Builder;

enum { I8 = 5120, U8, I16, U16, U32 = 5125, F32 };

static int add_view(Builder *b, const void *bytes, size_t length, const char *more) {
    text_add_item(&b->views, ",", "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu%s}", b->data.length,
                  length, more);
    text_append(&b->data, bytes, length);
    text_append(&b->data, "\0\0\0", -length % 4);
    return b->view_count++;
}

static void add_accessor(Builder *b, int view, int component, const char *type, int count, const char *more) {
    text_add_item(&b->accessors, ",", "{'bufferView': %d, 'componentType': %d, 'type': '%s', 'count': %d%s}",
                  view, component, type, count, more);
}

#define ADD(b, Type, component, type, count, ...)                                                          \
    add_accessor((b), add_view((b), (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}), ""), \
                 (component), (type), (count), "")

static Builder start(Fixture *f) {
    Builder b = {f, {&f->arena}, {&f->arena}, {&f->arena}};
    ADD(&b, float, F32, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    ADD(&b, float, F32, "VEC2", 3, 0, 0, 1, 0, 0, 1);
    write_png(f, "Map.png", 2, 1, (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255});
    return b;
}

#define TRIANGLE "{'attributes': {'POSITION': 0}}"
#define TEXTURED "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}"

// `more` holds further top-level keys, each after a comma. A second buffer has no data.
static SceneRequest finish(Builder *b, const char *nodes, const char *primitive, const char *more) {
    Fixture *f = b->f;
    assert_ok(f, file_write(fixture_path(f, "m.bin"), b->data.bytes, b->data.length, &f->error));
    const char *json = string_format(
        &f->arena,
        "{'asset': {'version': '2.0'}, 'nodes': [%s], 'meshes': [{'primitives': [%s]}], 'bufferViews': [%s], "
        "'accessors': [%s], 'buffers': [{'uri': 'm.bin', 'byteLength': %zu}, {'byteLength': 99}]%s}",
        nodes, primitive, b->views.bytes, b->accessors.bytes, b->data.length, more);
    return (SceneRequest){fixture_write(f, "m.gltf", json_from_quoted(f, json)),
                          .replaces_scatter_count = true};
}

static Scene load(Builder *b, const char *nodes, const char *primitive, const char *more) {
    return load_request(b->f, finish(b, nodes, primitive, more));
}

static vec3s corner_of(const Scene *scene, uint32_t triangle, int corner) {
    vec3s corners[3];
    scene_triangle_corners(scene, triangle, corners);
    return corners[corner];
}

static SceneRequest fixture_model(Fixture *f, const char *name) {
    return (SceneRequest){path_join(&f->arena, SOURCE_DIR "/tests/fixtures/models", name),
                          .replaces_scatter_count = true};
}

static const char *warnings_of(Fixture *f, SceneRequest request) {
    const Outcome outcome =
        fixture_run(f, "decalbench init %s --overwrite", string_shell_quote(&f->arena, request.source));
    assert_exit(outcome, 0);
    return outcome.err;
}

static void quantized_attributes_are_scaled_as_they_are_marked(void **state) {
    Builder b = start(*state);
    const int16_t positions[] = {0, 0, 0, 9, -300, 0, 0, 9, 0, -32768, 0, 9};
    add_accessor(&b, add_view(&b, positions, sizeof positions, ", 'byteStride': 8"), I16, "VEC3", 3, "");
    add_accessor(&b, 2, I16, "VEC3", 3, ", 'normalized': true");
    add_accessor(&b, add_view(&b, (const uint8_t[]){0, 0, 51, 255, 0, 0}, 6, ""), U8, "VEC2", 3,
                 ", 'normalized': true");
    const Scene scene =
        load(&b, "{'mesh': 0}",
             "{'attributes': {'POSITION': 2, 'TEXCOORD_0': 4}}, {'attributes': {'POSITION': 3}}",
             ", 'extensionsRequired': ['KHR_mesh_quantization']");
    assert_vec3_near(corner_of(&scene, 0, 1), VEC3(-300, 0, 0), 0);
    assert_vec3_near(corner_of(&scene, 1, 2), VEC3(0, -1, 0), 0);
    assert_true(scene.vertices[1].uv[0] == 0.2F && scene.vertices[1].uv[1] == 1);
}

static void a_sparse_accessor_replaces_elements_of_a_view_or_of_zeros(void **state) {
    Builder b = start(*state);
    add_view(&b, (const uint8_t[]){1, 2}, 2, "");
    add_view(&b, (const float[]){5, 0, 0, 0, 7, 0}, 24, "");
    const char *sparse = "'indices': {'bufferView': 2, 'componentType': 5121}, 'values': {'bufferView': 3}}";
    text_add(
        &b.accessors,
        ", {'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1, %s}"
        ", {'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 2, %s}"
        ", {'componentType': 5126, 'type': 'VEC3', 'count': 2, 'sparse': {'count': 2, %s}",
        sparse, sparse, sparse);
    const Scene scene =
        load(&b, "{'mesh': 0}", "{'attributes': {'POSITION': 2}}, {'attributes': {'POSITION': 3}}", "");
    assert_vec3_near(scene.objects[0].bounds.max, VEC3(5, 1, 0), 0);
    assert_vec3_near(scene.objects[1].bounds.max, VEC3(5, 7, 0), 0);
    assert_request_refused(b.f, finish(&b, "{'mesh': 0}", "{'attributes': {'POSITION': 4}}", ""),
                           "2 is past the accessor's 2 elements");
}

static void strips_and_fans_keep_their_front(void **state) {
    Builder b = start(*state);
    ADD(&b, float, F32, "VEC3", 4, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    ADD(&b, uint8_t, U8, "SCALAR", 4, 0, 1, 3, 2);
    const Scene scene = load(&b, "{'mesh': 0}",
                             "{'attributes': {'POSITION': 2}, 'mode': 5}, {'attributes': {'POSITION': 2}, "
                             "'indices': 3, 'mode': 6}",
                             "");
    assert_int_equal(scene.triangle_count, 4);
    for (uint32_t i = 0; i < 4; i++)
        assert_vec3_near(scene_triangle_area(&scene, i), VEC3(0, 0, 0.5F), 0);
}

static int add_meshopt_view(Builder *b, const uint8_t *packed, size_t length, const char *format) {
    text_add(&b->views,
             ", {'buffer': 1, 'byteLength': 36, 'extensions': {'EXT_meshopt_compression': "
             "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'count': 3, %s}}}",
             b->data.length, length, format);
    text_append(&b->data, packed, length);
    return b->view_count++;
}

static void meshopt_views_are_decoded_and_unfiltered(void **state) {
    Builder b = start(*state);
    uint8_t packed[1024];
    uint32_t filtered[9];
    meshopt_encodeFilterExp(filtered, 3, 12, 15, (const float[]){0, 0, 0, 2.5F, 0, 0, 0, 4, 0});
    size_t length = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 12);
    add_accessor(&b,
                 add_meshopt_view(&b, packed, length,
                                  "'byteStride': 12, 'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'"),
                 F32, "VEC3", 3, "");
    length = meshopt_encodeIndexBuffer(packed, sizeof packed, (const unsigned[]){0, 2, 1}, 3);
    add_accessor(&b, add_meshopt_view(&b, packed, length, "'byteStride': 2, 'mode': 'TRIANGLES'"), U16,
                 "SCALAR", 3, "");
    add_accessor(&b, add_meshopt_view(&b, packed, length - 1, "'byteStride': 2, 'mode': 'TRIANGLES'"), U16,
                 "SCALAR", 3, "");
    const Scene scene = load(&b, "{'mesh': 0}", "{'attributes': {'POSITION': 2}, 'indices': 3}",
                             ", 'extensionsRequired': ['EXT_meshopt_compression']");
    assert_vec3_near(scene_triangle_area(&scene, 0), VEC3(0, 0, -5), 0);
    assert_request_refused(b.f,
                           finish(&b, "{'mesh': 0}", "{'attributes': {'POSITION': 2}, 'indices': 4}", ""),
                           "bufferViews[4].EXT_meshopt_compression: the compressed data is damaged");
}

static void draco_takes_any_index_type(void **state) {
    Fixture *f = *state;
#ifdef DECALBENCH_DRACO
    const Scene narrow = load_request(f, fixture_model(f, "draco-16-bit.gltf"));
    const Scene wide = load_request(f, fixture_model(f, "draco-32-bit.gltf"));
    assert_int_equal(wide.triangle_count, 2);
    assert_vec3_near(scene_triangle_area(&wide, 1), VEC3(0, 0, 2), 0);
    assert_true(narrow.content_hash == wide.content_hash);
#else
    assert_request_refused(f, fixture_model(f, "draco-32-bit.gltf"), "DECALBENCH_DRACO");
#endif
}

static SceneRequest instanced_triangles(Builder *b) {
    ADD(b, float, F32, "VEC3", 3, 0, 0, 0, 10, 0, 0, 20, 0, 0);
    ADD(b, float, F32, "VEC4", 3, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1);
    ADD(b, float, F32, "VEC3", 3, 1, 1, 1, 2, 3, 1, -1, 1, 1);
    return finish(
        b,
        "{'mesh': 0, 'translation': [0, 5, 0], 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': "
        "{'TRANSLATION': 2, 'ROTATION': 3, 'SCALE': 4}}}}",
        "{'attributes': {'POSITION': 0, 'TEXCOORD_1': 1}}", "");
}

static void instances_are_placed_within_their_node(void **state) {
    Builder b = start(*state);
    const Scene scene = load_request(b.f, instanced_triangles(&b));
    assert_int_equal(scene.object_count, 3);
    assert_vec3_near(corner_of(&scene, 1, 1), VEC3(8, 5, 0), 0);
    assert_vec3_near(scene_triangle_area(&scene, 1), VEC3(0, 0, -3), 0);
    assert_vec3_near(scene.objects[2].bounds.min, VEC3(19, 5, 0), 0);
    assert_vec3_near(scene_triangle_area(&scene, 2), VEC3(0, 0, 0.5F), 0);
    // One copy of the mesh, and its mirror image.
    assert_true(scene.mesh_count == 2 && scene.objects[0].mesh == scene.objects[1].mesh);
    const Scene baked = load_scene(b.f, "{'objects': [{'model': 'm.gltf'}], 'bake': {}}");
    assert_true(baked.mesh_count == 3 && !scene_has_transforms(&baked) && baked.objects[2].lightmapped);
}

static void a_skin_is_posed_by_its_joints_and_not_by_its_node(void **state) {
    Builder b = start(*state);
    ADD(&b, uint8_t, U8, "VEC4", 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 9, 9);
    ADD(&b, float, F32, "VEC4", 3, 1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0);
    ADD(&b, float, F32, "MAT4", 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0,
        0, 1, 0, -2, 0, 0, 1);
    const char *nodes = "{'mesh': 0, 'skin': 0, 'translation': [99, 0, 0]}, {'translation': [0, 0, 1], "
                        "'children': [2]}, {'translation': [4, 0, 0]}";
    const char *skinned = "{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}";
    const Scene bound = load(&b, nodes, skinned, ", 'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}]");
    assert_vec3_near(corner_of(&bound, 0, 1), VEC3(3, 0, 1), 0);
    assert_vec3_near(corner_of(&bound, 0, 2), VEC3(1, 1, 1), 0);
    const Scene plain = load(&b, nodes, skinned, ", 'skins': [{'joints': [1, 2]}]");
    assert_vec3_near(corner_of(&plain, 0, 1), VEC3(5, 0, 1), 0);
    assert_request_refused(b.f, finish(&b, nodes, skinned, ", 'skins': [{'joints': [1]}]"),
                           "a joint that its skin lacks");
    assert_int_equal(load_request(b.f, fixture_model(b.f, "skin-without-inverse-binds.gltf")).triangle_count,
                     2);
}

static Scene load_textured(Fixture *f, const char *material, const char *sampler) {
    Builder b = start(f);
    return load(
        &b, "{'mesh': 0}", TEXTURED,
        string_format(&f->arena,
                      ", 'materials': [%s], 'samplers': [%s], 'textures': [{'source': 0, 'sampler': 0}], "
                      "'images': [{'uri': 'textures/MAP.PNG'}]",
                      material, sampler));
}

#define COLOR_MAP(more) "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" more "}}}"

static void a_sampler_keeps_its_wraps_and_filters(void **state) {
    const Scene scene = load_textured(
        *state, COLOR_MAP(""), "{'wrapS': 33648, 'wrapT': 33071, 'magFilter': 9728, 'minFilter': 9985}");
    assert_true(sampler_equal(scene.textures[0].sampler,
                              (TextureSampler){{WRAP_MIRROR, WRAP_CLAMP}, true, false, MIPS_NEAREST}));
    const Scene unmipped = load_textured(*state, COLOR_MAP(""), "{'minFilter': 9728}");
    assert_true(unmipped.textures[0].level_count == 1 && unmipped.textures[0].sampler.minifies_nearest);
}

// As in the extension's own example, a quarter turn from (0, 1) stays within the image's lower left.
static void a_texture_transform_scales_turns_and_moves(void **state) {
    const Scene scene = load_textured(
        *state,
        COLOR_MAP(", 'texCoord': 5, 'extensions': {'KHR_texture_transform': "
                  "{'offset': [0, 1], 'rotation': 1.57079632679, 'scale': [0.5, 0.25], 'texCoord': 0}}"),
        "{}");
    assert_vec3_near(VEC3(scene.vertices[1].uv[0], scene.vertices[1].uv[1], 0), VEC3(0, 0.5F, 0), 1e-6);
    assert_vec3_near(VEC3(scene.vertices[2].uv[0], scene.vertices[2].uv[1], 0), VEC3(0.25F, 1, 0), 1e-6);
}

static void emission_takes_its_strength_and_its_own_uvs(void **state) {
    const Scene scene = load_textured(*state,
                                      "{'emissiveFactor': [1, 0.5, 0], 'normalTexture': {'index': 0}, "
                                      "'emissiveTexture': {'index': 0, 'extensions': "
                                      "{'KHR_texture_transform': {'scale': [3, 3]}}}, 'extensions': "
                                      "{'KHR_materials_emissive_strength': {'emissiveStrength': 4}}}",
                                      "{}");
    assert_vec3_near(scene.materials[0].emissive, VEC3(4, 2, 0), 0);
    assert_int_equal(scene.textures[scene.materials[0].emissive_map].use, TEXTURE_SURFACE_COLOR);
    assert_true(scene.materials[0].emits_by_second_uv && scene.vertices[1].uv[0] == 1 &&
                scene.vertices[1].lightmap_uv[0] == 3);
}

static void webp_is_read_and_what_nothing_decodes_is_left_out(void **state) {
    Fixture *f = *state;
    const Scene scene = load_request(f, fixture_model(f, "webp.gltf"));
    assert_true(scene.texture_count == 1 && scene.textures[0].levels[0].rgba[0] > 200 &&
                scene.textures[0].levels[0].rgba[1] < 50);
    assert_contains(warnings_of(f, fixture_model(f, "ktx2.gltf")), "left out: the texture 't.ktx2'");
    Builder b = start(f);
    fixture_write(f, "cut.png", "\x89PNG");
    const char *warnings = warnings_of(
        f,
        finish(
            &b, "{'mesh': 0}", TEXTURED,
            ", 'materials': [{'normalTexture': {'index': 0}, 'emissiveFactor': [1, 1, 1], 'emissiveTexture': "
            "{'index': 1}}], "
            "'textures': [{'source': 0}, {'source': 1}], 'images': [{'uri': 'cut.png'}, {'bufferView': 0}]"));
    assert_contains(warnings, "cut.png: not a PNG");
    assert_contains(warnings, "images[1]: not a PNG");
}

static void point_lights_are_taken_up_to_the_limit(void **state) {
    Fixture *f = *state;
    Builder b = start(f);
    Text nodes = {&f->arena};
    text_add(&nodes, "{'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 1}}}");
    for (int i = 0; i < MAX_POINT_LIGHTS + 2; i++)
        text_add(&nodes, ", {'translation': [%d, 0, 1], 'extensions': {'KHR_lights_punctual': {'light': 0}}}",
                 i);
    const SceneRequest request = finish(
        &b, nodes.bytes, TRIANGLE,
        ", 'extensions': {'KHR_lights_punctual': {'lights': "
        "[{'type': 'point', 'color': [1, 0.5, 0], 'intensity': 6.2831853, 'range': 7}, {'type': 'spot'}]}}");
    const Scene scene = load_scene(f, "{'objects': [{'model': 'm.gltf', 'position': [0, 1, 0]}]}");
    assert_true(scene.light_count == MAX_POINT_LIGHTS && scene.lights[3].range == 7);
    assert_vec3_near(scene.lights[3].position, VEC3(3, 1, 1), 0);
    assert_vec3_near(scene.lights[3].color, VEC3(2, 1, 0), 1e-6);
    assert_int_equal(load_scene(f, "{'objects': [{'model': 'm.gltf'}], 'lights': []}").light_count, 0);
    const char *warnings = warnings_of(f, request);
    assert_contains(warnings, "2 point lights past the limit");
    assert_contains(warnings, "spot lights");
}

static void a_camera_that_sees_nothing_is_replaced(void **state) {
    Fixture *f = *state;
    SceneRequest request = fixture_model(f, "camera-faces-away.gltf");
    assert_contains(warnings_of(f, request), "camera sees nothing");
    request.scatter_count = 10;
    const Scene scene = load_request(f, request);
    assert_true(scene.camera.forward.z < 0 && scene.decal_count == 10);
}

// The values are those of release 0.1.
static void a_hash_changes_only_where_the_picture_was_corrected(void **state) {
    Fixture *f = *state;
    assert_exit(
        fixture_run(f,
                    "cp " SOURCE_DIR
                    "/tests/fixtures/models/* . && sed 's/10497/33071/' clamped-one-way.gltf > clamped.gltf"),
        0);
    assert_true(load_scene(f, "{'objects': [{'model': 'clamped.gltf'}]}").source_hash == 0x47DD37FFB88F1404U);
    assert_true(load_scene(f, "{'objects': [{'model': 'clamped-one-way.gltf'}]}").source_hash !=
                0x11512A7DF439436AU);
}

static void a_wrong_file_is_refused_by_its_key(void **state) {
    Builder b = start(*state);
    ADD(&b, uint16_t, U16, "SCALAR", 3, 0, 1, 3);
    add_accessor(&b, 0, F32, "VEC3", 4, "");
    add_accessor(&b, 0, F32, "VEC3", 2, "");
    static const char *const cases[][3] = {
        {"{'attributes': {'POSITION': 0}, 'indices': 2}", "",
         "primitives[0]: the index 3 is past its 3 vertices"},
        {"{'attributes': {'POSITION': 3}}", "", "accessors[3]: it runs past the end"},
        {"{'attributes': {'POSITION': 0, 'NORMAL': 4}}", "", "NORMAL: it has 2 elements, for 3 positions"},
        {"{'attributes': {'POSITION': 1}}", "", "VEC2 is the wrong type"},
        {TEXTURED, "", "material: there is no materials[0]"},
        {TRIANGLE, ", 'extensionsRequired': ['ACME_geometry']", "it needs ACME_geometry"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_request_refused(b.f, finish(&b, "{'mesh': 0}", cases[i][0], cases[i][1]), cases[i][2]);
    assert_request_refused(
        b.f, (SceneRequest){fixture_write(b.f, "old.gltf", "{\"asset\": {\"version\": \"1.0\"}}")},
        "export it as glTF 2.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(quantized_attributes_are_scaled_as_they_are_marked),
        TEST(a_sparse_accessor_replaces_elements_of_a_view_or_of_zeros),
        TEST(strips_and_fans_keep_their_front),
        TEST(meshopt_views_are_decoded_and_unfiltered),
        TEST(draco_takes_any_index_type),
        TEST(instances_are_placed_within_their_node),
        TEST(a_skin_is_posed_by_its_joints_and_not_by_its_node),
        TEST(a_sampler_keeps_its_wraps_and_filters),
        TEST(a_texture_transform_scales_turns_and_moves),
        TEST(emission_takes_its_strength_and_its_own_uvs),
        TEST(webp_is_read_and_what_nothing_decodes_is_left_out),
        TEST(point_lights_are_taken_up_to_the_limit),
        TEST(a_camera_that_sees_nothing_is_replaced),
        TEST(a_hash_changes_only_where_the_picture_was_corrected),
        TEST(a_wrong_file_is_refused_by_its_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
