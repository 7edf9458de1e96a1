#include "harness/render/pipelines/spirv.h"

#include "base/parallel.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <string.h>
#include <xxhash.h>

// The SPIR-V follows it.
typedef struct Entry {
    uint64_t glsl_hash;
    uint64_t bytes;
} Entry;

typedef struct Miss {
    Compilation compilation;
    uint64_t hash;
    Arena arena;
    Text spirv; // empty if it failed
    Error error;
} Miss;

static uint64_t hash_of(const Compilation *compilation) {
    return XXH3_64bits_withSeed(compilation->shader->glsl, strlen(compilation->shader->glsl),
                                compilation->stage);
}

static bool take_from_cache(Arena *arena, const SpirvCache *cache, const Compilation *compilation) {
    const uint64_t hash = hash_of(compilation);
    Entry entry;
    for (size_t offset = 0; offset < cache->entries.length; offset += sizeof entry + entry.bytes) {
        memcpy(&entry, cache->entries.bytes + offset, sizeof entry);
        if (entry.glsl_hash == hash) {
            compilation->shader->spirv =
                arena_copy(arena, cache->entries.bytes + offset + sizeof entry, entry.bytes, 1);
            compilation->shader->spirv_bytes = entry.bytes;
            return true;
        }
    }
    return false;
}

static void compile(void *context, size_t index) {
    static const glslang_stage_t stages[] = {[STAGE_VERTEX] = GLSLANG_STAGE_VERTEX,
                                             [STAGE_FRAGMENT] = GLSLANG_STAGE_FRAGMENT,
                                             [STAGE_COMPUTE] = GLSLANG_STAGE_COMPUTE};
    Miss *miss = &((Miss *)context)[index];
    const glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                                   .stage = stages[miss->compilation.stage],
                                   .client = GLSLANG_CLIENT_VULKAN,
                                   .client_version = GLSLANG_TARGET_VULKAN_1_1,
                                   .target_language = GLSLANG_TARGET_SPV,
                                   .target_language_version = GLSLANG_TARGET_SPV_1_3,
                                   .code = miss->compilation.shader->glsl,
                                   .default_version = 450,
                                   .default_profile = GLSLANG_NO_PROFILE,
                                   .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
                                   .resource = glslang_default_resource()};
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    const bool parsed = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    if (parsed)
        glslang_program_add_shader(program, shader);
    miss->spirv = (Text){.arena = &miss->arena};
    if (parsed && glslang_program_link(program, (int)input.messages)) {
        glslang_program_SPIRV_generate(program, input.stage);
        text_append(&miss->spirv, glslang_program_SPIRV_get_ptr(program),
                    glslang_program_SPIRV_get_size(program) * sizeof(uint32_t));
    } else {
        char message[sizeof miss->error.message];
        shader_explain(miss->compilation.shader,
                       parsed ? glslang_program_get_info_log(program) : glslang_shader_get_info_log(shader),
                       message, sizeof message);
        (void)FAIL(&miss->error, "%s", message);
    }
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

bool spirv_compile(Arena *arena, SpirvCache *cache, const Compilation *shaders, size_t count, Error *error) {
    Arena scratch = {0};
    Miss *misses = ARENA_NEW(&scratch, Miss, count);
    size_t miss_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t hash = hash_of(&shaders[i]);
        bool known = take_from_cache(arena, cache, &shaders[i]);
        for (size_t j = 0; j < miss_count; j++)
            known |= misses[j].hash == hash;
        if (!known)
            misses[miss_count++] = (Miss){shaders[i], hash};
    }
    // It is never finalised: building its tables of GLSL's own functions takes as long as ten shaders.
    if (miss_count > 0)
        glslang_initialize_process();
    parallel_for(miss_count, compile, misses);
    bool compiled = true;
    for (Miss *miss = misses; miss < misses + miss_count; miss++) {
        if (miss->spirv.length > 0) {
            text_append(&cache->entries, &(Entry){miss->hash, miss->spirv.length}, sizeof(Entry));
            text_append(&cache->entries, miss->spirv.bytes, miss->spirv.length);
        } else if (compiled) {
            *error = miss->error;
            compiled = false;
        }
        arena_free(&miss->arena);
    }
    for (size_t i = 0; i < count; i++)
        if (!shaders[i].shader->spirv)
            take_from_cache(arena, cache, &shaders[i]);
    arena_free(&scratch);
    return compiled;
}
