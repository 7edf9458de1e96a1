// Splits lightmap uvs into charts, and shares a fixed number of texels among them.
#include "scenes/light/bake.h"

#include <assert.h>

enum { TEXEL_BUDGET = 360000, MIN_CHART_SIDE = 3, MAX_CHART_SIDE = 1024, MAX_DENSITY = 64 };

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex) {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    return vertex;
}

static void add_object(Arena *arena, const Scene *scene, const Object *object, uint32_t *parents,
                       Charts *charts) {
    assert(!object->has_transform);
    const uint32_t *indices = &scene->indices[scene->meshes[object->mesh].first_index];
    const size_t index_count = 3 * (size_t)object->triangle_count;
    for (size_t i = 0; i < index_count; i++) {
        const uint32_t root = root_of(parents, indices[i - i % 3]);
        parents[root_of(parents, indices[i])] = root;
    }
    for (size_t i = 0; i < index_count; i++) {
        uint32_t *number = &charts->of_vertex[root_of(parents, indices[i])];
        if (*number == 0) {
            ARENA_PUSH(arena, charts->items, charts->count,
                       (Chart){(uint32_t)(object - scene->objects), .uv_min = {INFINITY, INFINITY},
                               .uv_max = {-INFINITY, -INFINITY}});
            *number = (uint32_t)charts->count;
        }
        charts->of_vertex[indices[i]] = *number;
        Chart *chart = &charts->items[*number - 1];
        for (int axis = 0; axis < 2; axis++) {
            chart->uv_min[axis] = MIN(chart->uv_min[axis], scene->vertices[indices[i]].lightmap_uv[axis]);
            chart->uv_max[axis] = MAX(chart->uv_max[axis], scene->vertices[indices[i]].lightmap_uv[axis]);
        }
        if (i % 3 == 0)
            ARENA_PUSH(arena, chart->triangles, chart->triangle_count,
                       object->first_triangle + (uint32_t)(i / 3));
    }
}

static void measure(const Scene *scene, const Layout *layout, Chart *chart) {
    double lengths[2] = {0};
    double area = DBL_MIN;
    const Object *object = &scene->objects[chart->object];
    for (size_t i = 0; i < chart->triangle_count; i++) {
        const uint32_t *corners = object_triangle_indices(scene, object, chart->triangles[i]);
        vec3s points[3];
        object_triangle_corners(scene, object, chart->triangles[i], points);
        vec3s gradients[2];
        triangle_uv_gradients(points,
                              (const float *const[]){scene->vertices[corners[0]].lightmap_uv,
                                                     scene->vertices[corners[1]].lightmap_uv,
                                                     scene->vertices[corners[2]].lightmap_uv},
                              gradients);
        const double weight = glms_vec3_norm(triangle_area(points[0], points[1], points[2]));
        area += weight;
        for (int axis = 0; axis < 2; axis++)
            lengths[axis] += weight * glms_vec3_norm(gradients[axis]);
    }
    const float scale = layout->lights[chart->object].lightmap_scale;
    for (int axis = 0; axis < 2; axis++)
        chart->metres[axis] =
            (float)(lengths[axis] / area) * (chart->uv_max[axis] - chart->uv_min[axis]) * scale;
}

static uint32_t side_for(float metres, float density) {
    const float side = metres * density + 1.5F;
    return side > MIN_CHART_SIDE ? (uint32_t)MIN(side, MAX_CHART_SIDE) : MIN_CHART_SIDE;
}

// Returns the texels that the charts have beyond their least.
static size_t size_tiles(Charts *charts, float density) {
    size_t texels = 0;
    for (size_t i = 0; i < charts->count; i++) {
        Chart *chart = &charts->items[i];
        chart->tile.image =
            (LightmapAtlas){side_for(chart->metres[0], density), side_for(chart->metres[1], density)};
        texels += chart->tile.image.width * chart->tile.image.height - MIN_CHART_SIDE * MIN_CHART_SIDE;
    }
    return texels;
}

Charts charts_find(Arena *arena, const Scene *scene, const Layout *layout) {
    Charts charts = {.of_vertex = ARENA_NEW(arena, uint32_t, scene->vertex_count)};
    uint32_t *parents = ARENA_NEW(arena, uint32_t, scene->vertex_count);
    for (uint32_t i = 0; i < scene->vertex_count; i++)
        parents[i] = i;
    for (size_t i = 0; i < scene->object_count; i++)
        if (layout->lights[i].lightmap_scale > 0 && !layout->lights[i].lightmap)
            add_object(arena, scene, &scene->objects[i], parents, &charts);
    for (size_t i = 0; i < charts.count; i++)
        measure(scene, layout, &charts.items[i]);
    float density = MAX_DENSITY;
    while (size_tiles(&charts, density) > TEXEL_BUDGET && density > FLT_MIN)
        density *= 0.95F;
    return charts;
}

void chart_texel_of(const Chart *chart, const float uv[2], float texel[2]) {
    const uint32_t sides[2] = {chart->tile.image.width, chart->tile.image.height};
    for (int axis = 0; axis < 2; axis++)
        texel[axis] =
            clamp01((uv[axis] - chart->uv_min[axis]) / (chart->uv_max[axis] - chart->uv_min[axis])) *
            (float)(sides[axis] - 1);
}
