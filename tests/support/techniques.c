#include "support/techniques.h"

const Variant *variant_named(Fixture *f, const char *text) {
    Variant *variant = ARENA_NEW(&f->arena, Variant, 1);
    assert_ok(f, variant_parse(&f->arena, text, variant, &f->error));
    return variant;
}

// Appends each name from `first` on again, with each value of the option but its default.
static void vary_option(Fixture *f, Option option, size_t first, Strings *names) {
    const OptionInfo *info = &option_info[option];
    const size_t end = names->count;
    for (size_t i = first; i < end; i++) {
        for (size_t value = 1; value < MAX_OPTION_VALUES && info->values[value]; value++) {
            const char *name =
                string_format(&f->arena, "%s:%s=%s", names->items[i], info->name, info->values[value]);
            Variant variant;
            if (variant_parse(&f->arena, name, &variant, &f->error))
                ARENA_PUSH(&f->arena, names->items, names->count, name);
            else
                assert_contains(f->error.message, "needs sampled depth");
        }
    }
}

Strings every_variant_name(Fixture *f) {
    Strings names = {0};
    for (const Technique *const *technique = all_techniques; *technique; technique++) {
        const size_t first = names.count;
        ARENA_PUSH(&f->arena, names.items, names.count, (*technique)->name);
        for (Option option = 0; option < OPTION_COUNT; option++)
            if ((*technique)->options & OPTION_BIT(option))
                vary_option(f, option, first, &names);
    }
    return names;
}

const Scene *floor_with_decals(Fixture *f, const char *decals) {
    Scene *scene = ARENA_NEW(&f->arena, Scene, 1);
    *scene = load_scene(
        f, string_format(&f->arena,
                         "{'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 8},"
                         " 'objects': [{'shape': 'plane', 'scale': [8, 1, 8]}], 'decals': [%s]}",
                         decals));
    return scene;
}

const PipelineSet *pipeline_set_named(Fixture *f, const Scene *scene, const char *technique) {
    PipelineSet *pipeline_set = ARENA_NEW(&f->arena, PipelineSet, 1);
    const PipelineRequest request = {variant_named(f, technique), BEST_PLATFORM, 16, 16,
                                     .synthetic_load = true};
    assert_ok(f, pipeline_set_make(&f->arena, scene, &request, pipeline_set, &f->error));
    return pipeline_set;
}

View view_of(Fixture *f, const Scene *scene) {
    return (View){scene->camera, 0, bvh_build(&f->arena, scene), 8, NO_DROPPED_DECAL};
}
