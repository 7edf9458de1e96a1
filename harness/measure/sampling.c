#include "harness/measure/sampling.h"

#include "base/system.h"
#include "harness/measure/statistics.h"

#include <assert.h>
#include <math.h>

enum {
    LEAST_ROUNDS = 3,   // even when the time is spent
    ENOUGH_ROUNDS = 12, // before a narrow interval is believed
    MOST_ROUNDS = 500,
    // A play is a mean of many frames already, but two in each of two processes are the fewest that can gate.
    LEAST_PLAYS = 4,
    LEAST_SOFTWARE_PLAYS = 1,
    LEAST_PREPARE_READINGS = 3,
    MOST_PREPARE_READINGS = 15,
};

#define BURST_MS 6.0
#define PREPARE_SECONDS 0.008
#define WARM_UP_SHARE 0.4 // of the time limit
#define NARROW_ENOUGH 0.0005
// A case is warm once it comes this near to its time in an earlier process.
#define NEAR_EARLIER 0.01

typedef struct Sampler {
    Arena *arena;
    const SamplingRule *rule;
    const SamplingHooks *hooks;
    Series *series;
    size_t count;
} Sampler;

typedef bool Step(const Sampler *sampler, Series *series, Error *error);

// Starts at another case each time, so that none always follows the same one.
static bool for_each_series(const Sampler *sampler, size_t first, Step *step) {
    for (size_t i = 0; i < sampler->count; i++) {
        const size_t index = (first + i) % sampler->count;
        Series *series = &sampler->series[index];
        Error error;
        if (!series->runner)
            continue;
        sampler->hooks->starting(sampler->hooks->context, index);
        if (step(sampler, series, &error))
            continue;
        series->runner = NULL;
        if (!sampler->hooks->failed(sampler->hooks->context, index, &error))
            return false;
    }
    return true;
}

// The CPU's work is timed apart from the rounds, where it would leave the GPU idle.
static bool time_preparation(const Sampler *sampler, Series *series, Error *error) {
    double times[MOST_PREPARE_READINGS];
    size_t count = 0;
    if (series->timeline_frames > 0)
        return true;
    const double deadline = system_seconds() + PREPARE_SECONDS;
    while (count < LEAST_PREPARE_READINGS || (count < MOST_PREPARE_READINGS && system_seconds() < deadline)) {
        const double start = system_seconds();
        if (!runner_load(series->runner, error))
            return false;
        times[count++] = (system_seconds() - start) * 1e3;
    }
    series->prepare_ms = middle_mean(times, count);
    (void)sampler;
    return true;
}

static Player player_of(const Sampler *sampler, Series *series) {
    return (Player){series->runner,           sampler->rule->timer,    sampler->rule->software,
                    sampler->hooks->starting, sampler->hooks->context, (size_t)(series - sampler->series),
                    &series->invocations};
}

static bool read_play(const Sampler *sampler, Series *series, Reading *reading, Error *error) {
    const Player player = player_of(sampler, series);
    const size_t earlier = series->round_count * series->timeline_frames;
    series->plays = arena_reserve(sampler->arena, series->plays, earlier + series->timeline_frames,
                                  sizeof *series->plays);
    return playback_read(&player, sampler->rule->times_passes, series->plays + earlier, reading, error);
}

static bool take_reading(const Sampler *sampler, Series *series, Error *error) {
    Reading reading;
    if (!(series->timeline_frames > 0
              ? read_play(sampler, series, &reading, error)
              : timing_read(series->runner, sampler->rule->timer, sampler->rule->times_passes, series->frames,
                            &reading, error)))
        return false;
    reading.process = sampler->rule->process;
    ARENA_PUSH(sampler->arena, series->rounds, series->round_count, reading);
    return true;
}

static double *frame_times(Arena *arena, const Series *series) {
    double *times = ARENA_NEW(arena, double, series->round_count);
    for (size_t i = 0; i < series->round_count; i++)
        times[i] = series->rounds[i].frame_ms;
    return times;
}

static uint32_t frames_in_burst(double frame_ms) {
    return (uint32_t)fmin(fmax(BURST_MS / frame_ms, 1), MAX_BURST_FRAMES);
}

static bool warm_up_once(const Sampler *sampler, Series *series, Error *error) {
    Reading reading;
    if (!timing_read(series->runner, sampler->rule->timer, false, series->frames, &reading, error))
        return false;
    ARENA_PUSH(sampler->arena, series->rounds, series->round_count, reading);
    series->frames = frames_in_burst(reading.frame_ms);
    series->settled |= fabs(reading.frame_ms - series->earlier_ms) < NEAR_EARLIER * series->earlier_ms ||
                       warm_up_settled(frame_times(sampler->arena, series), series->round_count);
    return true;
}

// Cases warm up, and a synthetic load is calibrated, on the one frame that is loaded. This scales the load
// from that frame to the mean one.
static bool scale_load_to_timeline(const Sampler *sampler, Series *series, Error *error) {
    const Player player = player_of(sampler, series);
    Runner *runner = series->runner;
    const double load = runner->view.synthetic_load;
    Reading loaded;
    double mean_ms = 0;
    runner->view.synthetic_load = 0;
    if (!runner_load(runner, error) ||
        !timing_read(runner, sampler->rule->timer, false, series->frames, &loaded, error) ||
        !playback_warm_up(&player, &mean_ms, error))
        return false;
    runner->view.synthetic_load = load * mean_ms / loaded.frame_ms;
    return true;
}

static bool end_warm_up(const Sampler *sampler, Series *series, Error *error) {
    const SamplingRule *rule = sampler->rule;
    const bool plays = series->timeline_frames > 0;
    series->round_count = 0;
    series->frames = MAX(series->frames, sampler->rule->software ? 1 : FRAMES_IN_FLIGHT);
    // Later processes start with the load that the first one found.
    if (rule->slow_percent > 0 && rule->process == 0)
        return timing_add_synthetic_load(series->runner, rule->timer, series->frames, rule->slow_percent,
                                         error) &&
               (!plays || scale_load_to_timeline(sampler, series, error));
    const Player player = player_of(sampler, series);
    double unused = 0;
    return !plays || rule->software || playback_warm_up(&player, &unused, error);
}

static bool all_settled(const Sampler *sampler) {
    for (size_t i = 0; i < sampler->count; i++)
        if (sampler->series[i].runner && !sampler->series[i].settled)
            return false;
    return true;
}

static bool all_narrow(const Sampler *sampler) {
    Arena scratch = {0};
    bool narrow = true;
    for (size_t i = 0; i < sampler->count && narrow; i++) {
        const Series *series = &sampler->series[i];
        if (series->runner)
            narrow = estimate_relative_error(estimate_median(frame_times(&scratch, series),
                                                             series->round_count, 0)) <= NARROW_ENOUGH;
    }
    arena_free(&scratch);
    return narrow;
}

// This process's part of a number of rounds.
static size_t share_of(const SamplingRule *rule, size_t rounds) {
    const size_t processes = MAX(rule->process_count, 1);
    return (rounds + processes - 1 - rule->process) / processes;
}

static size_t least_rounds(const Sampler *sampler) {
    for (size_t i = 0; i < sampler->count; i++)
        if (sampler->series[i].timeline_frames > 0)
            return sampler->rule->software ? LEAST_SOFTWARE_PLAYS : LEAST_PLAYS;
    return LEAST_ROUNDS;
}

static bool has_enough(const Sampler *sampler, size_t rounds, double deadline) {
    const SamplingRule *rule = sampler->rule;
    if (rule->fixed_rounds > 0)
        return rounds >= share_of(rule, rule->fixed_rounds);
    // Looking only now and then keeps the GPU busy, and gives luck fewer chances to stop the run early.
    return rounds >= share_of(rule, MOST_ROUNDS) ||
           (rounds >= MAX(share_of(rule, least_rounds(sampler)), 1) && system_seconds() > deadline) ||
           (rounds > 0 && rounds % ENOUGH_ROUNDS == 0 && all_narrow(sampler));
}

bool sample_in_rounds(Arena *arena, const SamplingRule *rule, const SamplingHooks *hooks, Series *series,
                      size_t count) {
    const Sampler sampler = {arena, rule, hooks, series, count};
    const double budget = rule->seconds_per_case * (double)count;
    assert(rule->process < MAX(rule->process_count, 1));
    for (size_t i = 0; i < count; i++)
        series[i].frames = series[i].earlier_ms > 0 ? frames_in_burst(series[i].earlier_ms) : 1;
    if (rule->process == 0 && !for_each_series(&sampler, 0, time_preparation))
        return false;
    const double warm_by = system_seconds() + WARM_UP_SHARE * budget;
    // Only a software device is too slow to be shown settled whatever the time limit.
    const size_t least_warm_up = rule->software ? 1 : 2 * WARM_UP_WINDOW;
    for (size_t round = 0; !all_settled(&sampler) && (round < least_warm_up || system_seconds() < warm_by);
         round++)
        if (!for_each_series(&sampler, round, warm_up_once))
            return false;
    if (!for_each_series(&sampler, 0, end_warm_up))
        return false;
    const double deadline = system_seconds() + budget / MAX(rule->process_count, 1);
    for (size_t round = 0; !has_enough(&sampler, round, deadline); round++)
        if (!for_each_series(&sampler, round, take_reading))
            return false;
    return true;
}
