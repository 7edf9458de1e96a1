#include "scenes/scene.h"

#include "scenes/geometry/space.h"
#include "scenes/motion/skin.h"

#include <assert.h>

Bounds decal_bounds_at(const Decal *decal, double seconds) {
    const vec3s center = decal_position_at(decal, seconds);
    Bounds bounds;
    for (int i = 0; i < 3; i++) {
        float reach = 0;
        for (int axis = 0; axis < 3; axis++)
            reach += 0.5F * decal->size.raw[axis] * fabsf(decal->axes[axis].raw[i]);
        bounds.min.raw[i] = center.raw[i] - reach;
        bounds.max.raw[i] = center.raw[i] + reach;
    }
    return bounds;
}

uint32_t scene_object_of_triangle(const Scene *scene, uint32_t triangle) {
    size_t low = 0;
    size_t high = scene->object_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (scene->objects[middle].first_triangle <= triangle)
            low = middle;
        else
            high = middle;
    }
    return (uint32_t)low;
}

const uint32_t *object_triangle_indices(const Scene *scene, const Object *object, uint32_t triangle) {
    assert(triangle - object->first_triangle < object->triangle_count);
    return &scene->indices[scene->meshes[object->mesh].first_index +
                           3 * (size_t)(triangle - object->first_triangle)];
}

// Null unless the object is skinned and the scene is an instant.
static const Transform *skin_joints(const Scene *scene, const Object *object) {
    return object->skinned && scene->joint_transforms ? scene->joint_transforms + object->first_joint : NULL;
}

vec3s object_position(const Scene *scene, const Object *object, uint32_t index) {
    const Transform *joints = skin_joints(scene, object);
    const vec3s position =
        joints ? skin_position(joints, &scene->motion.skin_vertices[index]) : scene->positions[index];
    return object->has_transform ? transform_point(&object->world_from_mesh, position) : position;
}

void object_triangle_corners(const Scene *scene, const Object *object, uint32_t triangle, vec3s corners[3]) {
    const uint32_t *indices = object_triangle_indices(scene, object, triangle);
    for (int i = 0; i < 3; i++)
        corners[i] = object_position(scene, object, indices[i]);
}

void object_vertices(const Scene *scene, const Object *object, const uint32_t *indices, size_t count,
                     Vertex *vertices) {
    for (size_t i = 0; i < count; i++)
        vertices[i] = scene->vertices[indices[i]];
    const Transform *joints = skin_joints(scene, object);
    for (size_t i = 0; i < count && joints; i++)
        vertices[i] = skin_vertex(joints, &scene->motion.skin_vertices[indices[i]], vertices[i]);
    if (!object->has_transform)
        return;
    const Transform for_normals = transform_for_normals(&object->world_from_mesh);
    for (size_t i = 0; i < count; i++)
        vertices[i] = transform_vertex(&object->world_from_mesh, &for_normals, vertices[i]);
}

void object_triangle_vertices(const Scene *scene, const Object *object, uint32_t triangle,
                              Vertex vertices[3]) {
    object_vertices(scene, object, object_triangle_indices(scene, object, triangle), 3, vertices);
}

void scene_triangle_corners(const Scene *scene, uint32_t triangle, vec3s corners[3]) {
    object_triangle_corners(scene, &scene->objects[scene_object_of_triangle(scene, triangle)], triangle,
                            corners);
}

vec3s scene_triangle_area(const Scene *scene, uint32_t triangle) {
    vec3s corners[3];
    scene_triangle_corners(scene, triangle, corners);
    return triangle_area(corners[0], corners[1], corners[2]);
}

Bounds scene_bounds(const Scene *scene) {
    Bounds bounds = EMPTY_BOUNDS;
    for (size_t i = 0; i < scene->object_count; i++)
        bounds_add(&bounds, &scene->objects[i].bounds);
    return bounds;
}

bool scene_triangle_is_two_sided(const Scene *scene, uint32_t triangle) {
    return scene->materials[scene->objects[scene_object_of_triangle(scene, triangle)].material].two_sided;
}

bool scene_has_transforms(const Scene *scene) {
    for (size_t i = 0; i < scene->object_count; i++)
        if (scene->objects[i].has_transform)
            return true;
    return false;
}

bool scene_has_stuck_decals(const Scene *scene) {
    for (size_t i = 0; i < scene->motion.parent_count; i++)
        if (scene->motion.parents[i].deforms)
            return true;
    return false;
}

bool scene_has_blending(const Scene *scene) {
    for (size_t i = 0; i < scene->material_count; i++)
        if (scene->materials[i].blending != BLENDING_NONE)
            return true;
    return false;
}
