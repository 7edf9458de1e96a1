// Makes a scene file smaller for as long as it fails. It is for failures that an excerpt loses: models stay
// whole, and so do motion, instancing and baked light.
#pragma once

#include "harness/reduce/shrink.h"

#include <jansson.h>

// A scene that no longer loads does not fail.
typedef Attempt TrySceneFile(void *context, const json_t *scene);

// The scene must fail as it is given, and have a "size". Returns the smallest that failed, for the caller to
// free.
json_t *shrink_scene_file(const json_t *scene, TrySceneFile *attempt, void *context);
