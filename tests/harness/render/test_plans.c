// Techniques' names, options and plans.
#include "support/techniques.h"

#include "harness/tiler/bandwidth.h"

enum { WIDTH = 100, HEIGHT = 10, PIXELS = WIDTH * HEIGHT };

static Plan plan_on(Fixture *f, const char *technique, SceneTraits traits, Platform platform) {
    Plan plan;
    assert_ok(f, variant_plan(&f->arena, &(PlanRequest){variant_named(f, technique), platform, WIDTH, HEIGHT},
                              &traits, &plan, &f->error));
    return plan;
}

static Bandwidth cost_on(Fixture *f, const Plan *plan, const char *profile) {
    Tiler tiler;
    assert_ok(f, tiler_find(&f->arena, profile, &tiler, &f->error));
    return bandwidth_of_plan(&f->arena, plan, &tiler);
}

static void names_list_the_options_asked_for_in_order(void **state) {
    Fixture *f = *state;
    const Variant *variant = variant_named(f, "dbuffer-forward:targets=1:msaa=1:batch=per-decal");
    assert_string_equal(variant->name, "dbuffer-forward:batch=per-decal:msaa=1:targets=1");
    assert_string_equal(
        variant_resolved_options(&f->arena, variant, &TYPICAL_TRAITS),
        "actions=tuned:batch=per-decal:bounds=box:mips=implicit:msaa=1:normals=ddx:reads=sampled:"
        "reject=depth:targets=1");
}

static void bad_options_are_refused_by_name(void **state) {
    static const char *const refusals[][2] = {
        {"mobil", "unknown technique 'mobil'"},
        {"", "unknown technique ''"},
        {"mobile:targets=1", "'targets' does not apply to mobile"},
        {"deferred:msaa=4", "'msaa' does not apply to deferred"},
        {"clustered:batch=per-decal", "'batch' does not apply to clustered"},
        {"forward:encoding=oct", "'encoding' does not apply to forward"},
        {"mobile-deferred:stage=after-base", "'stage' does not apply to mobile-deferred"},
        {"mobile:mssa=4", "unknown option 'mssa'"},
        {"mobile:msaa=2", "msaa: unknown value '2'"},
        {"mobile:msaa", "option=value"},
        {"mobile:", "option=value"},
        {"mobile:msaa=4:msaa=1", "'msaa' is given twice"},
        {"mobile:normals=5-tap", "normals=5-tap needs sampled depth"},
        {"dbuffer-forward:normals=9-tap:reads=on-tile", "normals=9-tap needs sampled depth"},
        {"deferred:stage=after-base:normals=5-tap", "normals=5-tap needs sampled depth"},
    };
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        Variant variant;
        assert_refused(f, variant_parse(&f->arena, refusals[i][0], &variant, &f->error), refusals[i][1]);
        assert_int_equal(f->error.kind, ERROR_INPUT);
    }
}

static void baselines_take_only_the_options_of_the_renderer(void **state) {
    static const char *const pairs[][2] = {
        {"dbuffer-forward:targets=1:msaa=4", "none-forward:msaa=4"},
        {"dbuffer-deferred:encoding=oct:actions=naive", "none-deferred:actions=naive:encoding=oct"},
        {"deferred:stage=after-base", "none-deferred"},
        {"forward:msaa=1", "none-forward"},
        {"mobile:reject=none", "none-mobile"},
        {"mobile-deferred", "none-mobile-deferred"},
        {"mobile-lightmap", "none-mobile"},
        {"mobile-dbuffer", "none-mobile"},
        {"mobile-probe", "none-mobile"},
        {"clustered", "none-forward"},
        {"per-object", "none-mobile"},
        {"mesh", "none-forward"},
    };
    Fixture *f = *state;
    Variant baseline;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(variant_baseline(&f->arena, variant_named(f, pairs[i][0]), &baseline));
        assert_string_equal(baseline.name, pairs[i][1]);
        assert_memory_equal(baseline.values, variant_named(f, pairs[i][1])->values, sizeof baseline.values);
    }
    assert_false(variant_baseline(&f->arena, variant_named(f, "none-forward"), &baseline));
}

static void assert_sound(const Variant *variant, const Plan *plan, Platform platform) {
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        for (size_t i = 0; i < plan->render_passes[r].use_count; i++) {
            const AttachmentUse *use = &plan->render_passes[r].uses[i];
            if (use->load_undefined && variant->values[OPTION_ACTIONS] == ACTIONS_TUNED)
                fail_msg("%s loads an undefined %s", variant->name,
                         plan->frame.attachments[use->attachment].name);
            if (use->store == STORE_NONE && !platform.store_none)
                fail_msg("%s needs a store of none for %s", variant->name,
                         plan->frame.attachments[use->attachment].name);
        }
    }
    for (size_t p = 0; p < plan->frame.pass_count; p++)
        assert_true(platform.on_tile_reads || attachment_list_count(plan->frame.passes[p].inputs) == 0);
}

static void every_combination_of_options_plans_on_every_platform(void **state) {
    static const SceneTraits traits[] = {{0},
                                         {.decal_colors = true,
                                          .lightmaps = true,
                                          .decal_normals = true,
                                          .decal_materials = true,
                                          .emissive = true,
                                          .layers = true}};
    Fixture *f = *state;
    const Strings names = every_variant_name(f);
    assert_true(names.count > 300);
    for (size_t i = 0; i < names.count; i++) {
        const Variant *variant = variant_named(f, names.items[i]);
        for (size_t way = 0; way < 8; way++) {
            const Platform platform = {way & 2, way & 4};
            Arena scratch = {0};
            Plan plan;
            assert_ok(f, variant_plan(&scratch, &(PlanRequest){variant, platform, 8, 8}, &traits[way & 1],
                                      &plan, &f->error));
            assert_sound(variant, &plan, platform);
            arena_free(&scratch);
        }
    }
}

static void mobile_is_one_render_pass_that_reads_memoryless_depth(void **state) {
    Fixture *f = *state;
    const Plan plan = plan_on(f, "mobile", TYPICAL_TRAITS, BEST_PLATFORM);
    assert_int_equal(plan.render_pass_count, 1);
    assert_int_equal(plan.frame.pass_count, 2);
    assert_true(attachment_list_has(plan.frame.passes[1].inputs, DEPTH));
    assert_int_equal(attachment_list_count(plan.frame.passes[1].sampled), 0);
    assert_true(plan.frame.attachments[DEPTH].memoryless);
    assert_int_equal(render_pass_use(plan.render_passes, DEPTH)->store, STORE_DONT_CARE);

    const Plan without = plan_on(f, "mobile", TYPICAL_TRAITS, (Platform){false, true});
    assert_int_equal(without.render_pass_count, 2);
    assert_false(without.frame.attachments[DEPTH].memoryless);
}

// In bytes a pixel. Desktop colour has 8; mobile colour, depth and each DBuffer or G-buffer target have 4.
static void tile_bytes_are_those_on_paper(void **state) {
    static const struct {
        const char *technique;
        uint64_t load, store, sampled, memory;
    } costs[] = {
        {"none-forward", 0, 8, 0, 8},
        {"none-forward:prepass=on", 4, 4 + 8, 0, 4 + 8},
        {"clustered", 0, 8, 0, 8},
        {"mesh", 0, 8, 0, 8},
        {"forward", 8 + 4, 8 + 4 + 8, 4, 8 + 4},
        {"dbuffer-forward", 4 + 4, 4 + 12 + 8, 4 + 12, 4 + 12 + 8},
        {"dbuffer-forward:targets=1", 4 + 4, 4 + 4 + 8, 4 + 4, 4 + 4 + 8},
        {"dbuffer-forward:reads=on-tile", 0, 8, 0, 8},
        {"none-deferred", 8, 24 + 8, 16, 24},
        {"deferred", 24 + 8, 24 + 20 + 8, 4 + 16, 24},
        {"deferred:stage=after-base", 8, 24 + 8, 16, 24},
        {"mobile", 0, 4, 0, 4},
        {"mobile:msaa=4", 0, 4, 0, 4},
        {"mobile:actions=naive", 4 + 4, 4 + 4, 0, 4 + 4},
        {"mobile-lightmap", 0, 4, 0, 4},
        {"mobile-deferred", 0, 4, 0, 4},
        {"mobile-dbuffer", 4 + 4, 4 + 4 + 4, 4 + 4, 4 + 4 + 4},
    };
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        const Plan plan = plan_on(f, costs[i].technique, TYPICAL_TRAITS, BEST_PLATFORM);
        const Traffic total = cost_on(f, &plan, TILER_DEFAULT).total;
        if (total.load != costs[i].load * PIXELS || total.store != costs[i].store * PIXELS ||
            total.sampled != costs[i].sampled * PIXELS ||
            plan_memory_bytes(&plan) != costs[i].memory * PIXELS)
            fail_msg("%s loads %zu, stores %zu, samples %zu and holds %zu", costs[i].technique,
                     (size_t)total.load, (size_t)total.store, (size_t)total.sampled,
                     (size_t)plan_memory_bytes(&plan));
    }
}

static void mobile_deferred_fits_in_128_colour_bits(void **state) {
    static const char *const names[] = {"mobile-deferred", "mobile-deferred:encoding=oct"};
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Plan plan = plan_on(f, names[i], TYPICAL_TRAITS, BEST_PLATFORM);
        const RenderPassTraffic *cost = cost_on(f, &plan, "mali-128").render_passes;
        assert_int_equal(plan.render_pass_count, 1);
        assert_int_equal(plan.frame.pass_count, 3);
        assert_int_equal(cost->fit.color_bits, 128);
        assert_int_equal(cost->overflow_bytes, 0);
    }
}

static size_t decal_targets(Fixture *f, const char *technique, const char *decals) {
    const PipelineSet *pipeline_set = pipeline_set_named(f, floor_with_decals(f, decals), technique);
    return pass_target_count(&pipeline_set->plan.frame.passes[1]) - 1; // less depth
}

static void decals_bind_the_fewest_targets_that_hold_what_they_write(void **state) {
    static const char bumpy[] = "{}, {'normal_map': 'builtin:test/bumps-24x24'}";
    Fixture *f = *state;
    assert_int_equal(decal_targets(f, "dbuffer-forward", "{}"), 1);
    assert_int_equal(decal_targets(f, "dbuffer-forward", bumpy), 2);
    assert_int_equal(decal_targets(f, "dbuffer-forward", "{}, {'roughness': 0.3}"), 2);
    assert_int_equal(decal_targets(f, "dbuffer-forward", "{}, {'blend': 'emissive', 'roughness': 0.3}"), 1);
    assert_int_equal(decal_targets(f, "dbuffer-forward:targets=3", "{}"), 3);
    assert_int_equal(decal_targets(f, "mobile-dbuffer", bumpy), 1);
    assert_int_equal(decal_targets(f, "deferred", "{}"), 1);
    assert_int_equal(decal_targets(f, "deferred", bumpy), 2);
    assert_int_equal(decal_targets(f, "deferred", "{'roughness': 0.3}"), 2);
    assert_int_equal(
        decal_targets(f, "deferred", "{'blend': 'normal', 'normal_map': 'builtin:test/bumps-24x24'}"), 1);
    assert_int_equal(decal_targets(f, "mobile", bumpy), 1);
}

static void layers_get_an_attachment_only_if_they_exclude_something(void **state) {
    Fixture *f = *state;
    const PipelineSet *all = pipeline_set_named(f, floor_with_decals(f, "{'layers': 3}"), "mobile");
    const PipelineSet *some = pipeline_set_named(f, floor_with_decals(f, "{'layers': 2}"), "mobile");
    assert_int_equal(attachment_named(&all->plan.frame, "layers"), 0);
    assert_true(some->plan.frame.attachments[attachment_named(&some->plan.frame, "layers")].memoryless);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(names_list_the_options_asked_for_in_order),
        TEST(bad_options_are_refused_by_name),
        TEST(baselines_take_only_the_options_of_the_renderer),
        TEST(every_combination_of_options_plans_on_every_platform),
        TEST(mobile_is_one_render_pass_that_reads_memoryless_depth),
        TEST(tile_bytes_are_those_on_paper),
        TEST(mobile_deferred_fits_in_128_colour_bits),
        TEST(decals_bind_the_fewest_targets_that_hold_what_they_write),
        TEST(layers_get_an_attachment_only_if_they_exclude_something),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
