// Any bytes as an OBJ and as an FBX file, through our own steps that come before assimp.
#include "fuzz.h"

#include "scenes/model/assimp/fbx.h"
#include "scenes/model/assimp/obj.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Text file = {.arena = &arena};
    text_append(&file, data, size);
    bool corrected = false;
    Error error;
    Import import = {&(Assets){.corrected = &corrected}, &arena, .error = &error};
    Text plain;
    obj_respell(&import, &file, &plain, &error);
    fbx_prepare(&import, &file, &(Strings){0});
    arena_free(&arena);
    return 0;
}
