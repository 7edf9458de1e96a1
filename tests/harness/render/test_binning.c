// The CPU's lists and the lights' masks, against a test of every pixel at many depths.
#include "support/techniques.h"

#include "harness/render/draws/binning.h"
#include "harness/render/draws/screen_bounds.h"
#include "scenes/geometry/space.h"

enum { WIDTH = 200, HEIGHT = 120, DECALS = 70, LIGHTS = 40, DEPTHS = 48 };

static const char *const cameras[] = {
    "'position': [0, 1, 6], 'target': [0, 0, 0], 'near': 0.3, 'far': 30",
    "'position': [0.2, 0.1, 0.3], 'target': [3, -1, -2], 'fov_y': 110, 'near': 0.05, 'far': 5",
    "'position': [3, 5, 6], 'target': [0, 0, 0], 'ortho_height': 7, 'near': 0.1, 'far': 16",
};

static const char *random_triple(Fixture *f, Random *random, float low, float high) {
    float values[3];
    for (size_t i = 0; i < 3; i++)
        values[i] = random_between(random, low, high);
    return string_format(&f->arena, "[%f, %f, %f]", values[0], values[1], values[2]);
}

// Boxes of every shape and tilt, some round the camera and some off the screen.
static const Scene *random_scene(Fixture *f, const char *camera) {
    Random random = random_stream(7, 0);
    Text decals = {.arena = &f->arena};
    Text lights = {.arena = &f->arena};
    for (int i = 0; i < DECALS; i++) {
        text_add_item(&decals, ",", "{'position': %s", random_triple(f, &random, -4, 4));
        text_add(&decals, ", 'rotation': %s", random_triple(f, &random, -180, 180));
        text_add(&decals, ", 'scale': %s}", random_triple(f, &random, 0.05F, i % 10 ? 1.5F : 9));
    }
    for (int i = 0; i < LIGHTS; i++)
        text_add_item(&lights, ",", "{'position': %s, 'color': [1, 1, 1], 'range': %d.5}",
                      random_triple(f, &random, -5, 5), i % 3);
    Scene *scene = ARENA_NEW(&f->arena, Scene, 1);
    *scene = load_scene(f, string_format(&f->arena, "{'camera': {%s}, 'decals': [%s], 'lights': [%s]}",
                                         camera, decals.bytes, lights.bytes));
    return scene;
}

static DrawList build(Fixture *f, const Scene *scene, const char *technique, PipelineSet *pipeline_set) {
    const View view = view_of(f, scene);
    DrawList draw_list;
    assert_ok(f,
              pipeline_set_make(&f->arena, scene,
                                &(PipelineRequest){variant_named(f, technique), BEST_PLATFORM, WIDTH, HEIGHT},
                                pipeline_set, &f->error));
    assert_ok(f, draw_list_build(&f->arena, assets_make(&f->arena, scene), pipeline_set, &view,
                                 &(DecalCache){0}, &draw_list, &f->error));
    return draw_list;
}

// From the camera alone. It is relative to the eye.
static vec3s point_at(const Camera *camera, int x, int y, float depth) {
    const float height =
        camera->ortho_height > 0 ? camera->ortho_height : 2 * tanf(glm_rad(camera->fov_y) / 2) * depth;
    const vec3s ahead = glms_vec3_scale(camera->forward, depth);
    return vec3_along(vec3_along(ahead, camera->right, ((float)x + 0.5F - WIDTH / 2.0F) / HEIGHT * height),
                      camera->up, (HEIGHT / 2.0F - (float)y - 0.5F) / HEIGHT * height);
}

static float depth_at(const Camera *camera, int x, int y, int step) {
    return camera->near + (camera->far - camera->near) *
                              powf(((float)step + (float)((x * 7 + y * 3) % 11) / 11) / DEPTHS, 2);
}

static bool holds(const DecalRecord *record, vec3s point) {
    const float *rows[] = {record->box_x, record->box_y, record->box_z};
    for (size_t i = 0; i < 3; i++)
        if (fabsf(glms_vec3_dot(vec3_at(rows[i]), point) + rows[i][3]) > 0.5F)
            return false;
    return true;
}

static bool reaches(const FrameData *frame, uint32_t entry, uint32_t slice) {
    const uint32_t count = 1U << frame->entries[0];
    return entry % count <= slice && slice <= entry / count % count;
}

// Returns how many decals a point is given for each that holds it.
static double assert_lists_are_whole(const Camera *camera, const FrameData *frame, const DecalRecord *records,
                                     const uint32_t *lists) {
    double listed = 0;
    double held = 0;
    for (int i = 0; i < WIDTH * HEIGHT * DEPTHS; i += 13) {
        const int x = i % WIDTH;
        const int y = i / WIDTH % HEIGHT;
        const float depth = depth_at(camera, x, y, i / WIDTH / HEIGHT);
        const vec3s point = point_at(camera, x, y, depth);
        const uint32_t slice = depth_slice(depth, frame->decal_slices, frame->entries[2] + 1);
        const uint32_t *range =
            lists +
            LIST_HEADER_WORDS * (size_t)((y >> frame->tiles[2]) * frame->tiles[0] + (x >> frame->tiles[2]));
        uint32_t at = range[0];
        // One walk along both shows that the list is in order too.
        for (uint32_t decal = 0; decal < (uint32_t)frame->size[3]; decal++) {
            const bool next = at < range[1] && lists[at] >> frame->entries[1] == decal;
            const bool given = next && reaches(frame, lists[at], slice);
            assert_true(given == next || !reaches(frame, range[2], slice));
            if (holds(&records[decal], point) && !given)
                fail_msg("pixel %d, %d at a depth of %g lacks decal %u", x, y, depth, decal);
            at += next;
            listed += given;
            held += holds(&records[decal], point);
        }
        assert_int_equal(at, range[1]);
    }
    assert_true(held > 1000);
    return listed / held;
}

static void every_point_finds_the_decals_that_hold_it_in_order_and_few_others(void **state) {
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        const Scene *scene = random_scene(f, cameras[i]);
        PipelineSet pipeline_set;
        const DrawList list = build(f, scene, "clustered:binning=cpu", &pipeline_set);
        const double excess =
            assert_lists_are_whole(&scene->camera, list.buffers[BUFFER_FRAME].data,
                                   list.buffers[BUFFER_DECALS].data, list.buffers[BUFFER_LISTS].data);
        assert_true(excess < list.decals_in_view / 5.0);
    }
}

static void tiles_grow_until_the_lists_fit_and_no_decal_is_dropped(void **state) {
    enum { MOST_WORDS = 150 };
    Fixture *f = *state;
    const Scene *scene = random_scene(f, cameras[0]);
    PipelineSet pipeline_set;
    DrawList list = build(f, scene, "clustered:binning=cpu", &pipeline_set);
    assert_true(list.buffers[BUFFER_LISTS].length > (MOST_WORDS + 1) * sizeof(uint32_t));
    FrameData frame = *(const FrameData *)list.buffers[BUFFER_FRAME].data;
    DrawListBuilder builder = {&f->arena,
                               .pipeline_set = &pipeline_set,
                               .frame = &frame,
                               .draw_list = &list,
                               .visible = ARENA_NEW(&f->arena, VisibleDecal, DECALS),
                               .visible_count = list.decals_in_view,
                               .records = (DecalRecord *)list.buffers[BUFFER_DECALS].data};
    for (uint32_t i = 0; i < builder.visible_count; i++) {
        const DecalRecord *record = &builder.records[i];
        const float *rows[] = {record->box_x, record->box_y, record->box_z};
        for (size_t axis = 0; axis < 3; axis++) {
            builder.visible[i].half_axes[axis] =
                glms_vec3_scale(vec3_at(rows[axis]), record->size[axis] * record->size[axis] / 2);
            builder.visible[i].center =
                vec3_along(builder.visible[i].center, builder.visible[i].half_axes[axis], -2 * rows[axis][3]);
        }
    }
    bin_decals(&builder, MOST_WORDS);
    assert_true(list.buffers[BUFFER_LISTS].length <= (MOST_WORDS + 1) * sizeof(uint32_t));
    assert_lists_are_whole(&scene->camera, &frame, builder.records, list.buffers[BUFFER_LISTS].data);
}

// The compute pass visits the decals in both of a tile's masks, and trusts the room to be their count.
static void the_gpus_masks_hold_every_decal_that_the_cpu_lists(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "decalbench init --technique clustered -o mine && sed -i 's/\"tile_size\": "
                               "[0-9]*/\"tile_size\": 8/' mine/*.json"),
                0);
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        const Scene *scene = random_scene(f, cameras[i]);
        PipelineSet pipeline_set;
        const DrawList cpu =
            build(f, scene, fixture_path(f, "mine/technique.json:binning=cpu"), &pipeline_set);
        const DrawList gpu = build(f, scene, fixture_path(f, "mine/technique.json"), &pipeline_set);
        const FrameData *frame = gpu.buffers[BUFFER_FRAME].data;
        const uint32_t *lists = cpu.buffers[BUFFER_LISTS].data;
        const uint32_t *header = gpu.buffers[BUFFER_LISTS].data;
        const uint32_t words = (gpu.decals_in_view + 31) / 32;
        uint32_t room = 0;
        for (uint32_t tile = 0; tile < frame->tiles[0] * frame->tiles[1]; tile++) {
            const uint32_t *column = header + BINNING_HEADER_WORDS + tile % frame->tiles[0];
            const uint32_t cells = frame->tiles[0] + frame->tiles[1];
            const uint32_t *row = header + BINNING_HEADER_WORDS + frame->tiles[0] + tile / frame->tiles[0];
            for (uint32_t word = 0; word < words; word++)
                room += __builtin_popcount(column[word * cells] & row[word * cells]);
            for (uint32_t at = lists[(size_t)LIST_HEADER_WORDS * tile];
                 at < lists[(size_t)LIST_HEADER_WORDS * tile + 1]; at++) {
                const uint32_t decal = lists[at] >> frame->entries[1];
                assert_true((column[decal / 32 * cells] & row[decal / 32 * cells]) >> decal % 32 & 1);
            }
        }
        assert_int_equal(room, header[1]);
        assert_true(gpu.buffers[BUFFER_LISTS].reserved >=
                    (LIST_HEADER_WORDS * frame->tiles[0] * frame->tiles[1] + room) * sizeof(uint32_t));
    }
}

static void every_point_finds_the_lights_that_reach_it_and_few_others(void **state) {
    Fixture *f = *state;
    for (size_t c = 0; c < COUNT_OF(cameras); c++) {
        const Scene *scene = random_scene(f, cameras[c]);
        PipelineSet pipeline_set;
        const FrameData *frame = build(f, scene, "none-forward", &pipeline_set).buffers[BUFFER_FRAME].data;
        size_t given = 0;
        size_t points = 0;
        for (int i = 0; i < WIDTH * HEIGHT * DEPTHS; i += 13, points++) {
            const int x = i % WIDTH;
            const int y = i / WIDTH % HEIGHT;
            const float depth = depth_at(&scene->camera, x, y, i / WIDTH / HEIGHT);
            const vec3s point = glms_vec3_add(point_at(&scene->camera, x, y, depth), scene->camera.position);
            const uint32_t cells[] = {(2 * x + 1) * LIGHT_CELLS / (2 * WIDTH),
                                      LIGHT_CELLS + (2 * y + 1) * LIGHT_CELLS / (2 * HEIGHT),
                                      2 * LIGHT_CELLS + depth_slice(depth, frame->light_slices, LIGHT_CELLS)};
            for (size_t light = 0; light < LIGHTS; light++) {
                const bool in_cell =
                    (frame->light_masks[cells[0]][light / 32] & frame->light_masks[cells[1]][light / 32] &
                     frame->light_masks[cells[2]][light / 32]) >>
                        light % 32 &
                    1;
                assert_true(in_cell || glms_vec3_distance(point, scene->lights[light].position) >=
                                           scene->lights[light].range);
                given += in_cell;
            }
        }
        assert_in_range(given, 1, points * LIGHTS / 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_point_finds_the_decals_that_hold_it_in_order_and_few_others),
        TEST(tiles_grow_until_the_lists_fit_and_no_decal_is_dropped),
        TEST(the_gpus_masks_hold_every_decal_that_the_cpu_lists),
        TEST(every_point_finds_the_lights_that_reach_it_and_few_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
