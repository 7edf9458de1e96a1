#include "scenes/model/weld.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

typedef struct Corner {
    vec3s position;
    Vertex vertex;
    Influences influences;
} Corner;

// A hash table of a mesh's vertices, each stored as its index plus one.
typedef struct Welder {
    Mesh *mesh;
    uint32_t *slots;
    size_t slot_count;
    uint32_t *of_source; // likewise, for the source's vertices that are the same in every triangle
    bool has_influences;
} Welder;

static uint32_t weld(Welder *welder, const Corner *corner) {
    Mesh *mesh = welder->mesh;
    size_t slot = XXH3_64bits(corner, sizeof *corner) % welder->slot_count;
    for (; welder->slots[slot]; slot = (slot + 1) % welder->slot_count) {
        const uint32_t index = welder->slots[slot] - 1;
        const Corner known = {mesh->positions[index], mesh->vertices[index],
                              mesh->influences ? mesh->influences[index] : (Influences){.weights = {0}}};
        if (memcmp((const uint8_t *)&known, (const uint8_t *)corner, sizeof known) == 0)
            return index;
    }
    welder->slots[slot] = mesh_add_vertex(mesh, corner->position, corner->vertex) + 1;
    if (welder->has_influences) {
        mesh->influences =
            arena_reserve(mesh->arena, mesh->influences, mesh->vertex_count, sizeof *mesh->influences);
        mesh->influences[mesh->vertex_count - 1] = corner->influences;
    }
    return welder->slots[slot] - 1;
}

static Corner corner_of(const SourceVertex *source, bool has_tangents, vec3s normal) {
    Corner corner = {source->position,
                     vertex_make(vec3_unit_or(normal, WORLD_UP),
                                 has_tangents ? source->tangent : VEC3(1, 0, 0), source->uv[0],
                                 source->uv[1]),
                     source->influences};
    corner.vertex.tangent[3] = has_tangents && source->mirrored ? -1 : 1;
    memcpy(corner.vertex.lightmap_uv, source->lightmap_uv, sizeof source->lightmap_uv);
    for (int i = 0; i < 4; i++)
        corner.vertex.color[i] = (uint8_t)lrintf(clamp01(source->color[i]) * 255);
    return corner;
}

static bool add_triangle(Welder *welder, const TriangleSource *source, const uint32_t indices[3],
                         Error *error) {
    uint32_t welded[3];
    SourceVertex vertices[3];
    bool known = true;
    for (int i = 0; i < 3; i++) {
        assert(indices[i] < source->vertex_count);
        welded[i] = welder->of_source[indices[i]];
        known &= welded[i] > 0;
    }
    for (int i = 0; i < 3 && !known; i++)
        vertices[i] = source->read(source->context, indices[i]);
    for (int i = 0; i < 3 && !known; i++) {
        const SourceVertex *vertex = &vertices[i];
        if (welded[i] > 0)
            continue;
        if (!isfinite(vertex->position.x + vertex->position.y + vertex->position.z + vertex->uv[0] +
                      vertex->uv[1] + vertex->lightmap_uv[0] + vertex->lightmap_uv[1]))
            return FAIL(error, "a vertex's position or uv is not finite");
        const float squared = glms_vec3_norm2(vertex->normal);
        const bool has_normal = squared > 0 && isfinite(squared);
        const vec3s normal =
            has_normal ? vertex->normal
                       : triangle_area(vertices[0].position, vertices[1].position, vertices[2].position);
        const Corner corner = corner_of(vertex, source->has_tangents, normal);
        welded[i] = weld(welder, &corner) + 1;
        welder->of_source[indices[i]] = has_normal ? welded[i] : 0;
    }
    mesh_add_triangle(welder->mesh, welded[0] - 1, welded[1] - 1, welded[2] - 1);
    return true;
}

// Each vertex takes the mean of its triangles' directions of rising u and falling v.
static void derive_tangents(Mesh *mesh) {
    Arena scratch = {0};
    vec3s(*sums)[2] = arena_alloc(&scratch, mesh->vertex_count, sizeof *sums);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)triangle];
        vec3s along[2];
        triangle_uv_gradients((const vec3s[]){mesh->positions[corners[0]], mesh->positions[corners[1]],
                                              mesh->positions[corners[2]]},
                              (const float *const[]){mesh->vertices[corners[0]].uv,
                                                     mesh->vertices[corners[1]].uv,
                                                     mesh->vertices[corners[2]].uv},
                              along);
        for (int axis = 0; axis < 2; axis++) {
            const vec3s unit = vec3_unit_or(along[axis], VEC3(0, 0, 0));
            for (int i = 0; i < 3; i++)
                sums[corners[i]][axis] = glms_vec3_add(sums[corners[i]][axis], unit);
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vertex *vertex = &mesh->vertices[i];
        const vec3s tangent = vec3_across(vec3_from(vertex->normal), sums[i][0]);
        memcpy(vertex->tangent, tangent.raw, sizeof tangent.raw);
        vertex->tangent[3] =
            glms_vec3_dot(glms_vec3_cross(vec3_from(vertex->normal), tangent), sums[i][1]) > 0 ? -1 : 1;
    }
    arena_free(&scratch);
}

bool mesh_weld(const TriangleSource *source, Mesh *mesh, Error *error) {
    Arena scratch = {0};
    const size_t slot_count = source->triangle_count * 4 + 1;
    Welder welder = {mesh, ARENA_NEW(&scratch, uint32_t, slot_count), slot_count,
                     ARENA_NEW(&scratch, uint32_t, source->vertex_count), source->has_influences};
    bool added = true;
    for (size_t i = 0; i < source->triangle_count && added; i++)
        added = add_triangle(&welder, source, &source->indices[3 * i], error);
    arena_free(&scratch);
    if (added && !source->has_tangents)
        derive_tangents(mesh);
    return added;
}
