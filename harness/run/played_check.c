#include "harness/run/played_check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct PlayedCheck {
    Arena *arena;
    const Runner *runner;
    Task *task;
    // Over the frames so far. The last three figures of each geometry are weighted by its unique vertices.
    PassGeometry geometry[MAX_TECHNIQUE_PASSES];
    double decals_in_view, decals_drawn, cache_bytes, upload_bytes;
} PlayedCheck;

static void add_counts(PlayedCheck *sums) {
    const Runner *runner = sums->runner;
    const DrawList *draw_list = &runner->draw_list;
    sums->decals_in_view += draw_list->decals_in_view;
    sums->decals_drawn += draw_list->decals_drawn;
    sums->cache_bytes += draw_list->cache_bytes;
    for (BufferId id = FIRST_FRAME_BUFFER; id < BUFFER_COUNT; id++)
        sums->upload_bytes += (double)(draw_list->buffers[id].length - draw_list->buffers[id].unchanged);
    for (size_t pass = 0; pass < MAX_TECHNIQUE_PASSES; pass++) {
        const PassGeometry one = pass_geometry(runner->assets, runner->pipeline_set, draw_list, pass);
        PassGeometry *sum = &sums->geometry[pass];
        sum->vertices += one.vertices;
        sum->unique_vertices += one.unique_vertices;
        sum->attribute_bytes += one.attribute_bytes * (double)one.unique_vertices;
        sum->varying_bytes += one.varying_bytes * (double)one.unique_vertices;
        sum->cullable += one.cullable * (double)one.unique_vertices;
    }
}

static bool read_image(const PlayedCheck *check, size_t index, Error *error) {
    const Runner *runner = check->runner;
    Image *image = &check->task->images[index];
    *image =
        image_new(check->arena, runner->pipeline_set->request.width, runner->pipeline_set->request.height);
    return runner->backend->read_back(runner->prepared, image, error);
}

static bool visit_frame(void *context, uint32_t frame, bool stopped, Error *error) {
    PlayedCheck *check = context;
    TaskResult *result = &check->task->result;
    const char *note = check->runner->draw_list.note;
    add_counts(check);
    if (note[0] && !result->note[0])
        snprintf(result->note, sizeof result->note, "%s", note);
    for (size_t i = 0; stopped && i < result->image_count; i++)
        if (result->image_frames[i] == frame)
            return read_image(check, i, error);
    return true;
}

static uint64_t mean_of(uint64_t sum, uint32_t count) {
    return count > 0 ? (sum + count / 2) / count : 0;
}

static void take_means(const PlayedCheck *sums, const Invocations *invocations, TaskResult *result) {
    const uint32_t frames = result->frames;
    result->decals_in_view = sums->decals_in_view / frames;
    result->decals_drawn = sums->decals_drawn / frames;
    result->cache_bytes = round(sums->cache_bytes / frames);
    result->upload_bytes = round(sums->upload_bytes / frames);
    result->build_ms = sums->runner->draw_list.build_ms;
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES; i++) {
        const PassGeometry *sum = &sums->geometry[i];
        const double weight = (double)MAX(sum->unique_vertices, 1);
        result->geometry[i] = (PassGeometry){
            mean_of(sum->vertices, frames), mean_of(sum->unique_vertices, frames),
            sum->attribute_bytes / weight, sum->varying_bytes / weight, sum->cullable / weight};
        result->vs_invocations[i] = mean_of(invocations->vertex[i], invocations->frames);
        result->fs_invocations[i] = mean_of(invocations->fragment[i], invocations->frames);
    }
}

static void choose_frames(Arena *arena, const Timeline *timeline, Task *task) {
    TaskResult *result = &task->result;
    result->frames = timeline->frames;
    result->image_count = timeline_checked_frames(timeline, result->image_frames);
    if (result->round_count == 0)
        return;
    const uint32_t slowest =
        slowest_frame(typical_play(arena, task->plays, result->round_count, result->frames), result->frames);
    for (size_t i = 0; i < result->image_count; i++)
        if (result->image_frames[i] == slowest)
            return;
    result->image_frames[result->image_count++] = slowest;
}

// The middle frame again, over garbage. It is kept only if that changes it.
static bool check_over_garbage(const PlayedCheck *check, Runner *runner, Error *error) {
    TaskResult *result = &check->task->result;
    Image *images = check->task->images;
    BurstResult unused;
    result->image_frames[result->image_count] = result->image_frames[0];
    runner_seek(runner, result->image_frames[0]);
    if (!runner_load(runner, error) || !runner_run(runner, BURST_CHECKED, 1, &unused, error) ||
        !read_image(check, result->image_count, error))
        return false;
    if (memcmp(images->rgba, images[result->image_count].rgba, (size_t)4 * images->width * images->height) !=
        0)
        result->image_count++;
    else
        arena_release(check->arena, images[result->image_count].rgba);
    return true;
}

bool played_check(Arena *arena, const Player *player, bool counts, Task *task, Error *error) {
    PlayedCheck check = {arena, player->runner, task};
    choose_frames(arena, &task->pipeline_set->scene->timeline, task);
    // A synthetic load must change no count.
    if (player->runner->view.synthetic_load > 0)
        *player->invocations = (Invocations){0};
    player->runner->view.synthetic_load = 0;
    if (!playback_inspect(player, counts && player->invocations->frames == 0, task->result.image_frames,
                          task->result.image_count, visit_frame, &check, error))
        return false;
    take_means(&check, player->invocations, &task->result);
    return check_over_garbage(&check, player->runner, error);
}
