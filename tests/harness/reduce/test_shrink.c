// Excerpts of a scene, and shrinking one against made-up failures.
#include "support/scenes.h"

#include "harness/reduce/shrink_file.h"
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
    Excerpt excerpt = excerpt_whole(&f->arena, crowd(f), 0, 640, 360);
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
    Excerpt excerpt = excerpt_whole(&f->arena, crowd(f), 0, 640, 360);
    Trials trials = {0, 10};
    assert_true(shrink_excerpt(&f->arena, (Attempt){true}, crashes, &trials, &excerpt));
    assert_int_equal(trials.count, 10);
    assert_true(crashes(&trials, &excerpt).fails);
    excerpt.width = 10;
    trials.most = SIZE_MAX;
    assert_false(shrink_excerpt(&f->arena, (Attempt){true}, crashes, &trials, &excerpt));
}

// It needs the third object, 37 scattered decals and 100 pixels across.
static Attempt fails_as_a_file(void *context, const json_t *scene) {
    int count = 0;
    int width = 0;
    json_t *objects = NULL;
    json_unpack((json_t *)scene, "{s{si} s[i] so}", "scatter", "count", &count, "size", &width, "objects",
                &objects);
    bool has_third = false;
    for (size_t i = 0; i < json_array_size(objects); i++)
        has_third |= json_integer_value(json_array_get(objects, i)) == 3;
    return (Attempt){has_third && count >= 37 && width >= 100};
}

static void a_scene_file_loses_what_the_failure_does_not_need(void **state) {
    Fixture *f = *state;
    json_t *scene =
        json_loads(json_from_quoted(f, "{'size': [640, 360], 'bake': {}, 'objects': [1, 2, 3, 4, 5],"
                                       " 'decals': [1, 2], 'scatter': {'count': 1000, 'rate': 50}}"),
                   0, NULL);
    json_t *expected = json_loads(json_from_quoted(f, "{'size': [160, 90], 'objects': [3], 'decals': [],"
                                                      " 'scatter': {'count': 37, 'rate': 0}}"),
                                  0, NULL);
    json_t *smallest = shrink_scene_file(scene, fails_as_a_file, NULL);
    assert_true(json_equal(smallest, expected));
    json_decref(scene);
    json_decref(expected);
    json_decref(smallest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_what_the_failure_needs_is_left),
        TEST(stopping_early_leaves_something_that_fails),
        TEST(a_scene_file_loses_what_the_failure_does_not_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
