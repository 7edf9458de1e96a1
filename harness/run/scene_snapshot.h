// A loaded scene and its assets, in memory that workers map.
#pragma once

#include "base/snapshot.h"
#include "harness/render/assets/assets.h"

typedef struct SharedScene {
    const Scene *scene;
    const Assets *assets; // made from that scene, or from a copy with a fault in it
} SharedScene;

// Both must lie in the arena, which is emptied. The snapshot's root is a SharedScene.
bool scene_snapshot_make(Arena *arena, SharedScene shared, Snapshot *snapshot, Error *error);
