#include "scenes/content_hash.h"

#include <assert.h>
#include <xxhash.h>

// A field that is left out here could change a scene without voiding its baseline. Stored baselines hold this
// hash, so add a new field only where it differs from its default.
static_assert(sizeof(Material) == 72 && sizeof(Object) == 108 && sizeof(Decal) == 200,
              "hash the new field below, then update this size");

static void add_bytes(uint64_t *hash, const void *bytes, size_t length) {
    *hash = XXH3_64bits_withSeed(bytes, length, *hash);
}

static void add_number(uint64_t *hash, uint64_t number) {
    add_bytes(hash, &number, sizeof number);
}

// Only for types without padding, whose bytes are undefined.
#define ADD_VALUE(hash, value) add_bytes((hash), &(value), sizeof(value))
#define ADD_ARRAY(hash, items, count) add_bytes((hash), (items), (count) * sizeof *(items))

static void add_material(uint64_t *hash, const Material *material) {
    ADD_VALUE(hash, material->color);
    ADD_VALUE(hash, material->params);
    ADD_VALUE(hash, material->alpha_cutoff);
    add_number(hash, material->two_sided);
    ADD_VALUE(hash, material->texture);
    ADD_VALUE(hash, material->normal_map);
    ADD_VALUE(hash, material->material_map);
    if (material_emits(material)) {
        ADD_VALUE(hash, material->emissive);
        ADD_VALUE(hash, material->emissive_map);
        add_number(hash, material->emits_by_second_uv);
    }
    if (material->blending != BLENDING_NONE) {
        add_number(hash, material->blending);
        ADD_VALUE(hash, material->opacity);
    }
}

static void add_object(uint64_t *hash, const Object *object) {
    add_number(hash, object->triangle_count);
    add_number(hash, object->material);
    add_number(hash, object->layers);
    add_number(hash, object->lightmapped);
    if (object->has_transform) {
        add_number(hash, object->mesh);
        ADD_VALUE(hash, object->world_from_mesh);
    }
    if (object_moves(object) || object->as_parent) {
        add_number(hash, object->first_joint);
        add_number(hash, object->joint_count);
        add_number(hash, object->skinned);
        add_number(hash, object->as_parent);
    }
}

static void add_decal(uint64_t *hash, const Decal *decal) {
    ADD_VALUE(hash, decal->position);
    ADD_VALUE(hash, decal->velocity);
    ADD_VALUE(hash, decal->axes);
    ADD_VALUE(hash, decal->size);
    ADD_VALUE(hash, decal->color);
    ADD_VALUE(hash, decal->emissive);
    ADD_VALUE(hash, decal->opacity);
    add_number(hash, decal->blend);
    add_number(hash, decal->has_material);
    ADD_VALUE(hash, decal->material);
    ADD_VALUE(hash, decal->angle_fade);
    ADD_VALUE(hash, decal->depth_fade);
    add_number(hash, decal->layers);
    ADD_VALUE(hash, decal->texture);
    ADD_VALUE(hash, decal->normal_map);
    if (decal->material_map != NO_TEXTURE)
        ADD_VALUE(hash, decal->material_map);
    if (decal->fade_distance[1] > 0)
        ADD_VALUE(hash, decal->fade_distance);
    if (decal->parent)
        add_number(hash, decal->parent);
    const Life *life = &decal->life;
    if (life->spawn != 0 || life->lifetime > 0 || life->fade_in > 0)
        ADD_VALUE(hash, *life);
}

// Parents, reaches and spans follow from the rest.
static void add_motion(uint64_t *hash, const Scene *scene) {
    const Motion *motion = &scene->motion;
    if (scene->timeline.frames > 0) {
        add_number(hash, scene->timeline.frames);
        ADD_VALUE(hash, scene->timeline.fps);
    }
    if (motion->key_count == 0)
        return;
    ADD_ARRAY(hash, motion->keys, motion->key_count);
    ADD_VALUE(hash, motion->camera);
    ADD_ARRAY(hash, motion->nodes, motion->node_count);
    ADD_ARRAY(hash, motion->joints, motion->joint_count);
    ADD_ARRAY(hash, motion->skin_vertices, motion->skin_vertex_count);
}

// The smaller levels follow from the first.
static void add_texture(uint64_t *hash, const Texture *texture) {
    const Image *image = &texture->levels[0];
    add_number(hash, texture->use);
    const TextureSampler *sampler = &texture->sampler;
    ADD_VALUE(hash, sampler->wrap);
    add_number(hash, sampler->magnifies_nearest);
    add_number(hash, sampler->minifies_nearest);
    add_number(hash, sampler->mips);
    add_number(hash, image->width);
    ADD_ARRAY(hash, image->rgba, (size_t)image->width * image->height * 4);
}

static void add_lighting(uint64_t *hash, const Scene *scene) {
    ADD_VALUE(hash, scene->sun_direction);
    ADD_VALUE(hash, scene->sun_color);
    ADD_VALUE(hash, scene->ambient);
    ADD_VALUE(hash, scene->background);
    ADD_ARRAY(hash, scene->lights, scene->light_count);
    add_number(hash, scene->lightmap.width);
    ADD_ARRAY(hash, scene->lightmap.texels, (size_t)scene->lightmap.width * scene->lightmap.height);
    const ProbeGrid *grid = &scene->probe_grid;
    if (grid->probes) {
        ADD_VALUE(hash, grid->counts);
        ADD_VALUE(hash, grid->bounds);
        ADD_ARRAY(hash, grid->probes, (size_t)grid->counts[0] * grid->counts[1] * grid->counts[2]);
    }
}

uint64_t scene_content_hash(const Scene *scene) {
    uint64_t hash = 0;
    ADD_VALUE(&hash, scene->camera);
    add_lighting(&hash, scene);
    add_motion(&hash, scene);
    ADD_ARRAY(&hash, scene->positions, scene->vertex_count);
    ADD_ARRAY(&hash, scene->vertices, scene->vertex_count);
    ADD_ARRAY(&hash, scene->indices, scene->index_count);
    for (size_t i = 0; i < scene->object_count; i++)
        add_object(&hash, &scene->objects[i]);
    for (size_t i = 0; i < scene->material_count; i++)
        add_material(&hash, &scene->materials[i]);
    for (size_t i = 0; i < scene->texture_count; i++)
        add_texture(&hash, &scene->textures[i]);
    for (size_t i = 0; i < scene->decal_count; i++)
        add_decal(&hash, &scene->decals[i]);
    return hash;
}
