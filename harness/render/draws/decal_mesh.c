#include "harness/render/draws/decal_mesh.h"

#include <cglm/struct.h>

// `side` is 1 for the triangle's front, and -1 for its back.
static bool side_takes_decal(const Vertex vertices[3], float side, const Decal *decal) {
    for (int i = 0; i < 3; i++)
        if (glms_vec3_dot(vec3_at(vertices[i].normal), decal->axes[1]) * side > 0)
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

static void extend_runs(DecalCache *cache, CachedDecal *entry, MeshRun run) {
    MeshRun *last = entry->run_count > 0 ? &cache->runs[cache->run_count - 1] : NULL;
    if (last && last->masked == run.masked && last->texture_set == run.texture_set) {
        last->count += run.count;
    } else {
        ARENA_PUSH(&cache->arena, cache->runs, cache->run_count, run);
        entry->run_count++;
    }
}

// A two-sided receiver gets a piece for each side, and the GPU culls the one that faces away.
void decal_mesh_add(const DrawListBuilder *builder, const Decal *decal, const ReceiverPiece *receiver,
                    uint32_t entry) {
    const Scene *scene = builder->pipeline_set->scene;
    const Material *material = &scene->materials[receiver->object->material];
    const Piece *piece = &receiver->piece;
    const bool masked = material->alpha_cutoff > 0;
    DecalCache *cache = builder->cache;
    Vertex vertices[3];
    object_triangle_vertices(scene, receiver->object, receiver->triangle, vertices);
    MeshVertex shared = {.remainder[3] = (float)entry};
    record_set(shared.plane, receiver->normal,
               fminf(material->alpha_cutoff, 1.5F) + (receiver->object->lightmapped ? 2.0F : 0.0F));
    for (int side = 1; side >= (material->two_sided ? -1 : 1); side -= 2) {
        if (!side_takes_decal(vertices, (float)side, decal))
            continue;
        MeshVertex corners[MAX_PIECE_CORNERS];
        for (int i = 0; i < piece->count; i++)
            corners[i] = vertex_at(receiver, vertices, piece->weights[side > 0 ? i : piece->count - 1 - i],
                                   (float)side, shared);
        extend_runs(cache, &cache->entries[entry],
                    (MeshRun){(uint32_t)cache->vertex_count, 3 * (uint32_t)(piece->count - 2),
                              masked ? builder->assets->set_of_material[receiver->object->material] : 0,
                              masked});
        for (int i = 2; i < piece->count; i++) {
            ARENA_PUSH(&cache->arena, cache->vertices, cache->vertex_count, corners[0]);
            ARENA_PUSH(&cache->arena, cache->vertices, cache->vertex_count, corners[i - 1]);
            ARENA_PUSH(&cache->arena, cache->vertices, cache->vertex_count, corners[i]);
        }
    }
}

void decal_meshes_draw(DrawListBuilder *builder, size_t pass) {
    const Pass *drawn = &builder->pipeline_set->plan.frame.passes[pass];
    const bool stains = pass_stains(drawn);
    for (const VisibleDecal *visible = builder->visible; visible < builder->visible + builder->visible_count;
         visible++) {
        const CachedDecal *entry = &builder->cache->entries[visible->entry];
        const uint32_t key = stains && visible->decal->blend == DECAL_STAIN ? KEY_STAIN : 0;
        for (uint32_t i = 0; i < entry->run_count && builder_pass_wants(builder, drawn, visible->decal);
             i++) {
            const MeshRun *run = &builder->cache->runs[entry->first_run + i];
            builder_merge_draw(builder, pass,
                               (Draw){key | (run->masked ? KEY_MASKED : 0U), run->texture_set, run->first,
                                      run->count, 0, 1});
        }
    }
}
