// The draws of passes that draw decals' boxes.
#pragma once

#include "harness/render/draws/builder.h"

// One draw for each run of decals with the same blend state, unless an option asks for more.
void boxes_draw(DrawListBuilder *builder, size_t pass);
