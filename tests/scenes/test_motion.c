#include "support/scenes.h"

#include "base/file.h"
#include "scenes/blending.h"
#include "scenes/camera.h"
#include "scenes/motion/instant.h"

#define ARM "'model': 'builtin:test/arm.gltf'"

static const Scene *instant(Fixture *f, const Scene *scene, double seconds) {
    return scene_at(&f->arena, scene, seconds);
}

// Where the object's vertex that was at `at_start` is now.
static vec3s follow_vertex(const Scene *now, size_t object, vec3s at_start) {
    const Object *own = &now->objects[object];
    for (uint32_t triangle = own->first_triangle; triangle < own->first_triangle + own->triangle_count;
         triangle++) {
        vec3s before[3];
        vec3s after[3];
        scene_triangle_corners(now->start, triangle, before);
        scene_triangle_corners(now, triangle, after);
        for (int i = 0; i < 3; i++)
            if (glms_vec3_distance(before[i], at_start) < 1e-4F)
                return after[i];
    }
    fail_msg("no vertex was there");
    return at_start;
}

static void a_camera_path_is_linear_and_holds_still_at_its_ends(void **state) {
    const Scene scene = load_scene(
        *state,
        "{'timeline': {'seconds': 2.5, 'fps': 30}, 'camera': {'target': [0, 1, 0], 'fov_y': 40, 'path': ["
        "{'time': 1, 'position': [0, 1, 4]}, {'time': 3, 'position': [4, 1, 0], 'fov_y': 60}]}}");
    assert_int_equal(scene.timeline.frames, 75);
    assert_true(timeline_seconds(&scene.timeline, 3) == 0.1);
    assert_vec3_near(scene.camera.position, VEC3(0, 1, 4), 0);
    assert_vec3_near(scene_camera_at(&scene, 9).forward, VEC3(-1, 0, 0), 1e-6);
    const Camera between = scene_camera_at(&scene, 1.5);
    assert_vec3_near(between.position, VEC3(1, 1, 3), 1e-6);
    assert_vec3_near(between.forward, glms_vec3_normalize(VEC3(-1, 0, -3)), 1e-6);
    assert_float_equal(between.fov_y, 45, 1e-5);
}

static void an_object_turns_the_short_way_at_a_constant_rate(void **state) {
    const Scene scene = load_scene(
        *state,
        "{'objects': [{'shape': 'box', 'scale': [2, 2, 2], 'position': [5, 0, 0], 'path': [{'time': 0},"
        "{'time': 1, 'position': [5, 4, 0], 'rotation': [0, 200, 0]}]}]}");
    for (int step = 0; step <= 8; step++) {
        const double share = step / 8.0;
        const float c = (float)cos(-160 * share * GLM_PI / 180);
        const float s = (float)sin(-160 * share * GLM_PI / 180);
        const Scene *now = instant(*state, &scene, share);
        const vec3s corner = follow_vertex(now, 0, VEC3(6, 1, 1));
        assert_vec3_near(corner, VEC3(5 + c + s, 1 + 4 * (float)share, c - s), 1e-5);
        assert_true(bounds_hold(&now->objects[0].bounds, corner));
    }
}

static void a_decal_spawns_fades_and_ends(void **state) {
    Fixture *f = *state;
    const Scene scene =
        load_scene(f, "{'decals': [{'spawn': 0.1, 'lifetime': 0.2}, {'opacity': 0.5, 'spawn': 0.5, "
                      "'lifetime': 1, 'fade_in': 0.1, 'fade_out': 0.25, 'velocity': [2, 0, 0]}]}");
    const double expected[][2] = {{0.09, -1},   {0.1, 1}, {0.3, -1},   {0.5, 0},
                                  {0.55, 0.25}, {1, 0.5}, {1.45, 0.1}, {1.5, -1}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const Scene *now = instant(f, &scene, expected[i][0]);
        assert_int_equal(now->decal_count, expected[i][1] >= 0);
        if (now->decal_count > 0)
            assert_float_equal(now->decals[0].opacity, expected[i][1], 1e-6);
    }
    assert_vec3_near(decal_position_at(instant(f, &scene, 1)->decals, 1), VEC3(1, 0, 0), 1e-6);
    const Scene still = load_scene(f, "{'decals': [{'velocity': [1, 0, 0]}]}");
    assert_ptr_equal(instant(f, &still, -1), &still);
}

static void a_skin_bends_and_loops(void **state) {
    require_models();
    const Scene scene =
        load_scene(*state, "{'objects': [{" ARM ", 'animation': 'Bend', 'position': [0, 0, 3]}]}");
    const float half = sqrtf(0.5F);
    assert_vec3_near(follow_vertex(instant(*state, &scene, 0.5), 0, VEC3(2, 0.4F, 3)),
                     VEC3(1 + 0.6F * half, 1.4F * half, 3), 1e-5);
    const Scene *bent = instant(*state, &scene, 5);
    assert_vec3_near(follow_vertex(bent, 0, VEC3(2, 0.4F, 3)), VEC3(0.6F, 1, 3), 1e-5);
    assert_vec3_near(follow_vertex(bent, 0, VEC3(1, 0.4F, 3)), VEC3(0.8F, 0.2F, 3), 1e-5);
    assert_true(bounds_hold(&bent->objects[0].bounds, VEC3(0.6F, 1, 3)));
    assert_false(object_moves(&scene.objects[1]));
    assert_wound_outward(&scene);
    const Scene mirrored =
        load_scene(*state, "{'objects': [{" ARM ", 'animation': 0, 'scale': [-1, 1, 1]}]}");
    assert_wound_outward(&mirrored);
}

static void nodes_follow_splines_and_steps(void **state) {
    require_models();
    const Scene scene = load_scene(*state, "{'objects': [{" ARM ", 'animation': 1}]}");
    const float half = sqrtf(0.5F);
    assert_vec3_near(follow_vertex(instant(*state, &scene, 1), 1, VEC3(-0.3F, 1.1F, 0)),
                     VEC3(0.2F + (0.625F - 0.375F) * half, 1.1F + (0.625F + 0.375F) * half, 0), 1e-5);
}

static void the_fox_walks(void **state) {
    Fixture *f = *state;
    require_models();
    const Scene scene =
        load_scene(f, string_format(&f->arena, "{'objects': [{'model': '%s', 'animation': 'Walk'}]}",
                                    fixture_shared(f, "assets/features/Fox.glb")));
    const Scene *now = instant(f, &scene, 0.3);
    float farthest = 0;
    for (uint32_t i = 0; i < scene.triangle_count; i++) {
        vec3s before[3];
        vec3s after[3];
        scene_triangle_corners(&scene, i, before);
        scene_triangle_corners(now, i, after);
        farthest = MAX(farthest, glms_vec3_distance(before[0], after[0]));
        assert_true(bounds_hold(&now->objects[0].bounds, after[0]));
    }
    // It is 155 units long, and its paws swing by a fraction of that.
    assert_true(farthest > 15 && farthest < 80);
}

static void a_parent_carries_its_decal(void **state) {
    const Scene scene = load_scene(
        *state, "{'objects': [{}, {'name': 'door', 'path': [{'time': 0}, {'time': 1, 'position': [0, 2, 0], "
                "'rotation': [0, 0, 90], 'scale': [3, 3, 3]}]}], 'decals': [{'parent': 'door', 'position': "
                "[0.25, 0, 0]}]}");
    const Scene *now = instant(*state, &scene, 1);
    assert_vec3_near(now->decals[0].position, VEC3(0, 2.75F, 0), 1e-5);
    assert_vec3_near(now->decals[0].axes[1], VEC3(-1, 0, 0), 1e-5);
    assert_vec3_near(now->decals[0].size, VEC3(3, 3, 3), 1e-5);
    assert_false(decal_sticks(now, &now->decals[0]));
    assert_false(decal_may_touch(&now->decals[0], &now->objects[0]));
    assert_true(decal_may_touch(&now->decals[0], &now->objects[1]));
}

static void a_shot_lands_where_things_are_when_it_spawns(void **state) {
    require_models();
    const Scene scene = load_scene(
        *state,
        "{'camera': {'path': [{'time': 0}, {'time': 1, 'position': [5, 0.8, 0.1], 'target': [0, 0.8, 0.1]}]},"
        "'objects': [{'name': 'arm', " ARM ", 'animation': 'Bend'}], 'decals': ["
        "{'aim': {'screen': [0.5, 0.5]}, 'spawn': 1},"
        "{'aim': {'screen': [0.5, 0.5]}, 'spawn': 1, 'parent': 'arm', 'scale': [0.1, 0.1, 0.1]}]}");
    // The sleeve has eight sides, and by then its end points up.
    const float radius = 0.4F - 0.1F * tanf(GLM_PIf / 8);
    assert_vec3_near(scene.decals[0].position, VEC3(1 + radius, 0.8F, 0.1F), 1e-4);
    assert_vec3_near(scene.decals[1].position, VEC3(1.8F, -radius, 0.1F), 1e-4);
    assert_vec3_near(scene.decals[1].axes[1], VEC3(0, -cosf(GLM_PIf / 8), sinf(GLM_PIf / 8)), 1e-4);
    const Bounds reach = instant(*state, &scene, 1)->stuck[1].reach;
    assert_true(bounds_hold(&reach, scene.decals[0].position));
    assert_true(reach.min.y > 0.3F);
}

#define FLIGHT                                                                               \
    "'timeline': {'seconds': 4}, 'objects': [{'scale': [300, 1, 20]}], 'camera': {'path': [" \
    "{'time': 0, 'position': [0, 3, 1]}, {'time': 4, 'position': [100, 3, 1], 'target': [100, 0, 0]}]}"

static void a_rate_spawns_decals_where_the_camera_then_looks(void **state) {
    Fixture *f = *state;
    const Scene scene =
        load_scene(f, "{" FLIGHT ", 'scatter': {'count': 10, 'rate': 100, 'lifetime': 1.5, 'textures': ["
                      "{'used_for': 'count', 'lifetime': null}, {'used_for': 'rate', 'opacity': 0.5}]}}");
    assert_int_equal(scene.decal_count, 410);
    assert_int_equal(instant(f, &scene, 0)->decal_count, 10);
    assert_int_equal(instant(f, &scene, 1)->decal_count, 110);
    assert_int_equal(instant(f, &scene, 3)->decal_count, 160);
    for (const Decal *decal = scene.decals; decal < scene.decals + scene.decal_count; decal++) {
        const Camera camera = scene_camera_at(&scene, decal->life.spawn);
        const SceneView view = view_make(&scene, NULL, &camera);
        const vec3s at = view_project(&view, decal->position);
        assert_true(fabsf(at.x) <= 1.001F && fabsf(at.y) <= 1.001F && at.z > 0);
        assert_true(decal->opacity == (decal->place < 10 ? 1 : 0.5F));
    }
}

static void what_moves_takes_probes_and_neither_it_nor_glass_casts_a_shadow(void **state) {
    const char *const covers[] = {"", ", 'opacity': 0.5", ", 'path': [{'time': 0}]"};
    for (size_t i = 0; i < COUNT_OF(covers); i++) {
        Fixture *f = *state;
        const Scene scene = load_scene(
            f, string_format(&f->arena,
                             "{'bake': {'sky': [0, 0, 0], 'sun': {}}, 'objects': [{'scale': [0.2, 1, 0.2]}, "
                             "{'position': [0, 0.2, 0], 'scale': [0.4, 1, 0.4]%s}]}",
                             covers[i]));
        const float *uv = scene.vertices[0].lightmap_uv;
        const size_t texel = (size_t)(uv[1] * (float)scene.lightmap.height) * scene.lightmap.width +
                             (size_t)(uv[0] * (float)scene.lightmap.width);
        assert_float_equal(scene.lightmap.texels[texel].x, i > 0, 1e-3);
        assert_int_equal(scene.objects[1].lightmapped, i < 2);
    }
}

static void blended_objects_go_far_to_near(void **state) {
    Fixture *f = *state;
    require_models();
    const Scene scene = load_scene(f, "{'camera': {}, 'objects': [{'opacity': 0.3}, {}, {'model': "
                                      "'builtin:test/glass.gltf', 'opacity': 0.5, 'position': [0, 0, -1]}]}");
    const BlendOrder order = blend_order(&f->arena, &scene, &scene.camera);
    assert_int_equal(order.count, 2);
    assert_int_equal(order.objects[0], 2);
    const Material *glass = &scene.materials[scene.objects[2].material];
    assert_int_equal(glass->blending, BLENDING_BY_ALPHA);
    assert_float_equal(glass->opacity, 0.4, 1e-6);
}

static void a_table_gives_lives_and_parents(void **state) {
    Fixture *f = *state;
    const char table[] =
        "x,y,z,spawn,lifetime,fade_in,fade_out,parent\n0,0,0,1,2,0.5,0.25,Door 2\n0,0,0,,,,,\n";
    Error error;
    assert_true(file_write(fixture_path(f, "t.csv"), table, sizeof table - 1, &error));
    const Scene scene = load_scene(f, "{'objects': [{'name': 'Door 2'}], 'decal_table': 't.csv'}");
    const Life life = scene.decals[0].life;
    assert_true(life.spawn == 1 && life.lifetime == 2 && life.fade_in == 0.5F && life.fade_out == 0.25F);
    assert_true(scene.decals[0].parent == scene.objects[0].as_parent && scene.decals[0].parent &&
                !scene.decals[1].parent);
    assert_scene_refused(f, "{'objects': [{'name': 'Door'}], 'decal_table': 't.csv'}",
                         "t.csv: line 2: parent");
}

static void each_key_changes_the_content_hash(void **state) {
    Fixture *f = *state;
    const char *const variants[][3] = {
        {"", "", ""},
        {"'timeline': {'seconds': 1},", "", ""},
        {"'timeline': {'seconds': 2, 'fps': 30},", "", ""},
        {"", ", 'opacity': 0.5", ""},
        {"", ", 'path': [{'time': 0}, {'time': 1, 'position': [1, 0, 0]}]", ""},
        {"", ", 'path': [{'time': 0}, {'time': 2, 'position': [1, 0, 0]}]", ""},
        {"", "", "'spawn': 1"},
        {"", "", "'lifetime': 1"},
        {"", "", "'fade_in': 1"},
        {"", "", "'lifetime': 1, 'fade_out': 1"},
        {"", "", "'parent': 'a'"}};
    uint64_t hashes[COUNT_OF(variants)];
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        hashes[i] =
            load_scene(f, string_format(&f->arena, "{%s 'objects': [{'name': 'a' %s}], 'decals': [{%s}]}",
                                        variants[i][0], variants[i][1], variants[i][2]))
                .content_hash;
        for (size_t k = 0; k < i; k++)
            assert_true(hashes[k] != hashes[i]);
    }
}

static void mistakes_name_their_key(void **state) {
    require_models();
    const char *const cases[][2] = {
        {"{'camera': {'path': [{'time': 1}, {'time': 1}]}}", "camera.path[1].time: a path's times must rise"},
        {"{'camera': {'path': [{'time': 0}, {'time': 1, 'ortho_height': 2}]}}",
         "camera.path[1]: give 'ortho_height'"},
        {"{'camera': {'path': [{'time': 0, 'position': [0, 0, 0]}]}}",
         "camera.path[0]: 'position' and 'target'"},
        {"{'camera': {'near': 'n/a', 'path': [{'time': 0}]}}", "camera.near: expected a number"},
        {"{'camera': {'position': [0, 0, 0], 'path': [{'time': 0, 'target': [1, 0, 0], 'near': 'n/a'}]}}",
         "camera.path[0].near: expected a number"},
        {"{'objects': [{'scale': 'big', 'path': [{'time': 0}]}]}", "objects[0].scale"},
        {"{'objects': [{'path': [{'position': [0, 0, 0]}]}]}", "objects[0].path[0].time"},
        {"{'objects': [{'path': [{'time': 0}, {'time': 1, 'scale': [-1, 1, 1]}]}]}",
         "path[1]: a 'scale' cannot"},
        {"{'objects': [{'name': 'door'}], 'decals': [{'parent': 'dor'}]}",
         "decals[0]: parent: unknown object 'dor'"},
        {"{'objects': [{'name': 'a'}, {'name': 'a'}], 'decals': [{'parent': 'a'}]}", "parent: more than one"},
        {"{'objects': [{}], 'scatter': {'textures': [{'parent': 'a'}]}}", "scatter.textures[0]: parent"},
        {"{'objects': [{" ARM ", 'animation': 'Bent'}]}", "unknown animation 'Bent'; did you mean 'Bend'"},
        {"{'objects': [{" ARM ", 'animation': 2}]}", "objects[0]: animation: "},
        {"{'objects': [{'animation': 0}]}", "objects[0].animation: only a model"},
        {"{'timeline': {'seconds': 10000}}", "timeline: 'seconds' times 'fps' is 600000 frames"},
        {"{'timeline': {'seconds': 100}, 'scatter': {'rate': 1e300}}", "scatter.rate: over 100 seconds"},
        {"{'scatter': {'rate': 1}}", "scatter.rate: it needs a 'timeline'"},
        {"{" FLIGHT ", 'scatter': {'textures': [{'used_for': 'rate'}]}}", "'used_for' its 'count'"},
        {"{'decals': [{'lifetime': 0}]}", "decals[0].lifetime"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_scene_refused(*state, cases[i][0], cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_camera_path_is_linear_and_holds_still_at_its_ends),
        TEST(an_object_turns_the_short_way_at_a_constant_rate),
        TEST(a_decal_spawns_fades_and_ends),
        TEST(a_skin_bends_and_loops),
        TEST(nodes_follow_splines_and_steps),
        TEST(the_fox_walks),
        TEST(a_parent_carries_its_decal),
        TEST(a_shot_lands_where_things_are_when_it_spawns),
        TEST(a_rate_spawns_decals_where_the_camera_then_looks),
        TEST(what_moves_takes_probes_and_neither_it_nor_glass_casts_a_shadow),
        TEST(blended_objects_go_far_to_near),
        TEST(a_table_gives_lives_and_parents),
        TEST(each_key_changes_the_content_hash),
        TEST(mistakes_name_their_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
