#include "harness/cli/choices.h"
#include "harness/cli/commands.h"
#include "harness/render/plan/plan_text.h"
#include "harness/tiler/frame_file.h"

#include <stdio.h>

// With no scene, decals are taken to have normal maps and materials.
static bool plan_from_arguments(Arena *arena, const Arguments *arguments, Variant *variant,
                                SceneTraits *traits, Plan *plan, Error *error) {
    SceneChoice choice;
    Scene scene = {0};
    size_t backend = BACKEND_VULKAN;
    if (!choose_one_variant(arena, arguments, NULL, variant, error) ||
        !choose_one_scene(arena, arguments, NULL, &choice, error) ||
        !argument_choice(arguments, "backend", backend_names, BACKEND_COUNT, &backend, error) ||
        (choice.request.source && !scene_load(arena, &choice.request, &scene, error)))
        return false;
    *traits = choice.request.source ? scene_traits(&scene) : TYPICAL_TRAITS;
    const Size size = size_or_default(choice.sizes[0], (Size){scene.width, scene.height}, HARDWARE_SIZE);
    return variant_plan(arena,
                        &(PlanRequest){variant, {backend != BACKEND_GL, true}, size.width, size.height},
                        traits, plan, error);
}

static bool print_plan(Arena *arena, const Arguments *arguments, Error *error) {
    static const char *const formats[] = {"text", "json"};
    size_t format = 0;
    Variant variant;
    SceneTraits traits;
    Plan *plan = ARENA_NEW(arena, Plan, 1);
    if (!argument_choice(arguments, "format", formats, COUNT_OF(formats), &format, error) ||
        !plan_from_arguments(arena, arguments, &variant, &traits, plan, error))
        return false;
    if (format == 1) {
        json_t *file = frame_to_json(&plan->frame);
        json_dumpf(file, stdout, JSON_INDENT(2));
        json_decref(file);
        putchar('\n');
        return true;
    }
    Text text = {.arena = arena};
    text_add(&text, "%s: %s\nOptions: %s\n", variant.name, variant.technique->summary,
             variant_resolved_options(arena, &variant, &traits));
    for (size_t i = 0; i < plan->frame.pass_count; i++) {
        const Pass *pass = &plan->frame.passes[i];
        const size_t targets = pass_target_count(pass) - (pass_target(pass, DEPTH) != NULL);
        if (pass->stage)
            text_add(&text, "Decals: stage %s, %zu target%s\n", pass->stage, targets,
                     targets == 1 ? "" : "s");
    }
    plan_describe(plan, &text);
    fputs(text.bytes, stdout);
    return true;
}

static const Flag flags[] = {
    {"backend", FLAG_VALUE, "NAME", "vulkan or gles, which read on tile (default); or gl, which cannot"},
    {"format", FLAG_VALUE, "text|json", "json is a frame file for 'bandwidth'"},
    {0},
};

const Command command_plan = {
    .name = "plan",
    .summary = "Print a technique's passes, attachments, loads and stores; needs no GPU",
    .flags = {scene_flags, flags},
    .run = print_plan,
};
