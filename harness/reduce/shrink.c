#include "harness/reduce/shrink.h"

#include <string.h>

// Wide enough to hold a decal's edge.
enum { FIRST_WINDOW = 64 };

typedef struct Shrinker {
    Arena *arena;
    TryExcerpt *attempt;
    void *context;
    Excerpt best;
    Attempt failure; // of the best
    bool stopped;
} Shrinker;

static bool keep_if_it_fails(Shrinker *shrinker, Excerpt excerpt) {
    if (shrinker->stopped)
        return false;
    excerpt = excerpt_without_unused_textures(shrinker->arena, excerpt);
    const Attempt attempt = shrinker->attempt(shrinker->context, &excerpt);
    shrinker->stopped = attempt.stop;
    if (attempt.fails) {
        shrinker->best = excerpt;
        shrinker->failure = attempt;
    }
    return attempt.fails;
}

static bool remove_range(Shrinker *shrinker, ExcerptPart part, size_t first, size_t count) {
    Excerpt excerpt = shrinker->best;
    const KeptList old = excerpt.kept[part];
    const size_t end = MIN(first + count, old.count);
    uint32_t *items = arena_copy(shrinker->arena, old.items, old.count, sizeof *items);
    memmove(items + first, items + end, (old.count - end) * sizeof *items);
    excerpt.kept[part] = (KeptList){items, old.count - (end - first)};
    const bool removed = keep_if_it_fails(shrinker, excerpt);
    if (!removed)
        arena_release(shrinker->arena, items);
    return removed;
}

// Delta debugging (Zeller and Hildebrandt, 2002), by complements alone: takes away ever shorter runs.
// Triangles lie object by object, so long runs are whole objects.
static bool shrink_list(Shrinker *shrinker, ExcerptPart part) {
    const size_t *count = &shrinker->best.kept[part].count;
    const size_t before = *count;
    for (size_t run = before; run > 0 && !shrinker->stopped; run = run > 1 ? (MIN(run, *count) + 1) / 2 : 0)
        for (size_t first = 0; first < *count && !shrinker->stopped;) {
            // All of it at once is tried only at first.
            const bool is_all = run >= *count && run < before;
            if (is_all || !remove_range(shrinker, part, first, run))
                first += run;
        }
    return *count < before;
}

static uint32_t halved(uint32_t side) {
    return MIN(side, MAX(side / 2, LEAST_SIDE));
}

// By a narrower view, or else by larger pixels.
static bool shrink_picture(Shrinker *shrinker) {
    for (bool shrank = false;; shrank = true) {
        const Excerpt best = shrinker->best;
        Excerpt coarse = best;
        coarse.width = halved(best.width);
        coarse.height = halved(best.height);
        const Excerpt narrow =
            excerpt_window(best, shrinker->failure.x, shrinker->failure.y, coarse.width, coarse.height);
        if (MAX(best.width, best.height) <= LEAST_SIDE ||
            !(keep_if_it_fails(shrinker, narrow) || keep_if_it_fails(shrinker, coarse)))
            return shrank;
    }
}

// The boldest guess first: a large level takes long to write, and light takes long to bake.
static bool find_a_start(Shrinker *shrinker) {
    const Excerpt whole = shrinker->best;
    const Excerpt window = excerpt_window(whole, shrinker->failure.x, shrinker->failure.y,
                                          MIN(whole.width, FIRST_WINDOW), MIN(whole.height, FIRST_WINDOW));
    const Excerpt guesses[] = {excerpt_in_view(shrinker->arena, window),
                               excerpt_in_view(shrinker->arena, whole), whole};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        Excerpt unbaked = guesses[i];
        unbaked.bakes = false;
        if (keep_if_it_fails(shrinker, unbaked) || (whole.bakes && keep_if_it_fails(shrinker, guesses[i])))
            return true;
    }
    return false;
}

bool shrink_excerpt(Arena *arena, Attempt first, TryExcerpt *attempt, void *context, Excerpt *excerpt) {
    Shrinker shrinker = {arena, attempt, context, *excerpt, first};
    if (!find_a_start(&shrinker))
        return false;
    // Taking one thing away can make another needless.
    for (bool shrank = true; shrank && !shrinker.stopped;) {
        shrank = shrink_list(&shrinker, EXCERPT_DECALS);
        shrank |= shrink_list(&shrinker, EXCERPT_LIGHTS);
        shrank |= shrink_list(&shrinker, EXCERPT_TRIANGLES);
        shrank |= shrink_list(&shrinker, EXCERPT_TEXTURES);
        shrank |= shrink_picture(&shrinker);
    }
    *excerpt = shrinker.best;
    return true;
}
