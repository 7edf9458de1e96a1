// Built top-down with a binned surface-area heuristic (Wald, 2007). Triangles that are in world space share
// one tree. Objects with a transform are the items of another, and each of their meshes has a tree in its own
// space. Objects that move are listed apart, with such trees of how they stand at time 0.
#include "scenes/bvh.h"

#include "base/parallel.h"
#include "scenes/geometry/space.h"

#include <stdatomic.h>

enum {
    LEAF_ITEMS = 4,
    ITEMS_PER_JOB = 16384,
    BINS = 12,
    // Deeper nodes are halved instead, so no path is longer than this plus 32.
    MAX_HEURISTIC_DEPTH = 60,
    STACK_SIZE = MAX_HEURISTIC_DEPTH + 36,
};

typedef struct Node {
    Bounds bounds;
    uint32_t first; // a leaf's first place in `items`; else the first of two adjacent children
    uint32_t count; // 0 unless it is a leaf
} Node;

typedef struct Tree {
    Node *nodes; // null if it is empty
    uint32_t *items;
} Tree;

struct Bvh {
    Scene scene;
    Tree world;              // of the scene's triangles
    uint32_t *first_indices; // for each of the items of `world`, its place in Scene.indices
    Tree instances;          // of objects
    Transform *inverse_axes; // for each object
    Tree *meshes;            // of each mesh's own triangles, counted from 0
    uint32_t *movers;
    size_t mover_count;
    bool has_blending;
};

typedef struct Item {
    Bounds bounds;
    uint32_t id;
} Item;

typedef struct Bin {
    Bounds bounds;
    uint32_t count;
} Bin;

typedef struct Binning {
    int axis;
    float start, scale;
} Binning;

static float cost_of(const Bin *bin) {
    const vec3s size = bounds_size(&bin->bounds);
    return (float)bin->count * (size.x * size.y + size.y * size.z + size.z * size.x);
}

static int bin_of(const Item *item, Binning binning) {
    const float center = (item->bounds.min.raw[binning.axis] + item->bounds.max.raw[binning.axis]) * 0.5F;
    const int bin = (int)((center - binning.start) * binning.scale);
    return MIN(bin, BINS - 1);
}

// The cheapest count of bins to put on the left, or 0 if one bin holds everything.
static int best_split(const Item *items, uint32_t count, Binning binning) {
    Bin bins[BINS];
    for (int i = 0; i < BINS; i++)
        bins[i] = (Bin){EMPTY_BOUNDS, 0};
    for (uint32_t i = 0; i < count; i++) {
        Bin *bin = &bins[bin_of(&items[i], binning)];
        bounds_add(&bin->bounds, &items[i].bounds);
        bin->count++;
    }
    float right_costs[BINS] = {0};
    Bin right = {EMPTY_BOUNDS, 0};
    for (int i = BINS - 1; i > 0; i--) {
        if (bins[i].count == 0) {
            right_costs[i] = i + 1 < BINS ? right_costs[i + 1] : 0;
            continue;
        }
        bounds_add(&right.bounds, &bins[i].bounds);
        right.count += bins[i].count;
        right_costs[i] = cost_of(&right);
    }
    Bin left = {EMPTY_BOUNDS, 0};
    float least = INFINITY;
    int best = 0;
    for (int i = 1; i < BINS; i++) {
        if (bins[i - 1].count == 0)
            continue;
        bounds_add(&left.bounds, &bins[i - 1].bounds);
        left.count += bins[i - 1].count;
        if (left.count < count && cost_of(&left) + right_costs[i] < least) {
            least = cost_of(&left) + right_costs[i];
            best = i;
        }
    }
    return best;
}

// Reorders the items, and returns how many go to the first child.
static uint32_t partition(Item *items, uint32_t count, const Bounds *centers) {
    const vec3s size = bounds_size(centers);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : 1 + (size.z > size.y);
    const Binning binning = {axis, centers->min.raw[axis], BINS / size.raw[axis]};
    const int split = isfinite(binning.scale) ? best_split(items, count, binning) : 0;
    if (split == 0)
        return count / 2;
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(&items[i], binning) < split) {
            const Item item = items[i];
            items[i] = items[left];
            items[left++] = item;
        }
    }
    return left;
}

typedef struct Subtree {
    uint32_t node;
    int depth;
} Subtree;

typedef struct TreeBuilder {
    Item *items;
    Node *nodes;
    atomic_uint node_count;
    Arena *deferring; // if not null, small subtrees are listed in it, to be built in parallel
    Subtree *subtrees;
    size_t subtree_count;
} TreeBuilder;

// Bounds a leaf, and splits it if it is large.
static void finish_node(TreeBuilder *builder, uint32_t index, int depth) {
    const Node leaf = builder->nodes[index];
    if (builder->deferring && leaf.count <= ITEMS_PER_JOB) {
        ARENA_PUSH(builder->deferring, builder->subtrees, builder->subtree_count, (Subtree){index, depth});
        return;
    }
    Item *items = builder->items + leaf.first;
    Bounds bounds = EMPTY_BOUNDS;
    Bounds centers = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < leaf.count; i++) {
        bounds_add(&bounds, &items[i].bounds);
        bounds_add_point(&centers,
                         glms_vec3_scale(glms_vec3_add(items[i].bounds.min, items[i].bounds.max), 0.5F));
    }
    builder->nodes[index].bounds = bounds;
    if (leaf.count <= LEAF_ITEMS)
        return;
    const uint32_t left =
        depth < MAX_HEURISTIC_DEPTH ? partition(items, leaf.count, &centers) : leaf.count / 2;
    const uint32_t child = atomic_fetch_add(&builder->node_count, 2);
    builder->nodes[index] = (Node){bounds, child, 0};
    builder->nodes[child] = (Node){.first = leaf.first, .count = left};
    builder->nodes[child + 1] = (Node){.first = leaf.first + left, .count = leaf.count - left};
    finish_node(builder, child, depth + 1);
    finish_node(builder, child + 1, depth + 1);
}

static void finish_subtree(void *context, size_t index) {
    TreeBuilder *builder = context;
    finish_node(builder, builder->subtrees[index].node, builder->subtrees[index].depth);
}

// Reorders the items.
static Tree tree_build(Arena *arena, Item *items, size_t count) {
    if (count == 0)
        return (Tree){0};
    Arena scratch = {0};
    TreeBuilder builder = {items, ARENA_NEW(arena, Node, 2 * count), 1,
                           count > ITEMS_PER_JOB ? &scratch : NULL};
    builder.nodes[0].count = (uint32_t)count;
    finish_node(&builder, 0, 0);
    builder.deferring = NULL;
    if (builder.subtree_count > 0)
        parallel_for(builder.subtree_count, finish_subtree, &builder);
    arena_free(&scratch);
    const Tree tree = {builder.nodes, ARENA_NEW(arena, uint32_t, count)};
    for (size_t i = 0; i < count; i++)
        tree.items[i] = items[i].id;
    return tree;
}

// Writes an item for each triangle of a mesh, numbered from `first`.
static void bound_triangles(const Scene *scene, const SceneMesh *mesh, uint32_t first, Item *items) {
    const uint32_t *indices = &scene->indices[mesh->first_index];
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        items[i] = (Item){EMPTY_BOUNDS, first + i};
        for (size_t corner = 0; corner < 3; corner++)
            bounds_add_point(&items[i].bounds, scene->positions[*indices++]);
    }
}

static void build_world(Arena *arena, Bvh *bvh, Item *items) {
    const Scene *scene = &bvh->scene;
    size_t count = 0;
    for (const Object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        if (!object->has_transform && !object_moves(object)) {
            bound_triangles(scene, &scene->meshes[object->mesh], object->first_triangle, items + count);
            count += object->triangle_count;
        }
    }
    bvh->world = tree_build(arena, items, count);
    bvh->first_indices = ARENA_NEW(arena, uint32_t, count);
    const Object *object = scene->objects;
    for (size_t i = 0; i < count; i++) {
        if (items[i].id - object->first_triangle >= object->triangle_count)
            object = &scene->objects[scene_object_of_triangle(scene, items[i].id)];
        bvh->first_indices[i] =
            (uint32_t)(object_triangle_indices(scene, object, items[i].id) - scene->indices);
    }
}

static void build_instances(Arena *arena, Bvh *bvh, Item *items) {
    const Scene *scene = &bvh->scene;
    bvh->inverse_axes = ARENA_NEW(arena, Transform, scene->object_count);
    bvh->meshes = ARENA_NEW(arena, Tree, scene->mesh_count);
    size_t count = 0;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        if (object_moves(&scene->objects[i])) {
            ARENA_PUSH(arena, bvh->movers, bvh->mover_count, i);
        } else if (scene->objects[i].has_transform) {
            bvh->inverse_axes[i] = transform_inverse_axes(&scene->objects[i].world_from_mesh);
            items[count++] = (Item){scene->objects[i].bounds, i};
        }
    }
    bvh->instances = tree_build(arena, items, count);
    for (size_t i = 0; i < count + bvh->mover_count; i++) {
        const uint32_t mesh =
            scene->objects[i < count ? bvh->instances.items[i] : bvh->movers[i - count]].mesh;
        if (!bvh->meshes[mesh].nodes) {
            bound_triangles(scene, &scene->meshes[mesh], 0, items);
            bvh->meshes[mesh] = tree_build(arena, items, scene->meshes[mesh].triangle_count);
        }
    }
}

const Bvh *bvh_build(Arena *arena, const Scene *scene) {
    Bvh *bvh = ARENA_NEW(arena, Bvh, 1);
    bvh->scene = *scene;
    bvh->has_blending = scene_has_blending(scene);
    if (scene->object_count == 0)
        return bvh;
    Arena scratch = {0};
    Item *items = ARENA_NEW(&scratch, Item, MAX(scene->index_count / 3, scene->object_count));
    build_world(arena, bvh, items);
    build_instances(arena, bvh, items);
    arena_free(&scratch);
    return bvh;
}

const Bvh *bvh_at(Arena *arena, const Bvh *bvh, const Scene *instant) {
    Bvh *moved = arena_copy(arena, bvh, 1, sizeof *bvh);
    moved->scene = *instant;
    return moved;
}

static bool is_bent(const Bvh *bvh, const Object *object) {
    return object->skinned && bvh->scene.joint_transforms;
}

static Transform inverse_axes_of(const Bvh *bvh, uint32_t index) {
    const Object *object = &bvh->scene.objects[index];
    return object_moves(object) ? transform_inverse_axes(&object->world_from_mesh) : bvh->inverse_axes[index];
}

// Visits `first` plus each item of the leaves that overlap.
static void visit_tree(const Tree *tree, const Bounds *bounds, uint32_t first, BvhVisitor *visit,
                       void *context) {
    uint32_t stack[STACK_SIZE];
    stack[0] = 0;
    size_t waiting = tree->nodes != NULL;
    while (waiting > 0) {
        const Node *node = &tree->nodes[stack[--waiting]];
        if (!bounds_overlap(&node->bounds, bounds))
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            visit(context, first + tree->items[node->first + i]);
        if (node->count == 0) {
            stack[waiting++] = node->first + 1;
            stack[waiting++] = node->first;
        }
    }
}

typedef struct OverlapQuery {
    const Bvh *bvh;
    const Bounds *bounds;
    BvhVisitor *visit;
    void *context;
} OverlapQuery;

static void visit_instance(void *context, uint32_t index) {
    const OverlapQuery *query = context;
    const Object *object = &query->bvh->scene.objects[index];
    if (!bounds_overlap(&object->bounds, query->bounds))
        return;
    if (is_bent(query->bvh, object)) {
        for (uint32_t i = 0; i < object->triangle_count; i++)
            query->visit(query->context, object->first_triangle + i);
        return;
    }
    const Transform inverse_axes = inverse_axes_of(query->bvh, index);
    Transform to_origin = IDENTITY;
    to_origin.origin = glms_vec3_negate(object->world_from_mesh.origin);
    const Bounds from_origin = transform_bounds(&to_origin, query->bounds);
    const Bounds in_mesh = transform_bounds(&inverse_axes, &from_origin);
    visit_tree(&query->bvh->meshes[object->mesh], &in_mesh, object->first_triangle, query->visit,
               query->context);
}

void bvh_visit_still(const Bvh *bvh, const Bounds *bounds, BvhVisitor *visit, void *context) {
    visit_tree(&bvh->world, bounds, 0, visit, context);
    visit_tree(&bvh->instances, bounds, 0, visit_instance, &(OverlapQuery){bvh, bounds, visit, context});
}

void bvh_visit_mover(const Bvh *bvh, uint32_t object, const Bounds *bounds, BvhVisitor *visit,
                     void *context) {
    visit_instance(&(OverlapQuery){bvh, bounds, visit, context}, object);
}

void bvh_visit_overlaps(const Bvh *bvh, const Bounds *bounds, BvhVisitor *visit, void *context) {
    bvh_visit_still(bvh, bounds, visit, context);
    for (size_t i = 0; i < bvh->mover_count; i++)
        bvh_visit_mover(bvh, bvh->movers[i], bounds, visit, context);
}

// Moller and Trumbore (1997). The slack closes the cracks that rounding opens between neighbours.
static inline bool hit_corners(const Bvh *bvh, const Ray *ray, uint32_t triangle, const vec3s corners[3],
                               Hit *hit) {
    const Scene *scene = &bvh->scene;
    const float slack = 1e-5F;
    const vec3s a = corners[0];
    const vec3s ab = glms_vec3_sub(corners[1], a);
    const vec3s ac = glms_vec3_sub(corners[2], a);
    const vec3s p = glms_vec3_cross(ray->direction, ac);
    const float inverse = 1 / glms_vec3_dot(ab, p);
    const vec3s offset = glms_vec3_sub(ray->origin, a);
    const float u = glms_vec3_dot(offset, p) * inverse;
    if (!(u >= -slack && u <= 1 + slack))
        return false;
    const vec3s q = glms_vec3_cross(offset, ab);
    const float v = glms_vec3_dot(ray->direction, q) * inverse;
    const float distance = glms_vec3_dot(ac, q) * inverse;
    if (!(v >= -slack && u + v <= 1 + slack && distance >= ray->near && distance < hit->distance))
        return false;
    if (inverse < 0 && ray->culls && !scene_triangle_is_two_sided(scene, triangle))
        return false;
    if (ray->bakes && bvh->has_blending &&
        scene->materials[scene->objects[scene_object_of_triangle(scene, triangle)].material].blending)
        return false;
    *hit = (Hit){triangle, distance, inverse < 0};
    return true;
}

static bool hit_triangle(const Bvh *bvh, const Ray *ray, uint32_t triangle, size_t first_index, Hit *hit) {
    const uint32_t *indices = &bvh->scene.indices[first_index];
    const vec3s *positions = bvh->scene.positions;
    return hit_corners(bvh, ray, triangle,
                       (const vec3s[]){positions[indices[0]], positions[indices[1]], positions[indices[2]]},
                       hit);
}

static inline vec3s inverse_direction(const Ray *ray) {
    vec3s inverse;
    for (int i = 0; i < 3; i++)
        inverse.raw[i] = 1 / (fabsf(ray->direction.raw[i]) > 1e-20F ? ray->direction.raw[i] : 1e-20F);
    return inverse;
}

// Where the ray enters the box, or infinity.
static inline float entry_into(const Bounds *box, const Ray *ray, vec3s inverse, float far) {
    const vec3s a = glms_vec3_mul(glms_vec3_sub(box->min, ray->origin), inverse);
    const vec3s b = glms_vec3_mul(glms_vec3_sub(box->max, ray->origin), inverse);
    const float near = MAX(MAX(MIN(a.x, b.x), MIN(a.y, b.y)), MAX(MIN(a.z, b.z), ray->near));
    const float exit = MIN(MIN(MAX(a.x, b.x), MAX(a.y, b.y)), MIN(MAX(a.z, b.z), far));
    return near <= exit * (1 + 4 * FLT_EPSILON) ? near : INFINITY;
}

typedef struct RayQuery {
    const Bvh *bvh;
    bool any;
    Hit *hit; // the nearest so far
} RayQuery;

static bool trace_tree(const RayQuery *query, const Tree *tree, const Object *instance, const Ray *ray);

// The direction is not normalised in the mesh's space, so distances along it stay as they are.
static bool hit_instance(const RayQuery *query, uint32_t index, const Ray *ray) {
    const Bvh *bvh = query->bvh;
    const Object *object = &bvh->scene.objects[index];
    const Transform inverse_axes = inverse_axes_of(bvh, index);
    Ray in_mesh = *ray;
    in_mesh.origin =
        transform_vector(&inverse_axes, glms_vec3_sub(ray->origin, object->world_from_mesh.origin));
    in_mesh.direction = transform_vector(&inverse_axes, ray->direction);
    return trace_tree(query, &bvh->meshes[object->mesh], object, &in_mesh);
}

static inline bool hit_item(const RayQuery *query, const Tree *tree, const Object *instance, uint32_t place,
                            const Ray *ray) {
    const Scene *scene = &query->bvh->scene;
    const uint32_t item = tree->items[place];
    if (tree == &query->bvh->instances)
        return hit_instance(query, item, ray);
    if (instance)
        return hit_triangle(query->bvh, ray, instance->first_triangle + item,
                            scene->meshes[instance->mesh].first_index + 3 * (size_t)item, query->hit);
    return hit_triangle(query->bvh, ray, item, query->bvh->first_indices[place], query->hit);
}

// `instance` is null unless the tree is a mesh's.
static bool trace_tree(const RayQuery *query, const Tree *tree, const Object *instance, const Ray *ray) {
    if (!tree->nodes)
        return false;
    const vec3s inverse = inverse_direction(ray);
    bool found = false;
    uint32_t stack[STACK_SIZE];
    stack[0] = 0;
    size_t waiting = 1;
    while (waiting > 0 && !(found && query->any)) {
        const Node *node = &tree->nodes[stack[--waiting]];
        for (uint32_t i = 0; i < node->count; i++)
            found |= hit_item(query, tree, instance, node->first + i, ray);
        if (node->count > 0)
            continue;
        const float first = entry_into(&tree->nodes[node->first].bounds, ray, inverse, query->hit->distance);
        const float second =
            entry_into(&tree->nodes[node->first + 1].bounds, ray, inverse, query->hit->distance);
        const uint32_t nearer = second < first;
        stack[waiting] = node->first + 1 - nearer;
        waiting += MAX(first, second) < INFINITY;
        stack[waiting] = node->first + nearer;
        waiting += MIN(first, second) < INFINITY;
    }
    return found;
}

static bool hit_mover(const RayQuery *query, uint32_t index, const Ray *ray) {
    const Scene *scene = &query->bvh->scene;
    const Object *object = &scene->objects[index];
    if (entry_into(&object->bounds, ray, inverse_direction(ray), query->hit->distance) == INFINITY)
        return false;
    if (!is_bent(query->bvh, object))
        return hit_instance(query, index, ray);
    bool found = false;
    for (uint32_t i = object->first_triangle; i < object->first_triangle + object->triangle_count; i++) {
        vec3s corners[3];
        object_triangle_corners(scene, object, i, corners);
        found |= hit_corners(query->bvh, ray, i, corners, query->hit);
    }
    return found;
}

static bool trace(const Bvh *bvh, const Ray *ray, bool any, Hit *hit) {
    *hit = (Hit){.distance = ray->far};
    const RayQuery query = {bvh, any, hit};
    bool found = trace_tree(&query, &bvh->world, NULL, ray);
    for (size_t i = 0; i < bvh->mover_count && !ray->bakes && !(found && any); i++)
        found |= hit_mover(&query, bvh->movers[i], ray);
    return (found && any) || trace_tree(&query, &bvh->instances, NULL, ray) || found;
}

bool bvh_trace(const Bvh *bvh, const Ray *ray, Hit *hit) {
    return trace(bvh, ray, false, hit);
}

bool bvh_trace_any(const Bvh *bvh, const Ray *ray, Hit *hit) {
    return trace(bvh, ray, true, hit);
}
