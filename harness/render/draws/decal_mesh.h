// Decal meshes: receivers' triangles clipped to each box, and drawn again over the receiver.
#pragma once

#include "harness/render/draws/builder.h"
#include "harness/render/draws/clip.h"

// Appends a piece to the decal's mesh, which is the last that was added to. Unless it `lasts`, it is for this
// frame.
void decal_mesh_add(DrawListBuilder *builder, VisibleDecal *visible, const ReceiverPiece *receiver,
                    bool lasts);
// The same, for a decal that sticks. The piece is of the triangle as it was at time 0.
void decal_mesh_add_stuck(DrawListBuilder *builder, VisibleDecal *visible, const ReceiverPiece *at_start);
void decal_meshes_draw(DrawListBuilder *builder, size_t pass);
