#include "support/scenes.h"

#include "scenes/hash.h"

// From straight above, the picture spans x from -8 to 8 and z from -4.5 to 4.5 of a larger floor.
#define FLOOR "'camera': {'position': [0, 9, 0], 'ortho_height': 9}, 'objects': [{'scale': [40, 1, 40]}"

static bool is_in_picture(const Decal *decal) {
    return fabsf(decal->position.x) <= 8 && fabsf(decal->position.z) <= 4.5F;
}

static void the_visible_share_is_seen_and_the_rest_is_not(void **state) {
    const Scene scene =
        load_scene(*state, "{" FLOOR ", {'position': [-4, 1, 0], 'scale': [8, 1, 9], 'layers': 2}],"
                           "'scatter': {'count': 1000, 'visible': 0.3, 'textures': [{'layers': 1}]}}");
    size_t seen = 0;
    size_t covered = 0;
    for (size_t i = 0; i < scene.decal_count; i++) {
        const Decal *decal = &scene.decals[i];
        assert_near(decal->position.y, 0, 1e-5);
        assert_vec3_near(decal->axes[1], WORLD_UP, 0);
        assert_vec3_near(glms_vec3_cross(decal->axes[0], decal->axes[1]), decal->axes[2], 1e-6);
        assert_true(decal->size.x >= 0.2F && decal->size.x <= 0.6F && decal->size.y > 0);
        seen += is_in_picture(decal) && decal->position.x > 0;
        covered += is_in_picture(decal) && decal->position.x <= 0;
    }
    assert_int_equal(seen, 300);
    assert_true(covered > 0);
}

static void a_larger_count_adds_to_a_smaller_one(void **state) {
    Fixture *f = *state;
    const char *path = scene_file(f, "{" FLOOR "]}").source;
    assert_int_equal(load_request(f, (SceneRequest){path}).decal_count, 0);
    const Scene few = load_request(f, (SceneRequest){path, NULL, true, 10});
    const Scene many = load_request(f, (SceneRequest){path, NULL, true, 50});
    assert_true(few.decal_count == 10 && many.decal_count == 50);
    for (size_t i = 0; i < few.decal_count; i++)
        assert_same_decal(&few.decals[i], &many.decals[i], 0);
}

static void kinds_keep_to_their_surfaces_and_weights(void **state) {
    const Scene scene = load_scene(
        *state, "{'camera': {}, 'objects': [{'scale': [9, 1, 9]}, {'shape': 'box', 'scale': [2, 2, 2]}],"
                "'scatter': {'textures': [{'surface': 'wall', 'upright': true, 'aspect': 2, 'order': 1},"
                "{'surface': 'floor', 'weight': 3, 'within': [[3, -1, 9], [1.5, 1, -9]]}]}}");
    size_t walls = 0;
    for (size_t i = 0; i < scene.decal_count; i++) {
        const Decal *decal = &scene.decals[i];
        if (decal->size.z == 2 * decal->size.x) {
            walls++;
            assert_vec3_near(decal->axes[0], VEC3(1, 0, 0), 0);
            assert_vec3_near(decal->axes[2], VEC3(0, -1, 0), 0);
        } else {
            assert_true(decal->position.x >= 1.5F && decal->position.x <= 3 && decal->axes[1].y == 1);
        }
    }
    assert_in_range(walls, 200, 300);
}

static void a_speck_in_the_picture_is_still_found(void **state) {
    const Scene scene = load_scene(*state, "{'camera': {}, 'objects': [{'scale': [0.001, 1, 0.001]}], "
                                           "'scatter': {'count': 5, 'textures': [{}]}}");
    assert_vec3_near(scene.decals[4].position, VEC3(0, 0, 0), 0.001);
}

static void a_scatter_that_cannot_be_made_is_refused(void **state) {
    Fixture *f = *state;
    assert_scene_refused(f, "{'scatter': {'textures': [{}]}}", "no objects");
    assert_scene_refused(f, "{'objects': [{}], 'scatter': {'visible': 0.5, 'textures': [{}]}}",
                         "hidden or off screen");
    assert_scene_refused(f,
                         "{'camera': {'target': [0, 9, 9]}, 'objects': [{}], 'scatter': {'textures': [{}]}}",
                         "sees no surface");
}

static void coverage_resizes_the_scattered_decals(void **state) {
    Fixture *f = *state;
    SceneRequest request = scene_file(
        f, "{" FLOOR "], 'scatter': {'count': 400, 'textures': [{'within': [[-6, -1, -3], [6, 1, 3]]}]}}");
    for (int i = 1; i <= 2; i++) {
        request.coverage = i == 1 ? 0.05 : 4;
        const Scene scene = load_request(f, request);
        double area = 0;
        for (size_t d = 0; d < scene.decal_count; d++)
            area += scene.decals[d].size.x * scene.decals[d].size.z;
        assert_near(area / (16 * 9) / request.coverage, 1, 0.01);
    }
    request.coverage = 500;
    assert_request_refused(f, request, "400 scattered decals cannot cover 500 screens; the nearest is 400");
}

static uint64_t hash_of_geometry(const Scene *scene) {
    uint64_t hash = hash_bytes(0, scene->positions, scene->vertex_count * sizeof *scene->positions);
    for (size_t i = 0; i < scene->decal_count; i++)
        hash = hash_bytes(hash, &scene->decals[i], offsetof(Decal, color));
    return hash;
}

// If this fails on another machine, its results cannot be compared with ours. If the scatter was changed on
// purpose, raise GENERATOR_VERSION as well.
static void every_machine_scatters_the_same_bits(void **state) {
    const Scene scene = load_scene(
        *state, "{'objects': [{'model': 'builtin:yard'}, {'shape': 'sphere', 'rotation': [10, 20, 30]}],"
                "'scatter': {'visible': 0.5, 'size': 'auto', 'textures': [{}]}}");
    assert_int_equal(hash_of_geometry(&scene), 0xA4BB1169104E8F3BU);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_visible_share_is_seen_and_the_rest_is_not), TEST(a_larger_count_adds_to_a_smaller_one),
        TEST(kinds_keep_to_their_surfaces_and_weights),      TEST(a_speck_in_the_picture_is_still_found),
        TEST(a_scatter_that_cannot_be_made_is_refused),      TEST(coverage_resizes_the_scattered_decals),
        TEST(every_machine_scatters_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
