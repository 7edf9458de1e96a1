// A hash of what a loaded scene draws, whatever the layout, names and encodings of its files.
#pragma once

#include "scenes/scene.h"

uint64_t scene_content_hash(const Scene *scene);
