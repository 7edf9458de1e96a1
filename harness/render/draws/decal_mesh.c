#include "harness/render/draws/decal_mesh.h"

#include "harness/render/draws/decal_record.h"
#include "scenes/blending.h"
#include "scenes/geometry/space.h"
#include "scenes/motion/instant.h"

#include <cglm/struct.h>
#include <stdlib.h>

// `side` is 1 for the triangle's front, and -1 for its back.
static bool side_takes_decal(const vec3s normals[3], float side, const Decal *decal) {
    for (int i = 0; i < 3; i++)
        if (glms_vec3_dot(normals[i], decal->axes[1]) * side > 0)
            return true;
    return decal->angle_fade[1] >= 90;
}

static MeshVertex vertex_at(const ReceiverPiece *receiver, const Vertex vertices[3], const double weights[3],
                            float side, MeshVertex vertex) {
    const vec3s *corners = receiver->corners;
    for (int k = 0; k < 3; k++) {
        const double exact =
            corners[0].raw[k] * weights[0] + corners[1].raw[k] * weights[1] + corners[2].raw[k] * weights[2];
        vertex.position[k] = (float)exact;
        vertex.remainder[k] = (float)(exact - vertex.position[k]);
    }
    for (int corner = 0; corner < 3; corner++) {
        const Vertex *source = &vertices[corner];
        const float weight = (float)weights[corner];
        for (int k = 0; k < 3; k++)
            vertex.normal[k] += source->normal[k] * weight * side;
        for (int k = 0; k < 2; k++) {
            vertex.uvs[k] += source->uv[k] * weight;
            vertex.uvs[2 + k] += source->lightmap_uv[k] * weight;
        }
        vertex.normal[3] += (float)source->color[3] / 255 * weight;
        vertex.position[3] =
            fmaxf(vertex.position[3], glms_vec3_distance(corners[corner], vec3_at(vertex.position)));
    }
    return vertex;
}

// Joins the run to the list's last one if that is the same decal's, and can be.
static void extend_runs(Arena *arena, MeshRun **runs, size_t *count, uint32_t *own_count, MeshRun run) {
    MeshRun *last = *own_count > 0 ? &(*runs)[*count - 1] : NULL;
    if (last && last->masked == run.masked && last->texture_set == run.texture_set && !last->blended &&
        !run.blended) {
        last->count += run.count;
    } else {
        ARENA_PUSH(arena, *runs, *count, run);
        ++*own_count;
    }
}

static MeshRun run_of(const DrawListBuilder *builder, const ReceiverPiece *receiver, size_t first_vertex) {
    const Material *material = &builder->scene->materials[receiver->object->material];
    const bool masked = material->alpha_cutoff > 0;
    const bool textured = masked || material->blending == BLENDING_BY_ALPHA;
    return (MeshRun){(uint32_t)first_vertex,
                     3 * (uint32_t)(receiver->piece.count - 2),
                     textured ? builder->assets->set_of_material[receiver->object->material] : 0,
                     masked,
                     .blended = material->blending != BLENDING_NONE,
                     .triangle = receiver->triangle};
}

static void extend_moving_runs(DrawListBuilder *builder, VisibleDecal *visible, MeshRun run) {
    if (visible->moving_run_count == 0)
        visible->first_moving_run = (uint32_t)builder->moving_run_count;
    extend_runs(builder->arena, &builder->moving_runs, &builder->moving_run_count, &visible->moving_run_count,
                run);
}

static MeshVertex shared_by_piece(const Material *material, const ReceiverPiece *receiver, uint32_t entry) {
    MeshVertex shared = {.remainder[3] = (float)entry};
    record_set(shared.plane, receiver->normal,
               fminf(material->alpha_cutoff, 1.5F) + (receiver->object->lightmapped ? 2.0F : 0.0F));
    return shared;
}

// From behind, the winding is reversed.
static const double *corner_weights(const Piece *piece, int corner, int side) {
    return piece->weights[side > 0 ? corner : piece->count - 1 - corner];
}

// A piece is drawn as a fan of triangles round its first corner.
static uint32_t fan_corner(uint32_t vertex) {
    return vertex % 3 ? vertex / 3 + vertex % 3 : 0;
}

// A two-sided receiver gets a piece for each side, and the GPU culls the one that faces away.
void decal_mesh_add(DrawListBuilder *builder, VisibleDecal *visible, const ReceiverPiece *receiver,
                    bool lasts) {
    const Scene *scene = builder->scene;
    const Material *material = &scene->materials[receiver->object->material];
    const Piece *piece = &receiver->piece;
    DecalCache *cache = builder->cache;
    Vertex vertices[3];
    object_triangle_vertices(scene, receiver->object, receiver->triangle, vertices);
    const vec3s normals[3] = {vec3_at(vertices[0].normal), vec3_at(vertices[1].normal),
                              vec3_at(vertices[2].normal)};
    const MeshVertex shared = shared_by_piece(material, receiver, visible->entry);
    for (int side = 1; side >= (material->two_sided ? -1 : 1); side -= 2) {
        if (!side_takes_decal(normals, (float)side, visible->decal))
            continue;
        MeshVertex corners[MAX_PIECE_CORNERS];
        for (int i = 0; i < piece->count; i++)
            corners[i] = vertex_at(receiver, vertices, corner_weights(piece, i, side), (float)side, shared);
        const MeshRun run = run_of(builder, receiver, cache->vertex_count);
        if (lasts)
            extend_runs(&cache->arena, &cache->runs, &cache->run_count,
                        &cache->entries[visible->entry].run_count, run);
        else
            extend_moving_runs(builder, visible, run);
        cache->moving_count += lasts ? 0 : run.count;
        for (uint32_t i = 0; i < run.count; i++)
            ARENA_PUSH(&cache->arena, cache->vertices, cache->vertex_count, corners[fan_corner(i)]);
    }
}

// Its columns are the tangent, the bitangent and the normal.
static mat3s vertex_frame(const Vertex *vertex) {
    const vec3s normal = vec3_at(vertex->normal);
    const vec3s tangent = vec3_at(vertex->tangent);
    return (mat3s){.col = {tangent, glms_vec3_cross(normal, tangent), normal}};
}

typedef struct BentVertex {
    const Object *object; // at time 0; with `index`, the cache's key
    uint32_t index;
    vec3s position, normal_at_start;
    Vertex vertex;
    mat3s turn; // since time 0
} BentVertex;

enum { BENT_VERTEX_COUNT = 1024 };

// Pieces share their vertices, so the latest are kept, as in a GPU's post-transform cache.
static const BentVertex *bend_vertex(DrawListBuilder *builder, const Object *at_start, const Object *now,
                                     uint32_t index) {
    if (!builder->bent_vertices)
        builder->bent_vertices = ARENA_NEW(builder->arena, BentVertex, BENT_VERTEX_COUNT);
    BentVertex *bent = &builder->bent_vertices[index % BENT_VERTEX_COUNT];
    if (bent->object == at_start && bent->index == index)
        return bent;
    Vertex before;
    object_vertices(builder->scene->start, at_start, &index, 1, &before);
    *bent =
        (BentVertex){at_start, index, object_position(builder->scene, now, index), vec3_at(before.normal)};
    object_vertices(builder->scene, now, &index, 1, &bent->vertex);
    bent->turn = glms_mat3_mul(vertex_frame(&bent->vertex), glms_mat3_transpose(vertex_frame(&before)));
    return bent;
}

// Of the decal's coordinate along one of its axes, over the plane of the triangle as it is now.
static vec3s gradient_along(const Decal *decal, int axis, const vec3s before[3], const vec3s now[3]) {
    const vec3s area = glms_vec3_cross(glms_vec3_sub(now[1], now[0]), glms_vec3_sub(now[2], now[0]));
    vec3s sum = {0};
    for (int i = 1; i < 3; i++)
        sum = vec3_along(sum, glms_vec3_cross(area, glms_vec3_sub(now[(i + 2) % 3], now[(i + 1) % 3])),
                         glms_vec3_dot(glms_vec3_sub(before[i], before[0]), decal->axes[axis]));
    return glms_vec3_divs(sum, fmaxf(glms_vec3_norm2(area) * decal->size.raw[axis], FLT_MIN));
}

void decal_mesh_add_stuck(DrawListBuilder *builder, VisibleDecal *visible, const ReceiverPiece *at_start) {
    const Scene *scene = builder->scene;
    const Decal decal = decal_as_at_start(visible);
    const Material *material = &scene->materials[at_start->object->material];
    const uint32_t *indices = object_triangle_indices(scene, at_start->object, at_start->triangle);
    ReceiverPiece now = *at_start;
    now.object = object_at(scene, at_start->object);
    vec3s before[3];
    Vertex vertices[3];
    mat3s turns[3];
    for (int k = 0; k < 3; k++) {
        const BentVertex *bent = bend_vertex(builder, at_start->object, now.object, indices[k]);
        now.corners[k] = bent->position;
        before[k] = bent->normal_at_start;
        vertices[k] = bent->vertex;
        turns[k] = bent->turn;
    }
    now.normal = receiver_normal(&now);
    StuckMeshVertex shared = {shared_by_piece(material, &now, visible->entry)};
    record_set(shared.u_gradient, gradient_along(&decal, 0, at_start->corners, now.corners), 0);
    record_set(shared.v_gradient, gradient_along(&decal, 2, at_start->corners, now.corners), 0);
    for (int side = 1; side >= (material->two_sided ? -1 : 1); side -= 2) {
        if (!side_takes_decal(before, (float)side, &decal))
            continue;
        MeshRun run = run_of(builder, &now, builder->stuck_vertex_count);
        run.stuck = true;
        extend_moving_runs(builder, visible, run);
        StuckMeshVertex corners[MAX_PIECE_CORNERS];
        for (int i = 0; i < now.piece.count; i++) {
            const double *weights = corner_weights(&now.piece, i, side);
            StuckMeshVertex *vertex = &corners[i];
            *vertex = shared;
            vertex->now = vertex_at(&now, vertices, weights, (float)side, shared.now);
            for (int k = 0; k < 3; k++) {
                const float weight = (float)weights[k];
                vertex->position =
                    vec3_along(vertex->position,
                               glms_vec3_sub(at_start->corners[k], builder->view->camera.position), weight);
                vertex->normal = vec3_along(vertex->normal, before[k], weight * (float)side);
                vertex->turned_x = vec3_along(vertex->turned_x, turns[k].col[0], weight);
                vertex->turned_y = vec3_along(vertex->turned_y, turns[k].col[1], weight);
            }
        }
        builder->stuck_vertices = arena_reserve(builder->arena, builder->stuck_vertices,
                                                builder->stuck_vertex_count + run.count, sizeof *corners);
        for (uint32_t i = 0; i < run.count; i++)
            builder->stuck_vertices[builder->stuck_vertex_count++] = corners[fan_corner(i)];
    }
}

// A draw on a blended object, and its place among them: by object, then decal, then triangle.
typedef struct BlendedDraw {
    uint32_t order[3];
    Draw draw;
} BlendedDraw;

static int by_order(const void *left, const void *right) {
    const uint32_t *a = ((const BlendedDraw *)left)->order;
    const uint32_t *b = ((const BlendedDraw *)right)->order;
    const int i = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return (a[i] > b[i]) - (a[i] < b[i]);
}

static void draw_back_to_front(DrawListBuilder *builder, size_t pass, BlendedDraw *draws, size_t count) {
    const BlendOrder order = blend_order(builder->arena, builder->scene, &builder->view->camera);
    uint32_t *ranks = ARENA_NEW(builder->arena, uint32_t, builder->scene->object_count);
    for (uint32_t i = 0; i < order.count; i++)
        ranks[order.objects[i]] = i;
    for (BlendedDraw *blended = draws; blended < draws + count; blended++) {
        blended->draw.first_instance = scene_object_of_triangle(builder->scene, blended->order[2]);
        blended->order[0] = ranks[blended->draw.first_instance];
    }
    qsort(draws, count, sizeof *draws, by_order);
    for (size_t i = 0; i < count; i++)
        builder_merge_draw(builder, pass, draws[i].draw);
}

void decal_meshes_draw(DrawListBuilder *builder, size_t pass) {
    const Pass *drawn = &builder->pipeline_set->plan.frame.passes[pass];
    const bool stains = pass_stains(drawn);
    BlendedDraw *blended = NULL;
    size_t blended_count = 0;
    for (uint32_t index = 0; index < builder->visible_count; index++) {
        const VisibleDecal *visible = &builder->visible[index];
        if (!builder_pass_wants(builder, drawn, visible->decal))
            continue;
        const CachedDecal *entry = &builder->cache->entries[visible->entry];
        const uint32_t key = stains && visible->decal->blend == DECAL_STAIN ? KEY_STAIN : 0;
        for (uint32_t i = 0; i < entry->run_count + visible->moving_run_count; i++) {
            const MeshRun *run =
                i < entry->run_count
                    ? &builder->cache->runs[entry->first_run + i]
                    : &builder->moving_runs[visible->first_moving_run + i - entry->run_count];
            const Draw draw = {key | (run->masked ? KEY_MASKED : 0U) | (run->stuck ? KEY_STUCK : 0U),
                               run->texture_set,
                               run->first,
                               run->count,
                               0,
                               1};
            if (run->blended && drawn->blended)
                ARENA_PUSH(builder->arena, blended, blended_count,
                           (BlendedDraw){{0, index, run->triangle}, draw});
            else if (run->blended == drawn->blended)
                builder_merge_draw(builder, pass, draw);
        }
    }
    if (blended_count > 0)
        draw_back_to_front(builder, pass, blended, blended_count);
}
