// The Draco library, which is C++, as far as KHR_draco_mesh_compression needs it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct DracoMesh;

// Null if it is damaged.
struct DracoMesh *draco_decode(const uint8_t *bytes, size_t length);
void draco_free(struct DracoMesh *mesh);

size_t draco_vertex_count(const struct DracoMesh *mesh);
size_t draco_triangle_count(const struct DracoMesh *mesh);
// Writes three a triangle.
void draco_read_indices(const struct DracoMesh *mesh, uint32_t *indices);
// Writes `components` floats a vertex, with integers not normalized. False if it has no such attribute.
bool draco_read_attribute(const struct DracoMesh *mesh, uint32_t id, size_t components, float *values);

#ifdef __cplusplus
}
#endif
