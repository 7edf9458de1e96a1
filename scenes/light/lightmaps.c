#include "scenes/light/lightmaps.h"

#include "scenes/light/bake.h"

enum { NO_TILE = -1 };

typedef struct Tiles {
    AtlasTile *items;
    size_t count;
    int32_t *of_object; // the tile that holds an object's image, or NO_TILE
} Tiles;

// Objects that name one image share its tile.
static bool gather_images(const Assets *assets, const Layout *layout, Tiles *tiles, Error *error) {
    Strings paths = {0};
    for (size_t i = 0; i < assets->scene->object_count; i++) {
        const char *path = layout->lights[i].lightmap;
        size_t tile = 0;
        while (path && tile < paths.count && !string_equal(paths.items[tile], path))
            tile++;
        tiles->of_object[i] = path ? (int32_t)tile : NO_TILE;
        if (!path || tile < paths.count)
            continue;
        LightmapAtlas image;
        if (!assets_lightmap(assets, path, &image, error))
            return FAIL_IN(error, "lightmap");
        ARENA_PUSH(assets->scratch, paths.items, paths.count, path);
        ARENA_PUSH(assets->scratch, tiles->items, tiles->count, (AtlasTile){image});
        if (!atlas_pack(tiles->items, tiles->count, &assets->scene->lightmap))
            return FAIL(error, "%s: the lightmaps together are past the limit of one %dx%d atlas", path,
                        ATLAS_MAX_SIDE, ATLAS_MAX_SIDE);
    }
    return true;
}

static void map_images(Scene *scene, const Tiles *tiles) {
    for (size_t i = 0; i < scene->object_count; i++) {
        if (tiles->of_object[i] == NO_TILE)
            continue;
        const SceneMesh *mesh = &scene->meshes[scene->objects[i].mesh];
        scene->objects[i].lightmapped = true;
        for (size_t v = 0; v < mesh->vertex_count; v++)
            atlas_map_uv(&scene->lightmap, &tiles->items[tiles->of_object[i]],
                         scene->vertices[mesh->first_vertex + v].lightmap_uv);
    }
}

static void map_charts(Scene *scene, const Charts *charts, const AtlasTile *tiles) {
    for (size_t i = 0; i < charts->count; i++)
        scene->objects[charts->items[i].object].lightmapped = true;
    for (size_t v = 0; v < scene->vertex_count; v++) {
        if (charts->of_vertex[v] == 0)
            continue;
        const AtlasTile *tile = &tiles[charts->of_vertex[v] - 1];
        float *uv = scene->vertices[v].lightmap_uv;
        chart_texel_of(&charts->items[charts->of_vertex[v] - 1], uv, uv);
        uv[0] = (uv[0] + 0.5F) / (float)tile->image.width;
        uv[1] = (uv[1] + 0.5F) / (float)tile->image.height;
        atlas_map_uv(&scene->lightmap, tile, uv);
    }
}

// Appends a tile for each chart.
static bool add_baked(const Assets *assets, const Layout *layout, const Baker *baker, Tiles *tiles,
                      Error *error) {
    Scene *scene = assets->scene;
    const Charts charts = charts_find(assets->scratch, scene, layout);
    const size_t first = tiles->count;
    for (size_t i = 0; i < charts.count; i++)
        ARENA_PUSH(assets->scratch, tiles->items, tiles->count, charts.items[i].tile);
    if (!atlas_pack(tiles->items, tiles->count, &scene->lightmap))
        return FAIL(error, "bake: %zu lightmap charts and %zu images are past the limit of one %dx%d atlas",
                    charts.count, first, ATLAS_MAX_SIDE, ATLAS_MAX_SIDE);
    bake_charts(assets->scratch, baker, &charts);
    for (size_t i = 0; i < charts.count; i++)
        tiles->items[first + i].image = charts.items[i].tile.image;
    if (charts.count > 0)
        map_charts(scene, &charts, &tiles->items[first]);
    scene->probe_grid = bake_probes(assets->arena, baker);
    return true;
}

bool lightmaps_build(const Assets *assets, const Layout *layout, const BakeSource *bake, const Bvh *bvh,
                     Error *error) {
    Scene *scene = assets->scene;
    Tiles tiles = {.of_object = ARENA_NEW(assets->scratch, int32_t, scene->object_count)};
    if (!gather_images(assets, layout, &tiles, error))
        return false;
    if (bake->given && scene->object_count > 0) {
        const Baker baker = baker_make(scene, bvh, bake, assets->progress);
        if (!add_baked(assets, layout, &baker, &tiles, error))
            return false;
    }
    map_images(scene, &tiles);
    atlas_fill(assets->arena, tiles.items, tiles.count, &scene->lightmap);
    return true;
}
