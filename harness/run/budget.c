// A scatter of N decals is the first N of any larger one. So one loaded scene serves every count, and one
// worker times all the techniques, each at a count of its own.
#include "harness/run/budget.h"

#include "harness/measure/budget_search.h"
#include "harness/measure/statistics.h"
#include "harness/run/scene_cache.h"

// A trial needs its time to 1%, not to the 0.05% of a run.
static const double TRIAL_SHARE_OF_TIME_LIMIT = 0.3;
#define NO_TASK SIZE_MAX

typedef struct Seeker {
    const BatchCase *which;
    Candidate *candidate;
    BudgetSearch search;
    bool drops; // at the count that fails
} Seeker;

typedef struct BatchSearch {
    const Settings *settings;
    const Batch *batch;
    SceneCache *cache;
    uint32_t scattered; // in the loaded scene
    Seeker *seekers;
    size_t count;
} BatchSearch;

static bool load_enough(BatchSearch *all, uint32_t needed, Error *error) {
    if (needed <= all->scattered)
        return true;
    SceneRequest request = all->batch->choice->request;
    request.replaces_scatter_count = true;
    request.scatter_count = all->scattered = MIN(2 * needed, all->seekers->search.most);
    return scene_cache_load(all->cache, &request, &all->settings->faults, error);
}

static bool add_task(Arena *arena, const BatchSearch *all, const BatchCase *which, uint32_t decals, Job *job,
                     Error *error) {
    const Timeline *timeline = &all->cache->scene.timeline;
    const uint32_t first = all->batch->choice->summary.first_scattered;
    const Faults *faults = &all->settings->faults;
    const PipelineRequest request = {&which->variant, .faults = *faults,
                                     .synthetic_load = faults->on[FAULT_SLOW], .timed = true,
                                     .left_out = {first + decals, first + all->scattered}};
    Task *task = &job->tasks[job->task_count++];
    scene_cache_set_view(all->cache, all->batch->size, timeline_middle_seconds(timeline));
    if (!scene_cache_task(arena, all->cache, &all->batch->device->info, request, task, error))
        return false;
    task->plays_timeline = timeline->frames > 0;
    return true;
}

static double decal_ms(Arena *arena, const Task *task, const Task *baseline) {
    if (task->result.status != STATUS_PASS || baseline->result.status != STATUS_PASS)
        return INFINITY;
    return estimate_difference(task_times(arena, task, WHOLE_FRAME), task_times(arena, baseline, WHOLE_FRAME),
                               MIN(task->result.round_count, baseline->result.round_count), 0)
        .median;
}

static void note_trial(Arena *arena, Seeker *seeker, const Task *task, const Task *baseline) {
    const uint32_t decals = budget_search_next(&seeker->search);
    const bool drops = task->result.decals_drawn < task->result.decals_in_view;
    const double ms = drops ? INFINITY : decal_ms(arena, task, baseline);
    if (isinf(ms) && !drops)
        log_warning("%s cannot be timed with %u decals: %s", seeker->which->name, decals,
                    (task->result.status == STATUS_PASS ? baseline : task)->result.note);
    if (ms > seeker->search.budget_ms)
        seeker->drops = drops;
    budget_search_add(&seeker->search, (CountTrial){decals, ms});
}

// Times each technique that is still searching once, beside its baseline.
static bool try_counts(Arena *arena, BatchSearch *all, Error *error) {
    const Batch *batch = all->batch;
    Job job = scene_cache_job(all->cache, &batch->device->info, ARENA_NEW(arena, Task, batch->case_count), 0);
    size_t *task_of = ARENA_NEW(arena, size_t, batch->case_count);
    for (size_t i = 0; i < batch->case_count; i++)
        task_of[i] = NO_TASK;
    for (const Seeker *seeker = all->seekers; seeker < all->seekers + all->count; seeker++) {
        const uint32_t decals = budget_search_next(&seeker->search);
        const size_t cases[] = {seeker->which->baseline, (size_t)(seeker->which - batch->cases)};
        for (size_t i = 0; i < COUNT_OF(cases) && decals > 0; i++) {
            if (task_of[cases[i]] != NO_TASK)
                continue;
            task_of[cases[i]] = job.task_count;
            if (!add_task(arena, all, &batch->cases[cases[i]], decals, &job, error))
                return false;
        }
    }
    const Settings *settings = all->settings;
    const SamplingRule sampling = {
        .timer = string_equal(all->seekers->candidate->row->timer, "gpu") ? TIMER_GPU : TIMER_CPU,
        .software = batch->device->info.software,
        .fixed_rounds = settings->fixed_rounds,
        .seconds_per_case = settings->seconds_per_case * TRIAL_SHARE_OF_TIME_LIMIT,
        .slow_percent = settings->faults.slow_percent,
        .process_count = 1};
    job.sampling = &sampling;
    job.timeout_seconds = settings->timeout_seconds;
    if (!worker_run(arena, &job, error))
        return false;
    for (Seeker *seeker = all->seekers; seeker < all->seekers + all->count; seeker++)
        if (task_of[seeker->which - batch->cases] != NO_TASK)
            note_trial(arena, seeker, &job.tasks[task_of[seeker->which - batch->cases]],
                       &job.tasks[task_of[seeker->which->baseline]]);
    return true;
}

static Fit fit_of(const Seeker *seeker) {
    const BudgetSearch *search = &seeker->search;
    const bool ran_out_of_time = budget_search_is_closed(search) && isfinite(search->fails.ms);
    return (Fit){seeker->drops     ? FIT_DROPS
                 : ran_out_of_time ? FIT_MEASURED
                                   : FIT_AT_LEAST,
                 search->fits.decals};
}

static bool search_batch(BatchSearch *all, Error *error) {
    for (;;) {
        Arena scratch = {0};
        Text counts = {.arena = &scratch};
        uint32_t needed = 0;
        for (Seeker *seeker = all->seekers; seeker < all->seekers + all->count; seeker++) {
            const uint32_t decals = budget_search_next(&seeker->search);
            needed = MAX(needed, decals);
            seeker->candidate->fit = fit_of(seeker);
            if (decals > 0)
                text_add_item(&counts, ", ", "%s with %u", seeker->which->variant.name, decals);
        }
        if (needed == 0)
            return true;
        log_progress("budget: %s/%s: trying %s", backend_names[all->batch->device->info.backend],
                     all->batch->choice->summary.name, counts.bytes);
        const bool tried = load_enough(all, needed, error) && try_counts(&scratch, all, error);
        arena_free(&scratch);
        if (!tried)
            return false;
    }
}

static Candidate *find_candidate(AdviceList list, const Batch *batch, const BatchCase *which) {
    for (const Advice *advice = list.items; advice < list.items + list.count; advice++)
        for (Candidate *one = advice->candidates; one < advice->candidates + advice->count; one++)
            if (string_equal(one->row->case_name, which->name) &&
                string_equal(one->row->device_id, batch->device->info.id))
                return one;
    return NULL;
}

// The run itself was each one's first trial.
static void add_seekers(Arena *arena, BatchSearch *all, double budget_ms, bool every_right_one,
                        AdviceList list) {
    const Batch *batch = all->batch;
    const SceneSummary *summary = &batch->choice->summary;
    for (const BatchCase *which = batch->cases; which < batch->cases + batch->case_count; which++) {
        Candidate *candidate = find_candidate(list, batch, which);
        if (!candidate || isnan(candidate->row->decal_ms) || (candidate->why_not && !every_right_one))
            continue;
        const Row *row = candidate->row;
        Seeker seeker = {which,
                         candidate,
                         {budget_ms, MAX_DECALS - (uint32_t)summary->decal_count + summary->scatter_count},
                         row_dropped_decals(row)};
        budget_search_add(&seeker.search,
                          (CountTrial){summary->scatter_count, seeker.drops ? INFINITY : row->decal_ms});
        ARENA_PUSH(arena, all->seekers, all->count, seeker);
    }
}

bool budget_measure(const Settings *settings, Batches batches, double budget_ms, bool every_right_one,
                    AdviceList list, Error *error) {
    Arena arena = {0};
    SceneCache cache = {0};
    BatchSearch all = {0};
    bool measured = true;
    for (const Batch *batch = batches.items; batch < batches.items + batches.count && measured; batch++) {
        const bool is_loaded = all.batch && all.batch->choice == batch->choice;
        all = (BatchSearch){settings, batch, &cache, is_loaded ? all.scattered : 0};
        add_seekers(&arena, &all, budget_ms, every_right_one, list);
        measured = search_batch(&all, error);
    }
    scene_cache_free(&cache);
    arena_free(&arena);
    return measured;
}
