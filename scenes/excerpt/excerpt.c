#include "scenes/excerpt/excerpt.h"

#include "scenes/camera.h"
#include "scenes/geometry/space.h"
#include "scenes/motion/instant.h"

#include <stdlib.h>

static KeptList all_of(Arena *arena, size_t count) {
    const KeptList list = {ARENA_NEW(arena, uint32_t, count), count};
    for (size_t i = 0; i < count; i++)
        list.items[i] = (uint32_t)i;
    return list;
}

Excerpt excerpt_whole(Arena *arena, const Scene *scene, double seconds, uint32_t width, uint32_t height) {
    scene = scene_at(arena, scene, seconds);
    return (Excerpt){scene,
                     seconds,
                     {[EXCERPT_DECALS] = all_of(arena, scene->decal_count),
                      [EXCERPT_TRIANGLES] = all_of(arena, scene->triangle_count),
                      [EXCERPT_LIGHTS] = all_of(arena, scene->light_count),
                      [EXCERPT_TEXTURES] = all_of(arena, scene->texture_count)},
                     scene->camera,
                     width,
                     height,
                     scene->probe_grid.probes || scene->lightmap.texels};
}

// Half of the picture's height: in metres if it is orthographic, and else at a distance of one.
static float half_height(const Camera *camera) {
    return camera->ortho_height > 0 ? camera->ortho_height / 2 : tanf(glm_rad(camera->fov_y) / 2);
}

Excerpt excerpt_window(Excerpt excerpt, float x, float y, uint32_t width, uint32_t height) {
    Camera *camera = &excerpt.camera;
    const float pixel = 2 * half_height(camera) / (float)excerpt.height;
    const vec3s offset = vec3_along(glms_vec3_scale(camera->right, pixel * (x - (float)excerpt.width / 2)),
                                    camera->up, pixel * ((float)excerpt.height / 2 - y));
    if (camera->ortho_height > 0) {
        camera->position = glms_vec3_add(camera->position, offset);
        camera->ortho_height = pixel * (float)height;
    } else {
        const vec3s ray = glms_vec3_add(camera->forward, offset);
        camera_aim(camera, ray, camera->up);
        camera->fov_y = glm_deg(2 * atanf(pixel / glms_vec3_norm(ray) * (float)height / 2));
    }
    excerpt.width = width;
    excerpt.height = height;
    return excerpt;
}

// A bit for each side of the view that a sphere lies wholly beyond.
static unsigned outcode(const Excerpt *excerpt, vec3s centre, float radius) {
    const Camera *camera = &excerpt->camera;
    const vec3s offset = glms_vec3_sub(centre, camera->position);
    const float across[] = {glms_vec3_dot(offset, camera->right), glms_vec3_dot(offset, camera->up)};
    const float halves[] = {half_height(camera) * (float)excerpt->width / (float)excerpt->height,
                            half_height(camera)};
    const float depth = glms_vec3_dot(offset, camera->forward);
    unsigned code = depth < -radius;
    for (unsigned axis = 0; axis < 2; axis++) {
        const float edge = camera->ortho_height > 0 ? halves[axis] + radius
                                                    : halves[axis] * depth + radius * hypotf(1, halves[axis]);
        code = code << 2 | (unsigned)(across[axis] > edge) << 1 | (across[axis] < -edge);
    }
    return code;
}

static bool is_in_view(const Excerpt *excerpt, ExcerptPart part, uint32_t index) {
    if (part == EXCERPT_DECALS) {
        const Decal *decal = &excerpt->scene->decals[index];
        return outcode(excerpt, decal_position_at(decal, excerpt->seconds),
                       glms_vec3_norm(decal->size) / 2) == 0;
    }
    vec3s corners[3];
    scene_triangle_corners(excerpt->scene, index, corners);
    return (outcode(excerpt, corners[0], 0) & outcode(excerpt, corners[1], 0) &
            outcode(excerpt, corners[2], 0)) == 0;
}

Excerpt excerpt_in_view(Arena *arena, Excerpt excerpt) {
    for (ExcerptPart part = EXCERPT_DECALS; part <= EXCERPT_TRIANGLES; part++) {
        KeptList seen = {0};
        for (size_t i = 0; i < excerpt.kept[part].count; i++)
            if (is_in_view(&excerpt, part, excerpt.kept[part].items[i]))
                ARENA_PUSH(arena, seen.items, seen.count, excerpt.kept[part].items[i]);
        excerpt.kept[part] = seen;
    }
    return excerpt_without_unused_textures(arena, excerpt);
}

Excerpt excerpt_without_unused_textures(Arena *arena, Excerpt excerpt) {
    const Scene *scene = excerpt.scene;
    bool *used = ARENA_NEW(arena, bool, scene->texture_count + 1) - NO_TEXTURE;
    for (size_t i = 0; i < excerpt.kept[EXCERPT_DECALS].count; i++) {
        const Decal *decal = &scene->decals[excerpt.kept[EXCERPT_DECALS].items[i]];
        used[decal->texture] = used[decal->normal_map] = used[decal->material_map] = true;
    }
    for (size_t i = 0; i < excerpt.kept[EXCERPT_TRIANGLES].count; i++) {
        const uint32_t object = scene_object_of_triangle(scene, excerpt.kept[EXCERPT_TRIANGLES].items[i]);
        const Material *material = &scene->materials[scene->objects[object].material];
        used[material->texture] = used[material->normal_map] = true;
        used[material->material_map] = used[material->emissive_map] = true;
    }
    const KeptList before = excerpt.kept[EXCERPT_TEXTURES];
    KeptList after = {0};
    for (size_t i = 0; i < before.count; i++)
        if (used[before.items[i]])
            ARENA_PUSH(arena, after.items, after.count, before.items[i]);
    excerpt.kept[EXCERPT_TEXTURES] = after;
    return excerpt;
}

size_t excerpt_object_count(const Excerpt *excerpt) {
    const KeptList triangles = excerpt->kept[EXCERPT_TRIANGLES];
    size_t count = 0;
    for (size_t i = 0; i < triangles.count; i++)
        count += i == 0 || scene_object_of_triangle(excerpt->scene, triangles.items[i]) !=
                               scene_object_of_triangle(excerpt->scene, triangles.items[i - 1]);
    return count;
}

bool kept_list_has(KeptList list, int32_t index) {
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == (uint32_t)index)
            return true;
    return false;
}
