// Plays a scene's timeline as an engine would: each frame is culled, binned, clipped and uploaded while the
// GPU draws those before it.
#pragma once

#include "harness/measure/timing.h"

typedef struct FrameTimes {
    float gpu_ms, cpu_ms;
    uint32_t decals_in_view;
} FrameTimes;

// Summed over frames, by render pass.
typedef struct Invocations {
    uint64_t vertex[MAX_TECHNIQUE_PASSES], fragment[MAX_TECHNIQUE_PASSES];
    uint32_t frames;
} Invocations;

typedef struct Player {
    Runner *runner;
    Timer timer;
    bool software;
    // Called now and then, since a play may outlast any time-out.
    void (*still_playing)(void *context, size_t index);
    void *context;
    size_t index;
    Invocations *invocations; // gains the frames that are counted
} Player;

// Moves the view to a frame, and loads nothing.
void runner_seek(Runner *runner, uint32_t frame);

// A few frames from along the timeline, which grow the buffers. Gives their mean time.
bool playback_warm_up(const Player *player, double *mean_ms, Error *error);
// One round: every frame's times, and the mean frame's reading. A software device also counts them, as it
// loses nothing by that and has no time for another play.
bool playback_read(const Player *player, bool times_passes, FrameTimes *times, Reading *reading,
                   Error *error);

// Called with each frame's draw list in the runner. If `stopped`, the frame is drawn and can be read back.
typedef bool FrameVisitor(void *context, uint32_t frame, bool stopped, Error *error);
// An untimed play, which stops at some frames. Each frame is built and uploaded. All are drawn if they have
// still to be counted; else only those that would be in flight at a stop.
bool playback_inspect(const Player *player, bool counts, const uint32_t *stops, size_t stop_count,
                      FrameVisitor *visit, void *context, Error *error);

// Each frame's median over the plays, which lie one after another.
FrameTimes *typical_play(Arena *arena, const FrameTimes *plays, size_t play_count, uint32_t frames);
uint32_t slowest_frame(const FrameTimes *play, uint32_t frames);

// The frames that are always checked: the middle, the first and the last, each once. Returns their number.
enum { FIXED_CHECKED_FRAMES = 3 };
size_t timeline_checked_frames(const Timeline *timeline, uint32_t frames[FIXED_CHECKED_FRAMES]);
// The instant that stands for the scene where only one is drawn; 0 without a timeline.
double timeline_middle_seconds(const Timeline *timeline);
