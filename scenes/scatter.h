// Puts decals on surfaces. Decal N depends only on the seed and N, so a larger count adds to a smaller one.
#pragma once

#include "scenes/camera.h"
#include "scenes/file/source.h"

// Fills in the decals of the count, then those of the rate. `view` is at time 0, and `path` is its camera's.
bool scatter_decals(const SceneView *view, const Channel *path, const ScatterSource *scatter,
                    DecalSource *decals, Error *error);
