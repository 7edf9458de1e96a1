// Finds the JSON that a request names: a built-in scene, a scene file, or one made up for a bare model.
#pragma once

#include "base/json.h"
#include "scenes/request.h"

typedef struct SceneDocument {
    Json root;
    const char *folder; // what its paths are relative to
    uint64_t hash;
} SceneDocument;

// On success, the caller releases the root.
bool scene_document_open(Arena *arena, const SceneRequest *request, SceneDocument *document, Error *error);
