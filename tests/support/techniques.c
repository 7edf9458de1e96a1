#include "support/techniques.h"

const Variant *variant_named(Fixture *f, const char *text) {
    Variant *variant = ARENA_NEW(&f->arena, Variant, 1);
    assert_ok(f, variant_parse(&f->arena, text, variant, &f->error));
    return variant;
}

// Appends each of `bases` again, with each value of the option but its default.
static void vary_option(Fixture *f, const OptionInfo *option, Strings bases, Strings *names) {
    for (size_t i = 0; i < bases.count; i++) {
        for (size_t value = 1; value < MAX_OPTION_VALUES && option->values[value]; value++) {
            const char *name =
                string_format(&f->arena, "%s:%s=%s", bases.items[i], option->name, option->values[value]);
            Arena scratch = {0};
            Variant variant;
            if (variant_parse(&scratch, name, &variant, &f->error))
                ARENA_PUSH(&f->arena, names->items, names->count, name);
            else
                assert_contains(f->error.message, "needs sampled depth");
            arena_free(&scratch);
        }
    }
}

Strings every_variant_name(Fixture *f) {
    Strings names = {0};
    size_t count = 0;
    const Variant *variants = variants_builtin(&f->arena, &count);
    for (size_t v = 0; v < count; v++) {
        const Technique *technique = variants[v].technique;
        Strings plain = {(const char *[]){technique->name}, 1};
        Strings singles = {0};
        for (size_t i = 0; i < technique->option_count; i++) {
            vary_option(f, &technique->options[i], singles, &names);
            vary_option(f, &technique->options[i], plain, &singles);
        }
        ARENA_PUSH(&f->arena, names.items, names.count, technique->name);
        for (size_t i = 0; i < singles.count; i++)
            ARENA_PUSH(&f->arena, names.items, names.count, singles.items[i]);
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

AttachmentId attachment_named(const Frame *frame, const char *name) {
    for (AttachmentId id = 1; id < (AttachmentId)MAX_ATTACHMENTS; id++)
        if (frame->attachments[id].name && string_equal(frame->attachments[id].name, name))
            return id;
    return 0;
}

View view_of(Fixture *f, const Scene *scene) {
    return (View){scene->camera, 0, bvh_build(&f->arena, scene), 8, NO_DROPPED_DECAL};
}
