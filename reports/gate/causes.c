#include "reports/gate/causes.h"

#include "reports/gpu_model.h"
#include "reports/index.h"

typedef struct Causes {
    Index seen;
    Strings *list;
} Causes;

static void add_cause(Causes *causes, const char *cause) {
    if (index_add(&causes->seen, KEY(cause)) == causes->list->count)
        ARENA_PUSH(causes->seen.arena, causes->list->items, causes->list->count, cause);
}

// An empty value was not recorded, and so is not known to differ.
static void add_change(Causes *causes, const char *what, const char *before, const char *after) {
    if (before[0] && after[0] && !string_equal(before, after))
        add_cause(causes,
                  string_format(causes->seen.arena, "%s changed from '%s' to '%s'", what, before, after));
}

static void add_machine_changes(Causes *causes, const Row *base, const Row *next) {
    Arena *arena = causes->seen.arena;
    if (!rows_share_gpu(base, next))
        add_change(causes, "the device", row_gpu_description(arena, base), row_gpu_description(arena, next));
    add_change(causes, "the backend", base->backend, next->backend);
    add_change(causes, "the driver", base->driver, next->driver);
    add_change(causes, "the processor", base->processor, next->processor);
    add_change(causes, "the Vulkan layers", base->layers, next->layers);
    add_change(causes, "the driver overrides", base->overrides, next->overrides);
    add_change(causes, "decalbench's version", base->version, next->version);
}

static void add_work_changes(Causes *causes, const Row *base, const Row *next, Text *notes) {
    add_change(causes, "the tiler profile", base->tiler, next->tiler);
    // Each backend has shaders of its own.
    if (string_equal(base->backend, next->backend) && !string_equal(base->revision, next->revision))
        text_add_item(notes, "; ", "its revision changed (plan or shaders)");
    if (string_equal(base->workload, next->workload) && base->scene_hash[0] && next->scene_hash[0] &&
        !string_equal(base->scene_hash, next->scene_hash))
        add_cause(causes, string_format(
                              causes->seen.arena,
                              "the files of the scene '%s' are the same, but do not load to the same values",
                              next->scene));
}

void comparison_find_causes(Arena *arena, Comparison *comparison) {
    Causes causes = {{.arena = arena}, &comparison->causes};
    for (size_t i = 0; i < comparison->count; i++) {
        Judgement *pair = &comparison->items[i];
        if (!pair->base || !pair->next)
            continue;
        const Row *base = pair->base->frame;
        const Row *next = pair->next->frame;
        add_machine_changes(&causes, base, next);
        if (status_is_valid(base->status) && status_is_valid(next->status))
            add_work_changes(&causes, base, next, &pair->notes);
    }
}
