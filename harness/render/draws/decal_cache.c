#include "harness/render/draws/decal_cache.h"

#include "scenes/motion/instant.h"

void decal_cache_free(DecalCache *cache) {
    arena_free(&cache->arena);
    *cache = (DecalCache){0};
}

static void abandon(DecalCache *cache, const CachedDecal *entry) {
    for (uint32_t i = 0; i < entry->run_count; i++)
        cache->stale_count += 1 + cache->runs[entry->first_run + i].count;
    cache->piece_count -= entry->piece_count;
    if (entry->pieces)
        arena_release(&cache->arena, entry->pieces);
}

void decal_cache_clear(DecalCache *cache) {
    for (size_t i = 0; i < cache->entry_count; i++) {
        abandon(cache, &cache->entries[i]);
        cache->entry_of_decal[cache->entries[i].decal] = 0;
    }
    cache->entry_count = cache->run_count = cache->vertex_count = cache->uploaded_count = cache->stale_count =
        cache->moving_count = 0;
    cache->first_vacant = 0;
}

void decal_cache_drop_dead(DecalCache *cache, const Scene *scene, double seconds) {
    for (uint32_t i = 0; i < cache->entry_count && scene->motion.spans; i++) {
        CachedDecal *entry = &cache->entries[i];
        if (entry->vacant || life_share(&scene->decals[entry->decal].life, seconds) >= 0)
            continue;
        abandon(cache, entry);
        cache->entry_of_decal[entry->decal] = 0;
        *entry = (CachedDecal){entry->decal, .vacant = true, .next_vacant = cache->first_vacant};
        cache->first_vacant = i + 1;
    }
}

void decal_cache_compact(DecalCache *cache) {
    if (2 * cache->stale_count <= cache->vertex_count + cache->run_count)
        return;
    Arena scratch = {0};
    const MeshRun *runs = arena_copy(&scratch, cache->runs, cache->run_count, sizeof *runs);
    const MeshVertex *vertices = arena_copy(&scratch, cache->vertices, cache->vertex_count, sizeof *vertices);
    cache->run_count = cache->vertex_count = cache->uploaded_count = cache->stale_count = 0;
    for (CachedDecal *entry = cache->entries; entry < cache->entries + cache->entry_count; entry++) {
        const MeshRun *own = runs + entry->first_run;
        entry->first_run = (uint32_t)cache->run_count;
        for (const MeshRun *run = own; run < own + entry->run_count; run++) {
            cache->runs[cache->run_count] = *run;
            cache->runs[cache->run_count++].first = (uint32_t)cache->vertex_count;
            for (uint32_t i = 0; i < run->count; i++)
                cache->vertices[cache->vertex_count++] = vertices[run->first + i];
        }
    }
    arena_free(&scratch);
}

bool decal_cache_find(DecalCache *cache, const Scene *scene, uint32_t decal, vec3s position,
                      uint32_t *entry) {
    if (!cache->entry_of_decal)
        cache->entry_of_decal = ARENA_NEW(&cache->arena, uint32_t, scene->decal_count);
    const bool known = cache->entry_of_decal[decal] != 0;
    if (!known && cache->first_vacant) {
        cache->entry_of_decal[decal] = cache->first_vacant;
        cache->first_vacant = cache->entries[cache->first_vacant - 1].next_vacant;
    } else if (!known) {
        ARENA_PUSH(&cache->arena, cache->entries, cache->entry_count, (CachedDecal){0});
        cache->entry_of_decal[decal] = (uint32_t)cache->entry_count;
    }
    *entry = cache->entry_of_decal[decal] - 1;
    CachedDecal *cached = &cache->entries[*entry];
    if (known && cached->position.x == position.x && cached->position.y == position.y &&
        cached->position.z == position.z)
        return true;
    abandon(cache, cached);
    *cached = (CachedDecal){decal, position, (uint32_t)cache->run_count};
    return false;
}

uint64_t decal_cache_bytes(const DecalCache *cache, bool meshes) {
    return meshes ? cache->vertex_count * sizeof(MeshVertex) : cache->entry_count * sizeof(Hull);
}
