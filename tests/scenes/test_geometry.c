#include "support/scenes.h"

#include "scenes/bvh.h"
#include "scenes/camera.h"

#define SHAPES                                                                                        \
    "{'objects': [{'shape': 'sphere', 'position': [1, 0, 0]}, {'shape': 'box', 'scale': [1, 2, 3]}, " \
    "{'shape': 'cylinder', 'position': [-2, 1, 0]}]}"

static void count_visit(void *visits, uint32_t triangle) {
    ((int *)visits)[triangle]++;
}

static void the_bvh_visits_each_overlapping_triangle_once(void **state) {
    Fixture *f = *state;
    const Scene scene = load_scene(f, SHAPES);
    const Bvh *bvh = bvh_build(&f->arena, &scene);
    Random random = random_stream(3, 0);
    for (int round = 0; round < 20; round++) {
        const vec3s center = scene.positions[random_below(&random, scene.vertex_count)];
        const Bounds box = {glms_vec3_subs(center, 0.1F), glms_vec3_adds(center, 0.1F)};
        int *visits = ARENA_NEW(&f->arena, int, scene.triangle_count);
        bvh_visit_overlaps(bvh, &box, count_visit, visits);
        size_t total = 0;
        for (size_t t = 0; t < scene.triangle_count; t++) {
            Bounds bounds = EMPTY_BOUNDS;
            for (size_t i = 0; i < 3; i++)
                bounds_add_point(&bounds, scene.positions[scene.indices[3 * t + i]]);
            assert_in_range(visits[t], bounds_overlap(&bounds, &box), 1);
            total += visits[t];
        }
        assert_in_range(total, 1, scene.triangle_count / 4);
    }
}

static void a_ray_finds_the_nearest_face_and_may_cull_backs(void **state) {
    Fixture *f = *state;
    const Scene scene = load_scene(f, SHAPES);
    const Bvh *bvh = bvh_build(&f->arena, &scene);
    Hit hit;
    assert_true(bvh_trace(bvh, &(Ray){VEC3(5, 0, 0), VEC3(-1, 0, 0), 0, 99}, &hit));
    assert_near(hit.distance, 3.5, 1e-5);
    assert_true(bvh_trace(bvh, &(Ray){VEC3(0, 0, 0), VEC3(0, 0, 1), 0, 99}, &hit) && hit.from_behind);
    assert_int_equal(scene_object_of_triangle(&scene, hit.triangle), 1);
    assert_false(bvh_trace(bvh, &(Ray){VEC3(0, 0, 0), VEC3(0, 0, 1), 0, 99, .culls = true}, &hit));
    assert_false(bvh_trace_any(bvh, &(Ray){VEC3(5, 0, 0), VEC3(-1, 0, 0), 0, 3.4F}, &hit));
}

static void an_omitted_camera_frames_the_scene(void **state) {
    const Scene scene = load_scene(*state, SHAPES);
    const SceneView view = view_make(&scene, NULL, &scene.camera);
    float widest = 0;
    for (size_t i = 0; i < scene.vertex_count; i++) {
        const vec3s at = view_project(&view, scene.positions[i]);
        assert_true(at.z > scene.camera.near && at.z < scene.camera.far);
        widest = MAX(widest, MAX(fabsf(at.x), fabsf(at.y)));
    }
    assert_true(widest > 0.8F && widest < 1);
}

static vec3s corner_of(const Scene *scene, size_t index, size_t step) {
    return scene->positions[scene->indices[index - index % 3 + (index + step) % 3]];
}

static void subdividing_keeps_the_surface_and_opens_no_cracks(void **state) {
    Fixture *f = *state;
    SceneRequest request = scene_file(
        f, "{'objects': [{'shape': 'box', 'scale': [1, 2, 3]}, {'shape': 'box', 'position': [5, 0, 0]}]}");
    request.triangles = 1500;
    const Scene scene = load_request(f, request);
    assert_in_range(scene.triangle_count, 1485, 1515);
    assert_int_equal(scene.objects[1].first_triangle + scene.objects[1].triangle_count, scene.triangle_count);
    assert_wound_outward(&scene);
    double areas[2] = {0};
    for (uint32_t t = 0; t < scene.triangle_count; t++)
        areas[scene_object_of_triangle(&scene, t)] += glms_vec3_norm(scene_triangle_area(&scene, t));
    assert_near(areas[0], 22, 1e-4);
    assert_near(areas[1], 6, 1e-4);
    for (size_t a = 0; a < 3 * scene.triangle_count; a++) {
        int twins = 0;
        for (size_t b = 0; b < 3 * scene.triangle_count; b++)
            twins += glms_vec3_eqv(corner_of(&scene, a, 0), corner_of(&scene, b, 1)) &&
                     glms_vec3_eqv(corner_of(&scene, a, 1), corner_of(&scene, b, 0));
        assert_int_equal(twins, 1);
    }
}

static void fewer_triangles_are_made_coarser_or_refused(void **state) {
    Fixture *f = *state;
    SceneRequest request = scene_file(f, SHAPES);
    request.triangles = 500;
    assert_in_range(load_request(f, request).triangle_count, 495, 505);
    request.triangles = 10;
    assert_request_refused(f, request, "cannot be made with fewer than 36 triangles");
}

static void the_built_in_scenes_are_what_they_say(void **state) {
    Fixture *f = *state;
    static const struct {
        const char *name;
        size_t least_triangles, most_triangles, decals;
        bool baked;
    } scenes[] = {{"baked", 1, 10000, 24, true},
                  {"dense", 2000000, 2000000, 32},
                  {"firefight", 240000, 270000, 1400, true},
                  {"night", 240000, 260000, 1000},
                  {"overdraw", 2, 2, 16},
                  {"street", 240000, 260000, 1000, true},
                  {"swarm", 1, 20000, 10000}};
    const Strings names = scene_builtin_names(&f->arena, SCENES_BENCHMARK);
    assert_int_equal(names.count, COUNT_OF(scenes));
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_string_equal(names.items[i], scenes[i].name);
        assert_string_not_equal(scene_builtin_description(&f->arena, scenes[i].name), "");
        SceneSummary summary;
        assert_ok(f, scene_summarize(&f->arena, &(SceneRequest){scenes[i].name}, &summary, &f->error));
        const Scene scene = load_request(f, (SceneRequest){scenes[i].name});
        assert_in_range(scene.triangle_count, scenes[i].least_triangles, scenes[i].most_triangles);
        assert_true(scene.decal_count == scenes[i].decals && summary.decal_count == scenes[i].decals);
        assert_int_equal(scene.probe_grid.probes != NULL, scenes[i].baked);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_bvh_visits_each_overlapping_triangle_once),
        TEST(a_ray_finds_the_nearest_face_and_may_cull_backs),
        TEST(an_omitted_camera_frames_the_scene),
        TEST(subdividing_keeps_the_surface_and_opens_no_cracks),
        TEST(fewer_triangles_are_made_coarser_or_refused),
        TEST(the_built_in_scenes_are_what_they_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
