// The keys of a scene file that say what changes over time.
#pragma once

#include "scenes/file/values.h"

#define LIFE_KEYS "lifetime", "fade_in", "fade_out"

bool read_timeline(const Reader *reader, Json json, Timeline *timeline);
// With its path.
bool read_camera(const Reader *reader, Json json, CameraSource *source);

// These read keys of `owner`, and leave what is absent as it is.
bool read_life(const Reader *reader, const Json *owner, Life *life);
// `name`, `path` and `animation`. With a path, `world_from_object` becomes the one at time 0.
bool read_object_motion(const Reader *reader, const Json *owner, ObjectSource *object);

// Numbers the objects that decals name as `parent`, and gives the decals those numbers.
bool resolve_parents(SceneSource *source, Error *error);
