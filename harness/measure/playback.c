#include "harness/measure/playback.h"

#include "base/system.h"
#include "harness/measure/statistics.h"
#include "scenes/motion/instant.h"

#include <assert.h>
#include <math.h>

enum { WARM_UP_FRAMES = 6, PASS_TIME_STRIDE = 5, DISJOINT_RETRIES = 5 };

#define HEARTBEAT_SECONDS 0.1
// A frame that took the GPU little longer than its commands took to arrive may have waited for them.
#define CPU_BOUND_SHARE 0.9

typedef struct Flight {
    QueuedFrame queued;
    uint32_t frame;
    bool pending, recorded;
} Flight;

typedef struct Play {
    const Player *player;
    uint32_t stride; // it plays one frame in so many
    bool times_passes, counts;
    FrameTimes *times; // by frame; may be null

    Flight flights[FRAMES_IN_FLIGHT];
    uint32_t next_slot;
    double next_heartbeat;
    // Over the frames that have finished.
    uint32_t finished, cpu_bound;
    double gpu_ms, pass_ms[MAX_TECHNIQUE_PASSES];
    bool disjoint;
} Play;

static const Timeline *timeline_of(const Runner *runner) {
    return &runner->pipeline_set->scene->timeline;
}

size_t timeline_checked_frames(const Timeline *timeline, uint32_t frames[FIXED_CHECKED_FRAMES]) {
    assert(timeline->frames > 0);
    frames[0] = timeline->frames / 2;
    frames[1] = 0;
    frames[2] = timeline->frames - 1;
    return MIN(timeline->frames, FIXED_CHECKED_FRAMES);
}

double timeline_middle_seconds(const Timeline *timeline) {
    return timeline->frames > 0 ? timeline_seconds(timeline, timeline->frames / 2) : 0;
}

void runner_seek(Runner *runner, uint32_t frame) {
    runner->view.seconds = timeline_seconds(timeline_of(runner), frame);
    runner->view.camera = scene_camera_at(runner->pipeline_set->scene, runner->view.seconds);
}

static void record_flight(Play *play, const Flight *flight, const FrameResult *result) {
    const Player *player = play->player;
    const size_t passes = player->runner->pipeline_set->plan.render_pass_count;
    const double gpu_ms = player->timer == TIMER_GPU
                              ? result->stamps_ms[flight->queued.times_passes ? passes : 1]
                              : (system_seconds() - flight->queued.drawing_began) * 1e3;
    for (size_t i = 0; i < passes; i++) {
        if (flight->queued.times_passes)
            play->pass_ms[i] += result->stamps_ms[i + 1] - result->stamps_ms[i];
        if (flight->queued.counts) {
            player->invocations->vertex[i] += result->vs_invocations[i];
            player->invocations->fragment[i] += result->fs_invocations[i];
        }
    }
    if (flight->queued.counts)
        player->invocations->frames++;
    if (play->times)
        play->times[flight->frame].gpu_ms = (float)gpu_ms;
    play->finished++;
    play->gpu_ms += gpu_ms;
    play->cpu_bound += flight->queued.streaming_ms > CPU_BOUND_SHARE * gpu_ms;
    play->disjoint |= result->disjoint;
}

static bool finish_flight(Play *play, Flight *flight, Error *error) {
    const Runner *runner = play->player->runner;
    FrameResult result = {0};
    if (!flight->pending)
        return true;
    flight->pending = false;
    if (!runner->backend->finish(runner->prepared, &flight->queued, &result, error))
        return false;
    if (flight->recorded)
        record_flight(play, flight, &result);
    return true;
}

static bool finish_all(Play *play, Error *error) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++)
        if (!finish_flight(play, &play->flights[(play->next_slot + i) % FRAMES_IN_FLIGHT], error))
            return false;
    return true;
}

// The wait for a free slot is the GPU's time, and so is left out of the CPU's.
static bool queue_frame(Play *play, uint32_t frame, bool draws, bool recorded, Error *error) {
    const Player *player = play->player;
    Runner *runner = player->runner;
    Flight *flight = &play->flights[play->next_slot];
    if (!finish_flight(play, flight, error))
        return false;
    if (player->still_playing && system_seconds() > play->next_heartbeat) {
        player->still_playing(player->context, player->index);
        play->next_heartbeat = system_seconds() + HEARTBEAT_SECONDS;
    }
    *flight = (Flight){
        {play->next_slot, draws, play->times_passes && player->timer == TIMER_GPU, play->counts && recorded},
        frame,
        true,
        recorded};
    play->next_slot = (play->next_slot + 1) % FRAMES_IN_FLIGHT;
    const double start = system_seconds();
    runner_seek(runner, frame);
    if (!runner_build(runner, error) ||
        !runner->backend->queue(runner->prepared, &runner->draw_list, &flight->queued, error)) {
        // The next case will want the slots.
        Error later;
        flight->pending = false;
        finish_all(play, &later);
        return false;
    }
    if (play->times && recorded)
        play->times[frame] = (FrameTimes){.cpu_ms = (float)((system_seconds() - start) * 1e3),
                                          .decals_in_view = runner->draw_list.decals_in_view};
    // The wall clock can time only a frame that is alone.
    return player->timer == TIMER_GPU || finish_flight(play, flight, error);
}

// Every play clips the same decals. Those in view at the start are clipped first, as when a level loads; and
// a GPU draws them, so that the first frame follows another as the rest do.
static bool start_play(Play *play, Error *error) {
    decal_cache_clear(&play->player->runner->cache);
    return queue_frame(play, 0, !play->player->software, false, error);
}

static bool add_fenced_passes(Play *play, Error *error) {
    const Runner *runner = play->player->runner;
    Reading reading = {0};
    if (!timing_fence_passes(runner, &reading, error))
        return false;
    for (size_t i = 0; i < runner->pipeline_set->plan.render_pass_count; i++)
        play->pass_ms[i] += reading.pass_ms[i];
    return true;
}

static bool play_once(Play *play, Error *error) {
    const bool fences_passes = play->times_passes && play->player->timer == TIMER_CPU;
    if (!start_play(play, error))
        return false;
    for (uint32_t frame = play->stride / 2; frame < timeline_of(play->player->runner)->frames;
         frame += play->stride)
        if (!queue_frame(play, frame, !fences_passes, true, error) ||
            (fences_passes && !add_fenced_passes(play, error)))
            return false;
    return finish_all(play, error);
}

static bool play_timed(Play *play, Error *error) {
    const Play fresh = *play;
    for (int attempt = 0; attempt < DISJOINT_RETRIES; attempt++) {
        *play = fresh;
        if (!play_once(play, error))
            return false;
        if (!play->disjoint)
            return true;
    }
    return GPU_FAILED(error, "the driver called its timestamps disjoint %d times in a row", DISJOINT_RETRIES);
}

bool playback_warm_up(const Player *player, double *mean_ms, Error *error) {
    Play play = {player, MAX(timeline_of(player->runner)->frames / WARM_UP_FRAMES, 1)};
    if (!play_timed(&play, error))
        return false;
    *mean_ms = play.gpu_ms / play.finished;
    return true;
}

// Timestamps inside a frame can slow it, so the passes are timed on a few frames that are played again. Their
// times are then scaled from those frames to the mean one.
static bool read_passes(const Player *player, const FrameTimes *times, Reading *reading, Error *error) {
    const uint32_t frames = timeline_of(player->runner)->frames;
    Play play = {player, frames >= 2 * PASS_TIME_STRIDE ? PASS_TIME_STRIDE : 1, .times_passes = true};
    if (!play_timed(&play, error))
        return false;
    double unstamped_ms = 0;
    for (uint32_t frame = play.stride / 2; frame < frames; frame += play.stride)
        unstamped_ms += times[frame].gpu_ms;
    for (size_t i = 0; i < player->runner->pipeline_set->plan.render_pass_count; i++)
        reading->pass_ms[i] = unstamped_ms > 0 ? play.pass_ms[i] * reading->frame_ms / unstamped_ms : 0;
    return true;
}

bool playback_read(const Player *player, bool times_passes, FrameTimes *times, Reading *reading,
                   Error *error) {
    const uint32_t frames = timeline_of(player->runner)->frames;
    const size_t passes = player->runner->pipeline_set->plan.render_pass_count;
    Play play = {player, 1, times_passes && player->software && player->timer == TIMER_GPU, player->software,
                 times};
    if (!play_timed(&play, error))
        return false;
    *reading = (Reading){.frame_ms = play.gpu_ms / frames, .cpu_bound = 2 * play.cpu_bound > frames};
    for (uint32_t frame = 0; frame < frames; frame++)
        reading->submit_ms += (double)times[frame].cpu_ms / frames;
    for (size_t i = 0; i < MAX_TECHNIQUE_PASSES; i++)
        reading->pass_ms[i] = play.times_passes && i < passes ? play.pass_ms[i] / frames : NAN;
    if (times_passes && passes == 1)
        reading->pass_ms[0] = reading->frame_ms;
    return !times_passes || play.times_passes || passes == 1 || read_passes(player, times, reading, error);
}

static uint32_t frames_to_stop(const uint32_t *stops, size_t count, uint32_t frame) {
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        if (stops[i] >= frame)
            least = MIN(least, stops[i] - frame);
    return least;
}

bool playback_inspect(const Player *player, bool counts, const uint32_t *stops, size_t stop_count,
                      FrameVisitor *visit, void *context, Error *error) {
    Play play = {player, 1, .counts = counts};
    if (!start_play(&play, error))
        return false;
    // A software device is slow, and one frame ahead is enough to leave something stale behind.
    const uint32_t ahead = player->software ? 1 : FRAMES_IN_FLIGHT - 1;
    for (uint32_t frame = 0; frame < timeline_of(player->runner)->frames; frame++) {
        const uint32_t left = frames_to_stop(stops, stop_count, frame);
        const bool draws = counts || left <= ahead;
        if (!queue_frame(&play, frame, draws, draws, error) || (left == 0 && !finish_all(&play, error)) ||
            !visit(context, frame, left == 0, error))
            return false;
    }
    return finish_all(&play, error);
}

FrameTimes *typical_play(Arena *arena, const FrameTimes *plays, size_t play_count, uint32_t frames) {
    FrameTimes *typical = arena_copy(arena, plays, frames, sizeof *plays);
    double *gpu = ARENA_NEW(arena, double, play_count);
    double *cpu = ARENA_NEW(arena, double, play_count);
    for (uint32_t frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < play_count; i++) {
            gpu[i] = plays[i * frames + frame].gpu_ms;
            cpu[i] = plays[i * frames + frame].cpu_ms;
        }
        typical[frame].gpu_ms = (float)estimate_median(gpu, play_count, 0).median;
        typical[frame].cpu_ms = (float)estimate_median(cpu, play_count, 0).median;
    }
    return typical;
}

uint32_t slowest_frame(const FrameTimes *play, uint32_t frames) {
    uint32_t slowest = 0;
    for (uint32_t frame = 1; frame < frames; frame++)
        if (play[frame].gpu_ms > play[slowest].gpu_ms)
            slowest = frame;
    return slowest;
}
