#include "support/techniques.h"

#include "harness/measure/floor.h"

// Of the render pass after the G-buffer's, on a device that blends a million pixels a second.
static Floor decal_floor(Fixture *f, const char *decals, const WorkCounts *counts, double fetch_rate) {
    const PipelineSet *pipeline_set = pipeline_set_named(f, floor_with_decals(f, decals), "deferred");
    Rates rates = {.texture = fetch_rate, .triangles = 1e9};
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        rates.fill[i] = rates.blend[i] = 1e6;
    assert_string_equal(pipeline_set->plan.render_passes[1].name, "decals");
    return floor_of(pipeline_set, &pipeline_set->plan.render_passes[1], counts, &rates);
}

static void a_floor_counts_the_targets_that_change_and_the_fetches(void **state) {
    static const char decal[] = "{'texture': 'builtin:test/flag-16x16'}";
    const WorkCounts counts = {
        .covered = 5000, .decal_samples = 1000, .base_samples = 1000, .textured_samples = 1000};
    const Floor blended = decal_floor(*state, decal, &counts, 1e9);
    assert_string_equal(blended.unit, "blend");
    assert_near(blended.milliseconds, 1, 1e-9);
    // Each sample reads the depth and the decal's texture.
    const Floor fetched = decal_floor(*state, decal, &counts, 1e5);
    assert_string_equal(fetched.unit, "texture");
    assert_near(fetched.milliseconds, 20, 1e-9);
}

static void a_pass_far_above_its_floor_is_not_bound_by_that_unit(void **state) {
    (void)state;
    assert_string_equal(floor_bound_by((Floor){1, "fill"}, 1.5), "fill");
    assert_string_equal(floor_bound_by((Floor){1, "fill"}, 30), "other");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_floor_counts_the_targets_that_change_and_the_fetches),
        TEST(a_pass_far_above_its_floor_is_not_bound_by_that_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
