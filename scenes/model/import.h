// What the readers of all model formats share.
#pragma once

#include "scenes/model/model.h"

enum { MAX_NODE_DEPTH = 256, MAX_NODES = 2000000 };

typedef struct ModelFile {
    const char *path;
    Text contents;
} ModelFile;

typedef struct Import {
    const Assets *assets;
    Arena *arena; // freed when the import ends
    Model *model;
    Error *error;
    ModelFile *files;
    size_t file_count;
    Strings omissions;
    size_t triangle_count; // of all instances
} Import;

// Names something that is left out or changed, for the model's warnings. Repeats are dropped.
void import_omit(Import *import, const char *format, ...) PRINTF_LIKE(2, 3);

// Reads and hashes a file the first time that it is asked for.
bool import_read_file(Import *import, const char *path, Text *contents, Error *error);
// The file that the model means by a path: as written, else in any letter case, else beside the model. Null
// if there is none.
const char *import_find_file(const Import *import, const char *written);

// `request.path` is as the model wrote it. A texture that is missing or cannot be decoded is left out.
bool import_texture(Import *import, TextureRequest request, int32_t *index);

// A blended material of FBX or OBJ becomes a mask at this alpha.
#define BLENDED_CUTOFF 0.5F
void import_omit_blending(Import *import);
// Makes a mask of a material whose alpha is scaled by `opacity`. False if nothing of it would be left.
bool import_mask(Import *import, float cutoff, float opacity, Material *material);

// Passes over a mesh that has no triangles.
bool import_add_instance(Import *import, const Instance *instance);
