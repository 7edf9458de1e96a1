// The shaders, as compiled into the binary.
#pragma once

#include "base/embedded.h"
#include "base/text.h"

// How a fragment shader reads attachments.
typedef struct ReadMode {
    bool on_tile;
    bool multisampled;
} ReadMode;

// `name` is a path under techniques/, such as "shaders/box.vert". Null if there is none.
const EmbeddedFile *shader_spirv(const char *name, ReadMode mode);
// Appends its GLSL, with includes expanded and no version line.
bool shader_glsl(const char *name, Text *source, Error *error);
