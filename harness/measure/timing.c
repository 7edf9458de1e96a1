#include "harness/measure/timing.h"

#include "harness/measure/statistics.h"

#include <math.h>

enum {
    DISJOINT_RETRIES = 5,
    AUDIT_TRIES = 7,
    AUDIT_FRAMES = 1,
    CALIBRATION_READINGS = 5,
    CALIBRATION_STEPS = 4
};

// Long enough that submission and wake-up are a small part of it.
#define AUDIT_MS 40.0
#define MAX_SYNTHETIC_LOAD 30000.0
// A GPU that finishes this soon after the last command is given has been waiting for the CPU.
#define CPU_BOUND_SHARE 0.9

bool runner_build(Runner *runner, Error *error) {
    arena_free(&runner->arena);
    if (!draw_list_build(&runner->arena, runner->assets, runner->pipeline_set, &runner->view, &runner->cache,
                         &runner->draw_list, error)) {
        error->kind = ERROR_UNSUPPORTED; // past a limit of the technique: unsupported, not wrong
        return false;
    }
    return true;
}

bool runner_load(Runner *runner, Error *error) {
    return runner_build(runner, error) &&
           runner->backend->upload(runner->prepared, &runner->draw_list, error);
}

void runner_release(Runner *runner) {
    if (runner->prepared)
        runner->backend->release(runner->prepared);
    arena_free(&runner->arena);
    decal_cache_free(&runner->cache);
    *runner = (Runner){0};
}

static bool run_burst(const Runner *runner, const Burst *burst, BurstResult *result, Error *error) {
    for (int attempt = 0; attempt < DISJOINT_RETRIES; attempt++) {
        if (!runner->backend->run(runner->prepared, &runner->draw_list, burst, result, error))
            return false;
        if (!result->disjoint)
            return true;
    }
    return GPU_FAILED(error, "the driver called its timestamps disjoint %d times in a row", DISJOINT_RETRIES);
}

bool runner_run(const Runner *runner, BurstKind kind, uint32_t frames, BurstResult *result, Error *error) {
    return run_burst(runner, &(Burst){kind, frames, 0, runner->pipeline_set->plan.render_pass_count}, result,
                     error);
}

// The mean of the middle half: it shrugs off a stray frame, yet resolves less than one tick.
double middle_mean(double *values, size_t count) {
    sort_ascending(values, count);
    const size_t trimmed = (count + 1) / 4;
    double sum = 0;
    for (size_t i = trimmed; i < count - trimmed; i++)
        sum += values[i];
    return sum / (double)(count - 2 * trimmed);
}

// Over so many frames whose stamps start at `stamps`, from each one's stamp `from` to its stamp `to`. A
// burst's first frame starts on an idle GPU, and counts only if it is alone.
static double typical_span(const double *stamps, uint32_t frames, bool starts_burst, size_t stamps_a_frame,
                           size_t from, size_t to) {
    double spans[MAX_BURST_FRAMES];
    size_t count = 0;
    for (size_t frame = starts_burst && frames > 1; frame < frames; frame++)
        spans[count++] = stamps[frame * stamps_a_frame + to] - stamps[frame * stamps_a_frame + from];
    return middle_mean(spans, count);
}

// The frame's own time is spared these fences.
bool timing_fence_passes(const Runner *runner, Reading *reading, Error *error) {
    const size_t count = runner->pipeline_set->plan.render_pass_count;
    reading->pass_ms[0] = reading->frame_ms;
    for (size_t index = 0; index < count && count > 1; index++) {
        BurstResult result;
        if (!runner->backend->run(runner->prepared, &runner->draw_list,
                                  &(Burst){BURST_FRAME_TIMES, 1, index, index + 1}, &result, error))
            return false;
        reading->pass_ms[index] = result.wall_ms;
    }
    return true;
}

bool timing_read(const Runner *runner, Timer timer, bool times_passes, uint32_t frames, Reading *reading,
                 Error *error) {
    const bool stamps_passes = times_passes && timer == TIMER_GPU;
    const size_t passes = runner->pipeline_set->plan.render_pass_count;
    // Some drivers (Turnip) wait for the GPU to fall idle at each timestamp, which would count against
    // techniques with many passes. So the frame's time comes from frames with none inside, and the passes'
    // from the last third of the burst. Only a software device, or the viewer, has bursts too short to share.
    uint32_t plain = frames;
    if (stamps_passes)
        plain = frames >= 3 ? frames - frames / 3 : 0;
    BurstResult result;
    if (!run_burst(runner,
                   &(Burst){stamps_passes ? BURST_PASS_TIMES : BURST_FRAME_TIMES, frames, 0, passes, plain},
                   &result, error))
        return false;
    *reading = (Reading){.frame_ms = result.wall_ms / frames,
                         .submit_ms = result.submit_ms / frames,
                         .cpu_bound = result.streamed && result.submit_ms > CPU_BOUND_SHARE * result.wall_ms};
    if (timer == TIMER_GPU)
        reading->frame_ms = plain > 0 ? typical_span(result.stamps_ms, plain, true, 1, 0, 1)
                                      : typical_span(result.stamps_ms, frames, true, passes, 0, passes);
    for (size_t index = 0; index < MAX_TECHNIQUE_PASSES; index++)
        reading->pass_ms[index] =
            stamps_passes && index < passes
                ? typical_span(result.stamps_ms + plain, frames - plain, plain == 0, passes, index, index + 1)
                : NAN;
    if (stamps_passes && passes == 1)
        reading->pass_ms[0] = reading->frame_ms;
    return !times_passes || timer == TIMER_GPU || timing_fence_passes(runner, reading, error);
}

static bool time_with_synthetic_load(Runner *runner, Timer timer, uint32_t frames, double synthetic_load,
                                     double *frame_ms, Error *error) {
    runner->view.synthetic_load = fmin(synthetic_load, MAX_SYNTHETIC_LOAD);
    double times[CALIBRATION_READINGS];
    if (!runner_load(runner, error))
        return false;
    for (size_t i = 0; i < CALIBRATION_READINGS; i++) {
        Reading reading;
        if (!timing_read(runner, timer, timer == TIMER_GPU, frames, &reading, error))
            return false;
        times[i] = reading.frame_ms;
    }
    *frame_ms = middle_mean(times, CALIBRATION_READINGS);
    return true;
}

bool timing_add_synthetic_load(Runner *runner, Timer timer, uint32_t frames, double percent, Error *error) {
    double plain = 0;
    double loaded = 0;
    // The first use compiles the synthetic load's shader on some drivers.
    if (!time_with_synthetic_load(runner, timer, frames, 1, &loaded, error) ||
        !time_with_synthetic_load(runner, timer, frames, 0, &plain, error))
        return false;
    // The cost of the load is learnt from enough of it to stand clear of any noise.
    double synthetic_load = 0.25;
    do {
        synthetic_load *= 4;
        if (!time_with_synthetic_load(runner, timer, frames, synthetic_load, &loaded, error))
            return false;
    } while (loaded < 2 * plain && synthetic_load < MAX_SYNTHETIC_LOAD);
    const double wanted = plain * percent / 100;
    synthetic_load *= wanted / fmax(loaded - plain, wanted * 1e-3);
    // A small draw costs more or less than its share. Only a steady device can show by how much.
    for (int step = 0; step < CALIBRATION_STEPS; step++) {
        double again = 0;
        if (!time_with_synthetic_load(runner, timer, frames, 0, &again, error) ||
            !time_with_synthetic_load(runner, timer, frames, synthetic_load, &loaded, error))
            return false;
        if (fabs(again - plain) > wanted / 4 || fabs(loaded - again - wanted) < wanted / 20)
            break;
        synthetic_load *= wanted / fmin(fmax(loaded - again, wanted / 2), 2 * wanted);
        plain = again;
    }
    runner->view.synthetic_load = fmin(synthetic_load, MAX_SYNTHETIC_LOAD);
    return runner_load(runner, error);
}

// Timestamps leave out submission and wake-up, so they may fall a little short of the wall clock.
bool audit_accepts(double ratio) {
    return ratio > 0.85 && ratio < 1.03;
}

bool timing_audit(Runner *runner, const DeviceInfo *device, Audit *audit, Error *error) {
    const size_t passes = runner->pipeline_set->plan.render_pass_count;
    *audit = (Audit){TIMER_CPU, NAN};
    runner->view.synthetic_load = 4;
    BurstResult result;
    // The first burst may compile shaders, which says nothing about the work's size.
    if (!runner_load(runner, error) || !runner_run(runner, BURST_PASS_TIMES, AUDIT_FRAMES, &result, error))
        return false;
    for (int tries = 0; tries < AUDIT_TRIES && device->tick_ms > 0 && audit->timer == TIMER_CPU;) {
        if (!runner_load(runner, error) ||
            !runner_run(runner, BURST_PASS_TIMES, AUDIT_FRAMES, &result, error))
            return false;
        if ((result.wall_ms < AUDIT_MS || runner->view.synthetic_load < 64) &&
            runner->view.synthetic_load < MAX_SYNTHETIC_LOAD) {
            runner->view.synthetic_load = fmin(2 * runner->view.synthetic_load, MAX_SYNTHETIC_LOAD);
            continue;
        }
        // Nearly all the work is in the last pass, and its own stamps must show that.
        const double ratio = (result.stamps_ms[passes] - result.stamps_ms[passes - 1]) / result.wall_ms;
        if (!(fabs(audit->ratio - 1) < fabs(ratio - 1)))
            audit->ratio = ratio;
        audit->timer = audit_accepts(ratio) ? TIMER_GPU : TIMER_CPU;
        tries++;
    }
    return true;
}
