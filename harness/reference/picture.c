#include "harness/reference/picture.h"

#include "base/parallel.h"
#include "harness/reference/resolve.h"

typedef struct PictureJob {
    const VisibilityBuffer *visibility;
    const Model *model;
    const Picture *picture;
    ResolveArea *resolve;
    WorkCounts *bin_counts; // one a bin
} PictureJob;

// Blended surfaces and stuck decals are written for one lane.
static bool needs_one_lane(const VisibilityBuffer *visibility, Rectangle bin) {
    const Scene *scene = visibility->scene;
    const IndexList triangles = grid_at(&visibility->triangle_bins, bin.left, bin.top);
    for (size_t i = 0; i < triangles.count && (visibility->blended_starts || scene->stuck); i++) {
        const Object *object = &scene->objects[scene_object_of_triangle(scene, triangles.items[i])];
        if (object_is_blended(scene, object) || object_deforms(scene, object))
            return true;
    }
    return false;
}

static void resolve_bin(void *context, size_t index) {
    PictureJob *job = context;
    const Rectangle bin =
        grid_cell(&job->visibility->triangle_bins, index, job->visibility->width, job->visibility->height);
    ResolveArea *resolve = needs_one_lane(job->visibility, bin) ? resolve_area : job->resolve;
    job->bin_counts[index] =
        resolve(job->visibility, job->model, &job->picture->image, job->picture->top_decals, bin);
}

Instructions instructions_fastest(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return INSTRUCTIONS_AVX2;
#endif
    return INSTRUCTIONS_PORTABLE;
}

Picture picture_draw(Arena *arena, const VisibilityBuffer *visibility, const Model *model,
                     Instructions instructions) {
    const bool quads = instructions == INSTRUCTIONS_AVX2 && model->show == SHOW_COLOR &&
                       model->normal_reach == 0 && !model->corrected_mips;
    Picture picture = {image_new(arena, visibility->width, visibility->height),
                       ARENA_NEW(arena, uint32_t, (size_t)visibility->width * visibility->height)};
    const size_t bins = (size_t)visibility->triangle_bins.columns * visibility->triangle_bins.rows;
    PictureJob job = {visibility, model, &picture, quads ? resolve_area_avx2 : resolve_area,
                      ARENA_NEW(arena, WorkCounts, bins)};
    parallel_for(bins, resolve_bin, &job);
    picture.counts.triangles = visibility->triangles_in_view;
    for (const WorkCounts *bin = job.bin_counts; bin < job.bin_counts + bins; bin++) {
        picture.counts.decal_pixels += bin->decal_pixels;
        picture.counts.covered += bin->covered;
        picture.counts.surface_maps += bin->surface_maps;
        picture.counts.blended_surface_maps += bin->blended_surface_maps;
        picture.counts.blended_decal_maps += bin->blended_decal_maps;
        picture.counts.decal_samples += bin->decal_samples;
        picture.counts.base_samples += bin->base_samples;
        picture.counts.material_samples += bin->material_samples;
        picture.counts.normal_samples += bin->normal_samples;
        picture.counts.emissive_samples += bin->emissive_samples;
        picture.counts.material_map_samples += bin->material_map_samples;
        picture.counts.textured_samples += bin->textured_samples;
        picture.counts.textured_emissive_samples += bin->textured_emissive_samples;
    }
    return picture;
}
