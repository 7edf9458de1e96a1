// Every pointer in a Scene or its Assets has one line here. snapshot_make fails on one that has none.
#include "harness/run/scene_snapshot.h"

static void list_scene(PointerList *list, const Scene *scene) {
    list_string(list, &scene->name);
    list_pointer(list, &scene->lights);
    list_pointer(list, &scene->positions);
    list_pointer(list, &scene->vertices);
    list_pointer(list, &scene->indices);
    list_pointer(list, &scene->meshes);
    list_pointer(list, &scene->objects);
    list_pointer(list, &scene->materials);
    list_pointer(list, &scene->textures);
    list_pointer(list, &scene->decals);
    list_pointer(list, &scene->lightmap.texels);
    list_pointer(list, &scene->motion.keys);
    list_pointer(list, &scene->motion.nodes);
    list_pointer(list, &scene->motion.joints);
    list_pointer(list, &scene->motion.skin_vertices);
    list_pointer(list, &scene->motion.parents);
    list_pointer(list, &scene->motion.reaches);
    list_pointer(list, &scene->motion.spans);
    list_pointer(list, &scene->probe_grid.probes);
    for (size_t i = 0; i < scene->texture_count; i++) {
        const Texture *texture = &scene->textures[i];
        list_string(list, &texture->name);
        for (uint32_t level = 0; level < texture->level_count; level++)
            list_pointer(list, &texture->levels[level].rgba);
    }
}

static void list_assets(PointerList *list, const Assets *assets) {
    list_pointer(list, &assets->scene);
    list_scene(list, assets->scene);
    list_pointer(list, &assets->patches.indices);
    list_pointer(list, &assets->patches.bounds);
    list_pointer(list, &assets->patches.first_of_mesh);
    list_pointer(list, &assets->textures);
    list_pointer(list, &assets->sets);
    list_pointer(list, &assets->set_of_material);
    list_pointer(list, &assets->places);
    list_pointer(list, &assets->opaque_bounds);
    for (size_t i = 0; i < COUNT_OF(assets->buffers); i++)
        list_bytes(list, &assets->buffers[i].data, assets->buffers[i].length);
    for (size_t i = 0; i < assets->texture_count; i++) {
        const TextureAsset *texture = &assets->textures[i];
        list_string(list, &texture->name);
        for (uint32_t level = 0; level < texture->level_count; level++)
            list_bytes(list, &texture->levels[level], texture_level_bytes(texture, level));
    }
}

bool scene_snapshot_make(Arena *arena, SharedScene shared, Snapshot *snapshot, Error *error) {
    const SharedScene *root = arena_copy(arena, &shared, 1, sizeof shared);
    PointerList list = {arena};
    list_pointer(&list, &root->scene);
    list_pointer(&list, &root->assets);
    list_scene(&list, root->scene);
    list_assets(&list, root->assets);
    return snapshot_make(&list, root, snapshot, error);
}
