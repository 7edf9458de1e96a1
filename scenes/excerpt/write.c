#include "scenes/excerpt/write.h"

#include "base/file.h"
#include "scenes/excerpt/gltf.h"
#include "scenes/excerpt/values.h"
#include "scenes/file/decals.h"
#include "scenes/geometry/space.h"

#include <cglm/struct/mat3.h>

static json_t *json_from_vector(vec3s vector) {
    return json_from_floats(vector.raw, 3);
}

// A decal's colour is stored times its alpha, and a file's is not.
static Image straight_alpha(Arena *arena, const Image *premultiplied) {
    const Image image = image_new(arena, premultiplied->width, premultiplied->height);
    for (size_t i = 0; i < (size_t)4 * image.width * image.height; i++) {
        const uint8_t level = premultiplied->rgba[i];
        const uint8_t alpha = premultiplied->rgba[i | 3];
        image.rgba[i] = i % 4 == 3 || alpha == 0
                            ? level
                            : srgb8_from_linear(linear_from_srgb((float)level / 255) * 255 / (float)alpha);
    }
    return image;
}

static bool write_textures(const Excerpt *excerpt, const char *folder, Error *error) {
    bool written = true;
    for (size_t i = 0; i < excerpt->kept[EXCERPT_TEXTURES].count && written; i++) {
        Arena scratch = {0};
        const uint32_t index = excerpt->kept[EXCERPT_TEXTURES].items[i];
        const Texture *texture = &excerpt->scene->textures[index];
        const char *path = path_join(&scratch, folder, texture_file_name(&scratch, (int32_t)index));
        if (!file_exists(path)) {
            const Image image = texture->use == TEXTURE_DECAL_COLOR
                                    ? straight_alpha(&scratch, texture->levels)
                                    : texture->levels[0];
            written = image_write_png(&image, path, error);
        }
        arena_free(&scratch);
    }
    return written;
}

static void set_map(Arena *arena, const Excerpt *excerpt, const char *key, int32_t texture, json_t *decal) {
    if (!kept_list_has(excerpt->kept[EXCERPT_TEXTURES], texture))
        return;
    json_object_set_new(decal, key, json_string(texture_file_name(arena, texture)));
    if (excerpt->scene->textures[texture].sampler.magnifies_nearest)
        json_object_set_new(decal, "filter", json_string("nearest"));
}

static json_t *decal_json(Arena *arena, const Excerpt *excerpt, const Decal *decal) {
    const float handedness =
        glms_vec3_dot(glms_vec3_cross(decal->axes[0], decal->axes[1]), decal->axes[2]) < 0 ? -1 : 1;
    const versors rotation = glms_mat3_quat(
        (mat3s){.col = {glms_vec3_scale(decal->axes[0], handedness), decal->axes[1], decal->axes[2]}});
    json_t *item = json_pack("{so so so ss so sf so so sf si}", "position",
                             json_from_vector(decal_position_at(decal, excerpt->seconds)), "rotation",
                             json_from_floats(rotation.raw, 4), "scale",
                             json_from_vector(glms_vec3_mul(decal->size, VEC3(handedness, 1, 1))), "blend",
                             decal_blend_names[decal->blend], "color", json_from_vector(decal->color),
                             "opacity", decal->opacity, "emissive", json_from_vector(decal->emissive),
                             "angle_fade", json_from_floats(decal->angle_fade, 2), "depth_fade",
                             decal->depth_fade, "layers", decal->layers);
    if (decal->has_material)
        json_object_update_new(item,
                               json_pack("{sf sf sf}", "metallic", decal->material.metallic, "specular",
                                         decal->material.specular, "roughness", decal->material.roughness));
    if (decal->fade_distance[1] > 0)
        json_object_set_new(item, "fade_distance", json_from_floats(decal->fade_distance, 2));
    set_map(arena, excerpt, "texture", decal->texture, item);
    set_map(arena, excerpt, "normal_map", decal->normal_map, item);
    set_map(arena, excerpt, "material_map", decal->material_map, item);
    return item;
}

static json_t *camera_json(const Camera *camera) {
    // A near target would lose the direction to rounding.
    const float reach = MAX(glms_vec3_norm(camera->position), 1);
    const bool orthographic = camera->ortho_height > 0;
    return json_pack("{so so so sf sf sf}", "position", json_from_vector(camera->position), "target",
                     json_from_vector(vec3_along(camera->position, camera->forward, reach)), "up",
                     json_from_vector(camera->up), orthographic ? "ortho_height" : "fov_y",
                     orthographic ? camera->ortho_height : camera->fov_y, "near", camera->near, "far",
                     camera->far);
}

// What stands in for the scene's indirect light.
static vec3s mean_indirect_light(const Scene *scene) {
    const ProbeGrid *grid = &scene->probe_grid;
    const size_t probes = grid->probes ? (size_t)grid->counts[0] * grid->counts[1] * grid->counts[2] : 0;
    const size_t texels = probes > 0 ? 0 : (size_t)scene->lightmap.width * scene->lightmap.height;
    double sums[3] = {0};
    vec3s mean = scene->ambient;
    for (size_t channel = 0; channel < 3 && probes + texels > 0; channel++) {
        for (size_t i = 0; i < probes; i++)
            sums[channel] += grid->probes[i].channels[channel][3];
        for (size_t i = 0; i < texels; i++)
            sums[channel] += scene->lightmap.texels[i].raw[channel];
        mean.raw[channel] = (float)(sums[channel] / (double)(probes + texels));
    }
    return mean;
}

// Objects that differ in what glTF cannot say go in different models.
typedef struct ModelGroup {
    uint8_t layers;
    float specular, opacity;
    uint32_t as_parent;
    KeptList triangles;
} ModelGroup;

typedef struct ModelGroups {
    ModelGroup *items;
    size_t count;
} ModelGroups;

// A parent's name can go on one model only, so all its objects share one.
static bool share_a_model(const ModelGroup *a, const ModelGroup *b) {
    return a->as_parent == b->as_parent &&
           (a->as_parent ||
            (a->layers == b->layers && a->specular == b->specular && a->opacity == b->opacity));
}

static ModelGroups group_triangles(Arena *arena, const Excerpt *excerpt) {
    const Scene *scene = excerpt->scene;
    const KeptList triangles = excerpt->kept[EXCERPT_TRIANGLES];
    ModelGroups groups = {0};
    for (size_t i = 0; i < triangles.count; i++) {
        const Object *object = &scene->objects[scene_object_of_triangle(scene, triangles.items[i])];
        const Material *material = &scene->materials[object->material];
        const ModelGroup wanted = {object->layers, material->params.specular,
                                   material->blending == BLENDING_EVEN ? material->opacity : 1,
                                   object->as_parent};
        size_t at = 0;
        while (at < groups.count && !share_a_model(&groups.items[at], &wanted))
            at++;
        if (at == groups.count)
            ARENA_PUSH(arena, groups.items, groups.count, wanted);
        KeptList *list = &groups.items[at].triangles;
        ARENA_PUSH(arena, list->items, list->count, triangles.items[i]);
    }
    return groups;
}

static const char *model_name(Arena *arena, size_t group) {
    return string_format(arena, "model-%zu", group + 1);
}

static json_t *objects_json(Arena *arena, ModelGroups groups) {
    json_t *objects = json_array();
    for (size_t i = 0; i < groups.count; i++) {
        const ModelGroup *group = &groups.items[i];
        json_array_append_new(objects, json_pack("{ss ss+ si sf sf}", "name", model_name(arena, i), "model",
                                                 model_name(arena, i), ".gltf", "layers", group->layers,
                                                 "specular", group->specular, "opacity", group->opacity));
    }
    return objects;
}

// A decal whose parent is gone touches nothing, and goes with it.
static json_t *decals_json(Arena *arena, const Excerpt *excerpt, ModelGroups groups) {
    json_t *decals = json_array();
    for (size_t i = 0; i < excerpt->kept[EXCERPT_DECALS].count; i++) {
        const Decal *decal = &excerpt->scene->decals[excerpt->kept[EXCERPT_DECALS].items[i]];
        size_t parent = 0;
        while (parent < groups.count && groups.items[parent].as_parent != decal->parent)
            parent++;
        if (decal->parent && parent == groups.count)
            continue;
        json_t *item = decal_json(arena, excerpt, decal);
        if (decal->parent)
            json_object_set_new(item, "parent", json_string(model_name(arena, parent)));
        json_array_append_new(decals, item);
    }
    return decals;
}

static json_t *scene_json(Arena *arena, const Excerpt *excerpt, ModelGroups groups) {
    const Scene *scene = excerpt->scene;
    json_t *lights = json_array();
    for (size_t i = 0; i < excerpt->kept[EXCERPT_LIGHTS].count; i++) {
        const PointLight *light = &scene->lights[excerpt->kept[EXCERPT_LIGHTS].items[i]];
        json_array_append_new(lights,
                              json_pack("{so so sf}", "position", json_from_vector(light->position), "color",
                                        json_from_vector(light->color), "range", light->range));
    }
    const vec3s indirect = mean_indirect_light(scene);
    return json_pack(
        "{ss s[ii] so s{so so} so so so* so so so}", "name", "reduced", "size", (int)excerpt->width,
        (int)excerpt->height, "camera", camera_json(&excerpt->camera), "sun", "direction",
        json_from_vector(scene->sun_direction), "color", json_from_vector(scene->sun_color), "ambient",
        json_from_vector(indirect), "background", json_from_vector(scene->background), "bake",
        excerpt->bakes ? json_pack("{so}", "sky", json_from_vector(indirect)) : NULL, "lights", lights,
        "objects", objects_json(arena, groups), "decals", decals_json(arena, excerpt, groups));
}

bool excerpt_write(const Excerpt *excerpt, const char *folder, Error *error) {
    Arena arena = {0};
    const ModelGroups groups = group_triangles(&arena, excerpt);
    bool written =
        folder_create(folder, error) && write_textures(excerpt, folder, error) &&
        json_write_exact(scene_json(&arena, excerpt, groups), path_join(&arena, folder, "scene.json"), error);
    for (size_t i = 0; i < groups.count && written; i++)
        written =
            excerpt_write_gltf(excerpt, groups.items[i].triangles, folder, model_name(&arena, i), error);
    arena_free(&arena);
    return written;
}
