#include "harness/reference/picture.h"

#include "base/parallel.h"
#include "harness/reference/painter.h"

typedef struct PictureJob {
    const Stage *stage;
    const Model *model;
    const Picture *picture;
    PaintArea *paint;
    WorkCounts *censuses; // one a bin
} PictureJob;

static void paint_bin(void *context, size_t index) {
    PictureJob *job = context;
    const Rectangle bin = grid_cell(&job->stage->triangle_bins, index, job->stage->width, job->stage->height);
    job->censuses[index] = job->paint(job->stage, job->model, job->picture, bin);
}

Instructions instructions_fastest(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return INSTRUCTIONS_AVX2;
#endif
    return INSTRUCTIONS_PORTABLE;
}

Picture picture_draw(Arena *arena, const Stage *stage, const Model *model, Instructions instructions) {
    const bool quads = instructions == INSTRUCTIONS_AVX2 && model->show == SHOW_COLOR &&
                       model->normal_reach == 0 && !model->corrected_mips;
    Picture picture = {image_new(arena, stage->width, stage->height),
                       ARENA_NEW(arena, uint32_t, (size_t)stage->width * stage->height)};
    const size_t bins = (size_t)stage->triangle_bins.columns * stage->triangle_bins.rows;
    PictureJob job = {stage, model, &picture, quads ? paint_area_avx2 : paint_area,
                      ARENA_NEW(arena, WorkCounts, bins)};
    parallel_for(bins, paint_bin, &job);
    picture.counts.triangles = stage->triangles_in_view;
    for (const WorkCounts *bin = job.censuses; bin < job.censuses + bins; bin++) {
        picture.counts.decal_pixels += bin->decal_pixels;
        picture.counts.covered += bin->covered;
        picture.counts.surface_maps += bin->surface_maps;
        picture.counts.marks += bin->marks;
        picture.counts.base_marks += bin->base_marks;
        picture.counts.material_marks += bin->material_marks;
        picture.counts.normal_marks += bin->normal_marks;
        picture.counts.emissive_marks += bin->emissive_marks;
    }
    return picture;
}
