// What assimp does not tell of an FBX file, text or binary.
#pragma once

#include "scenes/model/import.h"

// Refuses a version that is too old for assimp, and a file that would crash it. Otherwise changes the file in
// place so that assimp gives each node's "Visibility" as metadata, and lists the names of the LOD groups.
bool fbx_prepare(Import *import, Text *file, Strings *lod_groups);
