#include "harness/render/draws/receivers.h"

#include "base/system.h"
#include "harness/render/draws/decal_mesh.h"
#include "harness/render/draws/hull.h"
#include "scenes/motion/instant.h"

#include <cglm/struct.h>

enum { MAX_MESH_VERTICES = 8000000 };

typedef struct Search {
    DrawListBuilder *builder;
    bool makes_mesh, makes_hull;
    VisibleDecal *visible;
    // What is clipped: the instant and the decal in it, or both at time 0 if the decal follows its parent.
    const Scene *scene;
    const Decal *decal;
    vec3s center;
    bool lasts;
    Hull *hull;
} Search;

static bool is_past_limit(const DrawListBuilder *builder) {
    const DecalCache *cache = builder->cache;
    return MAX(cache->vertex_count + builder->stuck_vertex_count, 3 * cache->piece_count) > MAX_MESH_VERTICES;
}

// Then it covers the same part of the same triangles, wherever they go.
static bool follows_parent(const Scene *scene, const VisibleDecal *visible) {
    const Decal *decal = visible->decal;
    return visible->at_start ||
           (decal->parent && scene->motion.parents[decal->parent - 1].joint && !decal_sticks(scene, decal));
}

// False if the box holds none of the triangle.
static bool clip_triangle(const Search *search, uint32_t triangle, ReceiverPiece *receiver) {
    receiver_find(search->scene, triangle, receiver);
    if (!decal_may_touch(search->decal, receiver->object) || is_past_limit(search->builder))
        return false;
    clip_to_box(receiver->corners, search->decal, search->center, &receiver->piece);
    return receiver->piece.count > 0;
}

static void add_piece(const Search *search, ReceiverPiece *receiver) {
    const Material *material = &search->scene->materials[receiver->object->material];
    receiver->normal = receiver_normal(receiver);
    if (search->makes_mesh)
        decal_mesh_add(search->builder, search->visible, receiver, search->lasts);
    if (search->makes_hull && material->blending == BLENDING_NONE)
        hull_add(search->hull, search->decal, search->center, receiver, material->two_sided);
}

static void add_triangle(void *context, uint32_t triangle) {
    ReceiverPiece receiver;
    if (clip_triangle(context, triangle, &receiver))
        add_piece(context, &receiver);
}

static void keep_triangle(void *context, uint32_t triangle) {
    const Search *search = context;
    DecalCache *cache = search->builder->cache;
    CachedDecal *entry = &cache->entries[search->visible->entry];
    ReceiverPiece receiver = {0};
    if (!clip_triangle(search, triangle, &receiver))
        return;
    ARENA_PUSH(&cache->arena, entry->pieces, entry->piece_count, receiver);
    cache->piece_count++;
}

static void start_search(Search *search, VisibleDecal *visible, bool at_start) {
    const Scene *scene = search->builder->scene;
    search->visible = visible;
    search->scene = at_start ? scene->start : scene;
    search->decal = !at_start           ? visible->decal
                    : visible->at_start ? visible->at_start
                                        : &scene->start->decals[visible->index];
    search->center = decal_position_at(search->decal, search->builder->view->seconds);
}

static void clip_once(Search *search, VisibleDecal *visible) {
    const DrawListBuilder *builder = search->builder;
    DecalCache *cache = builder->cache;
    const bool follows = follows_parent(builder->scene, visible);
    start_search(search, visible, follows);
    if (decal_cache_find(cache, builder->pipeline_set->scene, visible->index, search->center,
                         &visible->entry))
        return;
    search->hull = &cache->entries[visible->entry].hull;
    *search->hull = EMPTY_HULL;
    const double start = system_seconds();
    const Bounds bounds = decal_bounds_at(search->decal, builder->view->seconds);
    if (follows)
        bvh_visit_overlaps(builder->view->bvh, &bounds, keep_triangle, search);
    else
        bvh_visit_still(builder->view->bvh, &bounds, add_triangle, search);
    cache->builds++;
    cache->build_seconds += system_seconds() - start;
}

static void start_moving_hull(Search *search) {
    const DrawListBuilder *builder = search->builder;
    if (search->makes_hull && !search->visible->moving_hull)
        search->visible->moving_hull = search->hull = arena_copy(
            builder->arena, &builder->cache->entries[search->visible->entry].hull, 1, sizeof(Hull));
}

static void move_pieces(Search *search) {
    DrawListBuilder *builder = search->builder;
    const CachedDecal *entry = &builder->cache->entries[search->visible->entry];
    start_moving_hull(search);
    for (uint32_t i = 0; i < entry->piece_count && !is_past_limit(builder); i++) {
        if (search->visible->at_start) {
            decal_mesh_add_stuck(builder, search->visible, &entry->pieces[i]);
            continue;
        }
        ReceiverPiece now = entry->pieces[i];
        now.object = object_at(builder->scene, now.object);
        object_triangle_corners(builder->scene, now.object, now.triangle, now.corners);
        add_piece(search, &now);
    }
}

typedef struct Mover {
    uint32_t object;
    Bounds *triangles; // of a skin as it is now; null until some decal needs them
} Mover;

static Bounds *bound_bent_triangles(Arena *arena, const Scene *scene, const Object *object) {
    const SceneMesh *mesh = &scene->meshes[object->mesh];
    vec3s *positions = ARENA_NEW(arena, vec3s, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        positions[i] = object_position(scene, object, mesh->first_vertex + i);
    Bounds *triangles = ARENA_NEW(arena, Bounds, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        triangles[i] = EMPTY_BOUNDS;
        for (size_t corner = 0; corner < 3; corner++)
            bounds_add_point(
                &triangles[i],
                positions[scene->indices[mesh->first_index + 3 * i + corner] - mesh->first_vertex]);
    }
    return triangles;
}

static void clip_mover(Search *search, const Bvh *bvh, const Bounds *bounds, Mover *mover) {
    const DrawListBuilder *builder = search->builder;
    const Object *object = &builder->scene->objects[mover->object];
    if (!decal_may_touch(search->decal, object) || !bounds_overlap(bounds, &object->bounds))
        return;
    start_moving_hull(search);
    if (!object->skinned) {
        bvh_visit_mover(bvh, mover->object, bounds, add_triangle, search);
        return;
    }
    if (!mover->triangles)
        mover->triangles = bound_bent_triangles(builder->arena, builder->scene, object);
    for (uint32_t i = 0; i < object->triangle_count; i++)
        if (bounds_overlap(bounds, &mover->triangles[i]))
            add_triangle(search, object->first_triangle + i);
}

// Their vertices are for this frame, and follow those that last.
static void add_moving_receivers(Search *search) {
    DrawListBuilder *builder = search->builder;
    const Scene *scene = builder->scene;
    const Bvh *bvh = bvh_at(builder->arena, builder->view->bvh, scene);
    Mover *movers = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < scene->object_count; i++)
        if (object_moves(&scene->objects[i]))
            ARENA_PUSH(builder->arena, movers, count, (Mover){i});
    search->lasts = false;
    for (VisibleDecal *visible = builder->visible; visible < builder->visible + builder->visible_count;
         visible++) {
        start_search(search, visible, false);
        if (follows_parent(scene, visible)) {
            move_pieces(search);
            continue;
        }
        const Bounds bounds = decal_bounds_at(visible->decal, builder->view->seconds);
        for (size_t i = 0; i < count; i++)
            clip_mover(search, bvh, &bounds, &movers[i]);
    }
}

bool receivers_update_cache(DrawListBuilder *builder) {
    const PipelineSet *pipeline_set = builder->pipeline_set;
    const uint8_t *options = pipeline_set->request.variant->values;
    DecalCache *cache = builder->cache;
    Search search = {builder, .makes_mesh = pipeline_set_draws_meshes(pipeline_set),
                     .makes_hull = options[OPTION_BOUNDS] == BOUNDS_TIGHT, .lasts = true};
    cache->vertex_count -= cache->moving_count;
    cache->moving_count = 0;
    if (options[OPTION_CLIP] == CLIP_EVERY_FRAME)
        decal_cache_clear(cache);
    decal_cache_drop_dead(cache, pipeline_set->scene, builder->view->seconds);
    decal_cache_compact(cache);
    for (uint32_t i = 0; i < builder->visible_count; i++)
        clip_once(&search, &builder->visible[i]);
    if (builder->scene->joint_transforms)
        add_moving_receivers(&search);
    DrawList *draw_list = builder->draw_list;
    draw_list->buffers[BUFFER_MESH] = (Bytes){cache->vertices, cache->vertex_count * sizeof(MeshVertex),
                                              .unchanged = cache->uploaded_count * sizeof(MeshVertex)};
    draw_list->buffers[BUFFER_STUCK_MESH] =
        (Bytes){builder->stuck_vertices, builder->stuck_vertex_count * sizeof(StuckMeshVertex)};
    cache->uploaded_count = cache->vertex_count - cache->moving_count;
    draw_list->cache_bytes = (double)decal_cache_bytes(cache, search.makes_mesh);
    draw_list->build_ms = cache->builds > 0 ? 1e3 * cache->build_seconds / (double)cache->builds : NAN;
    if (!is_past_limit(builder))
        return true;
    decal_cache_clear(cache);
    return FAIL(builder->error, "its clipped decals are past the limit of %d vertices", MAX_MESH_VERTICES);
}
