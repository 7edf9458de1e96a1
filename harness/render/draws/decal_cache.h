// What is made from the receivers in a decal's box, once, and kept from frame to frame: its mesh, and its
// hull.
#pragma once

#include "harness/render/assets/records.h"
#include "harness/render/draws/clip.h"

// Vertices that are drawn with one state.
typedef struct MeshRun {
    uint32_t first, count;
    uint32_t texture_set; // of a receiver whose alpha counts; else 0
    bool masked;
    bool stuck;   // its vertices are the frame's StuckMeshVertex
    bool blended; // it is then the piece of one triangle, so that it can be sorted
    uint32_t triangle;
} MeshRun;

// The receivers in a box, in the decal's own space.
typedef struct Hull {
    Bounds bounds;
    float reach; // in metres, from the decal's centre to the farthest corner of their triangles
    // Every surface that can take the decal has a normal within `cone_chord` of the axis, or of its opposite.
    vec3s cone_axis;
    float cone_chord;
} Hull;

typedef struct CachedDecal {
    uint32_t decal; // among the scene's
    vec3s position; // where it was made
    uint32_t first_run, run_count;
    Hull hull;
    // Of a decal that follows its parent, in place of runs: what it holds of that at time 0.
    ReceiverPiece *pieces;
    uint32_t piece_count;
    bool vacant;          // its decal has died
    uint32_t next_vacant; // as DecalCache.first_vacant
} CachedDecal;

// A zeroed cache is empty. It serves one scene and one pipeline set.
typedef struct DecalCache {
    Arena arena;
    uint32_t *entry_of_decal; // an index plus one, or 0
    CachedDecal *entries;     // a mesh's vertices name their decal's record by its place here
    size_t entry_count;
    uint32_t first_vacant; // an index plus one, or 0
    MeshRun *runs;
    size_t run_count;
    size_t piece_count; // of all entries
    MeshVertex *vertices;
    size_t vertex_count;
    size_t moving_count;   // of the last vertices, which lie on receivers that move, and last for one frame
    size_t uploaded_count; // of the vertices
    size_t stale_count;    // of the vertices and runs that moved and dead decals left behind
    // Since the cache began.
    uint64_t builds;
    double build_seconds;
} DecalCache;

void decal_cache_free(DecalCache *cache);
// Forgets every decal.
void decal_cache_clear(DecalCache *cache);
// Frees the entries of decals that do not exist at that time, for others to take.
void decal_cache_drop_dead(DecalCache *cache, const Scene *scene, double seconds);
// Closes the gaps that moved and dead decals left, if they are most of it. Every vertex is then uploaded
// again.
void decal_cache_compact(DecalCache *cache);
// The decal's entry. False if it is new or the decal has moved: the entry is then empty, for the caller to
// fill.
bool decal_cache_find(DecalCache *cache, const Scene *scene, uint32_t decal, vec3s position, uint32_t *entry);
// What the GPU holds of the meshes, or the CPU of the hulls.
uint64_t decal_cache_bytes(const DecalCache *cache, bool meshes);
