// Where the check says that it could not have failed, and why.
#include "support/scenes.h"

#include "harness/conformance/reference_cache.h"

#define RED "{'scale': [3, 0.4, 3], 'color': [1, 0, 0]}"
#define ORTHOGRAPHIC(far) "'camera': {'position': [2.5, 2.2, 4], 'ortho_height': 5, 'far': " far "}"
#define FLOOR "'objects': [{'scale': [8, 1, 8], 'color': [0.5, 0.5, 0.5]}]"

static Blindness blindness_in(Fixture *f, const char *model_name, const char *json) {
    const Scene scene = load_scene(f, json);
    Model model;
    assert_ok(f, model_find(model_name, &model, &f->error));
    ReferenceCache references = {&scene, 96, 64};
    Blindness blindness =
        *reference_cache_blindness(&references, &model, sample_pattern_standard(1), (Precision){8, 8});
    blindness.note = string_format(&f->arena, "%s", blindness.note);
    reference_cache_free(&references);
    return blindness;
}

static void assert_blind(Blindness blindness, const char *cause, const char *remedy) {
    assert_contains(blindness.note, cause);
    assert_contains(blindness.note, remedy);
    assert_true(blindness.blind);
}

static void assert_sees(Blindness blindness) {
    assert_string_equal(blindness.note, "");
    assert_false(blindness.blind);
    assert_true(blindness.caught[MUTATION_NO_DECALS]);
}

static const char *stack_of(Fixture *f, int layers, double opacity) {
    Text decals = {.arena = &f->arena};
    for (int i = 0; i < layers; i++)
        text_add_item(&decals, ", ", "{'scale': [3, 1, 3], 'color': [0.2, 0, 0], 'opacity': %g}", opacity);
    return string_format(&f->arena, "{" FLOOR ", 'decals': [%s]}", decals.bytes);
}

static void each_mistake_is_caught_in_an_ordinary_scene(void **state) {
    static const char *const models[] = {"dbuffer-forward", "deferred", "mobile", "clustered", "mesh"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const Blindness blindness =
            blindness_in(*state, models[i],
                         "{" FLOOR ", 'decals': [" RED
                         ", {'scale': [2, 1, 2], 'texture': 'builtin:test/flag-8x8', 'opacity': 0.6}]}");
        assert_sees(blindness);
        for (MutationKind kind = MUTATION_NO_DECALS; kind < MUTATION_KINDS; kind++)
            assert_true(blindness.caught[kind]);
    }
}

static void a_distant_orthographic_far_plane_blinds_it(void **state) {
    static const char *const models[] = {"deferred", "clustered", "mesh"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        assert_blind(
            blindness_in(*state, models[i], "{" ORTHOGRAPHIC("1e6") ", " FLOOR ", 'decals': [" RED "]}"),
            "distant far plane", "camera.far");
        assert_sees(
            blindness_in(*state, models[i], "{" ORTHOGRAPHIC("1000") ", " FLOOR ", 'decals': [" RED "]}"));
    }
}

static void a_deep_stack_blinds_it_only_where_each_layer_rounds(void **state) {
    Fixture *f = *state;
    assert_blind(blindness_in(f, "dbuffer-forward", stack_of(f, 128, 0.02)), "128 faint layers",
                 "fewer layers");
    assert_sees(blindness_in(f, "clustered", stack_of(f, 128, 0.02)));
    assert_sees(blindness_in(f, "dbuffer-forward", stack_of(f, 16, 0.5)));
}

static void so_do_bright_light_and_decals_that_barely_show(void **state) {
    Fixture *f = *state;
    assert_blind(
        blindness_in(f, "dbuffer-forward",
                     "{'sun': {'color': [100, 100, 100]}, 'objects': [{'scale': [8, 1, 8], 'color': [0.002, "
                     "0.003, 0.001], 'specular': 0}], 'decals': [{'scale': [3, 1, 3], 'color': [0.003, "
                     "0.002, 0.001], 'specular': 0, 'opacity': 0.5, 'texture': 'builtin:arrow'}]}"),
        "as bright as 100", "dim the sun");
    assert_blind(blindness_in(f, "clustered",
                              "{'ambient': [100, 100, 100], " FLOOR ", 'decals': [{'scale': [3, 1, 3]}]}"),
                 "pure white", "change the light");
    assert_blind(blindness_in(f, "deferred", stack_of(f, 1, 0.025)), "levels at most", "opacity");
}

static void decals_that_must_leave_nothing_are_no_blindness(void **state) {
    const Blindness blindness =
        blindness_in(*state, "clustered", "{" FLOOR ", 'decals': [{'scale': [3, 1, 3], 'blend': 'stain'}]}");
    assert_string_equal(blindness.note, "");
    assert_false(blindness.blind);
}

// The second decal's box ends on the floor, so a device may draw it or not.
static Blindness beside_a_tie(Fixture *f, double side) {
    return blindness_in(
        f, "deferred",
        string_format(&f->arena,
                      "{'camera': {'position': [0, 5, 0], 'ortho_height': 4}, " FLOOR
                      ", 'decals': [{'position': [-2, 0, 0], 'scale': [4, 1, 8], 'color': [1, 0, 0]}, "
                      "{'position': [1.5, 0.499999, 0], 'scale': [%g, 1, %g], 'color': [0, 0, 1]}]}",
                      side, side));
}

static void an_unseen_decal_is_named_and_counts_by_its_size(void **state) {
    assert_blind(beside_a_tie(*state, 2), "blind to decal 1", "deeper");
    const Blindness small = beside_a_tie(*state, 0.5);
    assert_contains(small.note, "blind to decal 1");
    assert_false(small.blind || small.caught[MUTATION_DROP_DECAL]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_mistake_is_caught_in_an_ordinary_scene),
        TEST(a_distant_orthographic_far_plane_blinds_it),
        TEST(a_deep_stack_blinds_it_only_where_each_layer_rounds),
        TEST(so_do_bright_light_and_decals_that_barely_show),
        TEST(decals_that_must_leave_nothing_are_no_blindness),
        TEST(an_unseen_decal_is_named_and_counts_by_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
