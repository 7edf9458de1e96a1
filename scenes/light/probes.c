// Bakes a grid of first-order spherical harmonics.
#include "scenes/light/bake.h"

#include "base/parallel.h"

enum { PROBE_BUDGET = 12000, MAX_PROBES_A_SIDE = 64, PROBE_RAYS = 64 };

typedef struct ProbeJob {
    const Baker *baker;
    ProbeGrid grid;
    bool *buried;
    vec3s directions[PROBE_RAYS];
} ProbeJob;

static size_t probe_count(const ProbeGrid *grid) {
    return (size_t)grid->counts[0] * grid->counts[1] * grid->counts[2];
}

// The outermost probes are pulled in a little, to stand clear of the floor and of outer walls.
static ProbeGrid lay_out_grid(const Scene *scene) {
    ProbeGrid grid = {.bounds = scene_bounds(scene)};
    const vec3s size = bounds_size(&grid.bounds);
    const float reach = MAX(glms_vec3_norm(grid.bounds.min), glms_vec3_norm(grid.bounds.max));
    float spacing = MAX(MAX(glms_vec3_max(size) / MAX_PROBES_A_SIDE, reach * 1e-3F), 1e-6F) / 2;
    do {
        spacing *= 1.05F;
        for (int axis = 0; axis < 3; axis++)
            grid.counts[axis] = MIN((uint32_t)(size.raw[axis] / spacing) + 2, MAX_PROBES_A_SIDE);
    } while (probe_count(&grid) > PROBE_BUDGET);
    for (int axis = 0; axis < 3; axis++) {
        grid.bounds.min.raw[axis] += spacing / 8;
        grid.bounds.max.raw[axis] =
            MAX(grid.bounds.max.raw[axis] - spacing / 8, grid.bounds.min.raw[axis] + spacing / 2);
    }
    return grid;
}

static void cell_of(const ProbeGrid *grid, size_t index, uint32_t cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (uint32_t)(index % grid->counts[axis]);
        index /= grid->counts[axis];
    }
}

// Light that would give `color` to a surface that faces it gives (1 + 2 cos) / 4 of that, to first order.
static void add_light(Probe *probe, vec3s toward, vec3s color) {
    for (int c = 0; c < 3; c++) {
        for (int axis = 0; axis < 3; axis++)
            probe->channels[c][axis] += color.raw[c] * toward.raw[axis] / 2;
        probe->channels[c][3] += color.raw[c] / 4;
    }
}

static void trace_probe(void *context, size_t index) {
    const ProbeJob *job = context;
    const ProbeGrid *grid = &job->grid;
    const BakeSource *light = job->baker->light;
    uint32_t cell[3];
    cell_of(grid, index, cell);
    vec3s at;
    for (int axis = 0; axis < 3; axis++)
        at.raw[axis] = mix(grid->bounds.min.raw[axis], grid->bounds.max.raw[axis],
                           (float)cell[axis] / (float)(grid->counts[axis] - 1));
    progress_report(job->baker->progress, "baking probes: %zu%%", 100 * index / probe_count(grid));
    int sights[SIGHT_COUNT] = {0};
    for (int i = 0; i < PROBE_RAYS; i++) {
        const Sight sight = baker_look(job->baker, at, job->directions[i]);
        sights[sight]++;
        add_light(&grid->probes[index], job->directions[i],
                  glms_vec3_scale(sight == SEES_SKY ? light->sky : light->bounce, 4.0F / PROBE_RAYS));
    }
    if (baker_sees_sun(job->baker, at))
        add_light(&grid->probes[index], glms_vec3_negate(light->sun_direction), light->sun_color);
    // Inside a solid, or behind the scenes. Under a one-sided roof it sees both sky and floor.
    job->buried[index] = 4 * sights[SEES_BACK] >= PROBE_RAYS &&
                         (sights[SEES_SKY] == 0 || 8 * sights[SEES_FRONT] < sights[SEES_BACK]);
}

// Gives a buried probe the mean of its open neighbours; false if it has none.
static bool fill_probe(const ProbeJob *job, size_t index) {
    const ProbeGrid *grid = &job->grid;
    uint32_t cell[3];
    cell_of(grid, index, cell);
    size_t open[6];
    size_t count = 0;
    size_t stride = 1;
    for (int axis = 0; axis < 3; stride *= grid->counts[axis++]) {
        if (cell[axis] > 0 && !job->buried[index - stride])
            open[count++] = index - stride;
        if (cell[axis] + 1 < grid->counts[axis] && !job->buried[index + stride])
            open[count++] = index + stride;
    }
    Probe mean = {0};
    for (size_t n = 0; n < count; n++)
        for (int i = 0; i < 12; i++)
            mean.channels[i / 4][i % 4] += grid->probes[open[n]].channels[i / 4][i % 4] / (float)count;
    if (count > 0)
        grid->probes[index] = mean;
    return count > 0;
}

// Otherwise a probe inside a wall would blacken what lies on that wall.
static void fill_buried(const ProbeJob *job, Arena *scratch) {
    const size_t count = probe_count(&job->grid);
    bool *filled = ARENA_NEW(scratch, bool, count);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < count; i++)
            filled[i] = job->buried[i] && fill_probe(job, i);
        for (size_t i = 0; i < count; i++) {
            job->buried[i] &= !filled[i];
            changed |= filled[i];
        }
    }
}

ProbeGrid bake_probes(Arena *arena, const Baker *baker) {
    Arena scratch = {0};
    ProbeJob job = {baker, lay_out_grid(baker->scene)};
    job.grid.probes = ARENA_NEW(arena, Probe, probe_count(&job.grid));
    job.buried = ARENA_NEW(&scratch, bool, probe_count(&job.grid));
    // In opposite pairs, so that an open sky has no direction. This map from the disc keeps areas equal.
    for (uint32_t i = 0; i < PROBE_RAYS / 2; i++) {
        const vec3s disc = spiral_point(i, PROBE_RAYS / 2);
        const float spread = sqrtf(2 - disc.z);
        job.directions[i] = VEC3(disc.x * spread, 1 - disc.z, disc.y * spread);
        job.directions[i + PROBE_RAYS / 2] = glms_vec3_negate(job.directions[i]);
    }
    parallel_for(probe_count(&job.grid), trace_probe, &job);
    fill_buried(&job, &scratch);
    arena_free(&scratch);
    return job.grid;
}
