#include "harness/render/assets/patches.h"

#include "base/parallel.h"
#include "scenes/geometry/space.h"

#include <meshoptimizer.h>

typedef struct PatchJob {
    const Scene *scene;
    Patches patches;
    bool *keeps_order; // for each mesh: it is blended, so the order of its triangles shows
} PatchJob;

static void cut_mesh(void *context, size_t index) {
    const PatchJob *job = context;
    const SceneMesh *mesh = &job->scene->meshes[index];
    uint32_t *indices = job->patches.indices + mesh->first_index;
    const size_t count = 3 * (size_t)mesh->triangle_count;
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = MIN(lowest, indices[i]);
        highest = MAX(highest, indices[i]);
    }
    for (size_t i = 0; i < count; i++)
        indices[i] -= lowest;
    const size_t vertex_count = (size_t)(highest - lowest) + 1;
    // The optimiser walks from neighbour to neighbour, and at a dead end takes the next triangle in this
    // order.
    if (!job->keeps_order[index]) {
        meshopt_spatialSortTriangles(indices, indices, count, job->scene->positions[lowest].raw, vertex_count,
                                     sizeof(vec3s));
        meshopt_optimizeVertexCache(indices, indices, count, vertex_count);
    }
    for (size_t i = 0; i < count; i++) {
        indices[i] += lowest;
        const vec3s point = job->scene->positions[indices[i]];
        Bounds *bounds = &job->patches.bounds[job->patches.first_of_mesh[index] + i / 3 / PATCH_TRIANGLES];
        if (i % (3 * (size_t)PATCH_TRIANGLES) == 0)
            *bounds = (Bounds){point, point};
        bounds_add_point(bounds, point);
    }
}

Patches patches_make(Arena *arena, const Scene *scene) {
    Patches patches = {arena_copy(arena, scene->indices, scene->index_count, sizeof(uint32_t)),
                       .first_of_mesh = ARENA_NEW(arena, size_t, scene->mesh_count + 1)};
    for (size_t i = 0; i < scene->mesh_count; i++)
        patches.first_of_mesh[i + 1] =
            patches.first_of_mesh[i] +
            (scene->meshes[i].triangle_count + PATCH_TRIANGLES - 1) / PATCH_TRIANGLES;
    patches.bounds = ARENA_NEW(arena, Bounds, patches.first_of_mesh[scene->mesh_count]);
    bool *keeps_order = ARENA_NEW(arena, bool, scene->mesh_count);
    for (const Object *object = scene->objects; object < scene->objects + scene->object_count; object++)
        keeps_order[object->mesh] |= object_is_blended(scene, object);
    parallel_for(scene->mesh_count, cut_mesh, &(PatchJob){scene, patches, keeps_order});
    arena_release(arena, keeps_order);
    return patches;
}
