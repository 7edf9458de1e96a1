// Writes scene files for people to edit.
#pragma once

#include "scenes/load.h"

typedef struct SavedView {
    Camera camera;
    const Decal *placed; // by scene_place_decal
    size_t placed_count;
} SavedView;

// Writes the requested scene with the view's camera and decals, with its paths made relative to the new file.
// The decals stay where they were. The request's decal count and `bake` are kept; a file has no place for its
// coverage or triangles. Like file_write, it replaces a file of that name.
bool scene_save_view(const SceneRequest *request, const SavedView *view, const char *path, Error *error);

// The same, with the scene's own camera and decals.
bool scene_save_copy(const SceneRequest *request, const char *path, Error *error);

// Writes a table of the scene's scattered decals, after the rows of any table that it has, and a copy of the
// scene that names this table and scatters nothing.
bool scene_save_with_table(const SceneRequest *request, const char *table, const char *path, size_t *rows,
                           Error *error);

// Writes a copy of a built-in scene; or a scene around a model, with the view that a bare model gets; or, if
// `source` is null, a small scene of shapes.
bool scene_save_starter(const char *source, const char *path, Error *error);
