// Every attempt is written as files and loaded from them, so what is handed over is what was seen to fail.
#include "harness/reduce/reduce.h"

#include "base/file.h"
#include "base/system.h"
#include "harness/reduce/bug_report.h"
#include "harness/reduce/shrink.h"
#include "harness/run/scene_cache.h"
#include "scenes/excerpt/write.h"

// An attempt that hangs is given up after this, or this many times the longest that ended.
static const double LEAST_HANG_SECONDS = 3;
static const double HANG_FACTOR = 4;

typedef struct Reducer {
    const Settings *settings;
    const Batch *batch;
    const char *attempts_folder;
    SceneCache cache; // of the latest attempt
    Status status;    // of the original failure
    bool has_bad_pixels;
    double deadline, longest_seconds;
    size_t attempts;
    bool any_failed, ran_out_of_time;
    Error error; // its kind is ERROR_NONE until an attempt cannot be made
} Reducer;

static bool check_case(Arena *arena, const Reducer *reducer, SceneCache *cache, double timeout_seconds,
                       CaseResult *result, Error *error) {
    const Batch *batch = reducer->batch;
    Task *task = ARENA_NEW(arena, Task, 1);
    *result = (CaseResult){batch, batch->cases, task};
    const PipelineRequest request = {&batch->cases->variant, .faults = reducer->settings->faults};
    if (!scene_cache_task(arena, cache, &batch->device->info, request, task, error))
        return false;
    Job job = scene_cache_job(cache, &batch->device->info, task, 1);
    job.validate = reducer->settings->validate;
    job.timeout_seconds = timeout_seconds;
    return worker_run(arena, &job, error) && judge_case(arena, &cache->references, result, error);
}

static bool check_excerpt(Arena *arena, Reducer *reducer, const Excerpt *excerpt, const char *folder,
                          double timeout_seconds, CaseResult *result, Error *error) {
    const SceneRequest request = {.source = path_join(arena, folder, "scene.json")};
    if (!excerpt_write(excerpt, folder, error) ||
        !scene_cache_load(&reducer->cache, &request, &reducer->settings->faults, error))
        return false;
    scene_cache_set_view(&reducer->cache, (Size){excerpt->width, excerpt->height}, 0);
    return check_case(arena, reducer, &reducer->cache, timeout_seconds, result, error);
}

static size_t bad_pixels_around(const Verdict *verdict, Size size, size_t x, size_t y) {
    enum { REACH = 2 };
    size_t bad = 0;
    for (size_t row = y - MIN(y, REACH); row < MIN(y + REACH + 1, size.height); row++)
        for (size_t column = x - MIN(x, REACH); column < MIN(x + REACH + 1, size.width); column++)
            bad += verdict->pixels[row * size.width + column] == PIXEL_BAD;
    return bad;
}

// The bad pixel with the most bad neighbours lies well inside a wrong region.
static void find_worst_pixel(const Verdict *verdict, Size size, Attempt *attempt) {
    size_t most = 0;
    for (size_t y = 0; verdict->bad_pixels > 0 && y < size.height; y++) {
        for (size_t x = 0; x < size.width; x++) {
            const size_t bad =
                verdict->pixels[y * size.width + x] == PIXEL_BAD ? bad_pixels_around(verdict, size, x, y) : 0;
            if (bad > most) {
                most = bad;
                attempt->x = (float)x + 0.5F;
                attempt->y = (float)y + 0.5F;
            }
        }
    }
}

static Attempt attempt_of(const Reducer *reducer, const CaseResult *result, Size size) {
    Attempt attempt = {result->status == reducer->status &&
                           (result->verdict.bad_pixels > 0) == reducer->has_bad_pixels,
                       false, (float)size.width / 2, (float)size.height / 2};
    find_worst_pixel(&result->verdict, size, &attempt);
    return attempt;
}

static Attempt try_excerpt(void *context, const Excerpt *excerpt) {
    Reducer *reducer = context;
    const double start = system_seconds();
    double timeout = reducer->settings->timeout_seconds;
    if (reducer->status == STATUS_TIMEOUT)
        timeout = fmin(timeout, fmax(LEAST_HANG_SECONDS, HANG_FACTOR * reducer->longest_seconds));
    Arena scratch = {0};
    CaseResult result;
    Attempt attempt = {.stop = true};
    Error error;
    if (check_excerpt(&scratch, reducer, excerpt, reducer->attempts_folder, timeout, &result, &error)) {
        attempt = attempt_of(reducer, &result, (Size){excerpt->width, excerpt->height});
        if (result.status != STATUS_TIMEOUT)
            reducer->longest_seconds = fmax(reducer->longest_seconds, system_seconds() - start);
        reducer->any_failed |= attempt.fails;
        attempt.stop = reducer->ran_out_of_time = reducer->any_failed && system_seconds() > reducer->deadline;
    } else {
        reducer->error = error;
    }
    reducer->attempts++;
    if (attempt.fails)
        log_progress("[attempt %zu] still fails with %s", reducer->attempts,
                     excerpt_description(&scratch, excerpt));
    arena_free(&scratch);
    return attempt;
}

static void remove_attempts(Arena *arena, const char *folder) {
    Strings names = {0};
    folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        file_remove(path_join(arena, folder, names.items[i]));
    folder_remove(folder);
}

static bool shrink_failure(Arena *arena, Reducer *reducer, const CaseResult *original, Excerpt *excerpt,
                           Error *error) {
    reducer->status = original->status;
    reducer->has_bad_pixels = original->verdict.bad_pixels > 0;
    const bool shrank = shrink_excerpt(arena, attempt_of(reducer, original, reducer->batch->size),
                                       try_excerpt, reducer, excerpt);
    remove_attempts(arena, reducer->attempts_folder);
    if (reducer->error.kind != ERROR_NONE) {
        *error = reducer->error;
        return false;
    }
    if (reducer->ran_out_of_time)
        log_warning("time ran out, and it may shrink further; give a larger --time-limit");
    return shrank ||
           FAIL_AS(error, ERROR_FAILED,
                   "%s does not fail once its scene is written out. It may fail only at times, or need "
                   "instancing or the scene's own baked light, which the written scene lacks",
                   reducer->batch->cases->name);
}

static bool reduce_loaded(Arena *arena, Reducer *reducer, SceneCache *source, Error *error) {
    const Settings *settings = reducer->settings;
    const Batch *batch = reducer->batch;
    CaseResult original;
    log_progress("Checking %s", batch->cases->name);
    scene_cache_set_view(source, batch->size, 0);
    if (!check_case(arena, reducer, source, settings->timeout_seconds, &original, error))
        return false;
    if (original.status == STATUS_SKIP)
        return FAIL_AS(error, ERROR_UNSUPPORTED, "%s was skipped: %s", batch->cases->name,
                       original.task->result.note);
    if (!status_fails_run(original.status))
        return FAIL(error, "%s %s, so there is nothing to reduce", batch->cases->name,
                    original.status == STATUS_PASS ? "passes" : "is unchecked, and does not fail");
    const Excerpt whole = excerpt_whole(arena, &source->scene, batch->size.width, batch->size.height);
    Excerpt reduced = whole;
    CaseResult last;
    if (!shrink_failure(arena, reducer, &original, &reduced, error) ||
        !check_excerpt(arena, reducer, &reduced, settings->folder, settings->timeout_seconds, &last, error))
        return false;
    const BugReport report = {settings, &whole, &reduced, &original, &last, &reducer->cache.references};
    return bug_report_write(arena, &report, error);
}

bool reduce_case(const Settings *settings, const Batch *batch, double seconds, Error *error) {
    Arena arena = {0};
    SceneCache source = {0};
    Reducer reducer = {settings, batch, path_join(&arena, settings->folder, "attempt"),
                       .deadline = system_seconds() + seconds};
    const bool reduced = scene_cache_load(&source, &batch->choice->request, &settings->faults, error) &&
                         reduce_loaded(&arena, &reducer, &source, error);
    scene_cache_free(&source);
    scene_cache_free(&reducer.cache);
    arena_free(&arena);
    return reduced;
}
