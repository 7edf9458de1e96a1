// Assembles a shader's whole GLSL: a prelude that declares what its pass reads and writes, then its file with
// the includes expanded.
#pragma once

#include "harness/render/technique/technique_plan.h"

typedef enum ShaderStage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COMPUTE } ShaderStage;

typedef struct Shader {
    const char *path; // null if the pipeline has no such stage
    const char *glsl;
    const char *files;     // the paths behind its #line numbers from 1, one a line
    const uint32_t *spirv; // for Vulkan, once it is compiled
    size_t spirv_bytes;
} Shader;

typedef struct ShaderRequest {
    const char *path;
    ShaderStage stage;
    const Plan *plan;
    size_t pass;
    Platform platform;
    uint32_t features;
    bool ignores_reads; // it is not its pass's own shader, and reads none of its attachments
    bool checks_gles;   // Vulkan's bindings in GLES's language, only to find mistakes
    bool instanced, skinned, stuck, blended, parents; // each defines its name, in capitals
} ShaderRequest;

bool shader_assemble(Arena *arena, const ShaderRequest *request, Shader *shader, Error *error);
// Rewrites the first error of a compiler's log, which names a file by its number, with its path and line.
void shader_explain(const Shader *shader, const char *log, char *message, size_t size);
// Where a fragment shader writes an attachment. Vulkan numbers the targets of each subpass, and GL those of
// the whole render pass, which is one framebuffer.
uint32_t target_location(const Plan *plan, size_t pass, ShaderApi api, AttachmentId id);
// The side of a compute pass's workgroups, along x and y.
void dispatch_group_size(Dispatch dispatch, uint32_t size[2]);
