// Excerpts of a scene, and shrinking one against made-up failures.
#include "support/scenes.h"

#include "harness/reduce/shrink.h"
#include "scenes/load.h"

static const Scene *crowd(Fixture *f) {
    Scene *scene = ARENA_NEW(&f->arena, Scene, 1);
    const SceneRequest request = {
        "crowd.json", json_from_quoted(f, "{'objects': [{'shape': 'sphere'}, {'scale': [9, 1, 9]}],"
                                          " 'lights': [{}, {}], 'scatter': {'count': 500}}")};
    assert_ok(f, scene_load(&f->arena, &request, scene, &f->error));
    return scene;
}

typedef struct Trials {
    size_t count, most;
} Trials;

// As a driver might crash: on two decals and one triangle together, at any size above 20 pixels.
static Attempt crashes(void *context, const Excerpt *excerpt) {
    Trials *trials = context;
    const KeptList decals = excerpt->kept[EXCERPT_DECALS];
    return (Attempt){kept_list_has(decals, 17) && kept_list_has(decals, 401) &&
                         kept_list_has(excerpt->kept[EXCERPT_TRIANGLES], 1234) && excerpt->width > 20,
                     ++trials->count >= trials->most};
}

static void only_what_the_failure_needs_is_left(void **state) {
    Fixture *f = *state;
    Excerpt excerpt = excerpt_whole(&f->arena, crowd(f), 640, 360);
    Trials trials = {0, SIZE_MAX};
    assert_true(shrink_excerpt(&f->arena, (Attempt){true}, crashes, &trials, &excerpt));
    assert_int_equal(excerpt.kept[EXCERPT_DECALS].count, 2);
    assert_int_equal(excerpt.kept[EXCERPT_TRIANGLES].count, 1);
    assert_int_equal(excerpt.kept[EXCERPT_LIGHTS].count + excerpt.kept[EXCERPT_TEXTURES].count, 0);
    assert_int_equal(excerpt.width, 40);
    assert_in_range(trials.count, 1, 100);
    assert_true(crashes(&trials, &excerpt).fails);
}

static void stopping_early_leaves_something_that_fails(void **state) {
    Fixture *f = *state;
    Excerpt excerpt = excerpt_whole(&f->arena, crowd(f), 640, 360);
    Trials trials = {0, 10};
    assert_true(shrink_excerpt(&f->arena, (Attempt){true}, crashes, &trials, &excerpt));
    assert_int_equal(trials.count, 10);
    assert_true(crashes(&trials, &excerpt).fails);
    excerpt.width = 10;
    trials.most = SIZE_MAX;
    assert_false(shrink_excerpt(&f->arena, (Attempt){true}, crashes, &trials, &excerpt));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_what_the_failure_needs_is_left),
        TEST(stopping_early_leaves_something_that_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
