// The reference's rasterizer and DBuffer, against answers worked out on paper.
#include "support/scenes.h"

#include "harness/reference/dbuffer.h"
#include "harness/reference/rasterize.h"

#include <string.h>

enum { SIDE = 6 };

typedef struct Canvas {
    int hits[SIDE][SIDE];
} Canvas;

static FixedPoint at(double x, double y) {
    return (FixedPoint){llrint(x * SUBPIXELS), llrint(y * SUBPIXELS)};
}

// Front faces run counter-clockwise on the screen.
static bool draw(Canvas *canvas, FixedPoint a, FixedPoint b, FixedPoint c, bool two_sided) {
    Edges edges;
    if (!edges_make(a, b, c, two_sided, at(0.5, 0.5), &edges))
        return false;
    for (int32_t y = 0; y < SIDE; y++) {
        int32_t left = 0;
        int32_t right = SIDE;
        edges_span(&edges, y, &left, &right);
        for (int32_t x = left; x < right; x++)
            canvas->hits[y][x]++;
    }
    return true;
}

// A digit for each pixel, and a space after each row.
static void assert_hits(const Canvas *canvas, const char *expected) {
    char actual[SIDE * (SIDE + 1)];
    memset(actual, ' ', sizeof actual);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            actual[y * (SIDE + 1) + x] = (char)('0' + canvas->hits[y][x]);
    actual[sizeof actual - 1] = '\0';
    assert_string_equal(actual, expected);
}

static void a_triangle_covers_the_centres_inside_it(void **state) {
    Canvas canvas = {0};
    assert_true(draw(&canvas, at(0, 0), at(0, 3), at(6, 0), false)); // x + 2y < 6
    assert_hits(&canvas, "111110 111000 100000 000000 000000 000000");
    canvas = (Canvas){0};
    assert_true(draw(&canvas, at(0.6, 0), at(0.6, 6), at(1.4, 3), false)); // between two columns of centres
    assert_hits(&canvas, "000000 000000 000000 000000 000000 000000");
}

static void top_and_left_edges_own_their_ties(void **state) {
    Canvas canvas = {0};
    assert_true(draw(&canvas, at(0.5, 0.5), at(0.5, 4.5), at(4.5, 0.5), false));
    assert_hits(&canvas, "111100 111000 110000 100000 000000 000000");
    // Here the diagonal is a left edge, and the other two own nothing.
    canvas = (Canvas){0};
    assert_true(draw(&canvas, at(4.5, 0.5), at(0.5, 4.5), at(4.5, 4.5), false));
    assert_hits(&canvas, "000000 000100 001100 011100 000000 000000");
}

static void a_fan_covers_each_pixel_once_wherever_its_hub_is(void **state) {
    const FixedPoint rim[] = {at(0.5, 0.5), at(0.5, 2.5), at(0.5, 5.5), at(2.5, 5.5),
                              at(5.5, 5.5), at(5.5, 2.5), at(5.5, 0.5), at(2.5, 0.5)};
    for (int y = 3; y < 22; y++) {
        for (int x = 3; x < 22; x++) {
            Canvas canvas = {0};
            for (size_t i = 0; i < COUNT_OF(rim); i++)
                assert_true(draw(&canvas, at(x / 4.0, y / 4.0), rim[i], rim[(i + 1) % COUNT_OF(rim)], false));
            assert_hits(&canvas, "111110 111110 111110 111110 111110 000000");
        }
    }
}

static void back_faces_are_drawn_only_if_two_sided(void **state) {
    Canvas canvas = {0};
    assert_false(draw(&canvas, at(0.5, 0.5), at(4.5, 0.5), at(0.5, 4.5), false));
    assert_false(draw(&canvas, at(0.5, 0.5), at(2.5, 2.5), at(4.5, 4.5), true));
    assert_true(draw(&canvas, at(0.5, 0.5), at(4.5, 0.5), at(0.5, 4.5), true));
    assert_hits(&canvas, "111100 111000 110000 100000 000000 000000");
}

static void the_near_plane_cuts_a_corner_off(void **state) {
    // w - z is 1, 1 and -1, so both cuts are half way: at (4, 2) / 1 and (4, 4) / 1.
    const ClippedPolygon clipped = clip_triangle((ClipPosition[]){{0, 0, 1, 2}, {0, 4, 1, 2}, {8, 4, 1, 0}});
    const FixedPoint expected[] = {at(0, 0), at(0, 2), at(4, 4), at(4, 2)};
    assert_int_equal(clipped.count, 4);
    assert_memory_equal(clipped.corners, expected, sizeof expected);
    assert_int_equal(clip_triangle((ClipPosition[]){{0, 0, 1, 0.5}, {0, 4, 1, -2}, {8, 4, 1, 0}}).count, 0);
}

// The eye is 1 m above a floor that reaches 10 m each way, and looks level along -Z. In an image of 16x16,
// the centre of pixel (x, y) meets the floor 8 / (y - 7.5) m ahead and (x - 7.5) / (y - 7.5) m to the right.
static const VisibilityBuffer *floor_visibility(Fixture *f, double near, double far, const char *rotation) {
    Scene *scene = ARENA_NEW(&f->arena, Scene, 1);
    *scene =
        load_scene(f, string_format(&f->arena,
                                    "{'camera': {'position': [0, 1, 0], 'target': [0, 1, -1], 'fov_y': 90,"
                                    " 'near': %g, 'far': %g},"
                                    " 'objects': [{'shape': 'plane', 'scale': [20, 1, 20], 'rotation': %s}]}",
                                    near, far, rotation));
    return visibility_buffer_make(&f->arena, scene, 16, 16, sample_pattern_standard(1), 0);
}

static void assert_column_covered(const VisibilityBuffer *visibility, int32_t first, int32_t end) {
    for (int32_t y = 0; y < 16; y++)
        assert_int_equal(visibility->triangles[sample_index(visibility, 7, y, 0)] != NO_TRIANGLE,
                         y >= first && y < end);
}

static void a_floor_that_runs_behind_the_eye_is_clipped(void **state) {
    Fixture *f = *state;
    assert_column_covered(floor_visibility(f, 0.1, 50, "[0, 0, 0]"), 9, 16); // row 8 would be 16 m away
    assert_column_covered(floor_visibility(f, 2, 50, "[0, 0, 0]"), 9, 12);   // row 12 is 1.78 m away
    assert_column_covered(floor_visibility(f, 0.1, 3, "[0, 0, 0]"), 11, 16); // row 10 is 3.2 m away
    assert_column_covered(floor_visibility(f, 0.1, 50, "[180, 0, 0]"), 0, 0);
}

static void interpolation_is_perspective_correct(void **state) {
    const VisibilityBuffer *visibility = floor_visibility(*state, 0.5, 50, "[0, 0, 0]");
    for (int32_t y = 10; y < 16; y++) {
        for (int32_t x = 0; x < 16; x++) {
            const double ahead = 8 / (y - 7.5);
            const size_t index = sample_index(visibility, x, y, 0);
            assert_int_not_equal(visibility->triangles[index], NO_TRIANGLE);
            const ScreenTriangle triangle =
                triangle_make(visibility->scene, &visibility->projection, visibility->triangles[index]);
            const V3 point = triangle_point(&triangle, triangle_barycentric(&triangle, x + 0.5, y + 0.5));
            assert_near(point.x, (x - 7.5) / (y - 7.5), 1e-5);
            assert_near(point.y, -1, 1e-5);
            assert_near(point.z, -ahead, 1e-5);
            assert_near(visibility->depths[index], (50 / ahead - 1) / 99, 1e-6);
        }
    }
}

static void assert_v3(V3 actual, double x, double y, double z) {
    assert_near(actual.x, x, 1e-9);
    assert_near(actual.y, y, 1e-9);
    assert_near(actual.z, z, 1e-9);
}

static const Surface receiver = {.base = {0.4, 0.4, 0.4}, .normal = {0, 1, 0}, .material = {0, 0.5, 0.8}};

// Red at a half, with a normal and a material; then plain blue at a quarter.
static DBuffer two_decals(uint32_t targets) {
    DeviceErrors none = {0};
    DBuffer dbuffer = dbuffer_cleared();
    dbuffer_blend(&none, targets,
                  &(DecalSample){.alpha = 0.5,
                                 .color = {0.5, 0, 0},
                                 .has_base = true,
                                 .has_normal = true,
                                 .has_material = true,
                                 .normal = {0.6, 0.8, 0},
                                 .material = {1, 0.1, 0.2}},
                  &dbuffer);
    dbuffer_blend(&none, targets, &(DecalSample){.alpha = 0.25, .color = {0, 0, 0.25}, .has_base = true},
                  &dbuffer);
    return dbuffer;
}

static void a_cleared_dbuffer_changes_nothing(void **state) {
    const DBuffer cleared = dbuffer_cleared();
    assert_v3(cleared.normal.value, 127.0 / 255, 127.0 / 255, 127.0 / 255);
    const Surface surface = dbuffer_apply(&cleared, &receiver);
    assert_v3(surface.base, 0.4, 0.4, 0.4);
    assert_v3(surface.normal, 0, 1, 0);
    assert_v3(surface.material, 0, 0.5, 0.8);
}

static void each_dbuffer_target_keeps_the_share_that_survives(void **state) {
    const DBuffer dbuffer = two_decals(3);
    assert_v3(dbuffer.base.value, 0.375, 0, 0.25);
    assert_v3((V3){dbuffer.base.survives, dbuffer.normal.survives, dbuffer.material.survives}, 0.375, 0.5,
              0.5);
    const Surface surface = dbuffer_apply(&dbuffer, &receiver);
    assert_v3(surface.base, 0.525, 0.15, 0.4);
    assert_v3(surface.normal, 0.3, 0.9, 0);
    assert_v3(surface.material, 0.5, 0.3, 0.5);
}

static void fewer_targets_lose_the_material_and_then_the_normal(void **state) {
    const DBuffer two = two_decals(2);
    assert_v3(dbuffer_apply(&two, &receiver).normal, 0.3, 0.9, 0);
    assert_v3(dbuffer_apply(&two, &receiver).material, 0, 0.5, 0.8);
    const DBuffer one = two_decals(1);
    assert_v3(dbuffer_apply(&one, &receiver).base, 0.525, 0.15, 0.4);
    assert_v3(dbuffer_apply(&one, &receiver).normal, 0, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_triangle_covers_the_centres_inside_it),
        TEST(top_and_left_edges_own_their_ties),
        TEST(a_fan_covers_each_pixel_once_wherever_its_hub_is),
        TEST(back_faces_are_drawn_only_if_two_sided),
        TEST(the_near_plane_cuts_a_corner_off),
        TEST(a_floor_that_runs_behind_the_eye_is_clipped),
        TEST(interpolation_is_perspective_correct),
        TEST(a_cleared_dbuffer_changes_nothing),
        TEST(each_dbuffer_target_keeps_the_share_that_survives),
        TEST(fewer_targets_lose_the_material_and_then_the_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
