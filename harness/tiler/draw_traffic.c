#include "harness/tiler/draw_traffic.h"

#include <assert.h>
#include <math.h>

// Every vertex's position is shaded to bin its triangles. A Mali then writes out, and reads back, list
// entries and varyings for what survives culling (Vulkan-Samples, 16bit_storage_input_output). An Adreno
// keeps no varyings, and fetches the whole vertex again to render (Android's "Vertex data management").
uint64_t geometry_traffic(const Tiler *tiler, const PassGeometry *geometry) {
    assert(geometry->unique_vertices <= geometry->vertices && geometry->cullable <= 1);
    const uint64_t triangles = geometry->vertices / 3;
    const double vertices = (double)geometry->unique_vertices;
    const double positions = vertices * tiler->vertex_bytes;
    const double lists = (double)triangles * tiler->triangle_bytes;
    const double varyings = tiler->bins_varyings ? 2 * vertices * geometry->varying_bytes : 0;
    const double refetched = tiler->refetches_vertices ? vertices * geometry->attribute_bytes : 0;
    const double surviving = 1 - tiler->culled_share * geometry->cullable;
    return (uint64_t)llround(positions + surviving * (lists + varyings) + refetched);
}

uint64_t texture_traffic(const Tiler *tiler, uint64_t fetches) {
    // One texel from the nearer mip level, and a quarter of one from the next.
    return (uint64_t)llround((double)fetches * 1.25 * tiler->textures->texel_bits / 8);
}

DrawTraffic draw_traffic_of_passes(const Tiler *tiler, const PassWork *work, size_t count) {
    DrawTraffic total = {0};
    for (size_t i = 0; i < count; i++) {
        total.geometry += geometry_traffic(tiler, &work[i].geometry);
        total.textures += texture_traffic(tiler, work[i].texture_fetches);
    }
    return total;
}
