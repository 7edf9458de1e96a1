#include "harness/render/pipelines/shader_source.h"

#include <stdio.h>
#include <string.h>

extern const EmbeddedFolder embedded_glsl;
extern const EmbeddedFolder embedded_spirv;

const EmbeddedFile *shader_spirv(const char *name, ReadMode mode) {
    static const char *const ways[2][2] = {{"PLAIN", "MULTISAMPLED"}, {"ON_TILE", "ON_TILE.MULTISAMPLED"}};
    char path[256];
    snprintf(path, sizeof path, "%s.%s", name, ways[mode.on_tile][mode.multisampled]);
    return embedded_find(&embedded_spirv, path);
}

bool shader_glsl(const char *name, Text *source, Error *error) {
    const EmbeddedFile *file = embedded_find(&embedded_glsl, name);
    if (!file)
        return FAIL(error, "there is no shader '%s'", name);
    for (const char *line = file->bytes; *line;) {
        const size_t length = strcspn(line, "\n");
        char included[128];
        if (line[0] != '#' || sscanf(line, "#include \"%127[^\"]", included) != 1)
            text_add(source, "%.*s\n", (int)length, line);
        else if (!shader_glsl(included, source, error))
            return false;
        line += length + (line[length] == '\n');
    }
    return true;
}
