// Decal meshes: receivers' triangles clipped to each box, and drawn again over the receiver.
#pragma once

#include "harness/render/draws/builder.h"
#include "harness/render/draws/clip.h"

// Appends a piece to the mesh of the cache's entry, which is the last that was made.
void decal_mesh_add(const DrawListBuilder *builder, const Decal *decal, const ReceiverPiece *receiver,
                    uint32_t entry);
void decal_meshes_draw(DrawListBuilder *builder, size_t pass);
