// What a scene may hold. docs/scenes.md lists the same.
#pragma once

#define MAX_COORDINATE 1e7
#define MIN_LENGTH 1e-6
#define MAX_BRIGHTNESS 1e6

enum { MAX_OBJECTS = 1000000, MAX_DECALS = 1000000, MAX_TRIANGLES = 50000000 };
