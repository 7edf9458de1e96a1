// The CPU's side of a frame: culling, batching, pairing and clipping.
#include "support/techniques.h"

#include "harness/render/draws/clip.h"

enum { FLOOR_VERTICES = 6, BOX_VERTICES = 36, DECAL_PASS = 1 };

static DrawList draw_list_for(Fixture *f, const Scene *scene, const char *technique) {
    const View view = view_of(f, scene);
    DrawList draw_list;
    DecalCache cache = {0};
    assert_ok(f,
              draw_list_build(&f->arena, assets_make(&f->arena, scene),
                              pipeline_set_named(f, scene, technique), &view, &cache, &draw_list, &f->error));
    decal_cache_free(&cache);
    return draw_list;
}

static DrawList draw_list_of(Fixture *f, const char *technique, const char *decals) {
    return draw_list_for(f, floor_with_decals(f, decals), technique);
}

static uint64_t vertices_of(Fixture *f, const char *technique, const char *decals) {
    const DrawList draw_list = draw_list_of(f, technique, decals);
    uint64_t vertices = 0;
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES; i++)
        vertices += draw_list.passes[i].vertices;
    return vertices;
}

static void a_prepass_doubles_the_submitted_vertices(void **state) {
    Fixture *f = *state;
    assert_int_equal(vertices_of(f, "none-forward", "{}"), FLOOR_VERTICES);
    assert_int_equal(vertices_of(f, "none-forward:prepass=on", "{}"), 2 * FLOOR_VERTICES);
    assert_int_equal(vertices_of(f, "forward", "{}"), FLOOR_VERTICES + BOX_VERTICES);
    assert_int_equal(vertices_of(f, "dbuffer-forward", "{}"), 2 * FLOOR_VERTICES + BOX_VERTICES);
}

static void a_run_of_equal_blend_state_is_one_draw(void **state) {
    static const char decals[] = "{}, {'texture': 'builtin:test/flag-16x16'}, {}, {'blend': 'stain'},"
                                 " {'blend': 'stain'}, {}";
    Fixture *f = *state;
    const PassDraws runs = draw_list_of(f, "forward", decals).passes[DECAL_PASS];
    assert_int_equal(runs.count, 3);
    const uint32_t expected[][2] = {{0, 3}, {3, 2}, {5, 1}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(runs.draws[i].first_instance, expected[i][0]);
        assert_int_equal(runs.draws[i].instance_count, expected[i][1]);
    }
    assert_int_equal(runs.vertices, 6 * BOX_VERTICES);
    // A DBuffer has no stains.
    assert_int_equal(draw_list_of(f, "dbuffer-forward", decals).passes[DECAL_PASS].count, 1);
    assert_int_equal(draw_list_of(f, "forward:batch=per-decal", decals).passes[DECAL_PASS].count, 6);
    assert_int_equal(draw_list_of(f, "forward:reject=stencil", decals).passes[DECAL_PASS].count, 12);
}

static void decals_out_of_view_are_not_counted_as_lost(void **state) {
    static const char decals[] = "{}, {'position': [4.4, 0, 0]}, {'position': [4.6, 0, 0]},"
                                 " {'blend': 'normal', 'normal_map': 'builtin:test/bumps-24x24'}";
    const DrawList kept = draw_list_of(*state, "deferred", decals);
    assert_true(kept.decals_in_view == 3 && kept.decals_drawn == 3);
    const DrawList lossy = draw_list_of(*state, "forward", decals);
    assert_true(lossy.decals_in_view == 3 && lossy.decals_drawn == 2);
}

static void an_objects_ninth_decal_overflows_and_is_reported(void **state) {
    Fixture *f = *state;
    // The last two touch nothing, and take no room.
    const DrawList full = draw_list_of(
        f, "per-object", "{}, {}, {}, {}, {}, {}, {}, {}, {'layers': 2}, {'position': [0, 2, 0]}");
    assert_int_equal(full.decals_drawn, 10);
    assert_string_equal(full.note, "");
    const DrawList over = draw_list_of(f, "per-object", "{}, {}, {}, {}, {}, {}, {}, {}, {}, {}");
    assert_int_equal(over.decals_drawn, 8);
    assert_contains(over.note, "2 of 10 decals in view overflowed");
}

// Clips a triangle of the plane y = 0, given by x and z, to the unit box.
static void assert_clipped(const float xz[3][2], int corner_count, double share_of_area) {
    const Decal box = {.axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, .size = {{1, 1, 1}}};
    vec3s corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = (vec3s){{xz[i][0], 0, xz[i][1]}};
    Piece piece;
    clip_to_box(corners, &box, (vec3s){0}, &piece);
    assert_int_equal(piece.count, corner_count);
    double share = 0; // positive in the triangle's winding
    for (int i = 0; i < piece.count; i++) {
        const double *from = piece.weights[i];
        const double *to = piece.weights[(i + 1) % piece.count];
        share += from[1] * to[2] - from[2] * to[1];
        assert_near(from[0] + from[1] + from[2], 1, 1e-12);
    }
    assert_near(share, share_of_area, 1e-12);
}

static void triangles_are_clipped_to_the_box(void **state) {
    assert_clipped((const float[][2]){{0, 0}, {0.25F, 0}, {0, 0.25F}}, 3, 1);
    assert_clipped((const float[][2]){{-2, -2}, {6, -2}, {-2, 6}}, 4, 1.0 / 32);
    assert_clipped((const float[][2]){{0, 0}, {0.75F, 0}, {0, 0.75F}}, 5, 7.0 / 9);
    assert_clipped((const float[][2]){{1, 1}, {2, 1}, {1, 2}}, 0, 0);
}

static void corners_and_edges_on_the_box_are_kept_once(void **state) {
    assert_clipped((const float[][2]){{-0.5F, -0.5F}, {0.5F, -0.5F}, {-0.5F, 0.5F}}, 3, 1);
    assert_clipped((const float[][2]){{-0.5F, -0.5F}, {1.5F, -0.5F}, {-0.5F, 1.5F}}, 4, 0.5);
    assert_clipped((const float[][2]){{0.5F, -0.5F}, {1.5F, 0}, {0.5F, 0.5F}}, 0, 0);
    assert_clipped((const float[][2]){{0.5F, 0}, {1.5F, -1}, {1.5F, 1}}, 0, 0);
    // Three corners in a line, of which the middle half is inside.
    assert_clipped((const float[][2]){{-1, 0}, {0, 0}, {1, 0}}, 5, 0.75);
}

static void a_mesh_decal_is_drawn_only_where_it_lands(void **state) {
    Fixture *f = *state;
    // The floor's diagonal runs through two corners of the box, and leaves a triangle on each side.
    assert_int_equal(draw_list_of(f, "mesh", "{}").passes[DECAL_PASS].vertices, 6);
    assert_int_equal(draw_list_of(f, "mesh", "{'position': [0, 1, 0]}").passes[DECAL_PASS].vertices, 0);
    assert_int_equal(draw_list_of(f, "mesh", "{'rotation': [180, 0, 0]}").passes[DECAL_PASS].vertices, 0);
    assert_int_equal(draw_list_of(f, "mesh", "{}, {}, {'blend': 'stain'}").passes[DECAL_PASS].count, 2);
}

static uint64_t builds_in_three_frames(Fixture *f, const char *technique, const char *decals) {
    const Scene *scene = floor_with_decals(f, decals);
    const PipelineSet *pipeline_set = pipeline_set_named(f, scene, technique);
    View view = view_of(f, scene);
    DecalCache cache = {0};
    for (int frame = 0; frame < 3; frame++) {
        DrawList list;
        view.seconds = 0.1 * frame;
        assert_ok(f, draw_list_build(&f->arena, assets_make(&f->arena, scene), pipeline_set, &view, &cache,
                                     &list, &f->error));
        assert_true(list.passes[DECAL_PASS].vertices > 0);
    }
    const uint64_t builds = cache.builds;
    decal_cache_free(&cache);
    return builds;
}

static void a_mesh_or_a_hull_is_made_once_unless_its_decal_moves(void **state) {
    assert_int_equal(builds_in_three_frames(*state, "mesh", "{}, {}"), 2);
    assert_int_equal(builds_in_three_frames(*state, "mesh", "{}, {'velocity': [1, 0, 0]}"), 4);
    assert_int_equal(builds_in_three_frames(*state, "mesh:clip=every-frame", "{}, {}"), 6);
    assert_int_equal(builds_in_three_frames(*state, "forward:bounds=tight", "{}, {}"), 2);
    assert_int_equal(builds_in_three_frames(*state, "forward", "{}, {}"), 0);
}

static void a_decal_that_follows_its_parent_is_clipped_once(void **state) {
    Fixture *f = *state;
    static const char *const ends[] = {"'position': [1, 0, 0], 'rotation': [0, 40, 0]", "'scale': [2, 1, 1]"};
    for (size_t stretches = 0; stretches < 2; stretches++) {
        const Scene scene = load_scene(
            f, string_format(
                   &f->arena,
                   "{'timeline': {'seconds': 1, 'fps': 4}, 'camera': {'position': [0, 5, 0], 'target': "
                   "[0, 0, 0], 'ortho_height': 8}, 'objects': [{'name': 'door', 'shape': 'plane', "
                   "'path': [{'time': 0}, {'time': 1, %s}]}], 'decals': [{'parent': 'door', "
                   "'scale': [0.4, 0.4, 0.4], 'position': [0.1, 0, 0.2]}]}",
                   ends[stretches]));
        const Assets *assets = assets_make(&f->arena, &scene);
        const PipelineSet *pipeline_set = pipeline_set_named(f, &scene, "mesh");
        const BufferId buffer = stretches ? BUFFER_STUCK_MESH : BUFFER_MESH;
        View view = view_of(f, &scene);
        DecalCache kept = {0};
        for (uint32_t frame = 0; frame < scene.timeline.frames; frame++) {
            DecalCache fresh = {0};
            DrawList lists[2];
            view.seconds = frame / scene.timeline.fps;
            assert_ok(f,
                      draw_list_build(&f->arena, assets, pipeline_set, &view, &kept, &lists[0], &f->error));
            assert_ok(f,
                      draw_list_build(&f->arena, assets, pipeline_set, &view, &fresh, &lists[1], &f->error));
            const Bytes actual = lists[0].buffers[buffer];
            assert_true(actual.length > 0);
            assert_int_equal(actual.length, lists[1].buffers[buffer].length);
            assert_memory_equal(actual.data, lists[1].buffers[buffer].data, actual.length);
            decal_cache_free(&fresh);
        }
        assert_int_equal(kept.builds, 1);
        decal_cache_clear(&kept);
        assert_int_equal(kept.piece_count, 0);
        decal_cache_free(&kept);
    }
}

static void a_tight_box_that_holds_no_surface_is_not_drawn(void **state) {
    static const char decals[] = "{}, {'position': [0, 1, 0]}";
    assert_int_equal(vertices_of(*state, "forward", decals), FLOOR_VERTICES + 2 * BOX_VERTICES);
    assert_int_equal(vertices_of(*state, "forward:bounds=tight", decals), FLOOR_VERTICES + BOX_VERTICES);
}

static void patches_out_of_view_are_not_submitted(void **state) {
    Fixture *f = *state;
    static const char *const cameras[] = {"'position': [0, 0, 3], 'fov_y': 60",
                                          "'position': [0, 0, 3], 'fov_y': 1"};
    uint64_t vertices[2];
    size_t triangles = 0;
    for (size_t i = 0; i < 2; i++) {
        SceneRequest request = scene_file(
            f, string_format(&f->arena,
                             "{'camera': {%s, 'target': [0, 0, 0]}, 'objects': [{'shape': 'sphere'}]}",
                             cameras[i]));
        request.triangles = 100000;
        const Scene scene = load_request(f, request);
        vertices[i] = draw_list_for(f, &scene, "none-forward").passes[0].vertices;
        triangles = scene.triangle_count;
    }
    assert_int_equal(vertices[0], 3 * triangles);
    assert_in_range(vertices[1], 3, vertices[0] / 3);
}

static void the_cache_does_not_grow_with_the_timeline(void **state) {
    Fixture *f = *state;
    const Scene scene = load_scene(
        f, "{'timeline': {'seconds': 20, 'fps': 10}, 'objects': [{'scale': [8, 1, 8]}], 'scatter': {'count': "
           "0, 'rate': 50, 'lifetime': 0.5, 'size': [0.2, 0.2], 'textures': [{}]}}");
    const Assets *assets = assets_make(&f->arena, &scene);
    const PipelineSet *pipeline_set = pipeline_set_named(f, &scene, "mesh");
    View view = view_of(f, &scene);
    DecalCache cache = {0};
    for (uint32_t frame = 0; frame < scene.timeline.frames; frame++) {
        DrawList draw_list;
        view.seconds = frame / scene.timeline.fps;
        assert_ok(f, draw_list_build(&f->arena, assets, pipeline_set, &view, &cache, &draw_list, &f->error));
        assert_true(cache.entry_count <= 26 && cache.vertex_count <= 3 * 26 * 18);
    }
    assert_in_range(cache.builds, 800, 1000); // once each, if it is in view
    decal_cache_free(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_cache_does_not_grow_with_the_timeline),
        TEST(patches_out_of_view_are_not_submitted),
        TEST(a_mesh_or_a_hull_is_made_once_unless_its_decal_moves),
        TEST(a_decal_that_follows_its_parent_is_clipped_once),
        TEST(a_tight_box_that_holds_no_surface_is_not_drawn),
        TEST(a_prepass_doubles_the_submitted_vertices),
        TEST(a_run_of_equal_blend_state_is_one_draw),
        TEST(decals_out_of_view_are_not_counted_as_lost),
        TEST(an_objects_ninth_decal_overflows_and_is_reported),
        TEST(triangles_are_clipped_to_the_box),
        TEST(corners_and_edges_on_the_box_are_kept_once),
        TEST(a_mesh_decal_is_drawn_only_where_it_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
