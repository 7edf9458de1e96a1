// Any text as a technique with options. What parses must plan, for the scene and platform that the first two
// bytes stand for, and its name must read back as the same variant.
#include "fuzz.h"

#include "harness/render/technique/technique_plan.h"

#include <stdlib.h>
#include <string.h>

static void plan_and_read_back(Arena *arena, const Variant *variant, const uint8_t bits[2]) {
    const SceneTraits traits = {.decal_normals = bits[0] & 1,
                                .decal_materials = bits[0] & 2,
                                .emissive = bits[0] & 4,
                                .stains = bits[0] & 8,
                                .layers = bits[0] & 16,
                                .lightmaps = bits[0] & 32};
    const Platform platform = {bits[1] & 1, bits[1] & 2};
    Error error;
    Variant again;
    Plan *plan = ARENA_NEW(arena, Plan, 1);
    if (!variant_plan(arena, &(PlanRequest){variant, platform, 64, 64}, &traits, plan, &error) ||
        plan->frame.pass_count > MAX_TECHNIQUE_PASSES ||
        !variant_parse(arena, variant->argument, &again, &error) ||
        !string_equal(again.name, variant->name) ||
        memcmp(again.values, variant->values, sizeof again.values) != 0)
        abort();
    variant_resolved_options(arena, variant, &traits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    Arena arena = {0};
    Error error;
    Variant variant;
    Variant baseline;
    Text text = {.arena = &arena};
    text_append(&text, data + 2, size - 2);
    if (variant_parse(&arena, text_string(&text), &variant, &error)) {
        plan_and_read_back(&arena, &variant, data);
        if (variant_baseline(&arena, &variant, &baseline))
            plan_and_read_back(&arena, &baseline, data);
    }
    arena_free(&arena);
    return 0;
}
