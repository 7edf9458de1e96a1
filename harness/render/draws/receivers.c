#include "harness/render/draws/receivers.h"

#include "base/system.h"
#include "harness/render/draws/decal_mesh.h"
#include "harness/render/draws/hull.h"

#include <cglm/struct.h>

enum { MAX_MESH_VERTICES = 8000000 };

typedef struct Search {
    const DrawListBuilder *builder;
    const Decal *decal;
    uint32_t entry;
    bool makes_mesh, makes_hull;
} Search;

static void visit_triangle(void *context, uint32_t triangle) {
    const Search *search = context;
    const Scene *scene = search->builder->pipeline_set->scene;
    DecalCache *cache = search->builder->cache;
    CachedDecal *entry = &cache->entries[search->entry];
    ReceiverPiece receiver;
    receiver.object = &scene->objects[scene_object_of_triangle(scene, triangle)];
    receiver.triangle = triangle;
    if (!(receiver.object->layers & search->decal->layers) || cache->vertex_count > MAX_MESH_VERTICES)
        return;
    object_triangle_corners(scene, receiver.object, triangle, receiver.corners);
    clip_to_box(receiver.corners, search->decal, entry->position, &receiver.piece);
    if (receiver.piece.count == 0)
        return;
    const vec3s area = glms_vec3_cross(glms_vec3_sub(receiver.corners[1], receiver.corners[0]),
                                       glms_vec3_sub(receiver.corners[2], receiver.corners[0]));
    receiver.normal = glms_vec3_divs(area, fmaxf(glms_vec3_norm(area), FLT_MIN));
    if (search->makes_mesh)
        decal_mesh_add(search->builder, search->decal, &receiver, search->entry);
    if (search->makes_hull)
        hull_add(&entry->hull, search->decal, entry->position, &receiver,
                 scene->materials[receiver.object->material].two_sided);
}

bool receivers_update_cache(DrawListBuilder *builder) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const uint8_t *options = pipeline_set->request.variant->values;
    DecalCache *cache = builder->cache;
    Search search = {builder, .makes_mesh = pipeline_set_draws_meshes(pipeline_set),
                     .makes_hull = options[OPTION_BOUNDS] == BOUNDS_TIGHT};
    if (options[OPTION_CLIP] == CLIP_EVERY_FRAME)
        decal_cache_clear(cache);
    decal_cache_compact(cache);
    for (VisibleDecal *visible = builder->visible; visible < builder->visible + builder->visible_count;
         visible++) {
        const double seconds = builder->view->seconds;
        if (decal_cache_find(cache, pipeline_set->scene, visible->index,
                             decal_position_at(visible->decal, seconds), &visible->entry))
            continue;
        const double start = system_seconds();
        const Bounds bounds = decal_bounds_at(visible->decal, seconds);
        search.decal = visible->decal;
        search.entry = visible->entry;
        cache->entries[visible->entry].hull = EMPTY_HULL;
        bvh_visit_overlaps(builder->view->bvh, &bounds, visit_triangle, &search);
        cache->builds++;
        cache->build_seconds += system_seconds() - start;
    }
    DrawList *draw_list = builder->draw_list;
    draw_list->buffers[BUFFER_MESH] = (Bytes){cache->vertices, cache->vertex_count * sizeof(MeshVertex),
                                              .unchanged = cache->uploaded_count * sizeof(MeshVertex)};
    cache->uploaded_count = cache->vertex_count;
    draw_list->cache_bytes = (double)decal_cache_bytes(cache, search.makes_mesh);
    draw_list->build_ms = cache->builds > 0 ? 1e3 * cache->build_seconds / (double)cache->builds : NAN;
    if (cache->vertex_count <= MAX_MESH_VERTICES)
        return true;
    decal_cache_clear(cache);
    return FAIL(builder->error, "its clipped decals are past the limit of %d vertices", MAX_MESH_VERTICES);
}
