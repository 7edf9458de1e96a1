// Bakes the texels of charts. The sky is sampled with interleaving (Keller and Heidrich, 2001): each texel of
// a 3x3 block traces another ninth of the directions, and a 3x3 mean puts them together.
#include "scenes/light/bake.h"

#include "base/parallel.h"

enum {
    BLOCK = 3,
    SKY_RAYS = 8,
    SKY_DIRECTIONS = BLOCK * BLOCK * SKY_RAYS,
    SHADOW_EDGE_RAYS = 12,
    FILL_PASSES = 2,
};

// In texels.
static const float GUTTER = 1.5F;
static const float EDGE_INSET = 0.05F;

typedef struct Texel {
    float gap; // from its centre to the surface point that stands for it; GUTTER if there is none
    vec3s position, normal;
    vec3s steps[2]; // to the next texel, across and down
    bool buried;
    bool sunlit;
    float sky;
} Texel;

typedef struct Row {
    uint32_t chart, y;
} Row;

typedef struct TexelJob {
    const Baker *baker;
    const Charts *charts;
    Texel **texels; // for each chart
    Row *rows;
    size_t row_count;
    vec3s directions[SKY_DIRECTIONS]; // about +Z, as dense as the cosine
} TexelJob;

typedef struct FlatTriangle {
    const uint32_t *corners;
    float at[3][2]; // in texels
    vec3s steps[2];
    vec3s lift;
} FlatTriangle;

// The weights of the corners at a point in the triangle near (x, y); returns how far that point is.
static float nearest_weights(const FlatTriangle *flat, float x, float y, float weights[3]) {
    const float(*at)[2] = flat->at;
    const float area =
        (at[1][0] - at[0][0]) * (at[2][1] - at[0][1]) - (at[1][1] - at[0][1]) * (at[2][0] - at[0][0]);
    bool inside = area != 0;
    for (int i = 0; i < 3 && inside; i++) {
        const float *b = at[(i + 1) % 3];
        const float *c = at[(i + 2) % 3];
        weights[i] = ((b[0] - x) * (c[1] - y) - (b[1] - y) * (c[0] - x)) / area;
        inside = weights[i] >= 0;
    }
    float least = inside ? 0 : INFINITY;
    for (int i = 0; i < 3 && !inside; i++) {
        const vec3s edge = VEC3(at[(i + 1) % 3][0] - at[i][0], at[(i + 1) % 3][1] - at[i][1], 0);
        const vec3s offset = VEC3(x - at[i][0], y - at[i][1], 0);
        const float along = clamp01(glms_vec3_dot(offset, edge) / glms_vec3_dot(edge, edge));
        const float gap = glms_vec3_norm(vec3_along(offset, edge, -along));
        if (gap < least) {
            least = gap;
            weights[i] = 1 - along;
            weights[(i + 1) % 3] = along;
            weights[(i + 2) % 3] = 0;
        }
    }
    return least;
}

// Walls tend to stand on a chart's edge or on round numbers, where a texel's centre would lie in their plane.
static float inset(uint32_t texel, uint32_t side) {
    return MIN((float)texel + EDGE_INSET, (float)(side - 1) - EDGE_INSET);
}

static void claim(const Scene *scene, const FlatTriangle *flat, float x, float y, Texel *texel) {
    float weights[3] = {0};
    const float gap = nearest_weights(flat, x, y, weights);
    if (!(gap < texel->gap))
        return;
    *texel = (Texel){gap, flat->lift, .steps = {flat->steps[0], flat->steps[1]}};
    for (int i = 0; i < 3; i++) {
        texel->position = vec3_along(texel->position, scene->positions[flat->corners[i]], weights[i]);
        texel->normal =
            vec3_along(texel->normal, vec3_from(scene->vertices[flat->corners[i]].normal), weights[i]);
    }
    texel->normal = vec3_unit_or(texel->normal, WORLD_UP);
}

static void rasterize(const Baker *baker, const Chart *chart, uint32_t triangle, Texel *texels) {
    const Scene *scene = baker->scene;
    const LightmapAtlas *image = &chart->tile.image;
    const Object *object = &scene->objects[chart->object];
    vec3s points[3];
    object_triangle_corners(scene, object, triangle, points);
    const vec3s normal = vec3_unit_or(triangle_area(points[0], points[1], points[2]), WORLD_UP);
    FlatTriangle flat = {object_triangle_indices(scene, object, triangle),
                         .lift = glms_vec3_scale(normal, baker->lift)};
    Bounds span = EMPTY_BOUNDS;
    for (int i = 0; i < 3; i++) {
        chart_texel_of(chart, scene->vertices[flat.corners[i]].lightmap_uv, flat.at[i]);
        bounds_add_point(&span, VEC3(flat.at[i][0], flat.at[i][1], 0));
    }
    triangle_uv_gradients(points, (const float *const[]){flat.at[0], flat.at[1], flat.at[2]}, flat.steps);
    for (uint32_t y = (uint32_t)span.min.y; y < image->height && (float)y < span.max.y + 1; y++)
        for (uint32_t x = (uint32_t)span.min.x; x < image->width && (float)x < span.max.x + 1; x++)
            claim(scene, &flat, inset(x, image->width), inset(y, image->height),
                  &texels[y * image->width + x]);
}

static void place_texels(void *context, size_t index) {
    const TexelJob *job = context;
    const Chart *chart = &job->charts->items[index];
    for (size_t i = 0; i < (size_t)chart->tile.image.width * chart->tile.image.height; i++)
        job->texels[index][i].gap = GUTTER;
    for (size_t i = 0; i < chart->triangle_count; i++)
        rasterize(job->baker, chart, chart->triangles[i], job->texels[index]);
}

static float sun_cosine(const Baker *baker, const Texel *texel) {
    return -glms_vec3_dot(texel->normal, baker->light->sun_direction);
}

static void trace_texel(const TexelJob *job, uint32_t part, Texel *texel) {
    const vec3s across = vec3_across(texel->normal, VEC3(0.6F, 0.7F, 0.4F));
    const Transform frame = {{across, glms_vec3_cross(texel->normal, across), texel->normal}};
    int sights[SIGHT_COUNT] = {0};
    for (uint32_t i = part; i < SKY_DIRECTIONS; i += BLOCK * BLOCK)
        sights[baker_look(job->baker, texel->position, transform_vector(&frame, job->directions[i]))]++;
    texel->sky = (float)sights[SEES_SKY] / SKY_RAYS;
    texel->buried = sights[SEES_SKY] == 0 && 2 * sights[SEES_BACK] > SKY_RAYS;
    texel->sunlit = sun_cosine(job->baker, texel) > 0 && baker_sees_sun(job->baker, texel->position);
}

static void trace_row(void *context, size_t index) {
    const TexelJob *job = context;
    const Row row = job->rows[index];
    const uint32_t width = job->charts->items[row.chart].tile.image.width;
    Texel *texels = &job->texels[row.chart][row.y * width];
    progress_report(job->baker->progress, "baking lightmaps: %zu%%", 100 * index / job->row_count);
    for (uint32_t x = 0; x < width; x++) {
        if (texels[x].gap < GUTTER)
            trace_texel(job, row.y % BLOCK * BLOCK + x % BLOCK, &texels[x]);
        else
            texels[x].buried = true;
    }
}

// The 3x3 texels about one, moved to lie within the tile. Returns how many of them are not buried.
static size_t open_neighbours(const LightmapAtlas *image, const Texel *texels, uint32_t x, uint32_t y,
                              size_t neighbours[BLOCK * BLOCK]) {
    const uint32_t left = MIN(x - MIN(x, 1), image->width - BLOCK);
    const uint32_t top = MIN(y - MIN(y, 1), image->height - BLOCK);
    size_t count = 0;
    for (uint32_t i = 0; i < BLOCK * BLOCK; i++) {
        neighbours[count] = (size_t)(top + i / BLOCK) * image->width + left + i % BLOCK;
        count += !texels[neighbours[count]].buried;
    }
    return count;
}

static float sunlit_share(const Baker *baker, const Texel *texel) {
    int lit = 0;
    for (uint32_t i = 0; i < SHADOW_EDGE_RAYS; i++) {
        const vec3s offset = glms_vec3_scale(spiral_point(i, SHADOW_EDGE_RAYS), 0.9F);
        lit += baker_sees_sun(baker, vec3_along(vec3_along(texel->position, texel->steps[0], offset.x),
                                                texel->steps[1], offset.y));
    }
    return (float)lit / SHADOW_EDGE_RAYS;
}

// Takes more rays at a shadow's edge, which would otherwise show steps.
static void shade_row(void *context, size_t index) {
    const TexelJob *job = context;
    const Row row = job->rows[index];
    const BakeSource *light = job->baker->light;
    const LightmapAtlas *image = &job->charts->items[row.chart].tile.image;
    const Texel *texels = job->texels[row.chart];
    for (uint32_t x = 0; x < image->width; x++) {
        const Texel *texel = &texels[row.y * image->width + x];
        size_t neighbours[BLOCK * BLOCK];
        const size_t count = texel->buried ? 0 : open_neighbours(image, texels, x, row.y, neighbours);
        float sky = 0;
        bool at_edge = false;
        for (size_t i = 0; i < count; i++) {
            sky += texels[neighbours[i]].sky;
            at_edge |= texels[neighbours[i]].sunlit != texel->sunlit;
        }
        const float sun = at_edge ? sunlit_share(job->baker, texel) : (float)texel->sunlit;
        image->texels[row.y * image->width + x] =
            vec3_along(vec3_mix(light->bounce, light->sky, sky / (float)MAX(count, 1)), light->sun_color,
                       sun * clamp01(sun_cosine(job->baker, texel)));
    }
}

// Texels under a wall take their neighbours' light, or their darkness would bleed out from under it.
static void fill_buried(void *context, size_t index) {
    const TexelJob *job = context;
    const LightmapAtlas *image = &job->charts->items[index].tile.image;
    Texel *texels = job->texels[index];
    const uint32_t count = image->width * image->height;
    Arena scratch = {0};
    bool *filled = ARENA_NEW(&scratch, bool, count);
    for (int pass = 0; pass < FILL_PASSES; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            size_t neighbours[BLOCK * BLOCK];
            const size_t open = texels[i].buried ? open_neighbours(image, texels, i % image->width,
                                                                   i / image->width, neighbours)
                                                 : 0;
            vec3s mean = {0};
            for (size_t n = 0; n < open; n++)
                mean = vec3_along(mean, image->texels[neighbours[n]], 1 / (float)open);
            filled[i] = open > 0;
            image->texels[i] = filled[i] ? mean : image->texels[i];
        }
        for (uint32_t i = 0; i < count; i++)
            texels[i].buried &= !filled[i];
    }
    arena_free(&scratch);
}

void bake_charts(Arena *arena, const Baker *baker, const Charts *charts) {
    Arena scratch = {0};
    TexelJob job = {baker, charts, ARENA_NEW(&scratch, Texel *, charts->count)};
    for (uint32_t i = 0; i < SKY_DIRECTIONS; i++) {
        job.directions[i] = spiral_point(i, SKY_DIRECTIONS);
        job.directions[i].z = sqrtf(1 - job.directions[i].z);
    }
    for (uint32_t i = 0; i < charts->count; i++) {
        LightmapAtlas *image = &charts->items[i].tile.image;
        image->texels = ARENA_NEW(arena, vec3s, (size_t)image->width * image->height);
        job.texels[i] = ARENA_NEW(&scratch, Texel, (size_t)image->width * image->height);
        for (uint32_t y = 0; y < image->height; y++)
            ARENA_PUSH(&scratch, job.rows, job.row_count, (Row){i, y});
    }
    parallel_for(charts->count, place_texels, &job);
    parallel_for(job.row_count, trace_row, &job);
    parallel_for(job.row_count, shade_row, &job);
    parallel_for(charts->count, fill_buried, &job);
    arena_free(&scratch);
}
