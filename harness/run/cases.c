#include "harness/run/cases.h"

#include "harness/run/case_names.h"

typedef struct Lister {
    Arena *arena;
    const Selection *selection;
    Batches *batches;
    size_t groups; // so far: each is a baseline and its techniques, and goes to one shard
} Lister;

static bool passes_globs(Strings globs, const char *name) {
    for (size_t i = 0; i < globs.count; i++)
        // A scene's name may hold brackets, which mean something else in a glob.
        if (string_equal(name, globs.items[i]) || string_matches_glob(name, globs.items[i]))
            return true;
    return globs.count == 0;
}

// Returns its index; a case that is there already is not added again.
static size_t add_case(const Lister *lister, Batch *batch, const Variant *variant, size_t baseline) {
    const char *name = case_name(lister->arena, batch, variant);
    for (size_t i = 0; i < batch->case_count; i++)
        if (string_equal(batch->cases[i].name, name))
            return i;
    ARENA_PUSH(lister->arena, batch->cases, batch->case_count,
               (BatchCase){name, *variant, baseline, passes_globs(lister->selection->globs, name)});
    return batch->case_count - 1;
}

static bool is_in_shard(Lister *lister, Strings *groups, const char *group) {
    size_t index = 0;
    while (index < groups->count && !string_equal(groups->items[index], group))
        index++;
    if (index == groups->count)
        ARENA_PUSH(lister->arena, groups->items, groups->count, group);
    const Selection *selection = lister->selection;
    return selection->shard_count == 0 ||
           (lister->groups + index) % selection->shard_count + 1 == selection->shard;
}

static void add_cases(Lister *lister, Batch *batch) {
    const Selection *selection = lister->selection;
    Strings groups = {0};
    for (size_t i = 0; i < selection->variant_count; i++) {
        const Variant *variant = &selection->variants[i];
        Variant baseline = *variant;
        const bool has_baseline =
            variant_baseline(lister->arena, variant, &baseline) && selection->with_baselines;
        const bool wanted = passes_globs(selection->globs, case_name(lister->arena, batch, variant));
        const bool baseline_wanted =
            has_baseline && passes_globs(selection->globs, case_name(lister->arena, batch, &baseline));
        if ((!wanted && !baseline_wanted) || !is_in_shard(lister, &groups, baseline.name))
            continue;
        const size_t baseline_index =
            has_baseline ? add_case(lister, batch, &baseline, NO_BASELINE) : NO_BASELINE;
        if (wanted)
            add_case(lister, batch, variant, baseline_index);
    }
    lister->groups += groups.count;
}

Size size_or_default(Size asked, Size scenes_own, Size fallback) {
    if (asked.width > 0)
        return asked;
    return scenes_own.width > 0 ? scenes_own : fallback;
}

// Sweeps can reach the same workload twice.
static void add_batch(Lister *lister, Batch batch, Batches *seen) {
    const Variant *any = &lister->selection->variants[0];
    const char *name = case_name(lister->arena, &batch, any);
    for (size_t i = 0; i < seen->count; i++)
        if (seen->items[i].device == batch.device &&
            string_equal(seen->items[i].choice->summary.name, batch.choice->summary.name) &&
            string_equal(case_name(lister->arena, &seen->items[i], any), name))
            return;
    ARENA_PUSH(lister->arena, seen->items, seen->count, batch);
    add_cases(lister, &batch);
    if (batch.case_count > 0)
        ARENA_PUSH(lister->arena, lister->batches->items, lister->batches->count, batch);
}

size_t batch_listed_count(const Batch *batch) {
    size_t count = 0;
    for (size_t i = 0; i < batch->case_count; i++)
        count += batch->cases[i].listed;
    return count;
}

bool selection_summarize(Arena *arena, Selection *selection, Error *error) {
    for (size_t i = 0; i < selection->scene_count; i++) {
        SceneChoice *choice = &selection->scenes[i];
        if (!scene_summarize(arena, &choice->request, &choice->summary, error))
            return false;
        for (const SceneChoice *other = selection->scenes; other < choice; other++)
            if (string_equal(other->summary.name, choice->summary.name) &&
                !string_equal(other->request.source, choice->request.source))
                return FAIL(error, "the scenes %s and %s are both named '%s'; give one a \"name\" of its own",
                            other->request.source, choice->request.source, choice->summary.name);
    }
    return true;
}

bool cases_list(Arena *arena, const Selection *selection, Batches *batches, Error *error) {
    Lister lister = {arena, selection, batches};
    Batches seen = {0};
    for (const SceneChoice *choice = selection->scenes; choice < selection->scenes + selection->scene_count;
         choice++) {
        for (size_t size = 0; size < choice->size_count; size++) {
            for (size_t i = 0; i < selection->devices.count; i++) {
                const Device *device = &selection->devices.items[i];
                const Size own = {choice->summary.width, choice->summary.height};
                add_batch(&lister,
                          (Batch){choice, device,
                                  size_or_default(choice->sizes[size], own,
                                                  device->info.software ? SOFTWARE_SIZE : HARDWARE_SIZE)},
                          &seen);
            }
        }
    }
    if (batches->count > 0)
        return true;
    if (lister.groups > 0)
        return FAIL(
            error,
            "shard %u/%u has no cases: the selection makes only %zu groups of a baseline and its techniques",
            selection->shard, selection->shard_count, lister.groups);
    return FAIL(error, "--case selects no cases; their names are like %s",
                seen.count > 0 ? case_name(arena, seen.items, selection->variants) : "");
}
