#include "harness/render/assets/assets.h"

#include "harness/render/assets/decal_textures.h"
#include <string.h>

uint32_t texture_level_side(uint32_t side, uint32_t level) {
    return MAX(side >> level, 1);
}

size_t texture_level_bytes(const TextureAsset *texture, uint32_t level) {
    return (size_t)texture_level_side(texture->width, level) * texture_level_side(texture->height, level) *
           texture->depth * format_info[texture->format].bytes;
}

static TextureAsset lightmap_asset(Arena *arena, const LightmapAtlas *atlas) {
    TextureAsset asset = {"lightmap atlas",      SHAPE_2D, FORMAT_RGBA16F,  MAX(atlas->width, 1),
                          MAX(atlas->height, 1), 1,        .level_count = 1};
    uint16_t *halves = arena_alloc(arena, texture_level_bytes(&asset, 0), 1);
    for (size_t i = 0; i < (size_t)atlas->width * atlas->height; i++)
        for (size_t channel = 0; channel < 3; channel++)
            halves[4 * i + channel] = half_from_float(atlas->texels[i].raw[channel]);
    asset.levels[0] = halves;
    return asset;
}

static TextureAsset probe_asset(Arena *arena, const ProbeGrid *grid) {
    TextureAsset asset = {"probes",
                          SHAPE_3D,
                          FORMAT_RGBA16F,
                          MAX(grid->counts[0], 1),
                          MAX(grid->counts[1], 1),
                          3 * MAX(grid->counts[2], 1),
                          .level_count = 1};
    uint16_t *halves = arena_alloc(arena, texture_level_bytes(&asset, 0), 1);
    asset.levels[0] = halves;
    const size_t count = grid->probes ? (size_t)grid->counts[0] * grid->counts[1] * grid->counts[2] : 0;
    for (size_t channel = 0; channel < 3; channel++)
        for (size_t i = 0; i < count; i++)
            for (size_t term = 0; term < 4; term++)
                *halves++ = half_from_float(grid->probes[i].channels[channel][term]);
    return asset;
}

static TextureAsset surface_asset(const Texture *texture) {
    TextureAsset asset = {texture->name,
                          SHAPE_2D,
                          texture->use == TEXTURE_SURFACE_COLOR ? FORMAT_RGBA8_SRGB : FORMAT_RGBA8,
                          texture->levels[0].width,
                          texture->levels[0].height,
                          1,
                          texture->sampler,
                          texture->level_count};
    for (uint32_t level = 0; level < texture->level_count; level++)
        asset.levels[level] = texture->levels[level].rgba;
    return asset;
}

// Materials with the same textures share a set, so that drawing them in a row binds nothing.
static uint32_t find_set(Arena *arena, Assets *assets, TextureSet set) {
    for (uint32_t i = 0; i < assets->set_count; i++)
        if (memcmp(&assets->sets[i], &set, sizeof set) == 0)
            return i;
    ARENA_PUSH(arena, assets->sets, assets->set_count, set);
    return (uint32_t)assets->set_count - 1;
}

static void add_materials(Arena *arena, Assets *assets) {
    const Scene *scene = assets->scene;
    uint32_t *asset_of_texture = ARENA_NEW(arena, uint32_t, scene->texture_count);
    for (size_t i = 0; i < scene->texture_count; i++) {
        if (scene->textures[i].use != TEXTURE_SURFACE_COLOR && scene->textures[i].use != TEXTURE_SURFACE_DATA)
            continue;
        asset_of_texture[i] = (uint32_t)assets->texture_count;
        ARENA_PUSH(arena, assets->textures, assets->texture_count, surface_asset(&scene->textures[i]));
    }
    find_set(arena, assets, (TextureSet){{ASSET_WHITE, ASSET_WHITE, ASSET_WHITE, ASSET_WHITE}});
    assets->set_of_material = ARENA_NEW(arena, uint32_t, scene->material_count);
    for (size_t i = 0; i < scene->material_count; i++) {
        const Material *material = &scene->materials[i];
        const int32_t maps[MATERIAL_TEXTURES] = {material->texture, material->normal_map,
                                                 material->material_map, material->emissive_map};
        TextureSet set;
        for (size_t map = 0; map < MATERIAL_TEXTURES; map++)
            set.textures[map] = maps[map] == NO_TEXTURE ? ASSET_WHITE : asset_of_texture[maps[map]];
        assets->set_of_material[i] = find_set(arena, assets, set);
    }
}

ObjectData object_record(const Scene *scene, uint32_t object) {
    const Object *own = &scene->objects[object];
    const Material *material = &scene->materials[own->material];
    const MaterialParams params = material->params;
    ObjectData record;
    record_set(record.color, material->color, material->alpha_cutoff);
    record_set(record.material, vec3_of(params.metallic, params.specular, params.roughness),
               (float)(own->layers + 256 * own->as_parent));
    record_set(record.flags,
               vec3_of(own->lightmapped, (float)(material->normal_map != NO_TEXTURE), (float)object),
               material->blending == BLENDING_EVEN ? -material->opacity : material->opacity);
    return record;
}

static Bytes object_records(Arena *arena, const Scene *scene) {
    ObjectData *records = ARENA_NEW(arena, ObjectData, scene->object_count);
    for (uint32_t i = 0; i < scene->object_count; i++)
        records[i] = object_record(scene, i);
    return (Bytes){records, scene->object_count * sizeof *records};
}

static Bytes skin_records(Arena *arena, const Motion *motion) {
    if (motion->skin_vertex_count == 0)
        return (Bytes){0};
    SkinRecord *records = ARENA_NEW(arena, SkinRecord, motion->skin_vertex_count);
    for (size_t i = 0; i < motion->skin_vertex_count; i++) {
        const SkinVertex *vertex = &motion->skin_vertices[i];
        const uint8_t *joints = vertex->influences.joints;
        const float *weights = vertex->influences.weights;
        record_set(records[i].position, vertex->position, weights[0]);
        record_set(records[i].normal, vertex->normal, weights[1]);
        record_set(records[i].tangent, vertex->tangent, weights[2]);
        record_set(records[i].joints,
                   vec3_of((float)(joints[0] + 256 * joints[1]), (float)(joints[2] + 256 * joints[3]), 0),
                   weights[3]);
    }
    return (Bytes){records, motion->skin_vertex_count * sizeof *records};
}

static void add_buffers(Arena *arena, Assets *assets) {
    // Bit 0 of a corner's number is its x, bit 1 its y, bit 2 its z. Counter-clockwise from outside.
    static const uint32_t box[BOX_INDEX_COUNT] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                                  2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    const Scene *scene = assets->scene;
    assets->patches = patches_make(arena, scene);
    assets->buffers[BUFFER_POSITIONS] = (Bytes){scene->positions, scene->vertex_count * sizeof(vec3s)};
    assets->buffers[BUFFER_VERTICES] = (Bytes){scene->vertices, scene->vertex_count * sizeof(Vertex)};
    assets->buffers[BUFFER_SKINS] = skin_records(arena, &scene->motion);
    assets->buffers[BUFFER_INDICES] = (Bytes){assets->patches.indices, scene->index_count * sizeof(uint32_t)};
    assets->buffers[BUFFER_OBJECTS] = object_records(arena, scene);
    assets->buffers[BUFFER_BOX_INDICES] = (Bytes){box, sizeof box};
}

const Assets *assets_make(Arena *arena, const Scene *scene) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    Assets *assets = ARENA_NEW(arena, Assets, 1);
    assets->scene = scene;
    assets->places = ARENA_NEW(arena, MapHandle, scene->texture_count);
    assets->opaque_bounds = ARENA_NEW(arena, OpaqueBounds, scene->texture_count);
    for (size_t i = 0; i < scene->texture_count; i++)
        if (scene->textures[i].use == TEXTURE_DECAL_COLOR)
            assets->opaque_bounds[i] = opaque_bounds_make(&scene->textures[i]);
    const DecalArrays decals = decal_textures_make(arena, scene, assets->places);
    const TextureAsset shared[] = {
        [ASSET_DECAL_COLORS] = decals.colors,
        [ASSET_DECAL_NORMALS] = decals.linear,
        [ASSET_LIGHTMAP] = lightmap_asset(arena, &scene->lightmap),
        [ASSET_PROBES] = probe_asset(arena, &scene->probe_grid),
        [ASSET_WHITE] = {"white", SHAPE_2D, FORMAT_RGBA8, 1, 1, 1, .level_count = 1, .levels = {white}},
    };
    assets->textures = arena_copy(arena, shared, COUNT_OF(shared), sizeof *shared);
    assets->texture_count = COUNT_OF(shared);
    add_materials(arena, assets);
    add_buffers(arena, assets);
    return assets;
}
