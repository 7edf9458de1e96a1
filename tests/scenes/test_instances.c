#include "support/techniques.h"

#include "scenes/bvh.h"

#define MODEL "{'model': 'builtin:test/instances.gltf'"
#define CAMERA "'camera': {'position': [0, 9, 9]}"

// A count of triangles that the scene already has puts all of them in world space, and adds none.
static void load_both_ways(Fixture *f, Scene *instanced, Scene *flat) {
    SceneRequest request =
        scene_file(f, "{" CAMERA ", 'objects': [{'shape': 'box', 'position': [0, -1, 0]}, " MODEL "}, " MODEL
                      ", 'position': [1, 1, 0], 'rotation': [20, 40, 70], 'scale': [1, -2, 1]}, {'shape': "
                      "'plane', 'position': [2, 1, 1]}]}");
    *instanced = load_request(f, request);
    request.triangles = (uint32_t)instanced->triangle_count;
    *flat = load_request(f, request);
    assert_true(scene_has_transforms(instanced) && !scene_has_transforms(flat));
    assert_int_equal(flat->triangle_count, instanced->triangle_count);
    assert_int_equal(instanced->mesh_count, 2 + 2 * 2);
}

static void an_instance_reads_as_its_copy_in_world_space_does(void **state) {
    Scene scenes[2];
    load_both_ways(*state, &scenes[0], &scenes[1]);
    for (uint32_t triangle = 0; triangle < scenes[0].triangle_count; triangle++) {
        vec3s corners[2][3];
        Vertex vertices[2][3];
        for (int i = 0; i < 2; i++) {
            const Object *object = &scenes[i].objects[scene_object_of_triangle(&scenes[i], triangle)];
            object_triangle_corners(&scenes[i], object, triangle, corners[i]);
            object_triangle_vertices(&scenes[i], object, triangle, vertices[i]);
        }
        for (int i = 0; i < 3; i++) {
            assert_vec3_near(corners[0][i], corners[1][i], 1e-6);
            assert_vec3_near(vec3_from(vertices[0][i].normal), vec3_from(vertices[1][i].normal), 1e-6);
            assert_vec3_near(vec3_from(vertices[0][i].tangent), vec3_from(vertices[1][i].tangent), 1e-6);
            assert_true(vertices[0][i].tangent[3] == vertices[1][i].tangent[3]);
        }
    }
}

static void count_visit(void *context, uint32_t triangle) {
    ((int *)context)[triangle]++;
}

static void the_bvh_finds_instances_as_it_finds_copies(void **state) {
    Fixture *f = *state;
    Scene instanced;
    Scene flat;
    load_both_ways(f, &instanced, &flat);
    const Bvh *two_levels = bvh_build(&f->arena, &instanced);
    const Bvh *one_level = bvh_build(&f->arena, &flat);
    Random random = random_stream(1, 0);
    int instances_hit = 0;
    for (int i = 0; i < 2000; i++) {
        Ray ray = {.far = 99, .culls = i % 2};
        for (int axis = 0; axis < 3; axis++) {
            ray.origin.raw[axis] = random_between(&random, -3, 3);
            ray.direction.raw[axis] = random_between(&random, -1, 1) - ray.origin.raw[axis];
        }
        Hit hit;
        Hit expected;
        const bool hits = bvh_trace(one_level, &ray, &expected);
        assert_int_equal(bvh_trace_any(two_levels, &ray, &hit), hits);
        assert_int_equal(bvh_trace(two_levels, &ray, &hit), hits);
        if (!hits)
            continue;
        assert_true(hit.triangle == expected.triangle && hit.from_behind == expected.from_behind);
        assert_near(hit.distance, expected.distance, 1e-4);
        instances_hit += instanced.objects[scene_object_of_triangle(&instanced, hit.triangle)].has_transform;
        const vec3s point = vec3_along(ray.origin, ray.direction, hit.distance);
        int *visits = ARENA_NEW(&f->arena, int, instanced.triangle_count);
        bvh_visit_overlaps(two_levels, &(Bounds){glms_vec3_subs(point, 1e-3F), glms_vec3_adds(point, 1e-3F)},
                           count_visit, visits);
        assert_int_equal(visits[hit.triangle], 1);
    }
    assert_true(instances_hit > 300);
}

static void instances_in_view_are_one_draw_for_each_mesh(void **state) {
    Fixture *f = *state;
    const Scene scene =
        load_scene(f, "{" CAMERA ", 'objects': [" MODEL "}, " MODEL
                      ", 'position': [0, 1, 0], 'color': [1, 0, 0]}, " MODEL ", 'position': [0, 0, 99]}]}");
    const View view = view_of(f, &scene);
    DrawList draw_list;
    assert_ok(f, draw_list_build(&f->arena, assets_make(&f->arena, &scene),
                                 pipeline_set_named(f, &scene, "none-forward"), &view, &(DecalCache){0},
                                 &draw_list, &f->error));
    // Two of the three models are in view. Each has six objects of four triangles.
    assert_int_equal(draw_list.passes[0].count, scene.mesh_count);
    assert_int_equal(draw_list.passes[0].vertices, 2 * 6 * 4 * 3);
    assert_int_equal(draw_list.buffers[BUFFER_INSTANCES].length, sizeof(InstanceData) * 2 * 6);
}

static void init_copies_a_built_in_scene(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench init model-instances"), 0);
    assert_true(load_request(f, (SceneRequest){fixture_path(f, "scene.json")}).content_hash ==
                load_request(f, (SceneRequest){"model-instances"}).content_hash);
    assert_contains(fixture_run(f, "decalbench init stret -o other.json").err, "did you mean 'street'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_instance_reads_as_its_copy_in_world_space_does),
        TEST(the_bvh_finds_instances_as_it_finds_copies),
        TEST(instances_in_view_are_one_draw_for_each_mesh),
        TEST(init_copies_a_built_in_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
