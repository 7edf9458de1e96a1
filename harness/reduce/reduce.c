// Every attempt is written as files and loaded from them, so what is handed over is what was seen to fail.
#include "harness/reduce/reduce.h"

#include "base/file.h"
#include "base/system.h"
#include "harness/reduce/bug_report.h"
#include "harness/reduce/shrink_file.h"
#include "harness/run/scene_cache.h"
#include "scenes/excerpt/copy.h"
#include "scenes/excerpt/write.h"
#include "scenes/motion/instant.h"

// An attempt that hangs is given up after this, or this many times the longest that ended.
static const double LEAST_HANG_SECONDS = 3;
static const double HANG_FACTOR = 4;

typedef struct Reducer {
    const Settings *settings;
    const Batch *batch;
    const CaseResult *original;
    const char *attempts_folder;
    SceneRequest request; // of the written scene
    SceneCache cache;     // of the latest attempt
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
    task->plays_timeline = cache->scene.timeline.frames > 0;
    Job job = scene_cache_job(cache, &batch->device->info, task, 1);
    job.validate = reducer->settings->validate;
    job.timeout_seconds = timeout_seconds;
    return worker_run(arena, &job, error) && judge_case(arena, &cache->references, result, error);
}

static bool load_written(Arena *arena, Reducer *reducer, const char *folder, Error *error) {
    SceneCache *cache = &reducer->cache;
    SceneRequest request = reducer->request;
    request.source = path_join(arena, folder, "scene.json");
    if (!scene_cache_load(cache, &request, &reducer->settings->faults, error))
        return false;
    scene_cache_set_view(cache, (Size){cache->scene.width, cache->scene.height},
                         timeline_middle_seconds(&cache->scene.timeline));
    return true;
}

// At the frame whose image was wrong. A crash or a hang does not say when it came, and gets the middle one.
static Excerpt scene_of(Arena *arena, const SceneCache *cache, const CaseResult *result) {
    const Task *task = result->task;
    const double seconds = task->plays_timeline && result->image
                               ? timeline_seconds(&cache->scene.timeline,
                                                  task->result.image_frames[result->image - task->images])
                               : cache->references.seconds;
    return excerpt_whole(arena, &cache->scene, seconds, cache->references.width, cache->references.height);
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
    const CaseResult *original = reducer->original;
    Attempt attempt = {result->status == original->status &&
                           (result->verdict.bad_pixels > 0) == (original->verdict.bad_pixels > 0),
                       false, (float)size.width / 2, (float)size.height / 2};
    find_worst_pixel(&result->verdict, size, &attempt);
    return attempt;
}

static Attempt try_loaded(Arena *arena, Reducer *reducer) {
    const double start = system_seconds();
    double timeout = reducer->settings->timeout_seconds;
    if (reducer->original->status == STATUS_TIMEOUT)
        timeout = fmin(timeout, fmax(LEAST_HANG_SECONDS, HANG_FACTOR * reducer->longest_seconds));
    CaseResult result;
    Error error;
    if (!check_case(arena, reducer, &reducer->cache, timeout, &result, &error)) {
        reducer->error = error;
        return (Attempt){.stop = true};
    }
    if (result.status != STATUS_TIMEOUT)
        reducer->longest_seconds = fmax(reducer->longest_seconds, system_seconds() - start);
    const Excerpt loaded = scene_of(arena, &reducer->cache, &result);
    Attempt attempt = attempt_of(reducer, &result, (Size){loaded.width, loaded.height});
    reducer->attempts++;
    reducer->any_failed |= attempt.fails;
    attempt.stop = reducer->ran_out_of_time = reducer->any_failed && system_seconds() > reducer->deadline;
    if (attempt.fails)
        log_progress("[attempt %zu] still fails with %s", reducer->attempts,
                     excerpt_description(arena, &loaded));
    return attempt;
}

static Attempt try_excerpt(void *context, const Excerpt *excerpt) {
    Reducer *reducer = context;
    Arena scratch = {0};
    Attempt attempt = {.stop = true};
    Error error;
    if (excerpt_write(excerpt, reducer->attempts_folder, &error) &&
        load_written(&scratch, reducer, reducer->attempts_folder, &error))
        attempt = try_loaded(&scratch, reducer);
    else
        reducer->error = error;
    arena_free(&scratch);
    return attempt;
}

static Attempt try_scene_file(void *context, const json_t *scene) {
    Reducer *reducer = context;
    Arena scratch = {0};
    Attempt attempt = {0};
    Error unloadable; // as when a decal has lost its parent
    if (!scene_copy_write(scene, reducer->settings->folder, &reducer->error))
        attempt.stop = true;
    else if (load_written(&scratch, reducer, reducer->settings->folder, &unloadable))
        attempt = try_loaded(&scratch, reducer);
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

static bool write_smallest_copy(Arena *arena, Reducer *reducer, Error *error) {
    const SceneRequest *source = &reducer->batch->choice->request;
    const Size size = reducer->batch->size;
    log_progress("It does not fail as a still scene in world space, so its own scene file is reduced.");
    reducer->request = (SceneRequest){.coverage = source->coverage,
                                      .triangles = source->triangles,
                                      .replaces_lights = source->replaces_lights,
                                      .light_count = source->light_count};
    Json copy;
    bool written = scene_copy(arena, source, reducer->settings->folder, &copy, error);
    if (written) {
        json_object_set_new(copy.value, "size", json_pack("[ii]", (int)size.width, (int)size.height));
        json_t *smallest = try_scene_file(reducer, copy.value).fails
                               ? shrink_scene_file(copy.value, try_scene_file, reducer)
                               : json_incref(copy.value);
        written = scene_copy_write(smallest, reducer->settings->folder, error);
        json_decref(smallest);
    }
    json_release(&copy);
    return written;
}

// Leaves the smallest scene that fails in the folder.
static bool write_smallest(Arena *arena, Reducer *reducer, Excerpt excerpt, Error *error) {
    const Attempt first = attempt_of(reducer, reducer->original, reducer->batch->size);
    const bool is_excerpt = shrink_excerpt(arena, first, try_excerpt, reducer, &excerpt);
    remove_attempts(arena, reducer->attempts_folder);
    if (reducer->error.kind == ERROR_NONE &&
        !(is_excerpt ? excerpt_write(&excerpt, reducer->settings->folder, error)
                     : write_smallest_copy(arena, reducer, error)))
        return false;
    if (reducer->ran_out_of_time)
        log_warning("time ran out, and it may shrink further; give a larger --time-limit");
    *error = reducer->error;
    return error->kind == ERROR_NONE;
}

static bool find_failure(Arena *arena, const Reducer *reducer, SceneCache *source, CaseResult *result,
                         Error *error) {
    const char *name = reducer->batch->cases->name;
    log_progress("Checking %s", name);
    scene_cache_set_view(source, reducer->batch->size, timeline_middle_seconds(&source->scene.timeline));
    if (!check_case(arena, reducer, source, reducer->settings->timeout_seconds, result, error))
        return false;
    if (result->status == STATUS_SKIP)
        return FAIL_AS(error, ERROR_UNSUPPORTED, "%s was skipped: %s", name, result->task->result.note);
    return status_fails_run(result->status) ||
           FAIL(error, "%s %s, so there is nothing to reduce", name,
                result->status == STATUS_PASS ? "passes" : "is unchecked, and does not fail");
}

static bool reduce_loaded(Arena *arena, Reducer *reducer, SceneCache *source, Error *error) {
    const Settings *settings = reducer->settings;
    CaseResult *original = ARENA_NEW(arena, CaseResult, 1);
    reducer->original = original;
    if (!find_failure(arena, reducer, source, original, error))
        return false;
    const Excerpt whole = scene_of(arena, source, original);
    CaseResult last;
    if (!write_smallest(arena, reducer, whole, error) ||
        !load_written(arena, reducer, settings->folder, error) ||
        !check_case(arena, reducer, &reducer->cache, settings->timeout_seconds, &last, error))
        return false;
    const Excerpt reduced = scene_of(arena, &reducer->cache, &last);
    const BugReport report = {settings,         &whole, &reduced, original, &last, &reducer->cache.references,
                              &reducer->request};
    return bug_report_write(arena, &report, error);
}

bool reduce_case(const Settings *settings, const Batch *batch, double seconds, Error *error) {
    Arena arena = {0};
    SceneCache source = {0};
    Reducer reducer = {settings, batch, .attempts_folder = path_join(&arena, settings->folder, "attempt"),
                       .deadline = system_seconds() + seconds};
    const bool reduced = scene_cache_load(&source, &batch->choice->request, &settings->faults, error) &&
                         reduce_loaded(&arena, &reducer, &source, error);
    scene_cache_free(&source);
    scene_cache_free(&reducer.cache);
    arena_free(&arena);
    return reduced;
}
