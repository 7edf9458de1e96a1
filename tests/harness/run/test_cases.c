// Naming, filtering and sharding cases.
#include "support/techniques.h"

#include "harness/run/cases.h"

// Two backends, two sizes and these techniques, of which two have the same baseline.
static Selection selection_of(Fixture *f) {
    static const char *const techniques[] = {"mobile", "forward:msaa=4:batch=per-decal", "mobile-probe",
                                             "none-forward", "mesh"};
    Selection selection = {.with_baselines = true};
    SceneChoice choice = {{"alley.json", "{\"decals\": [{}, {}]}"}};
    ARENA_PUSH(&f->arena, choice.sizes, choice.size_count, (Size){64, 32});
    ARENA_PUSH(&f->arena, choice.sizes, choice.size_count, (Size){0});
    ARENA_PUSH(&f->arena, choice.sizes, choice.size_count, (Size){64, 32});
    ARENA_PUSH(&f->arena, selection.scenes, selection.scene_count, choice);
    for (size_t i = 0; i < COUNT_OF(techniques); i++)
        ARENA_PUSH(&f->arena, selection.variants, selection.variant_count, *variant_named(f, techniques[i]));
    for (BackendId id = BACKEND_VULKAN; id <= BACKEND_GL; id++)
        ARENA_PUSH(&f->arena, selection.devices.items, selection.devices.count,
                   (Device){{id, .software = id == BACKEND_GL}});
    assert_ok(f, selection_summarize(&f->arena, &selection, &f->error));
    return selection;
}

// Appends the cases that get rows.
static void list_names(Fixture *f, const Selection *selection, Strings *names) {
    Batches batches = {0};
    assert_ok(f, cases_list(&f->arena, selection, &batches, &f->error));
    for (const Batch *batch = batches.items; batch < batches.items + batches.count; batch++) {
        for (const BatchCase *which = batch->cases; which < batch->cases + batch->case_count; which++) {
            Variant baseline;
            if (variant_baseline(&f->arena, &which->variant, &baseline)) {
                assert_true(which->baseline < batch->case_count);
                assert_string_equal(batch->cases[which->baseline].variant.name, baseline.name);
            }
            if (which->listed)
                ARENA_PUSH(&f->arena, names->items, names->count, which->name);
        }
    }
}

static size_t times_named(Strings names, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++)
        count += string_equal(names.items[i], name);
    return count;
}

static void each_case_is_named_once_and_comes_with_its_baseline(void **state) {
    const Selection selection = selection_of(*state);
    Strings names = {0};
    list_names(*state, &selection, &names);
    assert_int_equal(names.count, 2 * 2 * 7);
    assert_int_equal(times_named(names, "vulkan/alley/64x32/2/forward:batch=per-decal:msaa=4"), 1);
    assert_int_equal(times_named(names, "vulkan/alley/1920x1080/2/none-forward:msaa=4"), 1);
    assert_int_equal(times_named(names, "gl/alley/384x216/2/none-forward"), 1);
}

static void a_filtered_case_keeps_its_baseline_unlisted(void **state) {
    Fixture *f = *state;
    Selection selection = selection_of(f);
    selection.globs = (Strings){(const char *[]){"gl/*/64x32/*/mobile"}, 1};
    Strings names = {0};
    list_names(f, &selection, &names);
    assert_int_equal(names.count, 1);
    selection.globs.items[0] = "mobile";
    assert_refused(f, cases_list(&f->arena, &selection, &(Batches){0}, &f->error), "selects no cases");
}

static void shards_cover_every_case_exactly_once(void **state) {
    enum { GROUPS = 2 * 2 * 3 };
    Fixture *f = *state;
    Selection selection = selection_of(f);
    Strings whole = {0};
    list_names(f, &selection, &whole);
    for (selection.shard_count = 1; selection.shard_count <= GROUPS; selection.shard_count++) {
        Strings parts = {0};
        for (selection.shard = 1; selection.shard <= selection.shard_count; selection.shard++)
            list_names(f, &selection, &parts);
        assert_int_equal(parts.count, whole.count);
        for (size_t i = 0; i < whole.count; i++)
            assert_int_equal(times_named(parts, whole.items[i]), 1);
    }
    selection.shard = selection.shard_count;
    assert_refused(f, cases_list(&f->arena, &selection, &(Batches){0}, &f->error),
                   "shard 13/13 has no cases");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_case_is_named_once_and_comes_with_its_baseline),
        TEST(a_filtered_case_keeps_its_baseline_unlisted),
        TEST(shards_cover_every_case_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
