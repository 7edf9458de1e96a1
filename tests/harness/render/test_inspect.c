// Attachments are shown as they are stored, whichever way a technique keeps them.
#include "support/techniques.h"

#include "harness/run/roles.h"
#include "harness/run/scene_cache.h"

enum { SIDE = 32, ON_DECAL = 16, ON_FLOOR = 6, ON_BACKGROUND = 1 };

typedef struct Sight {
    const char *technique;
    const char *attachment;
    bool alpha;
    size_t column;
    uint8_t rgb[3];
} Sight;

// A red decal at opacity 0.25 on a green floor. In sRGB, 0.25 is 137 and 0.75 is 225.
static const Sight sights[] = {
    {"dbuffer-forward", "dbuffer-a", false, ON_DECAL, {137, 0, 0}},
    {"dbuffer-forward:actions=naive:reject=none", "dbuffer-a", true, ON_DECAL, {191, 191, 191}},
    {"dbuffer-deferred:targets=2", "dbuffer-b", false, ON_FLOOR, {127, 127, 127}},
    {"mobile-dbuffer:reads=on-tile", "dbuffer-a", true, ON_FLOOR, {255, 255, 255}},
    {"deferred", "gbuffer-base", false, ON_DECAL, {137, 225, 0}},
    {"mobile-deferred", "gbuffer-normal", false, ON_FLOOR, {128, 255, 128}},
    {"mobile-deferred", "gbuffer-base", false, ON_BACKGROUND, {0, 0, 0}},
};

static void load_floor(Fixture *f, SceneCache *cache) {
    const SceneRequest request = scene_file(
        f,
        "{'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 4}, 'background': [1, 1, 1],"
        "'objects': [{'shape': 'plane', 'scale': [3, 1, 3], 'color': [0, 1, 0]}],"
        "'decals': [{'position': [0, 0, 0], 'scale': [1, 1, 1], 'color': [1, 0, 0],"
        "'opacity': 0.25}]}");
    assert_ok(f, scene_cache_load(cache, &request, &(Faults){0}, &f->error));
    scene_cache_set_view(cache, (Size){SIDE, SIDE}, 0);
}

static void check_sights(Fixture *f, BackendId backend) {
    SceneCache cache = {0};
    load_floor(f, &cache);
    const Adapters adapters = adapters_find(&f->arena, 1U << backend);
    assert_true(adapters.count > 0);
    const DeviceInfo *device = adapters.items[0].backends[backend];
    Variant variants[COUNT_OF(sights)];
    Task tasks[COUNT_OF(sights)];
    for (size_t i = 0; i < COUNT_OF(sights); i++) {
        assert_ok(f, variant_parse(&f->arena, sights[i].technique, &variants[i], &f->error));
        const Inspection inspection = {attachment_named(&variants[i].technique->frame, sights[i].attachment),
                                       sights[i].alpha};
        assert_ok(f, scene_cache_task(&f->arena, &cache, device,
                                      (PipelineRequest){&variants[i], .inspection = inspection}, &tasks[i],
                                      &f->error));
    }
    Job job = scene_cache_job(&cache, device, tasks, COUNT_OF(tasks));
    job.validate = !ON_WINDOWS; // Wine has no validation layer
    job.timeout_seconds = 120;
    assert_ok(f, worker_run(&f->arena, &job, &f->error));
    scene_cache_free(&cache);
    for (size_t i = 0; i < COUNT_OF(sights); i++) {
        if (tasks[i].result.status != STATUS_PASS)
            fail_msg("%s: %s", sights[i].technique, tasks[i].result.note);
        const uint8_t *pixel = tasks[i].images[0].rgba + 4 * (SIDE * SIDE / 2 + sights[i].column);
        for (size_t channel = 0; channel < 3; channel++)
            assert_near(pixel[channel], sights[i].rgb[channel], 1);
    }
}

static void vulkan_shows_stored_values(void **state) {
    check_sights(*state, BACKEND_VULKAN);
}

static void gl_shows_stored_values(void **state) {
    check_sights(*state, BACKEND_GL);
}

static void gles_shows_stored_values(void **state) {
    skip_on_windows("Windows has no OpenGL ES");
    check_sights(*state, BACKEND_GLES);
}

int main(void) {
    roles_serve();
    const struct CMUnitTest tests[] = {
        TEST(vulkan_shows_stored_values),
        TEST(gl_shows_stored_values),
        TEST(gles_shows_stored_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
