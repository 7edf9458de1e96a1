// The least part of a decal's box that draws the same picture: `bounds=tight`.
#pragma once

#include "harness/render/draws/builder.h"
#include "harness/render/draws/clip.h"
#include "scenes/geometry/space.h"

#define EMPTY_HULL ((Hull){EMPTY_BOUNDS})

// `center` is the decal's, in world space.
void hull_add(Hull *hull, const Decal *decal, vec3s center, const ReceiverPiece *receiver, bool two_sided);
// The bounds to draw in this frame, in the decal's own space. They are cut to where its texture is not
// transparent at the mip levels that this view can need. False if nothing is left.
bool hull_in_view(const DrawListBuilder *builder, const VisibleDecal *visible, Bounds *bounds);
