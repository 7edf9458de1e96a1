// Any bytes as a technique's file. What is read must plan and make its shaders' text, for the options, the
// scene and the platform that the first two bytes stand for; what is refused must name its line.
#include "fuzz.h"

#include "harness/render/pipelines/pipeline_set.h"

#include <stdlib.h>
#include <string.h>

#define PATH BUILTIN_TECHNIQUES "dbuffer/fuzz.json"

static void make_ready(Arena *arena, Variant *variant, const uint8_t bits[2]) {
    Error error;
    Technique *technique = ARENA_NEW(arena, Technique, 1);
    for (size_t i = 0; i < variant->technique->option_count; i++) {
        const OptionInfo *option = &variant->technique->options[i];
        variant->chosen[i] = (bits[0] >> i % 8 & 1) && option->values[1];
        if (option_find(option->name) < OPTION_COUNT)
            variant->values[option_find(option->name)] = variant->chosen[i];
    }
    if (!technique_read(arena, &variant->source, variant->chosen, NULL, technique, &error))
        return;
    variant->technique = technique;
    Decal decal = {.has_material = bits[1] & 1,
                   .emissive.x = (float)(bits[1] & 2),
                   .normal_map = bits[1] & 4 ? 0 : NO_TEXTURE};
    const Scene scene = {.decals = &decal, .decal_count = 1};
    const PipelineRequest request = {variant,
                                     {bits[1] & 8, bits[1] & 16, bits[1] & 32 ? API_GLES : API_VULKAN},
                                     9,
                                     9,
                                     .synthetic_load = true};
    PipelineSet *pipeline_set = ARENA_NEW(arena, PipelineSet, 1);
    if (pipeline_set_make(arena, &scene, &request, pipeline_set, &error))
        pipeline_set_revision(pipeline_set);
    else if (!string_starts_with(error.message, BUILTIN_TECHNIQUES))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    Arena arena = {0};
    Error error;
    Text text = {.arena = &arena};
    text_append(&text, data + 2, size - 2);
    Technique *technique = ARENA_NEW(&arena, Technique, 1);
    Variant variant = {technique, "fuzz", .source = {PATH, text_string(&text), text.length}};
    if (technique_read(&arena, &variant.source, NULL, NULL, technique, &error))
        make_ready(&arena, &variant, data);
    else if (!string_starts_with(error.message, PATH ":") ||
             !strchr("-0123456789", error.message[strlen(PATH ":")]))
        abort();
    arena_free(&arena);
    return 0;
}
