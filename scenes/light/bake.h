// Bakes the light of a uniform sky and of a sun, with their shadows, by tracing fixed rays.
#pragma once

#include "scenes/bvh.h"
#include "scenes/light/atlas.h"
#include "scenes/objects.h"

// A connected patch of an object's lightmap uvs, which gets a tile of its own.
typedef struct Chart {
    uint32_t object; // which has its mesh to itself, in world space
    uint32_t *triangles;
    size_t triangle_count;
    float uv_min[2], uv_max[2];
    float metres[2]; // its extent along u and v, times its object's lightmap scale
    AtlasTile tile;
} Chart;

typedef struct Charts {
    Chart *items;
    size_t count;
    uint32_t *of_vertex; // an index plus one, or 0
} Charts;

// Of every object that has lightmap uvs and no image. Their tiles have sizes, and no texels yet.
Charts charts_find(Arena *arena, const Scene *scene, const Layout *layout);
// In texels of its tile, whose outermost centres lie on the chart's edges.
void chart_texel_of(const Chart *chart, const float uv[2], float texel[2]);

typedef struct Baker {
    const Scene *scene;
    const Bvh *bvh;
    const BakeSource *light;
    Progress *progress;
    float lift; // rays start this far off a surface
} Baker;

Baker baker_make(const Scene *scene, const Bvh *bvh, const BakeSource *light, Progress *progress);

typedef enum Sight { SEES_SKY, SEES_FRONT, SEES_BACK, SIGHT_COUNT } Sight;

Sight baker_look(const Baker *baker, vec3s origin, vec3s direction);
bool baker_sees_sun(const Baker *baker, vec3s origin);
// Point `index` of a spiral that covers the unit disc evenly, as x and y; z is the square of its radius.
vec3s spiral_point(uint32_t index, uint32_t count);

// Fills in the texels of the charts' tiles.
void bake_charts(Arena *arena, const Baker *baker, const Charts *charts);
ProbeGrid bake_probes(Arena *arena, const Baker *baker);
