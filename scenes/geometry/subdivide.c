#include "scenes/geometry/subdivide.h"

#include "base/parallel.h"
#include "scenes/geometry/mesh.h"

#include <assert.h>
#include <string.h>

enum { MAX_STEPS = 40, MAX_SPLITS = 64, TRIANGLES_PER_JOB = 4096 };
static const double GOOD_FIT = 0.002;

typedef struct Midpoint {
    uint32_t low, high; // the edge's vertices
    uint32_t vertex;    // 0 in an empty slot
} Midpoint;

typedef struct Splitter {
    float limit; // edges whose weight is above this are split
    Mesh mesh;
    Midpoint *midpoints; // a hash table
    size_t slot_count;
} Splitter;

static vec3s middle_of(vec3s a, vec3s b) {
    return glms_vec3_scale(glms_vec3_add(a, b), 0.5F);
}

// The squared length, times a number from 1 to 2 that depends on where the edge is. Without that, the edges
// of a regular grid would all split at once, and the count could only double.
static float weight_of(vec3s a, vec3s b) {
    const vec3s middle = glms_vec3_adds(middle_of(a, b), 0); // so that -0 is 0
    uint32_t bits[3];
    memcpy(bits, middle.raw, sizeof bits);
    Random random = {((uint64_t)bits[0] << 32 | bits[1]) ^ (uint64_t)bits[2] << 16};
    const vec3s edge = glms_vec3_sub(a, b);
    return glms_vec3_dot(edge, edge) * (1 + random_share(&random));
}

// The corner at which the edge to split starts, or -1.
static int edge_to_split(const vec3s corners[3], float limit, int depth) {
    int heaviest = -1;
    for (int i = 0; i < 3 && depth < MAX_SPLITS; i++) {
        const float weight = weight_of(corners[i], corners[(i + 1) % 3]);
        if (weight > limit) {
            limit = weight;
            heaviest = i;
        }
    }
    return heaviest;
}

// Stops early once `count` is past `most`.
static void count_pieces(const vec3s corners[3], float limit, int depth, size_t most, size_t *count) {
    const int i = *count > most ? -1 : edge_to_split(corners, limit, depth);
    if (i < 0) {
        ++*count;
        return;
    }
    const vec3s middle = middle_of(corners[i], corners[(i + 1) % 3]);
    count_pieces((const vec3s[]){corners[i], middle, corners[(i + 2) % 3]}, limit, depth + 1, most, count);
    count_pieces((const vec3s[]){middle, corners[(i + 1) % 3], corners[(i + 2) % 3]}, limit, depth + 1, most,
                 count);
}

// A skinned triangle is left whole, since its pieces would bend differently.
static int first_depth(const Scene *scene, size_t triangle) {
    return scene->motion.skin_vertex_count > 0 &&
                   scene->objects[scene_object_of_triangle(scene, (uint32_t)triangle)].skinned
               ? MAX_SPLITS
               : 0;
}

typedef struct Tally {
    const Scene *scene;
    float limit;
    size_t most;
    _Atomic size_t count;
} Tally;

static void count_some(void *context, size_t job) {
    Tally *tally = context;
    const Scene *scene = tally->scene;
    size_t count = 0;
    for (size_t i = job * TRIANGLES_PER_JOB;
         i < MIN((job + 1) * TRIANGLES_PER_JOB, scene->triangle_count) && tally->count <= tally->most; i++) {
        const uint32_t *corners = &scene->indices[3 * i];
        count_pieces((const vec3s[]){scene->positions[corners[0]], scene->positions[corners[1]],
                                     scene->positions[corners[2]]},
                     tally->limit, first_depth(scene, i), tally->most, &count);
    }
    tally->count += count;
}

// At most `most`, so that the threads' order does not show.
static size_t count_at(const Scene *scene, float limit, size_t most) {
    Tally tally = {scene, limit, most};
    parallel_for((scene->triangle_count + TRIANGLES_PER_JOB - 1) / TRIANGLES_PER_JOB, count_some, &tally);
    return MIN(tally.count, most);
}

// The triangles that are added go roughly as one over the limit.
static float find_limit(const Scene *scene, size_t wanted, size_t *count) {
    const Bounds bounds = scene_bounds(scene);
    double high = 2 * glms_vec3_norm2(bounds_size(&bounds));
    double low = high * 1e-14;
    double limit = high;
    float best = (float)high;
    size_t pieces = *count = scene->triangle_count;
    for (int step = 0; step < MAX_STEPS && fabs((double)*count / (double)wanted - 1) > GOOD_FIT; step++) {
        const double guess =
            limit * (double)(pieces - scene->triangle_count) / (double)(wanted - scene->triangle_count);
        limit =
            step < MAX_STEPS / 3 && guess > low && guess < high ? guess : MAX(sqrt(low * high), high / 64);
        pieces = count_at(scene, (float)limit, 2 * wanted);
        *(pieces > wanted ? &low : &high) = limit;
        if (fabs((double)pieces - (double)wanted) < fabs((double)*count - (double)wanted)) {
            *count = pieces;
            best = (float)limit;
        }
    }
    return best;
}

static Vertex vertex_between(const Vertex *a, const Vertex *b) {
    Vertex vertex =
        vertex_make(vec3_unit_or(middle_of(vec3_from(a->normal), vec3_from(b->normal)), vec3_from(a->normal)),
                    middle_of(vec3_from(a->tangent), vec3_from(b->tangent)), 0, 0);
    vertex.tangent[3] = a->tangent[3];
    for (int i = 0; i < 2; i++) {
        vertex.uv[i] = (a->uv[i] + b->uv[i]) / 2;
        vertex.lightmap_uv[i] = (a->lightmap_uv[i] + b->lightmap_uv[i]) / 2;
    }
    for (int i = 0; i < 4; i++)
        vertex.color[i] = (uint8_t)((a->color[i] + b->color[i] + 1) / 2);
    return vertex;
}

static uint32_t midpoint_of(Splitter *splitter, uint32_t a, uint32_t b) {
    const Midpoint edge = {MIN(a, b), MAX(a, b)};
    size_t slot = random_bits(&(Random){(uint64_t)edge.low << 32 | edge.high}) % splitter->slot_count;
    for (; splitter->midpoints[slot].vertex; slot = (slot + 1) % splitter->slot_count)
        if (splitter->midpoints[slot].low == edge.low && splitter->midpoints[slot].high == edge.high)
            return splitter->midpoints[slot].vertex;
    Mesh *mesh = &splitter->mesh;
    const uint32_t vertex = mesh_add_vertex(mesh, middle_of(mesh->positions[a], mesh->positions[b]),
                                            vertex_between(&mesh->vertices[a], &mesh->vertices[b]));
    splitter->midpoints[slot] = (Midpoint){edge.low, edge.high, vertex};
    return vertex;
}

static void split(Splitter *splitter, const uint32_t corners[3], int depth) {
    const vec3s *positions = splitter->mesh.positions;
    const int i =
        edge_to_split((const vec3s[]){positions[corners[0]], positions[corners[1]], positions[corners[2]]},
                      splitter->limit, depth);
    if (i < 0) {
        mesh_add_triangle(&splitter->mesh, corners[0], corners[1], corners[2]);
        return;
    }
    const uint32_t middle = midpoint_of(splitter, corners[i], corners[(i + 1) % 3]);
    split(splitter, (const uint32_t[]){corners[i], middle, corners[(i + 2) % 3]}, depth + 1);
    split(splitter, (const uint32_t[]){middle, corners[(i + 1) % 3], corners[(i + 2) % 3]}, depth + 1);
}

void scene_subdivide(Arena *arena, Scene *scene, size_t triangles) {
    if (scene->triangle_count == 0 || triangles <= scene->triangle_count)
        return;
    assert(!scene_has_transforms(scene) && scene->index_count == 3 * scene->triangle_count);
    Arena scratch = {0};
    size_t count = 0;
    Splitter splitter = {find_limit(scene, triangles, &count),
                         {arena, scene->positions, scene->vertices, scene->vertex_count}};
    // Each split adds one triangle, and at most one vertex.
    splitter.slot_count = (count - scene->triangle_count) * 5 / 4 + 1;
    splitter.midpoints = ARENA_NEW(&scratch, Midpoint, splitter.slot_count);
    for (size_t i = 0; i < scene->object_count; i++) {
        Object *object = &scene->objects[i];
        const uint32_t first = (uint32_t)splitter.mesh.triangle_count;
        for (size_t triangle = 0; triangle < object->triangle_count; triangle++)
            split(&splitter, &scene->indices[3 * (object->first_triangle + triangle)],
                  object->skinned ? MAX_SPLITS : 0);
        object->first_triangle = first;
        object->triangle_count = (uint32_t)splitter.mesh.triangle_count - first;
        SceneMesh *mesh = &scene->meshes[object->mesh];
        mesh->first_index = 3 * first;
        mesh->triangle_count = object->triangle_count;
        // Its new vertices follow every mesh's old ones.
        if (!object->skinned)
            mesh->vertex_count = (uint32_t)splitter.mesh.vertex_count - mesh->first_vertex;
    }
    scene->triangle_count = splitter.mesh.triangle_count;
    mesh_give_to_scene(&splitter.mesh, scene);
    arena_free(&scratch);
}
