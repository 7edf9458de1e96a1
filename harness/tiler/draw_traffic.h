// The bytes that a pass's draws move on a tile-based GPU: geometry and textures. A model, like bandwidth.h.
#pragma once

#include "harness/tiler/tiler.h"

// Raise it whenever the same draws cost other geometry or texture bytes, so that the gate does not compare
// them.
enum { TILE_MODEL_VERSION = 2 };

// What a pass submits. Where its draws differ, the last three are means over its unique vertices.
typedef struct PassGeometry {
    uint64_t vertices;        // three a triangle
    uint64_t unique_vertices; // distinct within each instance of each draw
    double attribute_bytes;   // that the vertex shader reads for one vertex, with the position
    double varying_bytes;     // that it writes, without the position
    double cullable;          // the share that is drawn with face culling, 0 to 1
} PassGeometry;

typedef struct PassWork {
    PassGeometry geometry;
    uint64_t texture_fetches; // covered pixels times fetches a pixel
} PassWork;

uint64_t geometry_traffic(const Tiler *tiler, const PassGeometry *geometry);
// Assumes one texel a pixel, trilinear filtering, and a cache that reads each texel once.
uint64_t texture_traffic(const Tiler *tiler, uint64_t fetches);

typedef struct DrawTraffic {
    uint64_t geometry, textures;
} DrawTraffic;

DrawTraffic draw_traffic_of_passes(const Tiler *tiler, const PassWork *work, size_t count);
