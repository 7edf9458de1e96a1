// Compiles GLSL to SPIR-V with glslang, each text once.
#pragma once

#include "harness/render/pipelines/shader_source.h"

// Plain bytes with no pointers, so that it can cross between processes: `SpirvCache cache = {{.arena =
// arena}}`.
typedef struct SpirvCache {
    Text entries;
} SpirvCache;

typedef struct Compilation {
    Shader *shader;
    ShaderStage stage;
} Compilation;

// Gives each shader its SPIR-V, in `arena`. The error names the file and line of the first mistake.
bool spirv_compile(Arena *arena, SpirvCache *cache, const Compilation *shaders, size_t count, Error *error);
